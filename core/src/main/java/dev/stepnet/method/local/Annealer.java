package dev.stepnet.method.local;

import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.Random;

/**
 * Looks for the halfspace of least total cost, for rows that each have a signed cost of being in it. Each step takes a
 * random line through the current neuron, bins the places where rows change sides, and draws the next neuron from the
 * Boltzmann distribution on that line.
 */
final class Annealer {
    private static final int BINS = 32;

    private final double[][] columns;
    private final double[] costs;
    private final Random random;
    private final Meter meter;
    private final double[] values;
    private final double[] speeds;
    private final double[] direction;
    private final double[] bins = new double[2 * BINS + 2];
    private final double[] levels = new double[2 * BINS + 1];
    private final double typicalCost;

    Annealer(double[][] allColumns, double[] allCosts, Random random, Meter meter) {
        int[] rows = new int[allCosts.length];
        int count = 0;
        double total = 0;
        for (int i = 0; i < allCosts.length; i++) {
            rows[count] = i;
            count += allCosts[i] != 0 ? 1 : 0;
            total += Math.abs(allCosts[i]);
        }
        costs = select(allCosts, rows, count);
        columns = new double[allColumns.length][];
        for (int j = 0; j < columns.length; j++) {
            columns[j] = select(allColumns[j], rows, count);
        }
        meter.spend((long) allCosts.length * (2 + columns.length));
        this.random = random;
        this.meter = meter;
        values = new double[count];
        speeds = new double[count];
        direction = new double[columns.length];
        typicalCost = total / Math.max(1, count);
    }

    private static double[] select(double[] all, int[] rows, int count) {
        if (count == all.length) {
            return all;
        }
        double[] some = new double[count];
        for (int i = 0; i < count; i++) {
            some[i] = all[rows[i]];
        }
        return some;
    }

    /**
     * Returns the best neuron met, which is no worse than the first.
     *
     * @param heat the first temperature, in typical costs of a row
     */
    double[] run(double[] start, int steps, double heat) {
        double[] neuron = start.clone();
        double length = length(neuron);
        if (costs.length == 0 || length == 0) {
            return start;
        }
        for (int j = 0; j < neuron.length; j++) {
            neuron[j] /= length;
            addScaled(values, columns[j], neuron[j], j == 0);
        }
        double[] best = start;
        double cost = 0;
        double least = 0;
        double reach = 0.5;
        double temperature = heat * typicalCost;
        double cooling = StrictMath.pow(Math.min(1, 0.15 / heat), 1.0 / steps);
        for (int step = 0; step < steps; step++, temperature *= cooling) {
            meter.spend(600 + 4L * costs.length);
            chooseDirection();
            double width =
                    length(neuron) * Math.scalb(reach, random.nextInt(8) == 0 ? 3 : random.nextInt(3) - 1) / BINS;
            int level = draw(width, temperature);
            double move = (level - BINS) * width;
            reach = Math.max(1e-5, Math.min(2, reach * (Math.abs(level - BINS) > BINS / 6 ? 1.1 : 0.91)));
            addScaled(values, speeds, move, false);
            addScaled(neuron, direction, move, false);
            cost += levels[level];
            if (cost < least - 1e-9 * typicalCost) {
                least = cost;
                best = neuron.clone();
            }
            if (length(neuron) > 4) {
                addScaled(values, values, 0.25, true);
                addScaled(neuron, neuron, 0.25, true);
            }
        }
        return best;
    }

    private void chooseDirection() {
        Arrays.fill(direction, 0);
        int count = 1 + random.nextInt(Math.min(4, columns.length));
        for (int k = 0; k < count; k++) {
            int j = random.nextInt(columns.length);
            double weight = k == 0 ? 1 : 2 * random.nextDouble() - 1;
            direction[j] += weight;
            addScaled(speeds, columns[j], weight, k == 0);
        }
    }

    /** Fills {@link #levels} with the change of cost at each multiple of the width, and draws one of them. */
    private int draw(double width, double temperature) {
        Arrays.fill(bins, 0);
        double scale = -1 / width;
        for (int i = 0; i < costs.length; i++) {
            double place = scale * values[i] / speeds[i] + BINS;
            if (place > 0 && place < 2 * BINS) {
                bins[(int) place] += speeds[i] > 0 ? costs[i] : -costs[i];
            }
        }
        levels[BINS] = 0;
        double least = 0;
        for (int k = 0; k < BINS; k++) {
            levels[BINS + k + 1] = levels[BINS + k] + bins[BINS + k];
            levels[BINS - k - 1] = levels[BINS - k] - bins[BINS - k - 1];
            least = Math.min(least, Math.min(levels[BINS + k + 1], levels[BINS - k - 1]));
        }
        double total = 0;
        for (int k = 0; k < levels.length; k++) {
            // (1 + x / 8)^-8 is near enough to exp(-x), and far quicker than the portable exponential.
            double weight = 1 / (1 + (levels[k] - least) / (8 * temperature));
            weight *= weight;
            weight *= weight;
            total += weight * weight;
            bins[k] = total;
        }
        double pick = random.nextDouble() * total;
        int level = 0;
        while (level < levels.length - 1 && bins[level] < pick) {
            level++;
        }
        return level;
    }

    static void addScaled(double[] into, double[] from, double factor, boolean replace) {
        if (replace) {
            for (int i = 0; i < into.length; i++) {
                into[i] = factor * from[i];
            }
        } else {
            for (int i = 0; i < into.length; i++) {
                into[i] += factor * from[i];
            }
        }
    }

    static double length(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += entry * entry;
        }
        return Math.sqrt(sum);
    }
}
