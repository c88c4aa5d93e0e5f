package dev.stepnet.cli;

import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.model.BreakGaps;
import java.math.BigDecimal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that ask how sure a break's position is. */
final class BootstrapOptions {
    private static final int MOST_REPLICATES = 1_000_000;
    private static final BigDecimal HIGHEST_LEVEL = new BigDecimal("0.9999");

    @Option(
            names = "--bootstrap",
            paramLabel = "N",
            order = 40,
            description = "With one input: an interval for each break, from N refits, such as 999.")
    @Nullable
    String replicates;

    @Option(names = "--level", paramLabel = "0.95", order = 41, description = "The level of those intervals.")
    @Nullable
    String level;

    @Option(names = "--seed", paramLabel = "N", order = 42, description = "The bootstrap's seed. Default: 0.")
    @Nullable
    String seed;

    /** Checks the options. Null if no bootstrap is asked for. */
    BreakGaps.@Nullable Bootstrap parse() {
        if (replicates == null) {
            if (level != null || seed != null) {
                throw new BadInputException("--level and --seed belong to a bootstrap, and a fit itself is not random;"
                        + " add --bootstrap 999, or leave them out");
            }
            return null;
        }
        String typed = level == null ? "0.95" : level;
        BigDecimal share = OptionValues.number(
                "--level",
                typed,
                typed,
                number -> number.doubleValue() > 0 && number.compareTo(HIGHEST_LEVEL) <= 0,
                "above 0 and at most " + HIGHEST_LEVEL + ", as in 0.95");
        int fewest = Breaks.fewestReplicates(share.doubleValue());
        return new BreakGaps.Bootstrap(
                OptionValues.whole("--bootstrap", replicates, fewest, MOST_REPLICATES), share, OptionValues.seed(seed));
    }

    static void requireSuits(LoadedTable table, LayerOption shape, boolean noBase) {
        if (shape.penalty() != null) {
            throw new BadInputException(
                    "--bootstrap needs a fixed number of breaks; give --layers instead of --penalty");
        }
        if (!table.codings().isOneAxis(table.inputs()) || shape.layers().size() != 1) {
            throw new BadInputException("--bootstrap is for breaks along one column of numbers or dates;"
                    + " name one with --inputs, and the number of breaks with --layers");
        }
        if (noBase) {
            throw new BadInputException("--bootstrap needs a free law on every piece; leave out --no-base");
        }
    }

    /** The fit's breaks with their intervals. Only a stop can leave them without. */
    static Breaks run(
            BreakGaps.Bootstrap asked,
            Dataset data,
            Fit fit,
            Trainer trainer,
            Consumer<String> notices,
            Budget budget) {
        ThrottledCounter tally =
                new ThrottledCounter(notices, budget::elapsed, done -> done + " of " + asked.replicates() + " refits");
        Breaks breaks = Breaks.bootstrap(
                fit, data, trainer, asked.replicates(), asked.level().doubleValue(), asked.seed(), tally::accept);
        boolean enough = breaks.list().stream().anyMatch(found -> found.lowest().isPresent());
        breaks.stoppedBy()
                .ifPresent(reason -> notices.accept("The bootstrap stopped after " + breaks.replicates() + " of "
                        + asked.replicates() + " refits" + (enough ? ". " : ", too few for an interval. ")
                        + Stops.adviceForRefits(reason, LayerOption.ofWidth(1))));
        if (breaks.list().isEmpty()) {
            notices.accept("The model has no break, so there is nothing to bootstrap.");
        }
        return breaks;
    }
}
