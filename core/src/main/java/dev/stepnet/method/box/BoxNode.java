package dev.stepnet.method.box;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.neuron.NeuronRunner;
import dev.stepnet.method.tree.Task;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A box with what its parent found out. As a task, its steps are the bytes of its flat's walls and of its ranges.
 *
 * @param lower in a flat, it holds only for the neurons that stand for those of the box that the flat replaced
 * @param candidates the points that may be open
 * @param errors the weight that the others lose
 */
record BoxNode(Box box, long lower, int[] candidates, long errors, ConflictFlow.Pairs pairs)
        implements NeuronRunner.Waiting {
    static BoxNode of(Box box, long lower) {
        return new BoxNode(box, lower, box.flat().points(), box.flat().errors(), ConflictFlow.Pairs.NONE);
    }

    @Override
    public Task task() {
        Encoder out = new Encoder();
        out.list(box.flat().walls(), wall -> Arrays.stream(wall).forEach(out::big));
        for (int k = 0; k < box.low().length; k++) {
            out.whole(box.low()[k]);
            out.whole(box.high()[k]);
        }
        out.whole(box.lowThreshold());
        out.whole(box.highThreshold());
        byte[] bytes = out.toBytes();
        int[] steps = new int[bytes.length];
        Arrays.setAll(steps, at -> Byte.toUnsignedInt(bytes[at]));
        return new Task(0, steps, (double) lower, 0, new double[0]);
    }

    static BoxNode of(Task task, BoxSpace space, Meter meter) {
        byte[] bytes = new byte[task.steps().length];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) task.steps()[at];
        }
        Decoder in = new Decoder(bytes);
        Flat flat = space.whole;
        for (int walls = in.count(); walls > 0; walls--) {
            BigInteger[] wall = new BigInteger[space.axes.count + 1];
            Arrays.setAll(wall, j -> in.big());
            flat = flat.on(wall, space, meter);
        }
        int[] low = new int[flat.axes().length];
        int[] high = new int[low.length];
        for (int k = 0; k < low.length; k++) {
            low[k] = (int) within(in, Box.ONE);
            high[k] = (int) within(in, Box.ONE);
        }
        Box box = new Box(flat, low, high, within(in, Box.FAR), within(in, Box.FAR));
        BadCheckpointException.unless(
                box.lowThreshold() <= box.highThreshold()
                        && IntStream.range(0, low.length).allMatch(k -> low[k] <= high[k]),
                "a task is empty");
        return of(box, (long) task.lower());
    }

    private static long within(Decoder in, long limit) {
        long value = in.whole();
        BadCheckpointException.unless(-limit <= value && value <= limit, "a task is out of range");
        return value;
    }
}
