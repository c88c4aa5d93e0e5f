package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Logistic loss, by damped Newton steps. Its dual maximises sum w entropy(p) over p in [0, 1] with sum w s p a = 0.
 *
 * <p>Where some rows can be separated the least loss is not attained, and every feasible dual is 0 on them. The bound
 * therefore leaves out the rows whose loss has all but vanished, which can only lower it.
 *
 * <p>The rows of a {@link Ridge} follow the table's. Each has a dual u of any sign, which costs u^2 / 4 w.
 */
final class LogisticSolver implements OutputSolver {
    private static final int MAX_STEPS = 150;

    /** A row whose chance of the wrong label is below this is left out of the bound. */
    private static final double NEGLIGIBLE = 1e-11;

    /** The chance of the wrong label for each row, or for a row of the ridge its output; and the loss. */
    private record Result(double[] x, double[] wrong, double loss) {}

    private final Problem problem;

    LogisticSolver(Problem problem) {
        this.problem = problem;
    }

    private double[] signs(CoupledCells block) {
        return Arrays.stream(block.rows())
                .flatMapToInt(Arrays::stream)
                .mapToDouble(row -> problem.table.isPositive(row) ? 1 : -1)
                .toArray();
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        if (block.ridge() != null && problem.lawSize == 1) {
            Estimate quick = byLabel(block, meter);
            if (quick.lower() >= quick.upper() * (1 - 1e-8)) {
                return quick;
            }
        }
        DesignMatrix design = DesignMatrix.of(problem, block, meter);
        Result result = newton(design, signs(block), meter);
        return Estimate.ofSolver(bound(block, design, result, false, meter), result.loss);
    }

    /** Constant laws see only the weight of each label in each cell, so one row stands for each. Its weight is rounded down. */
    private Estimate byLabel(CoupledCells block, Meter meter) {
        meter.spend(500 + 4L * block.size());
        int[][] examples = new int[block.rows().length][];
        DoubleStream.Builder weights = DoubleStream.builder();
        for (int cell = 0; cell < examples.length; cell++) {
            int[] example = {-1, -1};
            double[] sums = new double[2];
            for (int row : block.rows()[cell]) {
                int label = problem.table.isPositive(row) ? 1 : 0;
                example[label] = row;
                sums[label] += problem.table.weights().scaled(row);
            }
            examples[cell] = Arrays.stream(example).filter(row -> row >= 0).toArray();
            for (int row : examples[cell]) {
                weights.add(Rounding.down(sums[problem.table.isPositive(row) ? 1 : 0], block.rows()[cell].length));
            }
        }
        CoupledCells merged = block.withRows(examples);
        DesignMatrix design = DesignMatrix.of(problem, merged, meter);
        System.arraycopy(weights.build().toArray(), 0, design.w(), 0, merged.size());
        double[] signs = signs(merged);
        Result result = newton(design, signs, meter);
        return Estimate.ofSolver(entropyBound(design, signs, result.wrong, meter), result.loss);
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        if (block.ridge() != null) {
            // A ridge as a rule leaves the design so well conditioned that restating it would gain nothing.
            IntegerRows rows = new IntegerRows(problem, block, meter);
            DesignMatrix design = rows.approximate(meter);
            Result result = newton(design, signs(block), meter);
            double lower = entropyBound(design, signs(block), result.wrong, meter);
            if (lower >= result.loss * (1 - 1e-10) && Vectors.largest(design.w()) < Ridge.HEAVIEST) {
                return new Solution(
                        rows.coefficients(result.x),
                        problem.unit().multiply(BigFraction.from(lower)),
                        problem.unit().multiply(BigFraction.from(result.loss)));
            }
        }
        OrthogonalDesign restated = new OrthogonalDesign(problem, block, meter);
        Result result = newton(restated.design, signs(block), meter);
        return new Solution(
                restated.coefficients(result.x, BigFraction.ONE),
                problem.unit().multiply(BigFraction.from(bound(block, restated.design, result, true, meter))),
                problem.unit().multiply(BigFraction.from(result.loss)));
    }

    private static Result at(DesignMatrix design, double[] signs, double[] x, Meter meter) {
        meter.spend((60L + design.columns()) * signs.length);
        double[] wrong = new double[design.rows()];
        CompensatedSum loss = new CompensatedSum();
        for (int i = 0; i < signs.length; i++) {
            double margin = signs[i] * design.output(i, x);
            double odds = LogisticLoss.odds(margin);
            wrong[i] = (margin > 0 ? odds : 1) / (1 + odds);
            loss.add(design.w()[i] * LogisticLoss.atMargin(margin, odds));
        }
        for (int i = signs.length; i < wrong.length; i++) {
            wrong[i] = design.output(i, x);
            loss.add(design.w()[i] * wrong[i] * wrong[i]);
        }
        return new Result(x, wrong, loss.value());
    }

