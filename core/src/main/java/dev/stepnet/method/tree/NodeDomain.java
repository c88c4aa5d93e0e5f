package dev.stepnet.method.tree;

import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * A set of networks: one head, and a cone for each first-layer neuron.
 *
 * @param open the points whose cell is undecided, in ascending order, each with its state
 */
public record NodeDomain(Head head, Cone[] cones, long[] open) {
    static long entry(int point, int state) {
        return (long) point << 32 | (state & 0xffffffffL);
    }

    static int point(long entry) {
        return (int) (entry >>> 32);
    }

    static int state(long entry) {
        return (int) entry;
    }

    /** The state of every point. */
    int[] states(Meter meter) {
        int[] states = new int[cones[0].points().size()];
        meter.spend(2L * states.length * cones.length);
        for (int j = 0; j < cones.length; j++) {
            cones[j].markSettled(states, Head.settle(0, j, true), Head.settle(0, j, false));
        }
        return states;
    }

    /** The rows of the decided points, by cell. */
    RowPartition cells(DistinctPoints points, Meter meter) {
        int[] keys = states(meter);
        Arrays.setAll(keys, point -> head.cell(keys[point]));
        meter.spend(4L * points.rows().length + head.cellCount());
        return RowPartition.of(head.lastWidth, points, keys, head::pattern);
    }
}
