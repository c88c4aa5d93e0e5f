package dev.stepnet.io.model;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the breaks of a model with one input may lie, from left to right. */
public record BreakGaps(List<Gap> gaps, @Nullable Bootstrap bootstrap) {
    public static final BreakGaps NONE = new BreakGaps(List.of(), null);

    /** The training values on either side of a break, and its bootstrap interval. */
    public record Gap(TrainingRecord.Range between, TrainingRecord.@Nullable Range interval) {}

    public record Bootstrap(int replicates, BigDecimal level, int seed) {}
}
