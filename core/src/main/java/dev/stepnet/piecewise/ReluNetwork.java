package dev.stepnet.piecewise;

import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An immutable ReLU network with exact weights: each unit gives its affine function or 0, whichever is larger. */
public final class ReluNetwork {
    private final List<String> inputs;
    private final List<List<Affine>> layers;
    private final Affine output;
    private final List<String> labels;

    private ReluNetwork(List<String> inputs, List<List<Affine>> layers, Affine output, List<String> labels) {
        this.inputs = Parts.inputs(inputs);
        this.layers = layers.stream().map(List::copyOf).toList();
        this.output = output;
        this.labels = Parts.labels(labels);
    }

    /**
     * Assembles a network. The first layer indexes {@code inputs}, each later one the layer before it, and the output
     * the last layer, or the inputs if there is none.
     *
     * @param labels a classifier's two labels, the second being predicted where the output is above 0; or none
     * @throws BadInputException if the parts do not fit together
     */
    public static ReluNetwork of(List<String> inputs, List<List<Affine>> layers, Affine output, List<String> labels) {
        int below = inputs.size();
        for (List<Affine> layer : layers) {
            Parts.require(!layer.isEmpty(), "a hidden layer has no unit");
            for (Affine unit : layer) {
                Parts.requireIndices(unit, below);
            }
            below = layer.size();
        }
        Parts.requireIndices(output, below);
        return new ReluNetwork(inputs, layers, output, labels);
    }

    public List<String> inputs() {
        return inputs;
    }

    /** The hidden layers, first to last. */
    public List<List<Affine>> layers() {
        return layers;
    }

    /** The output, as a function of the last layer. */
    public Affine output() {
        return output;
    }

    /** The exact output on a row. */
    public BigFraction output(List<BigDecimal> row) {
        List<BigFraction> values = Parts.row(row, inputs);
        for (List<Affine> layer : layers) {
            List<BigFraction> below = values;
            values = layer.stream()
                    .map(unit -> unit.apply(below::get))
                    .map(value -> value.signum() > 0 ? value : BigFraction.ZERO)
                    .toList();
        }
        return output.apply(values::get);
    }

    /** Empty for a regression. */
    public List<String> labels() {
        return labels;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReluNetwork that
                && inputs.equals(that.inputs)
                && layers.equals(that.layers)
                && output.equals(that.output)
                && labels.equals(that.labels);
    }

    @Override
    public int hashCode() {
        return Objects.hash(inputs, layers, output, labels);
    }

    @Override
    public String toString() {
        return "ReluNetwork[inputs=" + inputs + ", layers=" + layers + ", output=" + output + ", labels=" + labels
                + "]";
    }
}
