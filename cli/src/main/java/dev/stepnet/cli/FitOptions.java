package dev.stepnet.cli;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.text.LossText;
import dev.stepnet.loss.Loss;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what to fit: the columns, the laws and the loss. */
final class FitOptions {
    @Option(
            names = "--target",
            order = 1,
            required = true,
            paramLabel = "COLUMN",
            description = "The column to predict.")
    String target = "";

    @Option(
            names = "--inputs",
            order = 2,
            paramLabel = "A,B",
            description =
                    "Columns that the first layer reads: numbers, dates or text. Default: every other numeric column, less"
                            + " the weights; failing that, the dates.")
    @Nullable
    List<String> inputs;

    @Option(
            names = "--max-inputs",
            order = 4,
            paramLabel = "K",
            description = "Let each first-layer neuron read at most K inputs, which the search chooses.")
    @Nullable
    Integer maxInputs;

    @Option(names = "--shortcut", order = 5, description = "Fit a linear law in each region instead of a constant.")
    boolean shortcut;

    @Option(
            names = "--regressors",
            order = 6,
            paramLabel = "C,D",
            description = "Columns of those laws; implies --shortcut. Default: the inputs.")
    @Nullable
    List<String> regressors;

    @Option(
            names = "--continuous",
            order = 7,
            description = "With one input: a broken line whose pieces meet, with knots anywhere. Squared loss.")
    boolean continuous;

    @Option(
            names = "--no-base",
            order = 7,
            description = "Fix the output at 0 where no neuron of the last layer fires.")
    boolean noBase;

    @Option(
            names = "--loss",
            order = 8,
            paramLabel = "LOSS",
            completionCandidates = Losses.class,
            description = "squared, absolute, max, zero-one, quantile:Q, huber:DELTA, logistic or poisson."
                    + " Default: zero-one for a text or 0/1 target, else squared.")
    @Nullable
    String loss;

    @Option(
            names = "--positive",
            order = 9,
            paramLabel = "LABEL",
            description = "Classify this label against all others.")
    @Nullable
    String positive;

    @Option(names = "--weights", order = 10, paramLabel = "COLUMN", description = "Non-negative row weights.")
    @Nullable
    String weights;

    @Option(
            names = "--min-rows",
            order = 11,
            paramLabel = "N",
            description = "Fewest training rows in a region that has any: a count, or a share such as 15%%.")
    String minRows = "1";

    @Mixin
    TieOptions ties = new TieOptions();

    /** What a shell offers for {@code --loss}. */
    static final class Losses implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("squared", "absolute", "max", "zero-one", "quantile:0.5", "huber:1", "logistic", "poisson")
                    .iterator();
        }
    }

    /** Checks every option, so that a mistyped one is refused before a long read, and says which columns to read. */
    Roles roles(LayerOption shape) {
        MinRows.parse(minRows);
        Loss named = loss == null ? null : OptionValues.of("--loss", () -> LossText.parse(String.valueOf(loss)));
        if (shape.penalty() != null) {
            requireSuitsPenalty(named);
        }
        if (continuous) {
            requireSuitsContinuous(named, shape);
        }
        return new Roles(
                target.strip(),
                inputs == null ? null : OptionValues.names(inputs),
                ties.lawColumns(
                        regressors == null ? List.of() : OptionValues.names(regressors),
                        target.strip(),
                        shape,
                        noBase,
                        named),
                weights == null ? null : weights.strip(),
                positive,
                named);
    }

    private void requireSuitsPenalty(@Nullable Loss named) {
        if (shortcut || regressors != null || noBase || !minRows.equals("1")) {
            throw new BadInputException("a penalty fits constant steps on a free base, of any number of rows;"
                    + " leave out --shortcut, --regressors, --min-rows and --no-base");
        }
        if (named != null && !List.of(Loss.squared(), Loss.logistic()).contains(named)) {
            throw new BadInputException("a penalty needs --loss squared or --loss logistic, not " + named);
        }
    }

    private void requireSuitsContinuous(@Nullable Loss named, LayerOption shape) {
        if (shape.penalty() != null || ties.hasRidge() || noBase || positive != null) {
            throw new BadInputException(
                    "--continuous cannot be combined with --penalty, --ridge, --no-base or --positive");
        }
        if (named != null && !named.equals(Loss.squared())) {
            throw new BadInputException("--continuous needs --loss squared, not " + named);
        }
    }

    /** Tells a trainer what to fit to a table that was read with these options' {@link #roles}. */
    Trainer.Builder applyTo(Trainer.Builder trainer, LoadedTable table, LayerOption shape) {
        if (shape.hasNeurons()) {
            TableOptions.requireInputs(table.inputs(), ", or use 'fit --layers 0', which has no neurons");
        }
        shape.applyTo(trainer)
                .inputs(table.inputs())
                .minRows(MinRows.parse(minRows).of(table.data().totalCount()));
        if (maxInputs != null) {
            trainer.maxInputs(maxInputs);
        }
        ties.applyTo(trainer, table, (shortcut || continuous) && regressors == null);
        if (continuous) {
            trainer.continuous();
        }
        if (noBase) {
            trainer.noBase();
        }
        Loss named = roles(shape).loss();
        if (named != null) {
            trainer.loss(named);
        } else if (table.data().labels().isEmpty()) {
            // The trainer would take 0 and 1 for labels, but the table has been read as numbers, such as $0 and $1.
            trainer.loss(Loss.squared());
        }
        return trainer;
    }
}
