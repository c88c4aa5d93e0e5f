package dev.stepnet.io.model;

import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.Region;
import dev.stepnet.StopReason;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Tolerance;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;

/** Writes down what a fit reached, in the terms of a model file. */
public final class FitRecorder {
    /** A wider model under a penalty or a ridge has about a region for each row, and reads better as a sum of steps. */
    private static final int MOST_NEURONS_IN_A_RULE = 4;

    private static final int MOST_REGIONS_OF_A_SUM = 256;

    private FitRecorder() {}

    /** {@code hash} is the {@link DataSummary#hash} of the rows that were fitted. */
    public static TrainingRecord of(Fit fit, TrainingOptions options, Dataset data, Codings codings, String hash) {
        boolean hasBreaks = codings.isOneAxis(options.inputs());
        ModelClass asked = options.modelClass();
        boolean isSum = options.charge().isPresent()
                || ((asked.isSparse() || asked.uses(ModelClass.COMMON))
                        && fit.regions().size() > MOST_REGIONS_OF_A_SUM);
        boolean listed = !isSum || hasBreaks || fit.network().terms().size() <= MOST_NEURONS_IN_A_RULE;
        List<TrainingRecord.Region> regions = fit.regions().stream()
                .filter(region -> listed)
                .map(region -> new TrainingRecord.Region(region.pattern(), region.rows(), decimal(region.exactLoss())))
                .toList();
        return new TrainingRecord(
                options,
                new TrainingRecord.Data(
                        data.totalCount(), hash, DataSummary.ranges(data, options.target(), asked.lawColumns())),
                outcome(fit, options),
                regions,
                hasBreaks ? BreakGaps.of(Breaks.of(fit, data).list(), null) : BreakGaps.NONE);
    }

    private static TrainingRecord.Outcome outcome(Fit fit, TrainingOptions options) {
        boolean withinTolerance = fit.isOptimal() && !options.tolerance().equals(Tolerance.NONE);
        return new TrainingRecord.Outcome(
                decimal(fit.exactObjective()),
                withinTolerance ? null : decimal(fit.exactLowerBound()),
                fit.stoppedBy().map(FitRecorder::key).orElse(null),
                options.charge().isEmpty()
                        ? null
                        : decimal(options.lossFunction()
                                .total(fit.regions().stream()
                                        .map(Region::exactLoss)
                                        .toList())));
    }

    /** Rounding down keeps a bound valid, and an objective equal to the bound that it meets. */
    public static BigDecimal decimal(BigFraction value) {
        return Decimals.of(value, RoundingMode.FLOOR);
    }

    /** The value of {@code stopped_by}. */
    public static String key(StopReason reason) {
        return reason.name().toLowerCase(Locale.ROOT);
    }
}
