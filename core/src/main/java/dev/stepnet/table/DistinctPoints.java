package dev.stepnet.table;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows gathered into points: point i holds {@code rows[start[i]]} up to {@code rows[start[i + 1]]}.
 */
public record DistinctPoints(int[] start, int[] rows) {
    /** Gathers the rows that agree on every feature, with the points in lexicographic order. */
    public static DistinctPoints by(List<IntegerColumn> features, int size, Meter meter) {
        IntegerColumn[] keys = features.toArray(IntegerColumn[]::new);
        int[] rows = Sorting.order(size, (a, b) -> IntegerColumn.compareRows(keys, a, b), meter);
        int[] start = new int[size + 1];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (i == 0 || IntegerColumn.compareRows(keys, rows[i - 1], rows[i]) != 0) {
                start[count++] = i;
            }
        }
        start[count] = size;
        return new DistinctPoints(Arrays.copyOf(start, count + 1), rows);
    }

    public static DistinctPoints of(int[][] members) {
        int[] start = new int[members.length + 1];
        for (int i = 0; i < members.length; i++) {
            start[i + 1] = start[i] + members[i].length;
        }
        return new DistinctPoints(
                start, Arrays.stream(members).flatMapToInt(Arrays::stream).toArray());
    }

    /** Each row as a point of its own. */
    public static DistinctPoints singles(int size) {
        return new DistinctPoints(Sorting.identity(size + 1), Sorting.identity(size));
    }

    /** The same points with only some of their rows, and so perhaps with none. */
    public DistinctPoints only(int[] kept) {
        BitSet wanted = new BitSet();
        Arrays.stream(kept).forEach(wanted::set);
        DistinctPoints only = new DistinctPoints(new int[start.length], new int[kept.length]);
        for (int point = 0, size = 0; point < count(); point++) {
            for (int i = start[point]; i < start[point + 1]; i++) {
                if (wanted.get(rows[i])) {
                    only.rows[size++] = rows[i];
                }
            }
            only.start[point + 1] = size;
        }
        return only;
    }

    /** The same points in the opposite order. */
    public DistinctPoints reversed() {
        return new DistinctPoints(
                IntStream.rangeClosed(0, count())
                        .map(point -> rows.length - start[count() - point])
                        .toArray(),
                IntStream.range(0, rows.length)
                        .map(at -> rows[rows.length - 1 - at])
                        .toArray());
    }

    public int count() {
        return start.length - 1;
    }

    public int size(int point) {
        return start[point + 1] - start[point];
    }

    public int[] rowsAt(int point) {
        return Arrays.copyOfRange(rows, start[point], start[point + 1]);
    }

    /** The features with one row for each point. */
    public List<IntegerColumn> atPoints(List<IntegerColumn> features) {
        int[] firsts = new int[count()];
        Arrays.setAll(firsts, point -> rows[start[point]]);
        return features.stream().map(feature -> feature.select(firsts)).toList();
    }
}