    private static Result newton(DesignMatrix design, double[] signs, Meter meter) {
        Result current = at(design, signs, new double[design.columns()], meter);
        double total = Arrays.stream(design.w(), 0, signs.length).reduce(0, Double::sum);
        for (int step = 0; step < MAX_STEPS && current.loss > 1e-13 * total; step++) {
            double[] dual = dual(design, signs, current);
            double[] gradient = new double[design.columns()];
            Arrays.setAll(gradient, j -> design.combine(dual, j).value());
            double[] direction =
                    Cholesky.solveWithRidge(design.gram(curvature(design, signs.length, current), meter), gradient);
            double decrement = 0;
            for (int j = 0; j < gradient.length; j++) {
                decrement += gradient[j] * direction[j];
            }
            Result next = lineSearch(design, signs, current, direction, meter);
            if (next == null) {
                break;
            }
            current = next;
            if (decrement <= 1e-15 * total) {
                break;
            }
        }
        return current;
    }

    private static @Nullable Result lineSearch(
            DesignMatrix design, double[] signs, Result from, double[] direction, Meter meter) {
        for (double length = 1; length > 1e-9; length /= 4) {
            double[] x = from.x.clone();
            for (int j = 0; j < x.length; j++) {
                x[j] += length * direction[j];
            }
            Result next = at(design, signs, x, meter);
            if (next.loss <= from.loss * (1 + 1e-14)) {
                return next;
            }
        }
        return null;
    }

    private static double[] dual(DesignMatrix design, double[] signs, Result result) {
        double[] dual = new double[design.rows()];
        Arrays.setAll(dual, i -> design.w()[i] * (i < signs.length ? signs[i] : -2) * result.wrong[i]);
        return dual;
    }

    private static double[] curvature(DesignMatrix design, int labelled, Result result) {
        double[] curvature = new double[design.rows()];
        Arrays.setAll(
                curvature,
                i -> i < labelled ? design.w()[i] * result.wrong[i] * (1 - result.wrong[i]) : 2 * design.w()[i]);
        return curvature;
    }

    private double bound(CoupledCells block, DesignMatrix design, Result result, boolean careful, Meter meter) {
        double bound = entropyBound(design, signs(block), result.wrong, meter);
        if (bound >= result.loss * (1 - 1e-8)) {
            return bound;
        }
        int[][] kept = new int[block.rows().length][];
        for (int cell = 0, i = 0; cell < kept.length; cell++) {
            int[] rows = new int[block.rows()[cell].length];
            int count = 0;
            for (int row : block.rows()[cell]) {
                rows[count] = row;
                count += result.wrong[i++] < NEGLIGIBLE ? 0 : 1;
            }
            kept[cell] = Arrays.copyOf(rows, count);
        }
        CoupledCells rest = block.withRows(kept);
        if (rest.size() == 0 || rest.size() == block.size()) {
            return bound;
        }
        DesignMatrix smaller =
                careful ? new OrthogonalDesign(problem, rest, meter).design : DesignMatrix.of(problem, rest, meter);
        return Math.max(bound, bound(rest, smaller, newton(smaller, signs(rest), meter), careful, meter));
    }

    /**
     * The dual's value at the worst end of each row's possible correction; the entropy is concave, and rises towards
     * 1/2. Rows that are nearly certain get a small spread, so that their correction is small too.
     */
    private static double entropyBound(DesignMatrix design, double[] signs, double[] wrong, Meter meter) {
        int size = signs.length;
        double[] chance = new double[size];
        double[] dual = new double[design.rows()];
        double[] spread = new double[design.rows()];
        for (int i = size; i < dual.length; i++) {
            dual[i] = -2 * design.w()[i] * wrong[i];
            spread[i] = design.w()[i];
        }
        for (int i = 0; i < size; i++) {
            double p = Math.min(wrong[i], 1 - 1e-11);
            chance[i] = Math.min(p, 1 - p);
            dual[i] = design.w()[i] * signs[i] * p;
            spread[i] = design.w()[i] * design.w()[i] * chance[i];
        }
        double infeasibility = design.infeasibility(dual, spread, meter);
        meter.spend(60L * size);
        CompensatedSum sum = new CompensatedSum();
        for (int i = 0; i < size; i++) {
            double rounding = 4 * Rounding.EPSILON * Math.min(wrong[i], 1);
            double p = chance[i] - 1.01 * infeasibility * Math.sqrt(chance[i]) - rounding;
            if (!(p >= 0)) {
                return 0;
            }
            sum.add(p == 0 ? 0 : -design.w()[i] * (p * StrictMath.log(p) + (1 - p) * StrictMath.log1p(-p)));
        }
        for (int i = size; i < dual.length; i++) {
            double most = Math.abs(dual[i]) + 1.01 * infeasibility * Math.sqrt(spread[i]);
            sum.add(spread[i] == 0 ? 0 : -most * (most / (4 * design.w()[i])));
        }
        return sum.atLeast(12) > 0 ? sum.atLeast(12) : 0;
    }
}
