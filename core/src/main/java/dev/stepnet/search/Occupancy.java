package dev.stepnet.search;

import dev.stepnet.table.Groups;
import java.util.Arrays;

/** The rows that are decided into each occupied cell, cells being in the order in which they were first occupied. */
record Occupancy(int[] cells, int[] rows) {
    static final Occupancy EMPTY = new Occupancy(new int[0], new int[0]);

    /** A cell's place, or the number of cells if it is not occupied. */
    int slot(int cell) {
        return slot(cells, cell);
    }

    private static int slot(int[] cells, int cell) {
        int slot = 0;
        while (slot < cells.length && cells[slot] != cell) {
            slot++;
        }
        return slot;
    }

    /** Shares {@link #cells} with this one unless a new cell is occupied. */
    Occupancy plus(Head head, Groups points, long[] decided, int count) {
        int[] moreCells = cells;
        int[] moreRows = rows.clone();
        for (int i = 0; i < count; i++) {
            int cell = head.cell(Position.state(decided[i]));
            int slot = slot(moreCells, cell);
            if (slot == moreCells.length) {
                moreCells = Arrays.copyOf(moreCells, slot + 1);
                moreRows = Arrays.copyOf(moreRows, slot + 1);
                moreCells[slot] = cell;
            }
            moreRows[slot] += points.size(Position.point(decided[i]));
        }
        return new Occupancy(moreCells, moreRows);
    }

    /**
     * Whether each occupied region can still reach the least size. A decided row stays in its region, and a region can
     * only gain open rows that may reach it.
     */
    boolean canFill(Position position, Groups points, int minRows) {
        for (int slot = 0; slot < cells.length; slot++) {
            int most = rows[slot];
            for (int i = 0; most < minRows && i < position.open().length; i++) {
                long entry = position.open()[i];
                most += position.head().mayReach(Position.state(entry), cells[slot])
                        ? points.size(Position.point(entry))
                        : 0;
            }
            if (most < minRows) {
                return false;
            }
        }
        return true;
    }
}
