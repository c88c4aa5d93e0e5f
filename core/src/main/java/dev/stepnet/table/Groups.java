package dev.stepnet.table;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Rows gathered into points: point i holds {@code rows[start[i]]} up to {@code rows[start[i + 1]]}.
 */
public record Groups(int[] start, int[] rows) {
    /** Gathers the rows that agree on every feature, with the points in lexicographic order. */
    public static Groups by(List<Feature> features, int size, Meter meter) {
        Feature[] keys = features.toArray(Feature[]::new);
        int[] rows = Sorting.order(size, (a, b) -> Feature.compareRows(keys, a, b), meter);
        int[] start = new int[size + 1];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (i == 0 || Feature.compareRows(keys, rows[i - 1], rows[i]) != 0) {
                start[count++] = i;
            }
        }
        start[count] = size;
        return new Groups(Arrays.copyOf(start, count + 1), rows);
    }

    public static Groups of(int[][] members) {
        int[] start = new int[members.length + 1];
        for (int i = 0; i < members.length; i++) {
            start[i + 1] = start[i] + members[i].length;
        }
        return new Groups(
                start, Arrays.stream(members).flatMapToInt(Arrays::stream).toArray());
    }

    /** Each row as a point of its own. */
    public static Groups singles(int size) {
        return new Groups(Sorting.identity(size + 1), Sorting.identity(size));
    }

    /** The same points with only some of their rows, and so perhaps with none. */
    public Groups only(int[] kept) {
        BitSet wanted = new BitSet();
        Arrays.stream(kept).forEach(wanted::set);
        Groups only = new Groups(new int[start.length], new int[kept.length]);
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

    public int count() {
        return start.length - 1;
    }

    public int size(int point) {
        return start[point + 1] - start[point];
    }

    /** The features with one row for each point. */
    public List<Feature> atPoints(List<Feature> features) {
        int[] firsts = new int[count()];
        Arrays.setAll(firsts, point -> rows[start[point]]);
        return features.stream().map(feature -> feature.select(firsts)).toList();
    }
}
