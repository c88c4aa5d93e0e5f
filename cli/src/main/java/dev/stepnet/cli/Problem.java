package dev.stepnet.cli;

import dev.stepnet.Break;
import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.Region;
import dev.stepnet.Trainer;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.DataSummary;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.loss.Loss;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A table and what to fit to it. It translates between the engine's terms and the model file's. */
record Problem(LoadedTable table, TrainingRecord.Options options, TrainingRecord.Data summary) {
    /** A wider penalised model has about a region for each row, and reads better as a sum of steps. */
    private static final int MOST_NEURONS_IN_A_RULE = 4;

    Problem(LoadedTable table, TrainingRecord.Options options) {
        this(table, options, DataSummary.of(table.data(), options.target(), options.regressors()));
    }

    Problem with(LayerOption shape) {
        return new Problem(table, options.withShape(shape.layers(), shape.penalty()), summary);
    }

    /** Adds the options, and the time that is left now. */
    Trainer trainer(Trainer.Builder trainer, Budget budget) {
        trainer.inputs(options.inputs()).loss(options.loss()).minRows(options.minRows());
        if (options.penalty() == null) {
            trainer.layers(options.layers().stream().mapToInt(Integer::intValue).toArray());
        } else {
            trainer.penalty(options.penalty().doubleValue());
        }
        if (!options.regressors().isEmpty()) {
            trainer.regressors(options.regressors());
        }
        if (options.noBase()) {
            trainer.noBase();
        }
        budget.remaining().ifPresentOrElse(trainer::timeLimit, trainer::noTimeLimit);
        return trainer.build();
    }

    /** Whether the neurons read one column of numbers or dates, so that each is a break along it. */
    boolean hasBreaks() {
        return options.inputs().size() == 1
                && table.codings().indicator(options.inputs().get(0)).isEmpty();
    }

    SavedModel model(Fit fit) {
        return model(fit, hasBreaks() ? Breaks.of(fit, table.data()).list() : List.of(), null);
    }

    SavedModel model(Fit fit, List<Break> breaks, BreakGaps.@Nullable Bootstrap bootstrap) {
        boolean withinTolerance = fit.isOptimal() && fit.loss().kind() != Loss.Kind.ZERO_ONE;
        TrainingRecord.Outcome outcome = new TrainingRecord.Outcome(
                ResultJson.decimal(fit.exactObjective()),
                withinTolerance ? null : ResultJson.decimal(fit.exactLowerBound()),
                fit.stoppedBy().map(Stops::key).orElse(null),
                options.penalty() == null
                        ? null
                        : ResultJson.decimal(fit.regions().stream()
                                .map(Region::exactLoss)
                                .reduce(BigFraction.ZERO, BigFraction::add)));
        boolean listed = options.penalty() == null
                || hasBreaks()
                || fit.network().terms().size() <= MOST_NEURONS_IN_A_RULE;
        List<TrainingRecord.Region> regions = fit.regions().stream()
                .filter(region -> listed)
                .map(region -> new TrainingRecord.Region(
                        region.pattern(), region.rows(), ResultJson.decimal(region.exactLoss())))
                .toList();
        BreakGaps gaps = new BreakGaps(breaks.stream().map(Problem::gap).toList(), bootstrap);
        return new SavedModel(
                fit.network(), table.codings(), new TrainingRecord(options, summary, outcome, regions, gaps));
    }

    private static BreakGaps.Gap gap(Break found) {
        return new BreakGaps.Gap(
                new TrainingRecord.Range(found.below(), found.above()),
                found.lowest()
                        .map(lowest ->
                                new TrainingRecord.Range(lowest, found.highest().orElseThrow()))
                        .orElse(null));
    }
}
