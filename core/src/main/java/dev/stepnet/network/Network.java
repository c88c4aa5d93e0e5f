package dev.stepnet.network;

import dev.stepnet.exact.Fractions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable threshold network with exact weights.
 *
 * <p>A neuron fires when its affine function is above 0. With h the last hidden layer, the output is {@code base(x) +
 * sum_j term_j(x) * h_j(x)}. A row is given as one value for each of {@link #inputs()}, in that order. The methods
 * that take decimals follow this definition step by step; for many such rows, an {@link Evaluator} is faster.
 */
public final class Network {
    private final List<String> inputs;
    private final List<List<Affine>> layers;
    private final Affine base;
    private final List<Affine> terms;
    private final List<String> labels;

    /** Evaluators for rows of doubles. A call takes one out, so there are as many as calls have ever overlapped. */
    private final Queue<Evaluator> idle = new ConcurrentLinkedQueue<>();

    private Network(
            List<String> inputs, List<List<Affine>> layers, Affine base, List<Affine> terms, List<String> labels) {
        this.inputs = List.copyOf(inputs);
        this.layers = layers.stream().map(List::copyOf).toList();
        this.base = base;
        this.terms = List.copyOf(terms);
        this.labels = List.copyOf(labels);
    }

    /**
     * Assembles a network. The first layer, the base and the terms index {@code inputs}; each later layer indexes the
     * one before it.
     *
     * @param labels a classifier's two labels, or none
     * @throws IllegalArgumentException if the parts do not fit together
     */
    public static Network of(
            List<String> inputs, List<List<Affine>> layers, Affine base, List<Affine> terms, List<String> labels) {
        require(Set.copyOf(inputs).size() == inputs.size(), "an input is named twice");
        require(
                labels.isEmpty() || (labels.size() == 2 && !labels.get(0).equals(labels.get(1))),
                "a classifier needs two different labels");
        int below = inputs.size();
        for (List<Affine> layer : layers) {
            require(!layer.isEmpty(), "a hidden layer has no neuron");
            requireIndices(layer, below);
            below = layer.size();
        }
        require(
                terms.size() == (layers.isEmpty() ? 0 : below),
                "the output needs one term for each neuron of the last layer");
        requireIndices(terms, inputs.size());
        requireIndices(List.of(base), inputs.size());
        return new Network(inputs, layers, base, terms, labels);
    }

    private static void requireIndices(List<Affine> functions, int size) {
        for (Affine function : functions) {
            for (int index : function.weights().keySet()) {
                require(index >= 0 && index < size, "a weight reads a value that does not exist");
            }
        }
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }

    public List<String> inputs() {
        return inputs;
    }

    /** The hidden layers, first to last. */
    public List<List<Affine>> layers() {
        return layers;
    }

    public Affine base() {
        return base;
    }

    public List<Affine> terms() {
        return terms;
    }

    /** A classifier's labels, the second being predicted where the output is above 0. Empty for a regression. */
    public List<String> labels() {
        return labels;
    }

    /** The neurons of the last hidden layer that fire on a row. */
    public BitSet region(List<BigDecimal> row) {
        return region(values(row));
    }

    private BitSet region(IntFunction<BigFraction> row) {
        IntFunction<BigFraction> values = row;
        BitSet last = new BitSet();
        for (List<Affine> layer : layers) {
            BitSet fired = new BitSet();
            for (int j = 0; j < layer.size(); j++) {
                fired.set(j, layer.get(j).apply(values).signum() > 0);
            }
            values = j -> fired.get(j) ? BigFraction.ONE : BigFraction.ZERO;
            last = fired;
        }
        return last;
    }

    /** The output within a region, as a function of the inputs. */
    public Affine law(BitSet region) {
        return region.stream().mapToObj(terms::get).reduce(base, Affine::plus);
    }

    /** The exact output on a row. */
    public BigFraction output(List<BigDecimal> row) {
        IntFunction<BigFraction> values = values(row);
        return law(region(values)).apply(values);
    }

    /** The output on a row, rounded to a double. Each value is read as the shortest decimal that rounds to it. */
    public double predict(double... row) {
        return evaluate(row, Fractions::nearest);
    }

    /**
     * The label that a classifier gives a row.
     *
     * @throws IllegalStateException if the network has no labels
     */
    public String classify(List<BigDecimal> row) {
        requireLabels();
        return labels.get(output(row).signum() > 0 ? 1 : 0);
    }

    /** As {@link #classify(List)}, reading each value as the shortest decimal that rounds to it. */
    public String classify(double... row) {
        requireLabels();
        return evaluate(row, (numerator, denominator) -> labels.get(numerator.signum() > 0 ? 1 : 0));
    }

    private void requireLabels() {
        if (labels.isEmpty()) {
            throw new IllegalStateException("this network predicts numbers, not labels");
        }
    }

    private <T> T evaluate(double[] row, BiFunction<BigInteger, BigInteger, T> quotient) {
        for (double value : row) {
            require(Double.isFinite(value), "a row's values must be finite");
        }
        requireRow(row.length);
        Evaluator free = idle.poll();
        Evaluator evaluator = free == null ? new Evaluator(this) : free;
        T result = evaluator.output(row, quotient);
        idle.add(evaluator);
        return result;
    }

    void requireRow(int size) {
        if (size != inputs.size()) {
            throw new IllegalArgumentException("a row needs one value for each of " + inputs + ", not " + size);
        }
    }

    private IntFunction<BigFraction> values(List<BigDecimal> row) {
        requireRow(row.size());
        return row.stream().map(Fractions::of).toList()::get;
    }

    /** The count of numbers that are not 0. A neuron's bias is left out, since a neuron can be scaled freely. */
    public int size() {
        return layers.stream()
                        .flatMap(List::stream)
                        .mapToInt(neuron -> neuron.weights().size())
                        .sum()
                + Stream.concat(Stream.of(base), terms.stream())
                        .mapToInt(law ->
                                law.weights().size() + Math.abs(law.bias().signum()))
                        .sum();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Network that
                && inputs.equals(that.inputs)
                && layers.equals(that.layers)
                && base.equals(that.base)
                && terms.equals(that.terms)
                && labels.equals(that.labels);
    }

    @Override
    public int hashCode() {
        return Objects.hash(inputs, layers, base, terms, labels);
    }

    @Override
    public String toString() {
        return "Network[inputs=" + inputs + ", layers=" + layers + ", base=" + base + ", terms=" + terms + ", labels="
                + labels + "]";
    }
}
