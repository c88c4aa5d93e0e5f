package dev.stepnet.method.sparse;

import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.Standardised;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rejects subsets of columns on which one neuron cannot gain enough under squared loss. Over a simplex of directions, a
 * row's height lies between its least and its greatest on the corners. With the threshold in one bin of heights, the rows
 * wholly above it fire, those wholly below do not, and the rest are open. One pass over the rows bounds every bin.
 */
final class GainScreen {
    private static final int BINS = 128;

    /** Heights are held in ticks, of which a bin has 2 to this power. */
    private static final int TICK_BITS = 4;

    /** The bins span five standard deviations, and the outer two all that lies beyond. */
    private static final double TICKS_PER_DEVIATION = (BINS << TICK_BITS) / 5.0;

    private static final int SUMS = 3;

    /**
     * A direction, which is exactly a positive mix of two earlier ones.
     *
     * @param guide its weights, roughly
     * @param error bounds that of each height
     * @param ticks the heights, each within one tick
     */
    private record Corner(double[] guide, double[] heights, double largest, double error, short[] ticks) {}

    private final CentredTarget target;
    private final Corner[][] axes;
    private final int size;

    /** Rising weights of sets of rows, and the most that any set can gain that is no heavier, or whose complement is not. */
    private final double[] light;

    private final double[] lightGains;

    GainScreen(Problem problem, Meter meter) {
        target = new CentredTarget(problem);
        size = problem.modelClass().maxInputs();
        int rows = problem.table().rows();
        axes = problem.table().inputs().stream()
                .map(input -> axes(Standardised.of(List.of(input), Sorting.identity(rows), meter)))
                .toArray(Corner[][]::new);
        int[] order = DistinctPoints.by(List.of(problem.target()), rows, meter).rows();
        double[][] prefixes = Stream.of(
                        order,
                        IntStream.range(0, rows).map(at -> order[rows - 1 - at]).toArray())
                .flatMap(this::prefixes)
                .sorted(Comparator.comparingDouble(prefix -> prefix[0]))
                .toArray(double[][]::new);
        light = Arrays.stream(prefixes).mapToDouble(prefix -> prefix[0]).toArray();
        lightGains = Arrays.stream(prefixes).mapToDouble(prefix -> prefix[1]).toArray();
        for (int i = 1; i < lightGains.length; i++) {
            lightGains[i] = Math.max(lightGains[i], lightGains[i - 1]);
        }
    }

    /**
     * The gain is convex in a set's weight and sum, so it is greatest on the rows with the most extreme targets. For each set
     * of those, this gives the gain, and the weight from which on it counts: that of the set before.
     */
    private Stream<double[]> prefixes(int[] order) {
        List<double[]> prefixes = new ArrayList<>();
        double weight = 0;
        double sum = 0;
        for (int row : order) {
            double before = weight;
            weight += target.weights.each[row];
            sum += target.products[row];
            if (weight > before && weight < target.totalWeight) {
                double root = (Math.abs(sum) + target.noise) * target.normaliser(weight);
                prefixes.add(new double[] {before, root * root});
            }
        }
        return prefixes.stream();
    }

