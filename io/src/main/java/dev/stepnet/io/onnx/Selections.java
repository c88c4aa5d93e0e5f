package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The operators that pick some of a tensor's cells. */
final class Selections {
    private Selections() {}

    static Tensor slice(OperatorCall step) {
        long[] starts = step.integersOrInput("starts", 1);
        long[] ends = step.integersOrInput("ends", 2);
        long[] axes = step.integersOrInput("axes", 3);
        long[] strides = step.integersOrInput("steps", 4);
        if (ends.length != starts.length
                || IntStream.of(axes.length, strides.length).anyMatch(count -> count != 0 && count != starts.length)
                || Arrays.stream(strides).anyMatch(stride -> stride == 0)) {
            throw new BadInputException("its starts, ends, axes and steps do not fit together");
        }
        Tensor data = step.input(0);
        for (int i = 0; i < starts.length; i++) {
            step.signals().spend(data.size());
            int axis = Tensor.position(axes.length == 0 ? i : axes[i], data.rank());
            long stride = strides.length == 0 ? 1 : strides[i];
            if (stride < 0 && ends[i] >= Integer.MAX_VALUE) {
                throw new BadInputException("it steps backwards to the largest end, which runtimes read in different"
                        + " ways; give the least number as the end");
            }
            boolean allRows = axis == data.batchAxis()
                    && starts[i] == 0
                    && stride == 1
                    && ends[i] >= (step.batch() > 1 ? step.batch() : Integer.MAX_VALUE);
            data = allRows ? data : slice(data, axis, starts[i], ends[i], stride);
        }
        return data;
    }

    private static Tensor slice(Tensor data, int axis, long start, long end, long stride) {
        int length = data.shape()[axis];
        int back = stride < 0 ? 1 : 0;
        long first = clamped(start, length, 0, length - back);
        long stop = clamped(end, length, -back, length - back);
        long jump = Math.max(-length, Math.min(length, stride));
        long[] picked = LongStream.iterate(first, i -> stride < 0 ? i > stop : i < stop, i -> i + jump)
                .toArray();
        return gather(
                data, new Tensor(DataType.INT64, new int[] {picked.length}, TensorDecoder.constants(picked)), axis);
    }

    /** A negative position counts from the end. */
    private static long clamped(long position, int length, int least, int most) {
        return Math.min(most, Math.max(least, position < 0 ? position + length : position));
    }

    /** Without sizes the parts are equal, except that the last may be shorter. */
    static List<Tensor> split(OperatorCall step) {
        Tensor data = step.input(0);
        int axis = Tensor.position(step.integer("axis", 0), data.rank());
        int length = data.shape()[axis];
        int count = step.node().getOutputCount();
        long[] sizes = step.integersOrInput("split", 1);
        if (sizes.length != 0
                && (sizes.length != count
                        || Arrays.stream(sizes).anyMatch(size -> size < 0 || size > length)
                        || Arrays.stream(sizes).sum() != length)) {
            throw new BadInputException("its sizes do not fit its input and its outputs");
        }
        List<Tensor> parts = new ArrayList<>();
        long start = 0;
        for (int part = 0; part < count; part++) {
            long end = start + (sizes.length == 0 ? (length + count - 1) / count : sizes[part]);
            parts.add(slice(data, axis, start, end, 1));
            start = end;
        }
        return parts;
    }

    static Tensor gather(OperatorCall step) {
        Tensor data = step.input(0);
        return gather(data, step.input(1), Tensor.position(step.integer("axis", 0), data.rank()));
    }

    /** Picks along the last axis. A vector counts as one row. */
    static Tensor arrayFeatureExtractor(OperatorCall step) {
        Tensor given = step.input(0);
        Tensor data = given.rank() == 1 ? given.regrouped(new int[] {1, given.size()}, 1) : given;
        Tensor indices = step.input(1);
        return gather(data, indices.regrouped(new int[] {indices.size()}, 0), Tensor.position(-1, data.rank()));
    }

    private static Tensor gather(Tensor data, Tensor indices, int axis) {
        Batch.requireApart(axis != data.batchAxis());
        int batchAxis = Batch.shared(
                Batch.shifted(data.batchAxis(), data.batchAxis() < axis ? 0 : indices.rank() - 1),
                Batch.shifted(indices.batchAxis(), axis));
        int[] shape = IntStream.concat(
                        IntStream.concat(Arrays.stream(data.shape(), 0, axis), Arrays.stream(indices.shape())),
                        Arrays.stream(data.shape(), axis + 1, data.rank()))
                .toArray();
        int length = data.shape()[axis];
        int inner = data.span(axis + 1, data.rank());
        return Tensor.of(data.type(), shape, i -> {
                    int outer = i / inner / indices.size();
                    return pick(
                            indices.cell(i / inner % indices.size()),
                            length,
                            picked -> data.cell((outer * length + picked) * inner + i % inner));
                })
                .batchedAlong(batchAxis);
    }

    /** An index that is a predicted class picks one of two labels. */
    private static Symbol pick(Symbol index, int length, IntFunction<Symbol> cells) {
        return Symbol.mapLabels(index, constant -> cells.apply(Tensor.position(OperatorCall.whole(constant), length)));
    }
}
