package dev.stepnet.select;

import dev.stepnet.table.DistinctPoints;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A series as one mean for each value of its input, so that rows with equal inputs have no order. A mean's variance is
 * taken to be one over its weight. Values without weight are left out.
 *
 * @param firstRows a row of each value
 */
record PointMeans(int[] firstRows, double[] weights, double[] means) {
    /** The median of so many neighbours keeps every step, and removes a run of up to three outliers. */
    private static final int WINDOW = 7;

    /** How many standard deviations an outlier lies beyond the largest that normal noise is likely to give. */
    private static final double BEYOND_NORMAL = 2;

    static PointMeans of(DistinctPoints points, double[] rowWeights, double[] values) {
        int[] firstRows = new int[points.count()];
        double[] weights = new double[firstRows.length];
        double[] means = new double[firstRows.length];
        int size = 0;
        for (int point = 0; point < points.count(); point++) {
            for (int i = points.start()[point]; i < points.start()[point + 1]; i++) {
                int row = points.rows()[i];
                weights[size] += rowWeights[row];
                means[size] += rowWeights[row] > 0 ? rowWeights[row] * values[row] : 0;
            }
            if (weights[size] > 0) {
                means[size] /= weights[size];
                firstRows[size++] = points.rows()[points.start()[point]];
            }
        }
        return new PointMeans(Arrays.copyOf(firstRows, size), Arrays.copyOf(weights, size), Arrays.copyOf(means, size));
    }

    int size() {
        return means.length;
    }

    /** The differences between points so far apart, each with the variance of a row of weight 1. */
    private double[] differences(int lag) {
        return IntStream.range(lag, size())
                .mapToDouble(i -> (means[i] - means[i - lag]) / Math.sqrt(1 / weights[i] + 1 / weights[i - lag]))
                .toArray();
    }

    /** The standard deviation of a row of weight 1. */
    double deviation() {
        return Spread.of(differences(1), i -> 1);
    }

    /**
     * The correlation r of a first-order autoregression, if it is more than twice its standard error; otherwise 0.
     * Points two apart differ by 1 + r times the variance of neighbours, whatever slow changes a fit has missed.
     */
    double correlation() {
        double correlation = meanSquare(differences(2)) / meanSquare(differences(1)) - 1;
        return correlation > 2 / Math.sqrt(size()) ? correlation : 0;
    }

    private static double meanSquare(double[] values) {
        return Arrays.stream(values).map(value -> value * value).average().orElse(0);
    }

    int outliers() {
        double[] cleaned = cleaned();
        return (int) IntStream.range(0, size())
                .filter(i -> Double.compare(cleaned[i], means[i]) != 0)
                .count();
    }

    /** The means, with each outlier replaced by the median of its window. */
    double[] cleaned() {
        double limit = deviation() * (Math.sqrt(2 * StrictMath.log(size())) + BEYOND_NORMAL);
        double[] cleaned = means.clone();
        double[] window = new double[WINDOW];
        for (int i = 0; i < size() && size() >= WINDOW; i++) {
            int first = Math.max(0, Math.min(size() - WINDOW, i - WINDOW / 2));
            System.arraycopy(means, first, window, 0, WINDOW);
            Arrays.sort(window);
            double median = window[WINDOW / 2];
            cleaned[i] = Math.abs(means[i] - median) * Math.sqrt(weights[i]) > limit ? median : means[i];
        }
        return cleaned;
    }
}
