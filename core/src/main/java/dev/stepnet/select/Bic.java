package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.network.Network;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.problem.ModelClass;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Schwarz's criterion, -2 ln(likelihood) + parameters x ln(rows), for the noise whose likelihood each loss maximises.
 * The noise's scale is fitted, so other units for the target or the weights add one constant to every width's value.
 */
public final class Bic {
    private final ModelClass modelClass;
    private final int rows;
    private final BigFraction weight;

    public Bic(Dataset data, ModelClass modelClass) {
        this.modelClass = modelClass;
        this.rows = Rows.weighty(data).map(data::count).sum();
        this.weight = Rows.totalWeight(data);
    }

    /** For a network of at most one hidden layer: its walls, its laws, and the scale of a regression's noise. A term that
     * must be 0 on its wall has one coefficient fewer, so a knot counts 2. */
    public int parameters(Network network) {
        int neurons = network.terms().size();
        int laws = neurons + (modelClass.hasBase() ? 1 : 0);
        return inputsRead(network).sum()
                + laws * (modelClass.regressors().size() + 1)
                - (modelClass.isContinuous() ? neurons : 0)
                + modelClass.common().size()
                + (modelClass.loss().needsLabels()
                                || LossFunction.of(modelClass.loss()).givesLogMean()
                        ? 0
                        : 1);
    }

    private IntStream inputsRead(Network network) {
        return network.layers().stream()
                .flatMap(List::stream)
                .mapToInt(neuron -> modelClass.isSparse()
                        ? neuron.weights().size()
                        : modelClass.inputs().size());
    }

    /** The best of many subsets fits noise too. Chen and Chen (2008) charge twice the logarithm of their number. */
    private double choiceOfColumns(Network network) {
        int inputs = modelClass.inputs().size();
        return 2
                * inputsRead(network)
                        .flatMap(read -> IntStream.range(0, Math.min(read, inputs - read)))
                        .mapToDouble(taken -> StrictMath.log((inputs - taken) / (taken + 1.0)))
                        .sum();
    }

    /** Minus infinity for a perfect regression. Empty where there are too few rows to tell a fit from a copy of them. */
    public OptionalDouble of(Network network, BigFraction loss) {
        int parameters = parameters(network);
        OptionalDouble deviance = LossFunction.of(modelClass.loss()).deviance(loss.divide(weight), rows);
        return parameters >= rows || deviance.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        rows * deviance.getAsDouble() + parameters * StrictMath.log(rows) + choiceOfColumns(network));
    }
}
