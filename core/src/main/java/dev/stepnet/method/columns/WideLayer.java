package dev.stepnet.method.columns;

import dev.stepnet.network.Affine;
import dev.stepnet.postsolve.Postsolve;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.commons.numbers.fraction.BigFraction;

/** A network of one hidden layer, with the points on which each neuron fires. No term is zero. */
record WideLayer(BigFraction base, List<Unit> units) {
    record Unit(BitSet fires, Affine neuron, BigFraction term) {}

    WideLayer {
        units = units.stream().filter(unit -> unit.term.signum() != 0).toList();
    }

    static Unit unit(HalfspaceColumn halfspace, BigFraction term) {
        return new Unit(halfspace.points(), halfspace.neuron(), term);
    }

    NetworkWeights network() {
        return new NetworkWeights(
                units.isEmpty()
                        ? List.of()
                        : List.of(units.stream().map(Unit::neuron).toList()),
                Affine.constant(base),
                units.stream().map(unit -> Affine.constant(unit.term)).toList());
    }

    /**
     * The same function of the points at the same cost, for people: centred neurons with short weights, of which the
     * first is positive, in a fixed order.
     *
     * @param hurry once this holds, neurons keep their directions
     * @param stop once this holds, they keep their digits too
     */
    WideLayer tidy(PointSet pointSet, BooleanSupplier hurry, BooleanSupplier stop) {

        BigFraction shifted = base;
        List<Unit> tidy = new ArrayList<>();
        for (Unit unit : units) {
            List<IntegerColumn> allowed =
                    pointSet.isSparse() ? IntegerColumn.readBy(unit.neuron, pointSet.features) : pointSet.features;
            Affine neuron = new QuickCentring(allowed, pointSet.size, hurry, stop).centre(unit.neuron, unit.fires);
            if (neuron.weights().values().iterator().next().signum() > 0) {
                tidy.add(new Unit(unit.fires, neuron, unit.term));
            } else {
                BitSet others = (BitSet) unit.fires.clone();
                others.flip(0, pointSet.size);
                tidy.add(new Unit(others, neuron.negate(), unit.term.negate()));
                shifted = shifted.add(unit.term);
            }
        }
        tidy.sort(Comparator.comparing(Unit::neuron, Postsolve.READING_ORDER));
        return new WideLayer(shifted, tidy);
    }

    /** The regions, in the order of their first points. */
    RowPartition regions(PointSet pointSet, Meter meter) {
        Map<BitSet, Integer> numbers = new HashMap<>();
        List<BitSet> patterns = new ArrayList<>();
        int[] keys = new int[pointSet.size];
        long[][] block = new long[64][(units.size() + 63) / 64];
        for (int first = 0; first < pointSet.size; first += 64) {
            meter.spend(64L * (100 + units.size()));
            transpose(first, block);
            for (int point = first; point < Math.min(pointSet.size, first + 64); point++) {
                keys[point] = numbers.computeIfAbsent(BitSet.valueOf(block[point - first]), pattern -> {
                    patterns.add(pattern);
                    return patterns.size() - 1;
                });
            }
        }
        return RowPartition.of(units.size(), pointSet.groups, keys, patterns::get);
    }

    /** Writes the patterns of 64 points. */
    private void transpose(int first, long[][] block) {
        Arrays.stream(block).forEach(pattern -> Arrays.fill(pattern, 0));
        for (int j = 0; j < units.size(); j++) {
            for (long word : units.get(j).fires.get(first, first + 64).toLongArray()) {
                for (long bits = word; bits != 0; bits &= bits - 1) {
                    block[Long.numberOfTrailingZeros(bits)][j >>> 6] |= 1L << j;
                }
            }
        }
    }
}
