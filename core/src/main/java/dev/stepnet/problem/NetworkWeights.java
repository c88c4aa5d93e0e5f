package dev.stepnet.problem;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The weights of a network in training, without its names. */
public record NetworkWeights(List<List<Affine>> layers, Affine base, List<Affine> terms) {
    public static NetworkWeights of(Network network) {
        return new NetworkWeights(network.layers(), network.base(), network.terms());
    }

    public static NetworkWeights withoutNeurons(Affine base) {
        return new NetworkWeights(List.of(), base, List.of());
    }

    /** Where a neuron that reads one input has its wall. */
    public static BigFraction threshold(Affine neuron) {
        return neuron.bias()
                .negate()
                .divide(neuron.weights().values().iterator().next());
    }

    /** The plain output layer whose value is a gate's, on a layer of some width. */
    public static NetworkWeights ofGate(Affine gate, int width) {
        List<Affine> terms = IntStream.range(0, width)
                .mapToObj(j -> Affine.constant(gate.weights().getOrDefault(j, BigFraction.ZERO)))
                .toList();
        return new NetworkWeights(List.of(), Affine.constant(gate.bias()), terms);
    }

    /** The inverse of {@link #ofGate}. */
    public Affine gate() {
        Map<Integer, BigFraction> weights = new HashMap<>();
        IntStream.range(0, terms.size())
                .forEach(j -> weights.put(j, terms.get(j).bias()));
        return Affine.of(weights, base.bias());
    }

    /** A plain classifier of one neuron, as one without neurons whose base has that neuron's sign. */
    public NetworkWeights neuronAsBase() {
        boolean whenSilent = base.bias().signum() > 0;
        if (layers.isEmpty() || whenSilent == (base.plus(terms.get(0)).bias().signum() > 0)) {
            return withoutNeurons(base);
        }
        return withoutNeurons(layers.get(0).get(0).times(BigFraction.of(whenSilent ? -1 : 1)));
    }

    /** This network placed on top of further layers. */
    public NetworkWeights above(List<List<Affine>> below) {
        return new NetworkWeights(Stream.concat(below.stream(), layers.stream()).toList(), base, terms);
    }

    /** {@link #law} for many regions. Those of a staircase are running sums. */
    public Function<BitSet, Affine> laws() {
        if (!isLongStaircase()) {
            return summedLaws();
        }
        Affine[] running = new Affine[terms.size() + 1];
        for (int j = 0; j < running.length; j++) {
            running[j] = j == 0 ? base : running[j - 1].plus(terms.get(j - 1));
        }
        return region -> region.nextClearBit(0) == region.length() ? running[region.length()] : law(region);
    }

    /**
     * Whether each neuron fires above a threshold on the same one input, and the thresholds rise. The neurons that fire
     * on any row are then the first few.
     */
    public static boolean isStaircase(List<Affine> layer) {
        Map<Integer, BigFraction> rising =
                layer.isEmpty() ? Map.of() : layer.get(0).weights();
        return rising.size() == 1
                && rising.values().iterator().next().signum() > 0
                && IntStream.range(1, layer.size())
                        .allMatch(j -> layer.get(j).weights().equals(rising)
                                && layer.get(j)
                                                .bias()
                                                .compareTo(layer.get(j - 1).bias())
                                        < 0);
    }

    /** Whether the one layer is a staircase, and so wide that it pays to treat it as one. */
    public boolean isLongStaircase() {
        return layers.size() == 1 && terms.size() > Shape.MAX_WIDTH && isStaircase(layers.get(0));
    }

    /** Constant terms are summed over one denominator, which spares their reduction. */
    private Function<BitSet, Affine> summedLaws() {
        if (terms.stream().anyMatch(term -> !term.weights().isEmpty())) {
            return this::law;
        }
        BigFraction[] steps = terms.stream().map(Affine::bias).toArray(BigFraction[]::new);
        BigInteger common = Fractions.commonDenominator(steps);
        BigInteger[] numerators = Fractions.numerators(common, steps);
        Integers small = Integers.of(steps.length, j -> numerators[j]);
        return region -> {
            ProductSum sum = new ProductSum();
            for (int j = region.nextSetBit(0); j >= 0; j = region.nextSetBit(j + 1)) {
                small.addTo(sum, j);
            }
            return base.plus(Affine.constant(BigFraction.of(sum.value(), common)));
        };
    }

    public Affine law(BitSet region) {
        return region.stream().mapToObj(terms::get).reduce(base, Affine::plus);
    }

    public Network named(List<String> inputs, List<String> labels) {
        return Network.of(inputs, layers, base, terms, labels);
    }
}
