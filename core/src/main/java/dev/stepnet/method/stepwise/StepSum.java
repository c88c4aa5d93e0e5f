package dev.stepnet.method.stepwise;

import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A network that {@link Stepwise} found, in doubles. Nothing is proved of it, and nothing in it is exact until asked for. */
public final class StepSum {
    private final SumDesign design;
    private final List<FloatNeuron> neurons;
    private final double[] coefficients;
    private final double loss;
    private final double objective;
    private @Nullable NetworkWeights network;

    StepSum(SumFit fit) {
        design = fit.design;
        neurons = fit.neurons;
        coefficients = fit.coefficients();
        loss = fit.loss();
        objective = fit.objective();
    }

    public int width() {
        return neurons.size();
    }

    /** The count of its numbers, a neuron on k inputs counting k. Those that happen to be 0 count too. */
    public int size() {
        return coefficients.length
                + neurons.stream().mapToInt(FloatNeuron::inputs).sum();
    }

    /** About its loss on the training rows, in the data's units. */
    public double loss() {
        return loss * design.unit().doubleValue();
    }

    /** About that loss plus the ridge. */
    public double objective() {
        return objective * design.unit().doubleValue();
    }

    /** The objective in a unit of the search's own, in which it is within the range of doubles. */
    double scaledObjective() {
        return objective;
    }

    /** The columns that its neurons read, in the order in which they were chosen. */
    public List<String> inputsRead() {
        return network().layers().stream()
                .flatMap(List::stream)
                .flatMap(neuron -> neuron.weights().keySet().stream())
                .distinct()
                .map(design.table.names()::get)
                .toList();
    }

    /** Its weights, as short decimals that refer to the table's {@link SortedColumns#names} by index. */
    public NetworkWeights network() {
        if (network == null) {
            int base = design.base.size();
            int size = design.term.length;
            List<Affine> layer =
                    neurons.stream().map(neuron -> neuron.exact(design.table)).toList();
            network = new NetworkWeights(
                    layer.isEmpty() ? List.of() : List.of(layer),
                    design.hasBase ? design.law(coefficients, 0, base, true) : Affine.ZERO,
                    IntStream.range(0, width())
                            .mapToObj(j -> design.law(coefficients, base + j * size, size, false))
                            .toList());
        }
        return network;
    }

    /**
     * Its outputs on any rows, in doubles.
     *
     * @param columns gives a column's values in those rows by its name. It is asked again for each use
     */
    public double[] outputs(int rows, Function<String, double[]> columns) {
        IntFunction<double[]> byIndex =
                index -> columns.apply(design.table.names().get(index));
        int base = design.base.size();
        int size = design.term.length;
        double[] outputs = design.values(coefficients, 0, base, rows, byIndex);
        for (int j = 0; j < width(); j++) {
            double[] sides = neurons.get(j).sides(design.table, rows, byIndex);
            double[] terms = design.values(coefficients, base + j * size, size, rows, byIndex);
            for (int row = 0; row < rows; row++) {
                outputs[row] += sides[row] > 0 ? terms[row] : 0;
            }
        }
        design.toDataUnits(outputs);
        return outputs;
    }
}
