package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import dev.stepnet.problem.NetworkWeights;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The gaps between the neighbouring values of one column, numbered from the left. Rows without weight cost nothing on
 * either side of a break, so they end no gap.
 */
public final class ValueGaps {
    private final BigDecimal[] values;

    private ValueGaps(Stream<BigDecimal> values) {
        this.values = values.sorted().distinct().toArray(BigDecimal[]::new);
    }

    public static ValueGaps all(Dataset data, String input) {
        return new ValueGaps(weighty(data, input));
    }

    /** Only the gaps that hold the network's walls are true ones. Finding those takes no sort of the rows. */
    public static ValueGaps around(Network network, Dataset data, String input) {
        List<Comparable<BigDecimal>> walls = firstLayer(network)
                .flatMap(neuron -> neuron.weights().values().stream()
                        .map(weight -> neuron.bias().negate().divide(weight)))
                .sorted((a, b) -> a.subtract(b).signum())
                .map(ValueGaps::wall)
                .toList();
        Map<Integer, BigDecimal> least = new HashMap<>();
        Map<Integer, BigDecimal> greatest = new HashMap<>();
        weighty(data, input).forEach(value -> {
            int place = Collections.binarySearch(walls, value);
            least.merge(place, value, BigDecimal::min);
            greatest.merge(place, value, BigDecimal::max);
        });
        return new ValueGaps(Stream.concat(least.values().stream(), greatest.values().stream()));
    }

    private static Comparable<BigDecimal> wall(BigFraction at) {
        BigDecimal numerator = new BigDecimal(at.getNumerator());
        BigDecimal denominator = new BigDecimal(at.getDenominator());
        return value -> denominator.signum() * numerator.compareTo(value.multiply(denominator));
    }

    private static Stream<BigDecimal> weighty(Dataset data, String input) {
        return Rows.weighty(data).mapToObj(Objects.requireNonNull(data.columns().get(input))::get);
    }

    private static Stream<Affine> firstLayer(Network network) {
        return network.layers().stream().limit(1).flatMap(List::stream);
    }

    /** The column that the first layer reads, if that is just one. */
    public static Optional<String> soleInput(Network network) {
        List<Integer> read = firstLayer(network)
                .flatMap(neuron -> neuron.weights().keySet().stream())
                .distinct()
                .toList();
        return read.size() == 1 ? Optional.of(network.inputs().get(read.get(0))) : Optional.empty();
    }

    public int count() {
        return values.length - 1;
    }

    public BigDecimal start(int gap) {
        return values[gap];
    }

    public BigDecimal end(int gap) {
        return values[gap + 1];
    }

    /** The gaps across which the law changes, for a network whose first layer reads only this column. */
    public List<Integer> breaks(Network network) {
        if (values.length < 2) {
            return List.of();
        }
        Set<Integer> crossed = new TreeSet<>();
        firstLayer(network).forEach(neuron -> crossing(neuron).ifPresent(crossed::add));
        List<Integer> breaks = new ArrayList<>(crossed);
        Evaluator evaluator = new Evaluator(network);
        Function<BitSet, Affine> laws = NetworkWeights.of(network).laws();
        Function<BigDecimal, Affine> law = value ->
                laws.apply(evaluator.region(Collections.nCopies(network.inputs().size(), value)));
        breaks.removeIf(gap -> law.apply(start(gap)).equals(law.apply(end(gap))));
        return breaks;
    }

    /** A wall of a network, and the gap that holds it. */
    public record Knot(int gap, BigFraction at) {}

    /** The walls of a continuous broken line, from left to right. Two may share a gap. */
    public List<Knot> knots(Network network) {
        return firstLayer(network)
                .filter(neuron -> values.length > 1)
                .flatMap(
                        neuron -> crossing(neuron).map(gap -> new Knot(gap, NetworkWeights.threshold(neuron))).stream())
                .sorted((a, b) -> a.at().subtract(b.at()).signum())
                .toList();
    }

    private Optional<Integer> crossing(Affine neuron) {
        int low = 0;
        int high = values.length - 1;
        boolean first = fires(neuron, low);
        if (fires(neuron, high) == first) {
            return Optional.empty();
        }
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (fires(neuron, middle) == first) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Optional.of(low);
    }

    private boolean fires(Affine neuron, int at) {
        return neuron.apply(column -> Fractions.of(values[at])).signum() > 0;
    }
}
