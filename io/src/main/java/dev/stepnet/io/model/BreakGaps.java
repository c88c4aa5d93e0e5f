package dev.stepnet.io.model;

import dev.stepnet.Break;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the breaks of a model with one input may lie, from left to right. */
public record BreakGaps(List<Gap> gaps, @Nullable Bootstrap bootstrap) {
    public static final BreakGaps NONE = new BreakGaps(List.of(), null);

    public static BreakGaps of(List<Break> breaks, @Nullable Bootstrap bootstrap) {
        return new BreakGaps(breaks.stream().map(BreakGaps::gap).toList(), bootstrap);
    }

    /** Whether the breaks lie between the same values, whatever their intervals. */
    public boolean hasSamePlaces(BreakGaps other) {
        return places().equals(other.places());
    }

    private List<List<String>> places() {
        return gaps.stream().map(gap -> TrainingJson.write(gap.between())).toList();
    }

    private static Gap gap(Break found) {
        return new Gap(
                new TrainingRecord.Range(found.below(), found.above()),
                found.lowest()
                        .map(lowest ->
                                new TrainingRecord.Range(lowest, found.highest().orElseThrow()))
                        .orElse(null),
                found.at().orElse(null));
    }

    /** The training values on either side of a break, its bootstrap interval, and in a continuous fit its knot. */
    public record Gap(
            TrainingRecord.Range between,
            TrainingRecord.@Nullable Range interval,
            @Nullable BigDecimal at) {
        public Gap(TrainingRecord.Range between, TrainingRecord.@Nullable Range interval) {
            this(between, interval, null);
        }
    }

    public record Bootstrap(int replicates, BigDecimal level, int seed) {}
}
