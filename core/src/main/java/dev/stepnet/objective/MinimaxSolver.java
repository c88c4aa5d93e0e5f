package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.ExactSimplex;
import dev.stepnet.lp.Hinges;
import dev.stepnet.lp.Simplex;
import dev.stepnet.lp.Vertex;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Max loss, as the least over x and t of abs(t) + 2 sum max(0, +-w r - t). Raising t to the largest w abs(r) costs 1
 * for each 2 it saves, so the two minima agree. Hinges 2i and 2i + 1 belong to row i, and the last one is abs(t).
 */
final class MinimaxSolver implements OutputSolver {
    private final Problem problem;

    MinimaxSolver(Problem problem) {
        this.problem = problem;
    }

    private static Hinges hinges(DesignMatrix design) {
        int columns = design.columns() + 1;
        int last = 2 * design.rows();
        Hinges lp = Hinges.allocate(last + 1, columns);
        for (int k = 0; k < last; k++) {
            double factor = (k % 2 == 0 ? 1 : -1) * design.w()[k / 2];
            for (int j = 0; j < columns - 1; j++) {
                lp.a()[k * columns + j] = factor * design.a()[k / 2 * (columns - 1) + j];
            }
            lp.a()[k * columns + columns - 1] = 1;
            lp.b()[k] = factor * design.y()[k / 2];
            lp.high()[k] = 2;
        }
        lp.a()[lp.a().length - 1] = 1;
        lp.low()[last] = -1;
        lp.high()[last] = 1;
        return lp;
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        DesignMatrix design = DesignMatrix.of(problem, block, meter);
        Vertex vertex = Simplex.solve(hinges(design), meter);
        int size = design.rows();
        double[] dual = new double[size];
        double[] spread = new double[size];
        double norm = 0;
        double upper = 0;
        for (int i = 0; i < size; i++) {
            double share = vertex.dual()[2 * i] - vertex.dual()[2 * i + 1];
            dual[i] = share * design.w()[i];
            spread[i] = design.w()[i] * design.w()[i];
            norm += Math.abs(share);
            upper = Math.max(upper, design.w()[i] * Math.abs(design.y()[i] - design.output(i, vertex.x())));
        }
        // For a feasible dual, sum dual x y = sum dual x r <= the largest w abs(r) x sum abs(dual) / w.
        double infeasibility = design.infeasibility(dual, spread, meter);
        double bound = design.dualValue(dual, spread, infeasibility) / (norm + infeasibility * Math.sqrt(size));
        return Estimate.ofSolver(Rounding.down(bound, size + 8L), upper);
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        IntegerRows rows = new IntegerRows(problem, block, meter);
        ExactSimplex.Optimum optimum = ExactSimplex.solve(k -> hinge(rows, k), hinges(rows.approximate(meter)), meter);
        BigFraction unit = problem.target.unit();
        BigFraction loss =
                optimum.value().multiply(unit).multiply(problem.table.weights().unit());
        return new Solution(rows.coefficients(optimum.x(), unit), loss, loss);
    }

    private static ExactSimplex.Row hinge(IntegerRows rows, int k) {
        int columns = rows.kept().length;
        BigInteger[] a = new BigInteger[columns + 1];
        Arrays.fill(a, BigInteger.ZERO);
        a[columns] = BigInteger.ONE;
        if (k == 2 * rows.size()) {
            return new ExactSimplex.Row(a, BigInteger.ZERO, BigInteger.ONE.negate(), BigInteger.ONE);
        }
        BigInteger factor = k % 2 == 0 ? rows.weight(k / 2) : rows.weight(k / 2).negate();
        BigInteger[] design = rows.design(k / 2);
        for (int j = 0; j < columns; j++) {
            a[j] = factor.multiply(design[j]);
        }
        return new ExactSimplex.Row(a, factor.multiply(rows.target(k / 2)), BigInteger.ZERO, BigInteger.TWO);
    }
}
