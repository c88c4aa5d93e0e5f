package dev.stepnet.postsolve;

import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Replaces a layer's neurons and adjusts whatever reads them, so that the network's outputs stay. */
public final class Rewiring {
    private static final BigFraction MINUS_ONE = BigFraction.of(-1);

    private Rewiring() {}

    /** The value of a neuron, or of its complement, as a function of its layer. */
    public static Affine neuron(int index, boolean complemented) {
        return Affine.of(
                Map.of(index, complemented ? MINUS_ONE : BigFraction.ONE),
                complemented ? BigFraction.ONE : BigFraction.ZERO);
    }

    /** The complement of a neuron on whose hyperplane no point lies. */
    static Affine complement(Affine neuron) {
        return neuron.negate();
    }

    /**
     * Gives a layer new neurons.
     *
     * @param old each old neuron's value as a function of the new ones
     */
    static NetworkWeights replace(NetworkWeights network, int depth, List<Affine> neurons, List<Affine> old) {
        List<List<Affine>> layers = new ArrayList<>(network.layers());
        layers.set(depth, neurons);
        if (depth < layers.size() - 1) {
            layers.set(
                    depth + 1,
                    layers.get(depth + 1).stream()
                            .map(reader -> compose(reader, old))
                            .toList());
            return new NetworkWeights(layers, network.base(), network.terms());
        }
        Affine base = network.base();
        List<Affine> terms = new ArrayList<>(Collections.nCopies(neurons.size(), Affine.ZERO));
        for (int j = 0; j < old.size(); j++) {
            Affine term = network.terms().get(j);
            base = base.plus(term.times(old.get(j).bias()));
            old.get(j)
                    .weights()
                    .forEach(
                            (index, weight) -> terms.set(index, terms.get(index).plus(term.times(weight))));
        }
        return new NetworkWeights(layers, base, terms);
    }

    private static Affine compose(Affine reader, List<Affine> values) {
        return reader.weights().entrySet().stream()
                .map(weight -> values.get(weight.getKey()).times(weight.getValue()))
                .reduce(Affine.constant(reader.bias()), Affine::plus);
    }

    /** Leaves out the neurons that nothing reads. That can only merge regions, so none becomes smaller. */
    static NetworkWeights withoutUnread(NetworkWeights from) {
        NetworkWeights network = from;
        for (int depth = network.layers().size() - 1; depth >= 0; depth--) {
            List<Affine> layer = network.layers().get(depth);
            List<Affine> neurons = new ArrayList<>();
            List<Affine> old = new ArrayList<>();
            for (int j = 0; j < layer.size(); j++) {
                boolean read = isRead(network, depth, j);
                old.add(read ? neuron(neurons.size(), false) : Affine.ZERO);
                if (read) {
                    neurons.add(layer.get(j));
                }
            }
            if (neurons.isEmpty() && depth == network.layers().size() - 1) {
                return NetworkWeights.withoutNeurons(network.base());
            }
            // A constant last layer, which stands in for the base, still needs a neuron in each layer below.
            network = replace(
                    network, depth, neurons.isEmpty() ? List.of(Affine.constant(BigFraction.ONE)) : neurons, old);
        }
        return network;
    }

    private static boolean isRead(NetworkWeights network, int depth, int neuron) {
        return depth == network.layers().size() - 1
                ? !network.terms().get(neuron).equals(Affine.ZERO)
                : network.layers().get(depth + 1).stream()
                        .anyMatch(reader -> reader.weights().containsKey(neuron));
    }

    /** A first layer, and as many more up to some depth, each of which repeats it. */
    public static List<List<Affine>> passedOn(List<Affine> first, int depth) {
        Affine half = Affine.constant(BigFraction.of(-1, 2));
        List<Affine> repeat = IntStream.range(0, first.size())
                .mapToObj(j -> neuron(j, false).plus(half))
                .toList();
        return Stream.concat(Stream.of(first), Stream.generate(() -> repeat))
                .limit(Math.max(1, depth))
                .toList();
    }
}
