package dev.stepnet.method.knot;

import java.util.List;

/**
 * The values at which a relaxed broken line may bend: the ends of the knots' ranges and of the whole run of values, and
 * all values of a filled range.
 *
 * <p>A hinge at a knot between two corners equals a mix of the hinges at those two, with weights of its own sign, except
 * on the rows strictly between them. So on all other rows, every broken line of a node bends only at the corners.
 */
final class Corners {
    final int[] values;

    /** The sign that the change of slope at a corner must have, or 0 if it is free. */
    final int[] signs;

    /** Whether the rows between a corner and the next are left out. */
    final boolean[] opens;

    int count;

    Corners(int first, int last, List<KnotRange> ranges) {
        int most = 2;
        for (KnotRange range : ranges) {
            most += range.isFilled() ? range.gaps() + 1 : 2;
        }
        values = new int[most];
        signs = new int[values.length];
        opens = new boolean[values.length];
        add(first, 0);
        for (KnotRange range : ranges) {
            add(range.from(), range.sign());
            opens[count - 1] = !range.isFilled();
            for (int value = range.from() + 1; range.isFilled() && value < range.to(); value++) {
                add(value, range.sign());
            }
            add(range.to(), range.sign());
        }
        add(last, 0);
    }

    /** Corners that are free, with all rows counted. */
    Corners(int[] values) {
        this.values = values;
        signs = new int[values.length];
        opens = new boolean[values.length];
        count = values.length;
    }

    private void add(int value, int sign) {
        if (count == 0 || values[count - 1] != value) {
            values[count] = value;
            signs[count++] = sign;
        } else if (signs[count - 1] != sign) {
            // Changes of opposite signs at one corner can sum to anything.
            signs[count - 1] = 0;
        }
    }
}
