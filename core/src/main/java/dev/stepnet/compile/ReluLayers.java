package dev.stepnet.compile;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.ReluNetwork;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A ReLU network in whole numbers, with the output as one more layer. On a cell where it is known which units are
 * active, each unit is an affine function of the inputs: a row with the bias last, over its layer's denominator.
 */
final class ReluLayers {
    /** The weights on the values {@code reads}, then the bias. */
    private record Unit(int[] reads, BigInteger[] entries) {}

    private final int inputs;
    private final List<List<Unit>> layers = new ArrayList<>();
    private final List<BigInteger> denominators = new ArrayList<>(List.of(BigInteger.ONE));

    /** Units from which no path leads to the output are taken as 0, and so cut nothing. */
    ReluLayers(ReluNetwork network, Meter meter) {
        inputs = network.inputs().size();
        List<List<Affine>> used = new ArrayList<>(List.of(List.of(network.output())));
        for (int l = network.layers().size() - 1; l >= 0; l--) {
            BitSet read = new BitSet();
            used.get(0).forEach(unit -> unit.weights().keySet().forEach(read::set));
            List<Affine> layer = new ArrayList<>(network.layers().get(l));
            for (int j = read.nextClearBit(0); j < layer.size(); j = read.nextClearBit(j + 1)) {
                layer.set(j, Affine.ZERO);
            }
            used.add(0, layer);
        }
        used.forEach(layer -> add(layer, meter));
    }

    private void add(List<Affine> layer, Meter meter) {
        BigInteger common = BigInteger.ONE;
        for (Affine unit : layer) {
            meter.spend(20L * Meter.BIG * (1 + unit.weights().size()));
            BigInteger own = Fractions.commonDenominator(values(unit));
            common = common.multiply(own.divide(own.gcd(common)));
        }
        List<Unit> units = new ArrayList<>();
        for (Affine unit : layer) {
            int[] reads = unit.weights().keySet().stream().mapToInt(i -> i).toArray();
            units.add(new Unit(reads, Fractions.numerators(common, values(unit))));
        }
        layers.add(units);
        denominators.add(common.multiply(denominators.get(denominators.size() - 1)));
    }

    private static BigFraction[] values(Affine unit) {
        return Stream.concat(unit.weights().values().stream(), Stream.of(unit.bias()))
                .toArray(BigFraction[]::new);
    }

    int inputs() {
        return inputs;
    }

    /** The number of hidden layers, which is also the output's layer. */
    int depth() {
        return layers.size() - 1;
    }

    /** A layer's rows, from those of the layer below and its active units. The first layer needs neither. */
    BigInteger[][] rows(int layer, BigInteger[][] below, BitSet active, Meter meter) {
        return layers.get(layer).stream()
                .map(unit -> row(unit, layer, below, active, meter))
                .toArray(BigInteger[][]::new);
    }

    private BigInteger[] row(Unit unit, int layer, BigInteger[][] below, BitSet active, Meter meter) {
        BigInteger[] row = new BigInteger[inputs + 1];
        Arrays.fill(row, BigInteger.ZERO);
        row[inputs] = unit.entries[unit.reads.length].multiply(denominators.get(layer));
        meter.spend(row.length);
        for (int i = 0; i < unit.reads.length; i++) {
            if (layer == 0) {
                row[unit.reads[i]] = unit.entries[i];
            } else if (active.get(unit.reads[i])) {
                meter.spend(2L * Meter.BIG * row.length);
                for (int j = 0; j < row.length; j++) {
                    row[j] = row[j].add(unit.entries[i].multiply(below[unit.reads[i]][j]));
                }
            }
        }
        return row;
    }

    Affine affine(int layer, BigInteger[] row, Meter meter) {
        BigInteger denominator = denominators.get(layer + 1);
        Map<Integer, BigFraction> weights = new TreeMap<>();
        for (int j = 0; j < inputs; j++) {
            if (row[j].signum() != 0) {
                weights.put(j, BigFraction.of(row[j], denominator));
            }
        }
        meter.spend(2L * Meter.BIG * (1 + weights.size()) * (10 + denominator.bitLength() / 4));
        return Affine.of(weights, BigFraction.of(row[inputs], denominator));
    }
}
