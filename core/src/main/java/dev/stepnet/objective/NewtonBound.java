package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bounds a block by a few Newton steps from laws that are nearly the best. The steps need not converge.
 *
 * <p>At any laws, each row has a line below its loss ({@link TangentLoss}). Let g be the sum of their pulls and H that of
 * their curvatures, so that Newton's step is d = H^-1 g. Turning each row's line by what d adds to its output makes the
 * pulls cancel, and then the lines' sum is the same for all laws. So if no row lacks the room to turn, the least loss is
 * at least the lines' value, less g.d and the drift.
 */
public final class NewtonBound {
    /** The table is copied if that takes no more doubles than this. */
    private static final long MAX_KEPT = 1 << 24;

    /** Blocks with more coefficients than this are too slow to factor at every step. */
    private static final int MAX_COLUMNS = 300;

    private static final int MAX_STEPS = 8;

    private final Problem problem;
    private final TangentLoss function;
    private final double[] table;

    private NewtonBound(Problem problem, TangentLoss function) {
        this.problem = problem;
        this.function = function;
        int stride = problem.lawSize + 2;
        table = new double[stride * problem.table.rows()];
        for (int row = 0; row < problem.table.rows(); row++) {
            problem.regressors(row, table, row * stride);
            table[row * stride + stride - 2] = function.target(problem, row);
            table[row * stride + stride - 1] =
                    Rounding.flush(problem.table.weights().scaled(row));
        }
    }

    /** Null if the loss has no smooth form, or the table is too large. */
    public static @Nullable NewtonBound of(Problem problem) {
        TangentLoss function = problem.loss.smooth(problem);
        return function == null || (problem.lawSize + 2L) * problem.table.rows() > MAX_KEPT
                ? null
                : new NewtonBound(problem, function);
    }

    /**
     * The block's least loss. The lower end is 0 if nothing could be proved.
     *
     * @param start where to begin, which is moved to the best laws found
     * @param enough the bound need not be raised beyond this
     * @param tolerance nor by less than this
     */
    public Estimate estimate(CoupledCells block, WarmStart start, double enough, double tolerance, Meter meter) {
        return problem.layout(block.laws()).columns() > MAX_COLUMNS
                ? Estimate.UNKNOWN
                : new Descent(block, meter).from(start, enough, tolerance);
    }

    /**
     * Newton's step.
     *
     * @param norm the root of g.d, from above
     * @param error how far rounding may have moved the step's effect on any row's output
     */
    private record Step(double[] direction, double norm, double error) {}

    private final class Descent {
        private final CoupledCells block;
        private final LawLayout layout;
        private final Meter meter;
        private final double[] widths;

        /** Columns that span the design. Its exact rank is sought only if doubles find it singular. */
        private int[] kept;

        private boolean ranked;

        Descent(CoupledCells block, Meter meter) {
            this.block = block;
            this.meter = meter;
            layout = problem.layout(block.laws());
            widths = new double[block.rows().length];
            kept = Sorting.identity(layout.columns());
        }

        Estimate from(WarmStart start, double enough, double tolerance) {
            smoothFor(start.means());
            RowSums at = sums(start.coefficients(), false);
            double lower = 0;
            double[] best = at.coefficients;
            for (int steps = 0; steps < MAX_STEPS && at.loss > tolerance; steps++) {
                Step step = step(at);
                RowSums next = null;
                if (step != null) {
                    boolean settled = step.norm * step.norm <= tolerance;
                    double bound = bound(at, step);
                    if ((settled || bound >= enough) && hasRoom(step)) {
                        lower = bound;
                        best = moved(at, step, 1);
                        break;
                    }
                    next = downhill(at, step);
                }
                next = next != null ? next : cautiously(at);
                if (next == null) {
                    break;
                }
                at = next;
                best = at.coefficients;
            }
            start.moveTo(best, at.means);
            return Estimate.ofSolver(lower, at.loss);
        }

        private void smoothFor(double[] means) {
            double largest = 0;
            for (double mean : means) {
                largest = Math.max(largest, mean);
            }
            for (int cell = 0; cell < widths.length; cell++) {
                double rowsEach = (double) block.rows()[cell].length / problem.lawSize;
                widths[cell] = function.width(Math.max(means[cell], largest / 4), rowsEach);
            }
        }

