package dev.stepnet.method.local;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Looks for the neuron of least total cost that reads only a few columns, for rows that each have a signed cost of its
 * firing. It adds and swaps columns. Any number of threads may share it.
 */
public final class SparseNeurons {
    private static final int BINS = 64;

    /** The weights at which a new column is tried, beside a neuron whose values have a spread of 1. */
    private static final double[] TRIED = {-2.5, -0.9, -0.4, -0.15, 0.15, 0.4, 0.9, 2.5};

    /** So many of the most promising new columns are annealed. */
    private static final int SHORTLIST = 3;

    private static final int STEPS_PER_WEIGHT = 30;

    /** Weights that begin with the bias, and the total cost of the rows on which they fire. */
    public record Scored(double[] weights, double cost) {}

    private static final Comparator<Scored> CHEAPEST = Comparator.comparingDouble(Scored::cost);

    private final double[][] columns;
    private final int most;
    private final int[][] orders;

    /**
     * Prepares the search.
     *
     * @param columns a column of ones, and then columns of mean 0 and variance 1
     */
    public SparseNeurons(double[][] columns, int most, Meter meter) {
        this.columns = columns;
        this.most = most;
        orders = Arrays.stream(columns)
                .map(x -> Sorting.order(x.length, (a, b) -> Double.compare(x[a], x[b]), meter))
                .toArray(int[][]::new);
    }

    public int most() {
        return most;
    }

    /** For each column, the best neuron on it alone. */
    public List<Scored> steps(double[] costs, Meter meter) {
        double total = Arrays.stream(costs).sum();
        meter.spend(3L * costs.length * columns.length);
        return IntStream.range(1, columns.length)
                .mapToObj(j -> step(j, costs, total))
                .toList();
    }

    private Scored step(int column, double[] costs, double total) {
        double[] x = columns[column];
        int[] order = orders[column];
        double[] weights = new double[columns.length];
        weights[0] = total < 0 ? 1 : -1;
        double least = Math.min(0, total);
        double below = 0;
        for (int i = 1; i < order.length; i++) {
            below += costs[order[i - 1]];
            if (Math.min(below, total - below) < least && x[order[i - 1]] < x[order[i]]) {
                least = Math.min(below, total - below);
                weights[column] = below < total - below ? -1 : 1;
                weights[0] = -weights[column] * (x[order[i - 1]] + x[order[i]]) / 2;
            }
        }
        return new Scored(weights, least);
    }

    /** One round of improvement, whose result is no worse than the start. */
    public Scored improve(double[] start, double[] costs, Random random, Meter meter) {
        List<Scored> met = new ArrayList<>(List.of(scored(start, costs, meter)));
        if (most == 1) {
            met.addAll(steps(costs, meter));
            return Collections.min(met, CHEAPEST);
        }
        double[] weights = start.clone();
        int[] read = read(weights);
        if (read.length == 1 || random.nextInt(6) == 0) {
            List<Scored> steps = steps(costs, meter).stream().sorted(CHEAPEST).toList();
            double draw = random.nextDouble();
            weights = steps.get((int) (draw * draw * draw * steps.size())).weights;
        } else if (read.length > most) {
            weights[read[1 + random.nextInt(most)]] = 0;
            weights = annealed(weights, costs, random, meter).weights;
        }
        for (int round = read(weights).length; round <= most; round++) {
            Scored wider = withOneMore(weights, costs, random, meter);
            met.add(wider);
            weights = wider.weights;
        }
        return Collections.min(met, CHEAPEST);
    }

    /** The bias, and the columns with a weight. */
    private static int[] read(double[] weights) {
        return IntStream.range(0, weights.length)
                .filter(j -> j == 0 || weights[j] != 0)
                .toArray();
    }

    private double[] values(double[] weights, Meter meter) {
        double[] values = new double[columns[0].length];
        for (int j : read(weights)) {
            meter.spend(values.length / 2);
            Annealer.addScaled(values, columns[j], weights[j], false);
        }
        return values;
    }

    private Scored scored(double[] weights, double[] costs, Meter meter) {
        double[] values = values(weights, meter);
        double cost = 0;
        for (int i = 0; i < values.length; i++) {
            cost += values[i] > 0 ? costs[i] : 0;
        }
        return new Scored(weights, cost);
    }

    private Scored annealed(double[] weights, double[] costs, Random random, Meter meter) {
        int[] read = read(weights);
        double[] found = new Annealer(
                        Arrays.stream(read).mapToObj(j -> columns[j]).toArray(double[][]::new), costs, random, meter)
                .run(
                        Arrays.stream(read).mapToDouble(j -> weights[j]).toArray(),
                        STEPS_PER_WEIGHT * read.length,
                        0.5 + 1.5 * random.nextDouble());
        double[] all = new double[weights.length];
        for (int i = 0; i < read.length; i++) {
            all[read[i]] = found[i];
        }
        return scored(all, costs, meter);
    }

    private Scored withOneMore(double[] neuron, double[] costs, Random random, Meter meter) {
        double[] unscaled = values(neuron, meter);
        double spread = Math.sqrt(Arrays.stream(unscaled)
                .map(value -> (value - neuron[0]) * (value - neuron[0]))
                .average()
                .orElse(0));
        double[] weights = Arrays.stream(neuron)
                .map(weight -> weight / Math.max(1e-9, spread))
                .toArray();
        double[] values = values(weights, meter);
        double jitter = 0.7 + 0.7 * random.nextDouble();
        List<Scored> screened = new ArrayList<>();
        for (int j = 1; j < columns.length; j++) {
            if (weights[j] == 0) {
                meter.spend(TRIED.length * (200 + 3L * values.length));
                screened.add(screen(weights, values, j, jitter, costs));
            }
        }
        screened.sort(CHEAPEST);
        return screened.stream()
                .limit(SHORTLIST)
                .map(each -> annealed(each.weights, costs, random, meter))
                .min(CHEAPEST)
                .orElseThrow();
    }

    /** The best of a few weights for one more column, each with its best bias from a histogram that is finest near the wall. */
    private Scored screen(double[] weights, double[] values, int column, double jitter, double[] costs) {
        double[] x = columns[column];
        double median = x[orders[column][x.length / 2]];
        double[] best = weights.clone();
        double least = Double.POSITIVE_INFINITY;
        double[] bins = new double[BINS + 1];
        for (double tried : TRIED) {
            double weight = jitter * tried;
            Arrays.fill(bins, 0);
            for (int i = 0; i < x.length; i++) {
                double value = values[i] + weight * (x[i] - median);
                bins[(int) (BINS / 2.0 * (1 + value / (1 + Math.abs(value))))] += costs[i];
            }
            double above = bins[BINS];
            for (int bin = BINS - 1; bin > 0; bin--) {
                above += bins[bin];
                if (above < least) {
                    least = above;
                    double edge = 2.0 * bin / BINS - 1;
                    best[column] = weight;
                    best[0] = weights[0] - weight * median - edge / (1 - Math.abs(edge)) + 1e-9;
                }
            }
        }
        return new Scored(best, least);
    }
}
