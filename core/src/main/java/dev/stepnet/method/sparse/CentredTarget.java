package dev.stepnet.method.sparse;

import dev.stepnet.exact.Rounding;
import dev.stepnet.method.tree.LabelWeights;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Squared loss with constant laws, as the <i>gain</i> over the best constant. One neuron gains s^2 W / (m (W - m)), where m
 * is the weight of its rows out of W, and s their weighted sum of the target less its mean. Weights are in the whole
 * numbers of {@link RowWeights}, whose sums are exact.
 */
final class CentredTarget {
    final RowWeights weights;
    final double totalWeight;

    /** For each row, its weight times its centred target. */
    final double[] products;

    /** No sum or difference of sums of the products, over all rows at most a few times, is wrong by more. */
    final double noise;

    /** At most the best constant's loss. */
    final double spread;

    /** Takes a loss in the search's unit to these weights. */
    private final double scale;

    CentredTarget(Problem problem) {
        weights = new RowWeights(problem.table());
        long[] each = weights.each;
        scale = Math.scalb(1.0, problem.table().weights().values().bits());
        totalWeight = (double) Arrays.stream(each).sum();
        double[] targets = IntStream.range(0, each.length)
                .mapToDouble(problem.target()::scaled)
                .toArray();
        double sum = 0;
        double sizes = 0;
        double squares = 0;
        for (int row = 0; row < each.length; row++) {
            sum += each[row] * targets[row];
            sizes += each[row] * Math.abs(targets[row]);
            squares += each[row] * targets[row] * targets[row];
        }
        double mean = sum / Math.max(1, totalWeight);
        products = IntStream.range(0, each.length)
                .mapToDouble(row -> each[row] * (targets[row] - mean))
                .toArray();
        double error = 16 * (each.length + 200.0) * Rounding.EPSILON;
        noise = error * sizes + Rounding.TINY;
        spread = squares * (1 - error) - sum * mean - Rounding.TINY;
    }

    /** Whether the loss is that, with weights that are short enough. */
    static boolean suits(Problem problem) {
        return problem.loss().isQuadratic()
                && problem.hasBase()
                && problem.lawSize() == 1
                && problem.modelClass().usesOnly(ModelClass.SPARSE_FORM)
                && new LabelWeights(problem.table()).slack() == 0;
    }

    /** Networks that gain less than this do not get below a cutoff. It leaves room for rounding in the gain's last steps. */
    double gainNeeded(double cutoff) {
        return spread * (1 - 1e-13) - cutoff * scale;
    }

    /** What turns the sum over rows of some weight into the root of their gain. */
    double normaliser(double weight) {
        return Math.sqrt(totalWeight / (weight * (totalWeight - weight)));
    }
}
