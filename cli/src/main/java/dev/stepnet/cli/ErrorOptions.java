package dev.stepnet.cli;

import dev.stepnet.Covariance;
import dev.stepnet.Fit;
import dev.stepnet.StandardErrors;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code fit} and {@code select} that ask for standard errors, and set the level of intervals. */
final class ErrorOptions {
    private static final BigDecimal HIGHEST_LEVEL = new BigDecimal("0.9999");

    @Option(
            names = "--errors",
            paramLabel = "KIND",
            order = 40,
            description = "Standard errors of the laws: classical, robust or hac:LAGS.")
    @Nullable
    String kind;

    @Option(names = "--level", paramLabel = "0.95", order = 41, description = "The level of the breaks' intervals.")
    @Nullable
    String level;

    /** Checks the options, before any file is read. A bootstrap has a use for the level too. */
    void check(boolean bootstraps) {
        if (level != null && kind == null && !bootstraps) {
            throw new BadInputException(
                    "--level belongs to the intervals of --errors and of fit's --bootstrap; add one of them, or leave it out");
        }
        level();
        covariance();
    }

    boolean areAsked() {
        return kind != null;
    }

    double level() {
        String typed = level == null ? "0.95" : level;
        return OptionValues.number(
                        "--level",
                        typed,
                        typed,
                        number -> number.doubleValue() > 0 && number.compareTo(HIGHEST_LEVEL) <= 0,
                        "above 0 and at most " + HIGHEST_LEVEL + ", as in 0.95")
                .doubleValue();
    }

    private Optional<Covariance> covariance() {
        try {
            return Optional.ofNullable(kind)
                    .map(typed -> Covariance.parse(typed.strip().toLowerCase(Locale.ROOT)));
        } catch (BadInputException e) {
            throw new BadInputException("--errors " + Words.quote(String.valueOf(kind)) + ": " + e.getMessage(), e);
        }
    }

    /** Refuses errors that would be invalid, before the search. */
    void requireSuits(LoadedTable table, Trainer trainer) {
        covariance().ifPresent(asked -> refuse("--errors", StandardErrors.obstacle(trainer, table.data(), asked)));
    }

    static void refuse(String flag, Optional<String> obstacle) {
        if (obstacle.isPresent()) {
            throw new BadInputException(flag + " cannot be used here: " + obstacle.get());
        }
    }

    /** The fit's model, with the errors if they are asked for. */
    Model addTo(Model model, Fit fit, Dataset data, Consumer<String> notices) {
        Covariance asked = covariance().orElse(null);
        if (asked == null) {
            return model;
        }
        if (Objects.requireNonNull(model.contents().training()).regions().isEmpty()) {
            notices.accept("The model has no standard errors: they belong to regions, and its "
                    + fit.regions().size() + " are too many to list. Narrower --layers make fewer.");
            return model;
        }
        return model.withErrors(StandardErrors.of(fit, data, asked, level()));
    }
}
