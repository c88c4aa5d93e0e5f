package dev.stepnet.io.table;

import java.util.Arrays;
import java.util.BitSet;

/** The line of each row, stored only where it is not the line after the last. */
public final class LineNumbers {
    private int[] starts = new int[8];
    private long[] lines = new long[8];
    private int runs;
    private int size;

    public void add(long line) {
        if (runs == 0 || line != lines[runs - 1] + size - starts[runs - 1]) {
            if (runs == starts.length) {
                starts = Arrays.copyOf(starts, 2 * runs);
                lines = Arrays.copyOf(lines, 2 * runs);
            }
            starts[runs] = size;
            lines[runs++] = line;
        }
        size++;
    }

    public int size() {
        return size;
    }

    public long get(int row) {
        int found = Arrays.binarySearch(starts, 0, runs, row);
        int run = found < 0 ? -found - 2 : found;
        return lines[run] + row - starts[run];
    }

    public LineNumbers without(BitSet dropped) {
        LineNumbers kept = new LineNumbers();
        for (int row = dropped.nextClearBit(0); row < size; row = dropped.nextClearBit(row + 1)) {
            kept.add(get(row));
        }
        return kept;
    }
}
