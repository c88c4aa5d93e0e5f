package dev.stepnet.table;

import dev.stepnet.data.Dataset;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How often each row of a table occurred. The size of a region is the sum of these, and no sum overflows an int.
 *
 * @param values empty if every row occurred once
 */
public record RowCounts(int[] values) {
    public static final RowCounts ONCE = new RowCounts(new int[0]);

    static RowCounts of(Dataset data) {
        return data.totalCount() == data.rows()
                ? ONCE
                : new RowCounts(IntStream.range(0, data.rows()).map(data::count).toArray());
    }

    public boolean areAllOne() {
        return values.length == 0;
    }

    public int of(int row) {
        return areAllOne() ? 1 : values[row];
    }

    /** The size of a region that has these rows. */
    public int of(int[] rows) {
        return areAllOne() ? rows.length : Arrays.stream(rows).map(this::of).sum();
    }

    /** The size of all of a table that has so many rows. */
    public int total(int rows) {
        return areAllOne() ? rows : Arrays.stream(values).sum();
    }

    /** For each point, and for the end, the size of all the points before it. */
    public int[] before(DistinctPoints points) {
        if (areAllOne()) {
            return points.start();
        }
        int[] before = new int[points.count() + 1];
        for (int point = 0; point < points.count(); point++) {
            before[point + 1] = before[point] + of(points.rowsAt(point));
        }
        return before;
    }

    /** The size of the rows whose bits are set in one word of a set of rows. */
    public int inWord(int word, long bits) {
        if (areAllOne()) {
            return Long.bitCount(bits);
        }
        int size = 0;
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            size += values[(word << 6) + Long.numberOfTrailingZeros(rest)];
        }
        return size;
    }

    /** The counts of these rows, in this order. */
    public RowCounts select(int[] rows) {
        return areAllOne()
                ? this
                : new RowCounts(Arrays.stream(rows).map(this::of).toArray());
    }
}
