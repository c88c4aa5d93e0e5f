package dev.stepnet.method.stepwise;

import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds pairs of inputs whose product explains a fit's residuals. Neither input need matter alone. */
final class Interactions {
    private static final int MOST_INPUTS = 100;

    /** Two inputs, by their indices in ascending order. */
    record Pair(int first, int second) {
        static Pair of(int a, int b) {
            return new Pair(Math.min(a, b), Math.max(a, b));
        }
    }

    private record Scored(Pair pair, double score) {}

    private Interactions() {}

    /**
     * The pairs that stand out from chance, the clearest first. A score is the squared sum of the residuals times the
     * product, over the sum of their squares, which is about chi-squared where there is nothing to find.
     *
     * @param inputs the most promising first
     */
    static List<Pair> of(SumFit fit, int[] inputs, Meter meter) {
        int count = Math.min(MOST_INPUTS, inputs.length);
        double chance = 2 + 4 * StrictMath.log(count);
        List<double[]> squares = new ArrayList<>();
        List<Scored> found = new ArrayList<>();
        for (int b = 0; b < count; b++) {
            meter.spend((4L + 2L * b) * fit.design.rows());
            double[] values = fit.design.table.standardised(inputs[b]);
            double[] pulls = SumFit.product(values, fit.residuals());
            double[] squaredPulls = SumFit.product(pulls, pulls);
            for (int a = 0; a < b; a++) {
                double sum = Vectors.dot(pulls, fit.design.table.standardised(inputs[a]));
                double score = sum * sum / Vectors.dot(squaredPulls, squares.get(a));
                if (score > chance) {
                    found.add(new Scored(Pair.of(inputs[a], inputs[b]), score));
                }
            }
            squares.add(SumFit.product(values, values));
        }
        return found.stream()
                .sorted(Comparator.comparingDouble(Scored::score).reversed())
                .map(Scored::pair)
                .toList();
    }
}
