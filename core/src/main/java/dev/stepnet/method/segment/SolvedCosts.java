package dev.stepnet.method.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;

/** Costs under any convex loss, each from a solve on the piece's own rows. */
final class SolvedCosts implements Costs {
    private final Series series;
    private final Problem problem;
    private final ConvexOutput output;
    private final boolean heedsSlack;

    SolvedCosts(Series series) {
        this(series, false);
    }

    private SolvedCosts(Series series, boolean heedsSlack) {
        this.series = series;
        this.heedsSlack = heedsSlack;
        problem = series.problem();
        output = new ConvexOutput(problem);
    }

    /** The same costs, solved finely wherever the quick solve may fall short by more than the slack. */
    SolvedCosts withinSlack() {
        return new SolvedCosts(series, true);
    }

    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(2000);
        if (problem.loss().isQuadratic()) {
            return Estimate.exactly(finest(from, to, meter)); // Its solver has no estimate in doubles.
        }
        Estimate quick =
                output.estimate(CoupledCells.free(problem, series.cell(from, to)), Double.POSITIVE_INFINITY, meter);
        return !heedsSlack || quick.upper() - quick.lower() <= slack
                ? quick
                : Estimate.exactly(Math.max(quick.lower(), finest(from, to, meter)));
    }

    /** The cost from below, well within the loss's tolerance however ill-conditioned the piece. */
    double finest(int from, int to, Meter meter) {
        BigFraction lower = output.lowerBound(CoupledCells.free(problem, series.cell(from, to)), meter);
        return Math.max(0, Fractions.roundDown(lower.divide(problem.unit())));
    }

    @Override
    public long price(int from, int to) {
        return 3000 + 100L * problem.lawSize() * (series.offset(to) - series.offset(from));
    }
}
