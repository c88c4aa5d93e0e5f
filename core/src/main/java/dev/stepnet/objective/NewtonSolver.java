package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Logistic and Poisson loss, by damped Newton steps. The {@link DesignTangents} at the last step give the bound.
 *
 * <p>Where some rows can be separated, as can one label or counts of 0, the least loss is not attained, and no bound
 * lets those rows pull. It therefore leaves out the rows whose loss has all but vanished, which can only lower it.
 */
final class NewtonSolver implements OutputSolver {
    private static final int MAX_STEPS = 150;

    /** How often a design is made orthogonal under its rows' curvatures, for as long as a gap is left. */
    private static final int MAX_RESTATEMENTS = 4;

    /** A row is left out of the bound if its loss and curvature add up to less than this. */
    private static final double NEGLIGIBLE = 2e-11;

    /** So many of a cell's targets are watched for rows that repeat them. */
    private static final int MOST_MERGED = 24;

    private final Problem problem;
    private final TangentLoss function;

    NewtonSolver(Problem problem, TangentLoss function) {
        this.problem = problem;
        this.function = function;
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        if (block.ridge() != null && problem.lawSize == 1) {
            DesignTangents merged = newton(byTarget(block, meter), meter);
            double lower = merged.bound(meter);
            if (isClose(lower, merged)) {
                return Estimate.ofSolver(lower, merged.loss);
            }
        }
        DesignTangents result = newton(start(block, DesignMatrix.of(problem, block, meter), meter), meter);
        return Estimate.ofSolver(bound(block, result, false, meter), result.loss);
    }

    /** Constant laws see only the weight of each target in each cell, so one row stands for each. Its weight is rounded down. */
    private DesignTangents byTarget(CoupledCells block, Meter meter) {
        meter.spend(500 + 4L * block.size());
        int[][] examples = new int[block.rows().length][];
        DoubleStream.Builder weights = DoubleStream.builder();
        double[] seen = new double[MOST_MERGED];
        for (int cell = 0; cell < examples.length; cell++) {
            int[] rows = block.rows()[cell];
            int[] example = new int[rows.length];
            double[] sums = new double[rows.length];
            int count = 0;
            for (int row : rows) {
                double target = function.target(problem, row);
                int place = 0;
                while (place < count && (place >= MOST_MERGED || seen[place] != target)) {
                    place = place < MOST_MERGED ? place + 1 : count;
                }
                if (place == count) {
                    example[count++] = row;
                    if (place < MOST_MERGED) {
                        seen[place] = target;
                    }
                }
                sums[place] += problem.table.weights().scaled(row);
            }
            examples[cell] = Arrays.copyOf(example, count);
            Arrays.stream(sums, 0, count).forEach(sum -> weights.add(Rounding.down(sum, rows.length)));
        }
        CoupledCells merged = block.withRows(examples);
        DesignMatrix design = DesignMatrix.of(problem, merged, meter);
        System.arraycopy(weights.build().toArray(), 0, design.w(), 0, merged.size());
        return start(merged, design, meter);
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        if (block.ridge() != null) {
            // A ridge as a rule leaves the design so well conditioned that restating it would gain nothing.
            IntegerRows rows = new IntegerRows(problem, block, meter);
            DesignTangents result = newton(start(block, rows.approximate(meter), meter), meter);
            double lower = result.bound(meter);
            if (lower >= result.loss * (1 - 1e-10) && Vectors.largest(result.design.w()) < Ridge.HEAVIEST) {
                return solution(rows.coefficients(result.x), lower, result);
            }
        }
        OrthogonalDesign restated = new OrthogonalDesign(problem, block, meter);
        DesignTangents result = newton(start(block, restated.design, meter), meter);
        double lower = bound(block, result, true, meter);
        // Curvatures that lie far apart, as of a count of 0 beside a huge one, undo what made the design orthogonal.
        for (int round = 0; round < MAX_RESTATEMENTS && !isWithinTolerance(lower, result, block); round++) {
            OrthogonalDesign next = restated.orthogonalUnder(problem, block, result.curvatures, meter);
            DesignTangents better = newton(result.on(next.design, next.translate(restated, result.x), meter), meter);
            if (!(better.loss <= result.loss + result.noise())) {
                break;
            }
            restated = next;
            result = better;
            lower = Math.max(lower, bound(block, result, true, meter));
        }
        return solution(restated.coefficients(result.x, BigFraction.ONE), lower, result);
    }

    private Solution solution(BigFraction[] coefficients, double lower, DesignTangents result) {
        return new Solution(
                coefficients,
                problem.unit().multiply(BigFraction.from(lower)),
                problem.unit().multiply(BigFraction.from(result.loss)));
    }

    private static boolean isClose(double lower, DesignTangents result) {
        return lower >= result.loss * (1 - 1e-8);
    }

    private static boolean isWithinTolerance(double lower, DesignTangents result, CoupledCells block) {
        return isClose(lower + NEGLIGIBLE * weight(result.design, block.size()), result);
    }

    private static double weight(DesignMatrix design, int rows) {
        return Arrays.stream(design.w(), 0, rows).reduce(0, Double::sum);
    }