        private RowSums sums(double[] coefficients, boolean cautious) {
            return new RowSums(function, table, block, layout, coefficients, widths, cautious, meter);
        }

        private double[] moved(RowSums from, Step step, double length) {
            double[] coefficients = from.coefficients.clone();
            for (int j = 0; j < coefficients.length; j++) {
                coefficients[j] += length * step.direction[j];
            }
            return coefficients;
        }

        /** The whole step or, if that overshoots, the bottom of the parabola through what it found. */
        private @Nullable RowSums downhill(RowSums from, Step step) {
            RowSums next = sums(moved(from, step, 1), false);
            if (next.smoothed > from.smoothed) {
                double descent = step.norm * step.norm;
                next = sums(moved(from, step, descent / (2 * (next.smoothed - from.smoothed + descent))), false);
            }
            return next.smoothed < from.smoothed ? next : null;
        }

        /** A step to the bottom of parabolas that lie above the rows' losses. It needs no row to be near its law. */
        private @Nullable RowSums cautiously(RowSums from) {
            smoothFor(from.means);
            RowSums above = sums(from.coefficients, true);
            Step step = step(above);
            if (step == null && !ranked) {
                ranked = true;
                kept = block.independentColumns(problem, meter);
                step = step(above);
            }
            return step == null ? null : sums(moved(from, step, 1), false);
        }

        /** Null unless doubles can show H to be definite, and its inverse to be good to a few thousandths. */
        private @Nullable Step step(RowSums at) {
            int order = kept.length;
            meter.spend(100 + (long) order * order * (order + 8) / 2);
            double[] gram = order == layout.columns() ? at.gram : Moments.select(at.gram, layout.columns(), kept);
            double[] factor = Arrays.copyOf(gram, Cholesky.size(order));
            double margin = Cholesky.margin(order, at.terms + 16L);
            if (Cholesky.factor(factor, order, margin) < order) {
                return null;
            }
            double[] inverse = Cholesky.inverse(factor, order);
            double doubt = margin * Cholesky.condition(gram, 0, inverse, order);
            if (!(doubt < 1e-3)) {
                return null;
            }
            double[] solution = Arrays.copyOfRange(gram, factor.length, factor.length + order);
            Cholesky.forward(factor, order, solution);
            double squares = 0;
            // No entry of the design exceeds 1, so no row and no error in g is longer than this under H^-1.
            double longest = 0;
            for (int j = 0; j < order; j++) {
                squares += solution[j] * solution[j];
                longest += 1.01 * Math.sqrt(inverse[Cholesky.at(j, j)]);
            }
            Cholesky.backward(factor, order, solution);
            double[] direction = new double[layout.columns()];
            for (int j = 0; j < order; j++) {
                direction[kept[j]] = solution[j];
            }
            double lost = longest * ((at.terms + 16) * Rounding.EPSILON * at.pullSize + Rounding.TINY);
            double norm = 1.01 * Math.sqrt(squares) + lost;
            return new Step(direction, norm, longest * (lost + 4 * doubt * norm) + roundingOfOutputs(direction));
        }

        /** The most by which a row's computed output, or residual, differs from the true one. */
        private double roundingOfOutputs(double[] coefficients) {
            double size = 1;
            for (double coefficient : coefficients) {
                size += Math.abs(coefficient);
            }
            return (coefficients.length + 4) * Rounding.EPSILON * size;
        }

        /** The bound, should the step have room. By Cauchy and Schwarz, the turns' sizes sum to norm x root(curvature). */
        private double bound(RowSums at, Step step) {
            double turning = step.norm * (step.norm + 1.01 * Math.sqrt(at.drift));
            double rounding = (at.terms + 16) * Rounding.EPSILON * (at.valueSize + turning)
                    + 1.01 * roundingOfOutputs(at.coefficients) * (at.pullSize + step.norm * Math.sqrt(at.curvature));
            return at.value - turning - rounding - Rounding.TINY;
        }

        private boolean hasRoom(Step step) {
            for (int cell = 0; cell < widths.length; cell++) {
                double[] change = layout.law(block.uses()[cell], step.direction);
                double room = function.room(widths[cell]) - step.error;
                meter.spend((long) change.length * block.rows()[cell].length);
                for (int row : block.rows()[cell]) {
                    if (!(Math.abs(RowSums.output(table, row * (change.length + 2), change)) <= room)) {
                        return false;
                    }
                }
            }
            return true;
        }
    }
}
