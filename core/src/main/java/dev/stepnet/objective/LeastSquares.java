package dev.stepnet.objective;

import dev.stepnet.exact.NormalEquations;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** Squared loss, from the normal equations of exact moments. The search bounds its nodes by {@link Moments} instead. */
final class LeastSquares implements OutputSolver {
    private final Problem problem;

    LeastSquares(Problem problem) {
        this.problem = problem;
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        return Estimate.UNKNOWN;
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        NormalEquations.Solution least = new NormalEquations(ExactMoments.of(problem, block, meter), meter).solve();
        BigFraction unit = problem.target.unit();
        BigFraction lossUnit =
                unit.pow(2).multiply(problem.table.weights().unit()).divide(ExactMoments.scale(block));
        return new Solution(
                Arrays.stream(least.coefficients()).map(unit::multiply).toArray(BigFraction[]::new),
                least.lower().multiply(lossUnit),
                least.upper().multiply(lossUnit));
    }
}
