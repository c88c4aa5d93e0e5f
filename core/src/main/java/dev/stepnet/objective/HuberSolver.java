package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Simplex;
import dev.stepnet.lp.Vertex;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Huber loss, by Newton's method with an exact line search. Its dual maximises sum (lambda y - lambda^2 / 2w) over
 * lambda with sum lambda a = 0 and abs(lambda) <= w delta.
 */
final class HuberSolver implements OutputSolver {
    private static final int MAX_STEPS = 200;
    private static final double TIGHT = 1e-8;

    private record Result(double[] x, double lower, double upper) {}

    private final Problem problem;
    private final BigFraction exactDelta;
    private final double delta;

    HuberSolver(Problem problem, BigFraction exactDelta) {
        this.problem = problem;
        this.exactDelta = exactDelta;
        delta = delta(problem.target.scaledUnit());
    }

    /** Rounding delta down lowers the loss, and so keeps a bound true. No residual of an optimum reaches the cap. */
    private double delta(BigFraction targetUnit) {
        return Math.min(1e100, Fractions.roundDown(exactDelta.divide(targetUnit)));
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        Result result = minimise(DesignMatrix.of(problem, block, meter), delta, meter);
        return Estimate.ofSolver(result.lower, result.upper);
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        OrthogonalDesign restated = new OrthogonalDesign(problem, block, meter);
        Result result = minimise(restated.design, delta(restated.targetUnit), meter);
        BigFraction unit = problem.table.weights().scaledUnit().multiply(restated.targetUnit.pow(2));
        return new Solution(
                restated.regression(result.x),
                unit.multiply(BigFraction.from(result.lower)),
                unit.multiply(BigFraction.from(result.upper)));
    }

    private Result minimise(DesignMatrix design, double delta, Meter meter) {
        Result first = newton(design, delta, new double[design.columns()], meter);
        if (first.upper - first.lower <= TIGHT * first.upper) {
            return first;
        }
        // A delta that is lost in the rounding of the residuals leaves, in effect, absolute loss.
        Vertex vertex =
                Simplex.solve(new QuantileSolver(problem, BigFraction.ONE, BigFraction.ONE).hinges(design), meter);
        Result second = newton(design, delta, vertex.x(), meter);
        double[] dual =
                Arrays.stream(vertex.dual()).map(lambda -> lambda * delta).toArray();
        double lower = Math.max(bound(design, delta, dual, meter), Math.max(first.lower, second.lower));
        Result best = first.upper <= second.upper ? first : second;
        return new Result(best.x, lower, best.upper);
    }

    private static Result newton(DesignMatrix design, double delta, double[] start, Meter meter) {
        int size = design.rows();
        double[] residual = new double[size];
        double[] dual = new double[size];
        double[] curvature = new double[size];
        double[] best = start;
        double[] x = start;
        double least = Double.POSITIVE_INFINITY;
        for (int step = 0; step < MAX_STEPS; step++) {
            meter.spend(8L * size * (design.columns() + 2));
            double loss = 0;
            for (int i = 0; i < size; i++) {
                residual[i] = design.y()[i] - design.output(i, x);
                double slope = clip(residual[i], delta);
                loss += design.w()[i] * slope * (residual[i] - slope / 2);
                dual[i] = design.w()[i] * slope;
                // The linear part lends a trace of curvature, so that the step is defined where too few rows are
                // inside.
                curvature[i] = design.w()[i] * (slope == residual[i] ? 1 : 1e-9 * slope / residual[i]);
            }
            boolean progress = loss < least * (1 - 1e-15);
            if (loss <= least) {
                best = x;
                least = loss;
            }
            if (!progress) {
                break;
            }
            double[] gradient = new double[design.columns()];
            Arrays.setAll(gradient, j -> design.combine(dual, j).value());
            double[] direction = Cholesky.solveWithRidge(design.gram(curvature, meter), gradient);
            double length = lineSearch(design, delta, residual, direction, meter);
            x = best.clone();
            for (int j = 0; j < x.length; j++) {
                x[j] += length * direction[j];
            }
        }
        return new Result(best, bound(design, delta, dual, meter), least);
    }

    /** The root of the slope, which is piecewise linear, by Newton's method kept within a bracket. */
    private static double lineSearch(
            DesignMatrix design, double delta, double[] residual, double[] direction, Meter meter) {
        double[] speed = new double[residual.length];
        Arrays.setAll(speed, i -> design.output(i, direction));
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double length = 1;
        for (int step = 0; step < MAX_STEPS; step++) {
            meter.spend(4L * speed.length);
            double descent = 0;
            double curvature = 0;
            for (int i = 0; i < speed.length; i++) {
                double moved = residual[i] - length * speed[i];
                descent += design.w()[i] * speed[i] * clip(moved, delta);
                curvature += Math.abs(moved) <= delta ? design.w()[i] * speed[i] * speed[i] : 0;
            }
            if (descent > 0) {
                low = length;
            } else {
                high = length;
            }
            double next = length + descent / curvature;
            if (descent == 0 || Math.abs(next - length) <= 1e-12 * length || high - low <= 1e-12 * length) {
                break;
            }
            boolean inside = next > low && next < high;
            length = inside ? next : Double.isInfinite(high) ? 2 * low : low == 0 ? high / 16 : (low + high) / 2;
        }
        return length;
    }

    private static double clip(double value, double limit) {
        return value > limit ? limit : value < -limit ? -limit : value;
    }

    /** The dual's value once it is corrected, and shrunk back into its range. */
    private static double bound(DesignMatrix design, double delta, double[] dual, Meter meter) {
        double[] spread = new double[design.rows()];
        double heaviest = 0;
        CompensatedSum squares = new CompensatedSum();
        for (int i = 0; i < spread.length; i++) {
            spread[i] = design.w()[i] * design.w()[i];
            heaviest = Math.max(heaviest, design.w()[i]);
            squares.add(dual[i] / design.w()[i] * dual[i]);
        }
        double infeasibility = design.infeasibility(dual, spread, meter);
        double shrink = (1 + infeasibility / delta) * (1 + 8 * Rounding.EPSILON);
        double norm = Math.sqrt(squares.value() + squares.error(4)) + infeasibility * Math.sqrt(heaviest);
        double value = Rounding.down(design.dualValue(dual, spread, infeasibility) / shrink, 4)
                - norm * norm / 2 * (1 + 8 * Rounding.EPSILON);
        return value > 0 ? Rounding.down(value, 1) : 0;
    }
}
