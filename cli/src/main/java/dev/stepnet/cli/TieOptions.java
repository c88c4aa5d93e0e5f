package dev.stepnet.cli;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that tie the regions' laws together: common slopes and a ridge. */
final class TieOptions {
    @Option(
            names = "--common",
            order = 6,
            paramLabel = "E,F",
            description = "Columns with one slope in all regions. It does not imply --shortcut.")
    @Nullable
    List<String> common;

    @Option(
            names = "--ridge",
            order = 8,
            paramLabel = "LAMBDA",
            description =
                    "Add LAMBDA times the squares of the terms and of the standardised slopes. Squared or Poisson loss or, by default for labels, logistic.")
    @Nullable
    String ridge;

    private List<String> names() {
        return common == null ? List.of() : OptionValues.names(common);
    }

    private double lambda() {
        return ridge == null
                ? 0
                : OptionValues.number(
                                "--ridge",
                                ridge,
                                ridge,
                                number -> number.signum() == 0
                                        || (number.doubleValue() > 0 && Double.isFinite(number.doubleValue())),
                                "a number of at least 0")
                        .doubleValue();
    }

    boolean hasRidge() {
        return lambda() > 0;
    }

    /** Checks these options against the others, and gives the columns of the laws: the regressors, then the common ones. */
    List<String> lawColumns(
            List<String> regressors, String target, LayerOption shape, boolean noBase, @Nullable Loss loss) {
        List<String> names = names();
        refuseIf(
                names.contains(target),
                "the target " + Words.quote(target) + " cannot predict itself; take it out of --common");
        for (String name : names) {
            refuseIf(names.indexOf(name) != names.lastIndexOf(name), "--common names " + Words.quote(name) + " twice");
            refuseIf(
                    regressors.contains(name),
                    Words.quote(name)
                            + " cannot be in both --regressors and --common; its slope either differs between regions or does not");
        }
        refuseIf(noBase && !names.isEmpty(), "--common columns appear in the base; leave out --no-base");
        refuseIf(
                shape.penalty() != null && (lambda() > 0 || !names.isEmpty()),
                "--penalty cannot be combined with --ridge or --common");
        refuseIf(
                lambda() > 0 && loss != null && !ModelClass.RIDGE_LOSSES.contains(loss),
                "--ridge needs --loss squared, logistic or poisson, not " + loss);
        return Stream.concat(regressors.stream(), names.stream()).toList();
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new BadInputException(message);
        }
    }

    /**
     * Tells a trainer of the laws, for a table that was read with the {@link #lawColumns} as its regressors.
     *
     * @param slopedInputs whether the regressors default to the inputs
     */
    void applyTo(Trainer.Builder trainer, LoadedTable table, boolean slopedInputs) {
        List<String> columns = table.codings().columns(table.regressors());
        List<String> tied = columns.subList(columns.size() - names().size(), columns.size());
        Predicate<String> isCommon = input -> tied.containsAll(table.codings().columns(List.of(input)));
        trainer.regressors((slopedInputs ? table.inputs() : table.regressors())
                        .stream().filter(isCommon.negate()).toList())
                .common(table.regressors().stream().filter(isCommon).toList());
        if (ridge != null) {
            trainer.ridge(lambda());
        }
    }
}
