package dev.stepnet.io.onnx;

import dev.stepnet.data.BadInputException;
import java.util.Arrays;

/**
 * One row stands for a whole batch only if the graph treats every row alike and alone. So each tensor knows the axis
 * that would run over the rows, and an operator that reaches along that axis is refused.
 */
final class Batch {
    /** The axis of a tensor that is the same for any number of rows. */
    static final int NONE = -1;

    /** Among the lengths of a shape, the number of rows. */
    static final long ROWS = Long.MIN_VALUE;

    private Batch() {}

    static void requireApart(boolean apart) {
        if (!apart) {
            throw mixed();
        }
    }

    static BadInputException mixed() {
        return new BadInputException("it combines, counts or picks among the rows of a batch, and a network sees"
                + " one row at a time; export the model for a fixed batch of one row, after model.eval()");
    }

    /** The axis of a result whose operands bring these. Two different ones would pair each row with every other. */
    static int shared(int... axes) {
        int[] distinct =
                Arrays.stream(axes).filter(axis -> axis != NONE).distinct().toArray();
        requireApart(distinct.length <= 1);
        return distinct.length == 0 ? NONE : distinct[0];
    }

    /** Where an axis lies once this many others are put before it. */
    static int shifted(int axis, int by) {
        return axis == NONE ? NONE : axis + by;
    }
}
