package dev.stepnet.table;

import dev.stepnet.exact.Integers;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Rows sorted by the pattern of one layer. No cell is empty, and some rows may be in none.
 *
 * @param width the neurons in that layer
 */
public record RowPartition(int width, List<BitSet> patterns, int[][] rows) {
    /** Gathers points by their keys, in ascending order of key. A negative key leaves a point out. */
    public static RowPartition of(int width, DistinctPoints points, int[] keys, IntFunction<BitSet> pattern) {
        int limit = 0;
        for (int key : keys) {
            limit = Math.max(limit, key + 1);
        }
        int[] sizes = new int[limit];
        for (int point = 0; point < keys.length; point++) {
            if (keys[point] >= 0) {
                sizes[keys[point]] += points.size(point);
            }
        }
        List<BitSet> patterns = new ArrayList<>();
        List<int[]> cells = new ArrayList<>();
        int[][] byKey = new int[limit][];
        for (int key = 0; key < limit; key++) {
            if (sizes[key] > 0) {
                byKey[key] = new int[sizes[key]];
                cells.add(byKey[key]);
                patterns.add(pattern.apply(key));
                sizes[key] = 0;
            }
        }
        for (int point = 0; point < keys.length; point++) {
            int key = keys[point];
            for (int i = points.start()[point]; key >= 0 && i < points.start()[point + 1]; i++) {
                byKey[key][sizes[key]++] = points.rows()[i];
            }
        }
        return new RowPartition(width, patterns, cells.toArray(int[][]::new));
    }

    /** The cells of a layer whose neurons read features with one row for each point. They come in binary order. */
    public static RowPartition of(
            List<Affine> layer, List<IntegerColumn> features, DistinctPoints points, Meter meter) {
        int[] keys = new int[points.count()];
        List<BitSet> patterns = List.of(new BitSet());
        for (int j = 0; j < layer.size(); j++) {
            BitSet fires = new LinearForm(layer.get(j), features).positiveRows(keys.length, meter);
            int[] renamed = new int[2 * patterns.size()];
            for (int point = 0; point < keys.length; point++) {
                keys[point] = 2 * keys[point] + (fires.get(point) ? 1 : 0);
                renamed[keys[point]] = 1;
            }
            List<BitSet> longer = new ArrayList<>();
            for (int key = 0; key < renamed.length; key++) {
                if (renamed[key] != 0) {
                    renamed[key] = longer.size();
                    BitSet pattern = (BitSet) patterns.get(key / 2).clone();
                    pattern.set(j, key % 2 == 1);
                    longer.add(pattern);
                }
            }
            Arrays.setAll(keys, point -> renamed[keys[point]]);
            meter.spend(50L * longer.size());
            patterns = longer;
        }
        return of(layer.size(), points, keys, patterns::get);
    }

    /** The cells of the last of some layers; without layers, one cell. */
    public static RowPartition through(
            List<List<Affine>> layers, List<IntegerColumn> features, DistinctPoints points, Meter meter) {
        RowPartition cells = of(layers.isEmpty() ? List.of() : layers.get(0), features, points, meter);
        for (int depth = 1; depth < layers.size(); depth++) {
            cells = of(layers.get(depth), cells.features(), DistinctPoints.of(cells.rows), meter);
        }
        return cells;
    }

    public int smallest(RowCounts counts) {
        return Arrays.stream(rows).mapToInt(counts::of).min().orElseThrow();
    }

    public int count() {
        return rows.length;
    }

    /** Each neuron as a 0/1 column with one row for each cell: what the next layer sees. */
    public List<IntegerColumn> features() {
        List<IntegerColumn> features = new ArrayList<>();
        for (int j = 0; j < width; j++) {
            long[] bits = new long[count()];
            for (int cell = 0; cell < bits.length; cell++) {
                bits[cell] = patterns.get(cell).get(j) ? 1 : 0;
            }
            features.add(IntegerColumn.of(j, Integers.of(bits), BigFraction.ONE));
        }
        return features;
    }
}
