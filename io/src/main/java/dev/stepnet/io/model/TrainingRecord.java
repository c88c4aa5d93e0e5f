package dev.stepnet.io.model;

import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a model was made. Nothing here depends on the clock, the machine or the order of the rows. */
public record TrainingRecord(
        TrainingOptions options,
        Data data,
        Outcome outcome,
        List<Region> regions,
        BreakGaps breaks,
        @Nullable ValidationRecord validation,
        @Nullable ErrorsRecord errors,
        @Nullable BreakTestRecord breakTest) {
    public TrainingRecord(TrainingOptions options, Data data, Outcome outcome, List<Region> regions, BreakGaps breaks) {
        this(options, data, outcome, regions, breaks, null, null, null);
    }

    public TrainingRecord with(ValidationRecord chosenBy) {
        return new TrainingRecord(options, data, outcome, regions, breaks, chosenBy, errors, breakTest);
    }

    public TrainingRecord with(BreakGaps otherBreaks) {
        return new TrainingRecord(options, data, outcome, regions, otherBreaks, validation, errors, breakTest);
    }

    public TrainingRecord with(ErrorsRecord otherErrors) {
        return new TrainingRecord(options, data, outcome, regions, breaks, validation, otherErrors, breakTest);
    }

    public TrainingRecord with(BreakTestRecord otherTest) {
        return new TrainingRecord(options, data, outcome, regions, breaks, validation, errors, otherTest);
    }

    /** The objective without its penalty. */
    public BigDecimal loss() {
        return outcome.loss() == null ? outcome.objective() : outcome.loss();
    }

    /** The training rows, with the ranges of the regressors and of a numeric target. */
    public record Data(int rows, String hash, Map<String, Range> ranges) {}

    public record Range(BigDecimal least, BigDecimal greatest) {}

    /**
     * What the search reached.
     *
     * @param lowerBound null where it meets the objective only within the loss's tolerance: its last digits then
     *     depend on the order of the search
     * @param stoppedBy null for an optimal model
     * @param loss the objective without its penalty; null if there is no penalty
     */
    public record Outcome(
            BigDecimal objective,
            @Nullable BigDecimal lowerBound,
            @Nullable String stoppedBy,
            @Nullable BigDecimal loss) {
        public Outcome(BigDecimal objective, @Nullable BigDecimal lowerBound, @Nullable String stoppedBy) {
            this(objective, lowerBound, stoppedBy, null);
        }

        public String status() {
            return stoppedBy == null ? "optimal" : "stopped";
        }
    }

    /** A region that holds training rows. A wide model may have one for each row, and then lists none. */
    public record Region(BitSet pattern, int rows, BigDecimal loss) {}
}
