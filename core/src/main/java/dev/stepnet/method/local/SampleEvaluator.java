package dev.stepnet.method.local;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.objective.Moments;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** A network that is being changed, with what it computes on each row of the sample. */
final class SampleEvaluator {
    private static final int MAX_JOINT = 260;
    private static final int MAX_MOMENTS = 2_000_000;

    final double[][][] layers;
    final double[][] laws;

    private final Sample sample;
    private final boolean hasBase;
    private final Meter meter;
    private final double[][] regressors;

    /** For each layer, a column of ones and then each neuron's column of 0 and 1. */
    private final double[][][] fired;

    private final double[] outputs;

    SampleEvaluator(Sample sample, boolean hasBase, FloatNetwork start, Meter meter) {
        this.sample = sample;
        this.hasBase = hasBase;
        this.meter = meter;
        FloatNetwork own = start.copy(0, 0);
        layers = own.layers();
        laws = own.laws();
        regressors = sample.regressors.columns();
        outputs = new double[sample.size];
        fired = new double[layers.length][][];
        double[] ones = new double[sample.size];
        Arrays.fill(ones, 1);
        for (int depth = 0; depth < layers.length; depth++) {
            fired[depth] = new double[layers[depth].length + 1][];
            fired[depth][0] = ones;
        }
        propagate(0);
    }

    FloatNetwork floats(int grown) {
        return new FloatNetwork(layers, laws, 0, 0).copy(grown, loss());
    }

    double[][] inputs(int depth) {
        return depth == 0 ? sample.inputs.columns() : fired[depth - 1];
    }

    private double[] combine(double[][] columns, double[] weights) {
        double[] sum = new double[sample.size];
        for (int j = 0; j < weights.length; j++) {
            if (weights[j] != 0) {
                meter.spend(sum.length / 2);
                Annealer.addScaled(sum, columns[j], weights[j], false);
            }
        }
        return sum;
    }

