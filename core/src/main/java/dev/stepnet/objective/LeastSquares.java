package dev.stepnet.objective;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** Squared loss, from the normal equations in integers. The search bounds its nodes by {@link Moments} instead. */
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
        BigInteger[][] gram = ExactMoments.of(problem, block, meter);
        int last = gram.length - 1;
        Span span = new Span(gram.length, meter);
        for (int j = 0; j < last; j++) {
            span.add(gram[j]);
        }
        BigFraction unit = problem.target.unit();
        BigFraction loss = BigFraction.of(
                        Integers.dot(span.normal(last), gram[last]),
                        span.determinant().multiply(ExactMoments.scale(block)))
                .multiply(unit.pow(2))
                .multiply(problem.table.weights().unit());
        return new Solution(
                Arrays.stream(span.solve(last, last)).map(unit::multiply).toArray(BigFraction[]::new), loss, loss);
    }
}
