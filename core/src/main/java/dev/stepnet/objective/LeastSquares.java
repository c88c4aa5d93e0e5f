package dev.stepnet.objective;

import dev.stepnet.exact.Limbs;
import dev.stepnet.exact.NormalEquations;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Squared loss, in doubles where that is much quicker and can be certified, and otherwise from exact moments. The search
 * bounds its nodes by {@link Moments} instead.
 */
final class LeastSquares implements OutputSolver {
    /** Exact moments that take no more work than this are not worth avoiding. */
    private static final double SLIGHT = 20_000_000;

    private static final int MOST_DOUBLES = 1 << 27;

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
        Solution rounded = isQuickerInDoubles(block) ? inDoubles(block, meter) : null;
        return rounded == null ? fromMoments(block, meter) : rounded;
    }

    /** Only many columns of long numbers gain much, and their exact solution is too long to be shown in any case. */
    private boolean isQuickerInDoubles(CoupledCells block) {
        double columns = problem.layout(block.laws()).columns();
        double limbs = problem.table.regressors().stream()
                .mapToInt(column -> Limbs.count(column.values().bits()))
                .sum();
        return problem.lawSize > ExactMoments.FEW_COLUMNS
                && limbs > 1.5 * columns
                && block.size() * limbs * limbs / 4 > SLIGHT
                && block.size() * columns < MOST_DOUBLES;
    }

    @Nullable
    Solution inDoubles(CoupledCells block, Meter meter) {
        LawLayout layout = problem.layout(block.laws());
        FloatLeastSquares.Certified found = FloatLeastSquares.solve(
                DesignMatrix.of(problem, block, Sorting.identity(layout.columns()), meter), meter);
        if (found == null) {
            return null;
        }
        BigFraction unit = problem.target.scaledUnit();
        BigFraction[] coefficients = new BigFraction[layout.columns()];
        Arrays.setAll(
                coefficients,
                j -> IntegerRows.unscaled(problem, layout.entry(j), found.coefficients()[j])
                        .multiply(unit));
        return new Solution(
                coefficients,
                BigFraction.from(found.lower()).multiply(problem.unit()),
                BigFraction.from(found.upper()).multiply(problem.unit()));
    }

    Solution fromMoments(CoupledCells block, Meter meter) {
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
