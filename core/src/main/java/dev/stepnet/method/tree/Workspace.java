package dev.stepnet.method.tree;

import dev.stepnet.geometry.cone.Conflicts;
import dev.stepnet.work.Meter;

/** One thread's meter, tallies and scratch arrays, which searches nested in one another share. */
public final class Workspace {
    final Conflicts conflicts = new Conflicts();
    public Meter meter = Meter.unlimited();
    public long nodes;

    /** Whether some cone was given up as too large. */
    public boolean overflowed;

    private final long[][] longs = new long[3][0];
    private int[] wishes = new int[0];
    private double[] differences = new double[0];

    public void reset(Meter next) {
        meter = next;
        nodes = 0;
        overflowed = false;
    }

    private long[] longs(int which, int size) {
        if (longs[which].length < size) {
            longs[which] = new long[size];
        }
        return longs[which];
    }

    long[] open(int size) {
        return longs(0, size);
    }

    long[] decided(int size) {
        return longs(1, size);
    }

    long[] capacities(int size) {
        return longs(2, size);
    }

    double[] differences(int size) {
        if (differences.length < size) {
            differences = new double[size];
        }
        return differences;
    }

    int[] wishes(int size) {
        if (wishes.length < size) {
            wishes = new int[size];
        }
        return wishes;
    }
}