    /** A weight such that no set up to it gains as much as is needed. */
    private double tooLight(double needed) {
        int low = 0;
        for (int high = light.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (lightGains[middle] < needed) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == light.length ? target.totalWeight : light[low];
    }

    private static Corner[] axes(Standardised column) {
        double[] rising = column.column(1);
        double largest = Arrays.stream(rising).map(Math::abs).max().orElse(0);
        double error = 8 * Rounding.EPSILON * column.factors()[1];
        return Stream.of(rising, Arrays.stream(rising).map(height -> -height).toArray())
                .map(heights -> new Corner(new double[0], heights, largest, error, ticks(heights)))
                .toArray(Corner[]::new);
    }

    private static short[] ticks(double[] heights) {
        short[] ticks = new short[heights.length];
        for (int i = 0; i < ticks.length; i++) {
            // The offset keeps the commonest heights off the bins' edges.
            int tick = (int) (heights[i] * TICKS_PER_DEVIATION + ((BINS << TICK_BITS) / 2 + 5.5));
            ticks[i] = (short) Math.max(1, Math.min((BINS << TICK_BITS) - 2, tick));
        }
        return ticks;
    }

    boolean rejects(int[] columns, SparseRunner runner) {
        Screening screening = new Screening(columns, runner);
        // A neuron gains as much as its complement, so the first column can keep its sign.
        for (long signs = 0; signs < 1L << size; signs += 2) {
            Corner[] corners = new Corner[size];
            for (int j = 0; j < size; j++) {
                int turned = (int) (signs >> j & 1);
                Corner axis = axes[columns[j]][turned];
                corners[j] = new Corner(new double[size], axis.heights, axis.largest, axis.error, axis.ticks);
                corners[j].guide[j] = 1 - 2 * turned;
            }
            if (!screening.rejects(corners)) {
                return false;
            }
        }
        return true;
    }

    /** The work on one subset. */
    private final class Screening {
        private final SparseRunner runner;
        private final double[][] correlations = new double[size][size];
        private final double needed;
        private final double fewest;

        /** By bin: the weight, the positive products and the negative ones, of the rows by their least and greatest heights. */
        private final double[] byLeast = new double[SUMS * (BINS + 1)];

        private final double[] byGreatest = new double[SUMS * (BINS + 1)];
        private int nodesLeft = size <= 2 ? 150 : 3000;

        Screening(int[] columns, SparseRunner runner) {
            this.runner = runner;
            needed = target.gainNeeded(runner.cutoff());
            fewest = tooLight(needed) + 1;
            for (int a = 0; a < size; a++) {
                correlations[a][a] = 1;
                for (int b = 0; b < a; b++) {
                    correlations[a][b] =
                            correlations[b][a] = Vectors.dot(axes[columns[a]][0].heights, axes[columns[b]][0].heights)
                                    / target.products.length;
                }
            }
        }

        private double inner(double[] u, double[] v) {
            double sum = 0;
            for (int a = 0; a < size; a++) {
                sum += u[a] * Vectors.dot(correlations[a], v);
            }
            return sum;
        }

        boolean rejects(Corner[] corners) {
            if (needed <= 0 || nodesLeft-- <= 0) {
                return false;
            }
            runner.workspace.nodes++;
            runner.meter().spend(1500 + 6L * target.products.length);
            if (!mayGain(corners)) {
                return true;
            }
            int u = 0;
            int v = 0;
            double cosine = Double.POSITIVE_INFINITY;
            for (int a = 0; a < size; a++) {
                for (int b = 0; b < a; b++) {
                    double between = inner(corners[a].guide, corners[b].guide);
                    if (between < cosine) {
                        cosine = between;
                        u = a;
                        v = b;
                    }
                }
            }
            Corner middle = 1 - cosine < 0.5 / BINS / BINS ? null : midway(corners[u], corners[v]);
            if (middle == null) {
                return false;
            }
            Corner[] one = corners.clone();
            Corner[] other = corners.clone();
            one[u] = middle;
            other[v] = middle;
            return rejects(one) && rejects(other);
        }

        /** Null if rounding has grown to near a tick. */
        private @Nullable Corner midway(Corner a, Corner b) {
            double[] guide = a.guide.clone();
            Vectors.add(guide, 1, b.guide);
            double factor = 1 / Math.sqrt(Math.max(1e-6, inner(guide, guide)));
            Vectors.scale(guide, factor);
            double[] heights = new double[a.heights.length];
            for (int i = 0; i < heights.length; i++) {
                heights[i] = factor * (a.heights[i] + b.heights[i]);
            }
            double largest = factor * (a.largest + b.largest);
            double error = factor * (a.error + b.error) + 4 * Rounding.EPSILON * largest;
            return error * TICKS_PER_DEVIATION < 0.5
                    ? new Corner(guide, heights, largest, error, ticks(heights))
                    : null;
        }

        private boolean mayGain(Corner[] corners) {
            Arrays.fill(byLeast, 0);
            Arrays.fill(byGreatest, 0);
            long[] weights = target.weights.each;
            for (int row = 0; row < weights.length; row++) {
                int least = corners[0].ticks[row];
                int greatest = least;
                for (int j = 1; j < corners.length; j++) {
                    int beyond = corners[j].ticks[row] - greatest;
                    int below = corners[j].ticks[row] - least;
                    greatest += beyond & ~(beyond >> 31);
                    least += below & (below >> 31);
                }
                int low = SUMS * ((least - 1) >> TICK_BITS);
                int high = SUMS * (((greatest + 1) >> TICK_BITS) + 1);
                double product = target.products[row];
                int kind = 1 + (int) (Double.doubleToRawLongBits(product) >>> 63);
                byLeast[low] += weights[row];
                byLeast[low + kind] += product;
                byGreatest[high] += weights[row];
                byGreatest[high + kind] += product;
            }
            for (int at = SUMS * BINS - 1; at >= 0; at--) {
                byLeast[at] += byLeast[at + SUMS];
            }
            for (int at = SUMS; at < byGreatest.length; at++) {
                byGreatest[at] += byGreatest[at - SUMS];
            }
            for (int bin = 0; bin < BINS; bin++) {
                if (mayGain(SUMS * (bin + 1), SUMS * bin)) {
                    return true;
                }
            }
            return false;
        }

        /** The firing rows' sum is greatest with just the positive open rows among them, and least with just the negative. */
        private boolean mayGain(int firing, int silent) {
            double total = target.totalWeight;
            double lightest = Math.max(byLeast[firing], fewest);
            double heaviest = total - Math.max(byGreatest[silent], fewest);
            double greatest = byLeast[firing + 2] + byLeast[1] - byGreatest[silent + 1];
            double least = byLeast[firing + 1] + byLeast[2] - byGreatest[silent + 2];
            double sum = Math.max(greatest, -least) + target.noise;
            return lightest <= heaviest
                    && sum * sum * total
                            >= needed * Math.min(lightest * (total - lightest), heaviest * (total - heaviest));
        }
    }
}