    private void fire(int depth, int neuron) {
        double[] values = combine(inputs(depth), layers[depth][neuron]);
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] > 0 ? 1 : 0;
        }
        meter.spend(2L * values.length);
        fired[depth][neuron + 1] = values;
    }

    /** Computes the layers from one upwards, and the outputs. */
    void propagate(int from) {
        for (int depth = from; depth < layers.length; depth++) {
            for (int j = 0; j < layers[depth].length; j++) {
                fire(depth, j);
            }
        }
        Arrays.fill(outputs, 0);
        double[][] last = fired[layers.length - 1];
        for (int k = 0; k < laws.length; k++) {
            double[] term = combine(regressors, laws[k]);
            for (int i = 0; i < outputs.length; i++) {
                outputs[i] += last[k][i] * term[i];
            }
        }
    }

    void set(int depth, int neuron, double[] weights) {
        layers[depth][neuron] = weights;
        fire(depth, neuron);
        propagate(depth + 1);
    }

    boolean isConstant() {
        return Arrays.stream(outputs).allMatch(output -> output == outputs[0]);
    }

    double largestOutput() {
        return Arrays.stream(outputs).map(Math::abs).max().orElse(0);
    }

    /** The loss on the sample with any ridge, or infinity if a region is too small. */
    double loss() {
        meter.spend(4L * outputs.length);
        double sum = sample.laws.charge(laws);
        for (int i = 0; i < outputs.length; i++) {
            sum += sample.cost(i, outputs[i]);
        }
        return Double.isNaN(sum) || (sample.minRows > 1 && regions().smallest() < sample.minRows)
                ? Double.POSITIVE_INFINITY
                : sum;
    }

    /** Each row's region, and one row of each. */
    private record Regions(int[] ofRow, int[] examples, int[] sizes) {
        int smallest() {
            return Arrays.stream(sizes).min().orElseThrow();
        }
    }

    private Regions regions() {
        int[] region = new int[sample.size];
        int count = 1;
        for (double[] column : fired[layers.length - 1]) {
            meter.spend(3L * region.length);
            int[] renamed = new int[2 * count];
            count = 0;
            for (int i = 0; i < region.length; i++) {
                int key = 2 * region[i] + (int) column[i];
                renamed[key] = renamed[key] == 0 ? ++count : renamed[key];
                region[i] = renamed[key] - 1;
            }
        }
        Regions regions = new Regions(region, new int[count], new int[count]);
        for (int i = 0; i < region.length; i++) {
            regions.examples[region[i]] = i;
            regions.sizes[region[i]] += sample.counts.of(i);
        }
        return regions;
    }

    /** For each row, the cost if a neuron fires less the cost if it does not, all other weights staying. */
    double[] firingCosts(int depth, int neuron) {
        double[] own = fired[depth][neuron + 1];
        double[] costs = new double[own.length];
        double[] flipped = new double[own.length];
        for (int i = 0; i < own.length; i++) {
            costs[i] = -sample.cost(i, outputs[i]);
            flipped[i] = 1 - own[i];
        }
        fired[depth][neuron + 1] = flipped;
        propagate(depth + 1);
        for (int i = 0; i < own.length; i++) {
            costs[i] = (costs[i] + sample.cost(i, outputs[i])) * (flipped[i] - own[i]);
        }
        meter.spend(8L * own.length);
        fired[depth][neuron + 1] = own;
        propagate(depth + 1);
        return costs;
    }

    /** Improves the output layer for the neurons as they are. */
    void refit(Random random) {
        if (sample.countsErrors) {
            anneal(random);
            return;
        }
        Regions regions = regions();
        leastSquares(regions, true);
        for (int step = 0; step < 6 && !sample.loss.isQuadratic(); step++) {
            leastSquares(regions, false);
        }
    }

    /** One weighted least-squares step; a cold one ignores the present outputs. */
    void leastSquares(boolean cold) {
        leastSquares(regions(), cold);
    }

    private void leastSquares(Regions regions, boolean cold) {
        double[][] last = fired[layers.length - 1];
        int[] used = IntStream.range(hasBase ? 0 : 1, laws.length)
                .filter(k -> Arrays.stream(regions.examples).anyMatch(row -> last[k][row] != 0))
                .toArray();
        int size = regressors.length;
        LawLayout layout = new LawLayout(used.length, sample.laws.termSize, size);
        if (layout.columns() <= MAX_JOINT && (long) Cholesky.size(size + 1) * regions.sizes.length <= MAX_MOMENTS) {
            int[][] uses = Arrays.stream(regions.examples)
                    .mapToObj(row -> IntStream.range(0, used.length)
                            .filter(k -> last[used[k]][row] != 0)
                            .toArray())
                    .toArray(int[][]::new);
            double[] moments = moments(regions.ofRow, uses.length, new double[outputs.length], cold);
            Arrays.fill(laws, new double[size]);
            double[] solution = solve(moments, uses, layout, used);
            for (int k = 0; k < used.length; k++) {
                laws[used[k]] = law(solution, layout, k, used[k]);
            }
            propagate(layers.length);
            return;
        }
        // Too many coefficients to solve together: each law in turn is fitted to what the others leave.
        for (int law : used) {
            int[] fires = Arrays.stream(last[law]).mapToInt(on -> (int) on - 1).toArray();
            LawLayout alone = new LawLayout(1, sample.laws.termSize, size);
            double[] change = law(
                    solve(moments(fires, 1, outputs, cold), new int[][] {{0}}, alone, new int[] {law}), alone, 0, law);
            double[] added = combine(regressors, change);
            Arrays.setAll(outputs, i -> outputs[i] + last[law][i] * added[i]);
            Annealer.addScaled(change, laws[law], 1, false);
            laws[law] = change;
        }
    }

    /** The moments of each group of rows, a group of -1 being none, for the working targets less what is given. */
    private double[] moments(int[] groups, int count, double[] given, boolean cold) {
        int size = regressors.length;
        int stride = Cholesky.size(size + 1);
        double[] moments = new double[stride * count];
        double[] vector = new double[size + 1];
        double[] step = new double[2];
        for (int i = 0; i < outputs.length; i++) {
            if (groups[i] >= 0) {
                meter.spend(10 + 2L * stride);
                if (cold) {
                    sample.loss.start(sample.targets[i], step);
                } else {
                    sample.loss.linearise(sample.targets[i], outputs[i], step);
                }
                for (int j = 0; j < size; j++) {
                    vector[j] = regressors[j][i];
                }
                vector[size] = step[1] - given[i];
                Cholesky.addOuter(moments, stride * groups[i], vector, 0, size + 1, step[0] * sample.weights[i]);
            }
        }
        return moments;
    }

    /** One of the network's laws, from its place among the coefficients of a design. */
    private double[] law(double[] solution, LawLayout layout, int place, int law) {
        double[] coefficients = new double[regressors.length];
        for (int j = 0; j < sample.laws.size(law); j++) {
            coefficients[j] = solution[layout.column(place, j)];
        }
        return coefficients;
    }

    /** Adds the ridge to the normal equations for a change of some laws. */
    private void addRidge(double[] gram, double[] right, LawLayout layout, int[] changed) {
        // A step for logistic or Poisson loss minimises twice its quadratic model.
        double factor = sample.loss.isQuadratic() ? 1 : 2;
        for (int k = 0; k < changed.length; k++) {
            int law = changed[k];
            for (int i = 0; i < sample.laws.size(law); i++) {
                for (int j = 0; j < sample.laws.size(law); j++) {
                    double entry = factor * sample.laws.form(law, i, j);
                    right[layout.column(k, i)] -= entry * laws[law][j];
                    if (j <= i) {
                        gram[Cholesky.at(layout.column(k, i), layout.column(k, j))] += entry;
                    }
                }
            }
        }
    }

    /** The best change of some laws. The common slopes change only with the base. */
    private double[] solve(double[] moments, int[][] uses, LawLayout layout, int[] changed) {
        int all = layout.columns();
        int columns = changed.length > 0 && changed[0] == 0 ? all : changed.length * layout.termSize();
        meter.spend(3000 + (long) columns * columns * (columns / 4 + uses.length));
        double[] gram = Moments.tie(moments, layout, uses);
        double[] right = Arrays.copyOfRange(gram, Cholesky.size(all), Cholesky.size(all) + columns);
        if (sample.laws.hasRidge()) {
            addRidge(gram, right, layout, changed);
        }
        for (int j = 0; j < columns; j++) {
            gram[Cholesky.at(j, j)] += 1e-10 * gram[0] + 1e-100;
        }
        double[] solution = Cholesky.solveWithRidge(gram, right);
        return Arrays.stream(solution).allMatch(entry -> Math.abs(entry) < 1e30) ? solution : new double[columns];
    }

    /** Under zero-one loss the output is one more neuron, on the products of the last layer and the regressors. */
    private void anneal(Random random) {
        int size = regressors.length;
        int first = hasBase ? 0 : 1;
        double[][] last = fired[layers.length - 1];
        int[] rowOf = size == 1 ? regions().ofRow : Sorting.identity(sample.size);
        int count = Arrays.stream(rowOf).max().orElseThrow() + 1;
        LawLayout layout = new LawLayout(laws.length - first, sample.laws.termSize, size);
        double[][] columns = new double[layout.columns()][count];
        double[] start = new double[columns.length];
        double[] costs = new double[count];
        for (int i = 0; i < rowOf.length; i++) {
            costs[rowOf[i]] -= sample.weights[i] * sample.targets[i];
        }
        for (int j = 0; j < columns.length; j++) {
            meter.spend(2L * rowOf.length);
            int entry = layout.entry(j);
            int law = entry < layout.termSize() ? first + j / layout.termSize() : 0;
            start[j] = laws[law][entry];
            for (int i = 0; i < rowOf.length; i++) {
                columns[j][rowOf[i]] = last[law][i] * regressors[entry][i];
            }
        }
        double[] best = new Annealer(columns, costs, random, meter)
                .run(start, (size == 1 ? 4 : 20) * columns.length, size == 1 ? 0.01 : 1);
        for (int k = first; k < laws.length; k++) {
            laws[k] = law(best, layout, k - first, k);
        }
        propagate(layers.length);
    }
}
