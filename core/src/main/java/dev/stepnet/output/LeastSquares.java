package dev.stepnet.output;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** Squared loss, from the normal equations in integers. The search bounds its nodes by {@link Moments} instead. */
final class LeastSquares implements BlockSolver {
    private final Objective objective;

    LeastSquares(Objective objective) {
        this.objective = objective;
    }

    @Override
    public Estimate estimate(Block block, Meter meter) {
        return Estimate.UNKNOWN;
    }

    @Override
    public Solution solve(Block block, Meter meter) {
        BigInteger[][] gram = ExactMoments.of(objective, block, meter);
        int last = gram.length - 1;
        Span span = new Span(gram.length, meter);
        for (int j = 0; j < last; j++) {
            span.add(gram[j]);
        }
        BigFraction unit = objective.target.unit();
        BigFraction loss = BigFraction.of(Integers.dot(span.normal(last), gram[last]), span.determinant())
                .multiply(unit.pow(2))
                .multiply(objective.table.weights().unit());
        return new Solution(
                Arrays.stream(span.solve(last, last)).map(unit::multiply).toArray(BigFraction[]::new), loss, loss);
    }
}
