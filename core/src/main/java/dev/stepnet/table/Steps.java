package dev.stepnet.table;

import dev.stepnet.exact.Integers;
import dev.stepnet.network.Affine;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * For each point but the first, a neuron that fires from there on in lexicographic order. With a constant they give
 * every function of the points, without a solve: each term is the difference of two neighbouring values.
 */
public final class Steps {
    /** Weights on (1, integers), and the function of the inputs that is their product times twice the half unit. */
    private record Direction(BigInteger[] whole, Affine function, BigFraction halfUnit) {}

    private final List<IntegerColumn> inputs;
    private final BigInteger[] ranges;

    /** By the number of leading inputs, a direction that keeps their order. */
    private final Map<Integer, Direction> directions = new HashMap<>();

    public Steps(List<IntegerColumn> inputs) {
        this.inputs = inputs;
        ranges = inputs.stream().map(input -> range(input.values())).toArray(BigInteger[]::new);
    }

    private static BigInteger range(Integers values) {
        int least = 0;
        int most = 0;
        for (int i = 1; i < values.size(); i++) {
            least = values.compare(i, least) < 0 ? i : least;
            most = values.compare(i, most) > 0 ? i : most;
        }
        return values.get(most).subtract(values.get(least));
    }

    /** It reads the inputs up to the first on which the point differs from the one before, and passes midway. */
    public Affine neuron(int point) {
        int last = 0;
        while (inputs.get(last).values().compare(point - 1, point) == 0) {
            last++;
        }
        List<IntegerColumn> read = inputs.subList(0, last + 1);
        Direction direction = directions.computeIfAbsent(read.size(), this::direction);
        BigInteger twice = Integers.dot(direction.whole, IntegerColumn.row(read, point - 1))
                .add(Integers.dot(direction.whole, IntegerColumn.row(read, point)));
        return Affine.of(
                direction.function.weights(), direction.function.bias().subtract(direction.halfUnit.multiply(twice)));
    }

    /** One unit of each input outweighs the whole range of the later ones. A constant input is left out. */
    private Direction direction(int count) {
        BigInteger[] direction = new BigInteger[count + 1];
        direction[0] = BigInteger.ZERO;
        BigInteger later = BigInteger.ZERO;
        for (int j = count; j > 0; j--) {
            direction[j] = ranges[j - 1].signum() == 0 ? BigInteger.ZERO : later.add(BigInteger.ONE);
            later = later.add(direction[j].multiply(ranges[j - 1]));
        }
        BigFraction unit = inputs.get(count - 1).unit();
        BigFraction[] scaled = Arrays.stream(direction).map(unit::multiply).toArray(BigFraction[]::new);
        return new Direction(direction, IntegerColumn.affine(inputs.subList(0, count), scaled), unit.divide(2));
    }
}
