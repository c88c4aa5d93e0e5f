package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.ExactSimplex;
import dev.stepnet.lp.Hinges;
import dev.stepnet.lp.Simplex;
import dev.stepnet.lp.Vertex;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** Absolute and quantile loss: a linear program with one hinge for each row. */
final class QuantileSolver implements OutputSolver {
    private final Problem problem;

    /** The loss's slopes are above / denominator for r > 0 and -below / denominator for r < 0. */
    private final BigInteger above;

    private final BigInteger below;
    private final BigInteger denominator;
    private final double up;
    private final double down;

    /** Takes the sizes of the slopes, which have one denominator. */
    QuantileSolver(Problem problem, BigFraction rising, BigFraction falling) {
        this.problem = problem;
        denominator = rising.getDenominator();
        above = rising.getNumerator();
        below = falling.getNumerator();
        up = BigFraction.of(above, denominator).doubleValue();
        down = BigFraction.of(below, denominator).doubleValue();
    }

    Hinges hinges(DesignMatrix design) {
        double[] low = new double[design.rows()];
        double[] high = new double[design.rows()];
        for (int i = 0; i < low.length; i++) {
            low[i] = -down * design.w()[i];
            high[i] = up * design.w()[i];
        }
        return new Hinges(design.columns(), design.a(), design.y(), low, high);
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        DesignMatrix design = DesignMatrix.of(problem, block, meter);
        return estimate(design, new double[design.columns()], meter);
    }

    @Override
    public Estimate estimate(CoupledCells block, WarmStart start, Meter meter) {
        int[] kept = block.independentColumns(problem, meter);
        return estimate(DesignMatrix.of(problem, block, kept, meter), start.coefficients(kept), meter);
    }

    private Estimate estimate(DesignMatrix design, double[] start, Meter meter) {
        Vertex vertex = Simplex.solve(hinges(design), start, meter);
        double[] spread = new double[design.rows()];
        double upper = 0;
        for (int i = 0; i < spread.length; i++) {
            double residual = design.y()[i] - design.output(i, vertex.x());
            upper += design.w()[i] * Math.max(up * residual, -down * residual);
            spread[i] = design.w()[i] * design.w()[i];
        }
        // The correction is at most infeasibility x weight on each row, so shrinking brings the dual back into range.
        double infeasibility = design.infeasibility(vertex.dual(), spread, meter);
        double shrink = 1 + infeasibility / Math.min(up, down);
        return Estimate.ofSolver(
                Rounding.down(design.dualValue(vertex.dual(), spread, infeasibility) / shrink, 8), upper);
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        IntegerRows rows = new IntegerRows(problem, block, meter);
        ExactSimplex.Optimum optimum = ExactSimplex.solve(
                i -> new ExactSimplex.Row(
                        rows.design(i),
                        rows.target(i),
                        rows.weight(i).multiply(below).negate(),
                        rows.weight(i).multiply(above)),
                hinges(rows.approximate(meter)),
                meter);
        BigFraction unit = problem.target.unit();
        BigFraction loss = optimum.value()
                .multiply(unit)
                .multiply(problem.table.weights().unit())
                .divide(denominator);
        return new Solution(rows.coefficients(optimum.x(), unit), loss, loss);
    }
}
