package dev.stepnet.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.output.Block;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Estimate;
import dev.stepnet.output.Objective;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;

/** Costs under any convex loss, each from a solve on the piece's own rows. */
final class SolvedCosts implements Costs {
    private final Series series;
    private final Objective objective;
    private final ConvexOutput output;

    SolvedCosts(Series series) {
        this.series = series;
        objective = series.objective();
        output = new ConvexOutput(objective);
    }

    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(2000);
        if (objective.loss().kind() == Loss.Kind.SQUARED) {
            return Estimate.exactly(finest(from, to, meter)); // Its solver has no estimate in doubles.
        }
        return output.estimate(Block.free(objective, series.cell(from, to)), Double.POSITIVE_INFINITY, meter);
    }

    /** The cost from below, well within the loss's tolerance however ill-conditioned the piece. */
    double finest(int from, int to, Meter meter) {
        BigFraction lower = output.lowerBound(Block.free(objective, series.cell(from, to)), meter);
        return Math.max(0, Fractions.roundDown(lower.divide(objective.unit())));
    }

    @Override
    public long price(int from, int to) {
        return 3000 + 100L * objective.lawSize() * (series.offset(to) - series.offset(from));
    }
}
