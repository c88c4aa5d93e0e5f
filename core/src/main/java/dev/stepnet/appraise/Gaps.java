package dev.stepnet.appraise;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The gaps between the neighbouring values of one column, numbered from the left. */
public final class Gaps {
    private final BigDecimal[] values;

    public Gaps(Dataset data, String input) {
        Column column = Objects.requireNonNull(data.columns().get(input));
        this.values = IntStream.range(0, column.size())
                .mapToObj(column::get)
                .sorted()
                .distinct()
                .toArray(BigDecimal[]::new);
    }

    /** The column that the first layer reads, if that is just one. */
    public static Optional<String> soleInput(Network network) {
        List<Integer> read = network.layers().stream()
                .limit(1)
                .flatMap(List::stream)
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
        Set<Integer> crossed = new TreeSet<>();
        network.layers().stream()
                .limit(1)
                .flatMap(List::stream)
                .forEach(neuron -> crossing(neuron).ifPresent(crossed::add));
        List<Integer> breaks = new ArrayList<>(crossed);
        breaks.removeIf(gap -> law(network, start(gap)).equals(law(network, end(gap))));
        return breaks;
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

    private static Affine law(Network network, BigDecimal value) {
        BigDecimal[] row = new BigDecimal[network.inputs().size()];
        Arrays.fill(row, value);
        return network.law(network.region(List.of(row)));
    }
}