    /** The better of laws of 0 and of those that come nearest to each row's {@link TangentLoss#guess}. */
    private DesignTangents start(CoupledCells block, DesignMatrix design, Meter meter) {
        double[] targets = Arrays.stream(block.rows())
                .flatMapToInt(Arrays::stream)
                .mapToDouble(row -> function.target(problem, row))
                .toArray();
        DesignTangents zero = new DesignTangents(function, design, targets, new double[design.columns()], meter);
        double[] guesses = Arrays.stream(targets).map(function::guess).toArray();
        if (Vectors.largest(guesses) == 0) {
            return zero;
        }
        meter.spend(100L * targets.length);
        double[] curvatures = zero.curvatures.clone();
        double[] pulls = new double[curvatures.length];
        TangentLoss.Tangent tangent = new TangentLoss.Tangent();
        for (int i = 0; i < targets.length; i++) {
            function.touch(targets[i], guesses[i], 1, false, tangent);
            curvatures[i] = design.w()[i] * tangent.curvature;
            pulls[i] = curvatures[i] * guesses[i] + design.w()[i] * tangent.pull;
        }
        DesignTangents guessed =
                zero.at(Cholesky.solveWithRidge(design.gram(curvatures, meter), combined(design, pulls)), meter);
        return guessed.loss < zero.loss ? guessed : zero;
    }

    private static double[] combined(DesignMatrix design, double[] factors) {
        double[] sum = new double[design.columns()];
        Arrays.setAll(sum, j -> design.combine(factors, j).value());
        return sum;
    }

    private static DesignTangents newton(DesignTangents start, Meter meter) {
        DesignTangents current = start;
        DesignMatrix design = start.design;
        double total = weight(design, start.tableRows());
        for (int step = 0; step < MAX_STEPS && current.loss > 1e-13 * total; step++) {
            double[] gradient = combined(design, current.pulls);
            double[] direction = Cholesky.solveWithRidge(design.gram(current.curvatures, meter), gradient);
            double decrement = 0;
            for (int j = 0; j < gradient.length; j++) {
                decrement += gradient[j] * direction[j];
            }
            DesignTangents next = lineSearch(current, direction, meter);
            if (next == null) {
                break;
            }
            // On an exponential a whole step gains 0.63 of the decrement, against 0.5 on a parabola, and falls far
            // short.
            if (decrement > 10 * total && current.loss - next.loss > 0.6 * decrement) {
                next = farther(next, direction, total, meter);
            }
            current = next;
            if (decrement <= 1e-15 * total + current.leastDecrement()) {
                break;
            }
        }
        return current;
    }

    private static @Nullable DesignTangents lineSearch(DesignTangents from, double[] direction, Meter meter) {
        double shortest = 1e-9 / Math.max(1, Vectors.largest(direction));
        for (double length = 1; length > shortest; length /= 4) {
            DesignTangents next = moved(from, direction, length, meter);
            if (next.loss <= from.loss * (1 + 1e-14) + Math.min(from.noise(), 1e-7 * from.loss)) {
                return next;
            }
        }
        return null;
    }

    /** Goes on in ever longer steps, for as long as each gains more than a given amount. */
    private static DesignTangents farther(DesignTangents from, double[] direction, double gain, Meter meter) {
        DesignTangents best = from;
        for (double length = 1; length < 100; length *= 2) {
            DesignTangents next = moved(best, direction, length, meter);
            if (!(next.loss < best.loss - gain - best.noise())) {
                break;
            }
            best = next;
        }
        return best;
    }

    private static DesignTangents moved(DesignTangents from, double[] direction, double length, Meter meter) {
        double[] x = from.x.clone();
        for (int j = 0; j < x.length; j++) {
            x[j] += length * direction[j];
        }
        return from.at(x, meter);
    }

    private double bound(CoupledCells block, DesignTangents result, boolean careful, Meter meter) {
        double bound = result.bound(meter);
        if (isClose(bound, result)) {
            return bound;
        }
        CoupledCells rest = withoutNegligible(block, result, meter);
        if (rest.size() == 0 || rest.size() == block.size()) {
            return bound;
        }
        if (careful) {
            return Math.max(
                    bound, Fractions.roundDown(solve(rest, meter).lower().divide(problem.unit())));
        }
        DesignTangents smaller = newton(start(rest, DesignMatrix.of(problem, rest, meter), meter), meter);
        return Math.max(bound, bound(rest, smaller, false, meter));
    }

    /** A row may also be negligible by its weight, beside the block's mean weight. */
    private static CoupledCells withoutNegligible(CoupledCells block, DesignTangents result, Meter meter) {
        meter.spend(60L * block.size());
        double meanWeight = weight(result.design, block.size()) / block.size();
        TangentLoss.Tangent tangent = new TangentLoss.Tangent();
        int[][] kept = new int[block.rows().length][];
        for (int cell = 0, i = 0; cell < kept.length; cell++) {
            int[] rows = new int[block.rows()[cell].length];
            int count = 0;
            for (int row : block.rows()[cell]) {
                result.touch(i, tangent);
                double share = Math.min(1, result.design.w()[i++] / meanWeight);
                rows[count] = row;
                count += share * (tangent.loss + tangent.curvature) < NEGLIGIBLE ? 0 : 1;
            }
            kept[cell] = Arrays.copyOf(rows, count);
        }
        return block.withRows(kept);
    }
}
