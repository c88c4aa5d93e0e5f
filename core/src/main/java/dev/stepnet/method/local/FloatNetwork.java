package dev.stepnet.method.local;

import dev.stepnet.network.Affine;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.IntegerColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A network in doubles. A neuron's weights begin with its bias; the first layer reads the sample's whitened inputs, and
 * the laws, the base first, its whitened regressors. A neuron of all zeros is silent, and counts as not yet in use.
 *
 * @param grown how many first-layer neurons have had their first turn
 */
record FloatNetwork(double[][][] layers, double[][] laws, int grown, double loss) {
    static FloatNetwork empty(Sample sample, Shape shape) {
        double[][][] layers = new double[shape.depth()][][];
        Arrays.setAll(
                layers,
                depth -> new double[shape.width(depth)]
                        [depth == 0 ? sample.inputs.columns().length : shape.width(depth - 1) + 1]);
        double[][] laws = new double[shape.width(shape.depth() - 1) + 1][sample.regressors.columns().length];
        return new FloatNetwork(layers, laws, 0, Double.POSITIVE_INFINITY);
    }

    /** A copy whose neurons and laws can be replaced. They are never changed in place, so they are shared. */
    FloatNetwork copy(int grown, double loss) {
        return new FloatNetwork(
                Arrays.stream(layers).map(double[][]::clone).toArray(double[][][]::new), laws.clone(), grown, loss);
    }

    /** The network in the data's units, without the neurons that are not in use. */
    NetworkWeights network(Sample sample, Problem problem) {
        List<List<Affine>> hidden = new ArrayList<>();
        int[] below = {};
        for (double[][] layer : layers) {
            int[] read = below;
            below = IntStream.range(0, layer.length)
                    .filter(j -> j == 0 || Annealer.length(layer[j]) > 0)
                    .toArray();
            hidden.add(Arrays.stream(below)
                    .mapToObj(j -> read.length == 0
                            ? IntegerColumn.affine(problem.table().inputs(), sample.inputs.unwhiten(layer[j]))
                            : upper(layer[j], read))
                    .toList());
        }
        BigFraction unit = sample.loss.hasUnit() ? problem.target().scaledUnit() : BigFraction.ONE;
        IntFunction<Affine> law =
                k -> IntegerColumn.affine(problem.table().regressors(), sample.regressors.unwhiten(laws[k]))
                        .times(unit);
        Affine base = problem.hasBase()
                ? law.apply(0).plus(Affine.constant(problem.target().offset()))
                : Affine.ZERO;
        return new NetworkWeights(
                hidden,
                base,
                Arrays.stream(below).mapToObj(j -> law.apply(j + 1)).toList());
    }

    private static Affine upper(double[] neuron, int[] read) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int j = 0; j < read.length; j++) {
            weights.put(j, BigFraction.from(neuron[read[j] + 1]));
        }
        return Affine.of(weights, BigFraction.from(neuron[0]));
    }
}
