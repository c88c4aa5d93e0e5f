package dev.stepnet.method.tree;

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

    /**
     * Shares {@link #cells} with this one unless a new cell is occupied.
     *
     * @param before for each point, the rows of all the points before it
     */
    Occupancy plus(Head head, int[] before, long[] decided, int count) {
        int[] moreCells = cells;
        int[] moreRows = rows.clone();
        for (int i = 0; i < count; i++) {
            int cell = head.cell(NodeDomain.state(decided[i]));
            int slot = slot(moreCells, cell);
            if (slot == moreCells.length) {
                moreCells = Arrays.copyOf(moreCells, slot + 1);
                moreRows = Arrays.copyOf(moreRows, slot + 1);
                moreCells[slot] = cell;
            }
            moreRows[slot] += size(before, decided[i]);
        }
        return new Occupancy(moreCells, moreRows);
    }

    /**
     * Whether each occupied region can still reach the least size. A decided row stays in its region, and a region can
     * only gain open rows that may reach it.
     */
    boolean canFill(NodeDomain domain, int[] before, int minRows) {
        for (int slot = 0; slot < cells.length; slot++) {
            int most = rows[slot];
            for (int i = 0; most < minRows && i < domain.open().length; i++) {
                long entry = domain.open()[i];
                most += domain.head().mayReach(NodeDomain.state(entry), cells[slot]) ? size(before, entry) : 0;
            }
            if (most < minRows) {
                return false;
            }
        }
        return true;
    }

    private static int size(int[] before, long entry) {
        int point = NodeDomain.point(entry);
        return before[point + 1] - before[point];
    }
}
