package dev.stepnet.io.graph;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The operators that only make, move or pick cells. */
final class Shapes {
    private Shapes() {}

    static Tensor constant(Step step) {
        AttributeProto value = step.node().getAttributeCount() == 1
                ? step.node().getAttribute(0)
                : AttributeProto.getDefaultInstance();
        return switch (value.getName()) {
            case "value" -> Stored.tensor(value.getT());
            case "value_float" ->
                vector(DataType.FLOAT, Stored.constants(new double[] {value.getF()}))
                        .reshaped();
            case "value_floats" -> vector(DataType.FLOAT, Stored.constants(step.reals("value_floats")));
            case "value_int" ->
                vector(DataType.INT64, List.of(Cell.Constant.of(value.getI()))).reshaped();
            case "value_ints" -> vector(DataType.INT64, Stored.constants(step.integers("value_ints")));
            case "value_strings" -> vector(DataType.STRING, Stored.texts(value.getStringsList()));
            default -> throw new BadInputException("it has no dense value");
        };
    }

    private static Tensor vector(DataType type, List<Cell> cells) {
        return new Tensor(type, new int[] {cells.size()}, cells);
    }

    static Tensor dropout(Step step) {
        if (step.hasInput(2) && step.input(2).cells().stream().anyMatch(cell -> Step.whole(cell) != 0)) {
            throw new BadInputException("it is in training mode; export the model in evaluation mode");
        }
        return step.input(0);
    }

    static Tensor shape(Step step) {
        int[] shape = step.input(0).shape();
        int start = clamped(step.integer("start", 0), shape.length);
        int end = Math.max(start, clamped(step.integer("end", shape.length), shape.length));
        return vector(
                DataType.INT64,
                Stored.constants(Arrays.stream(shape, start, end).asLongStream().toArray()));
    }

    private static int clamped(long axis, int rank) {
        return (int) Math.max(0, Math.min(rank, axis < 0 ? axis + rank : axis));
    }

    static Tensor reshape(Step step) {
        Tensor data = step.input(0);
        int[] shape = Arrays.stream(step.integersOrInput("shape"))
                .mapToInt(Stored::length)
                .toArray();
        int free = -1;
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] == 0 && step.integer("allowzero", 0) == 0) {
                shape[axis] = data.shape()[Tensor.position(axis, data.rank())];
            } else if (shape[axis] == -1 && free < 0) {
                free = axis;
                shape[axis] = 1;
            }
        }
        if (free >= 0) {
            shape[free] = data.size() / Math.max(1, Tensor.size(shape));
        }
        return data.reshaped(shape);
    }

    static Tensor flatten(Step step) {
        Tensor data = step.input(0);
        long given = step.integer("axis", 1);
        int axis = given == data.rank() ? data.rank() : Tensor.position(given, data.rank());
        return data.reshaped(data.span(0, axis), data.span(axis, data.rank()));
    }

    static Tensor squeeze(Step step) {
        Tensor data = step.input(0);
        BitSet axes = axes(step.integersOrInput("axes"), data.rank());
        return data.reshaped(IntStream.range(0, data.rank())
                .filter(axis -> axes.isEmpty() ? data.shape()[axis] != 1 : !axes.get(axis))
                .map(axis -> data.shape()[axis])
                .toArray());
    }

    static Tensor unsqueeze(Step step) {
        Tensor data = step.input(0);
        long[] added = step.integersOrInput("axes");
        int[] shape = new int[data.rank() + added.length];
        BitSet axes = axes(added, shape.length);
        int kept = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = axes.get(axis) ? 1 : data.shape()[kept++];
        }
        return data.reshaped(shape);
    }

    static BitSet axes(long[] given, int rank) {
        BitSet axes = new BitSet();
        Arrays.stream(given).forEach(axis -> axes.set(Tensor.position(axis, rank)));
        if (axes.cardinality() != given.length) {
            throw new BadInputException("it names an axis twice");
        }
        return axes;
    }

    static Tensor transpose(Step step) {
        Tensor data = step.input(0);
        long[] given = step.integers("perm");
        if (given.length > 0 && axes(given, data.rank()).cardinality() != data.rank()) {
            throw new BadInputException("its 'perm' leaves out an axis");
        }
        return data.permuted(IntStream.range(0, data.rank())
                .map(i -> Tensor.position(given.length == 0 ? -1 - i : given[i], data.rank()))
                .toArray());
    }

    static Tensor concat(Step step) {
        List<Tensor> parts = step.inputs();
        Tensor first = parts.get(0);
        int axis = Tensor.position(step.integer("axis", 1), first.rank());
        int[] shape = first.shape().clone();
        shape[axis] = Stored.length(parts.stream()
                .mapToLong(part -> lengthBeside(first, part, axis))
                .sum());
        List<Cell> cells = new ArrayList<>(Tensor.size(shape));
        for (int outer = 0; outer < first.span(0, axis); outer++) {
            step.signals().spend(parts.size());
            for (Tensor part : parts) {
                int run = part.span(axis, part.rank());
                cells.addAll(part.cells().subList(outer * run, (outer + 1) * run));
            }
        }
        return new Tensor(first.type(), shape, cells);
    }

    private static int lengthBeside(Tensor first, Tensor part, int axis) {
        if (part.rank() != first.rank()
                || IntStream.range(0, part.rank()).anyMatch(i -> i != axis && part.shape()[i] != first.shape()[i])) {
            throw Tensor.mismatch(first.shape(), part.shape());
        }
        return part.shape()[axis];
    }

    static Tensor gather(Step step) {
        Tensor data = step.input(0);
        return gather(data, step.input(1), Tensor.position(step.integer("axis", 0), data.rank()));
    }

    /** Picks along the last axis. A vector counts as one row. */
    static Tensor arrayFeatureExtractor(Step step) {
        Tensor data = step.input(0).rank() == 1
                ? step.input(0).reshaped(1, step.input(0).size())
                : step.input(0);
        Tensor indices = step.input(1);
        return gather(data, indices.reshaped(indices.size()), Tensor.position(-1, data.rank()));
    }

    private static Tensor gather(Tensor data, Tensor indices, int axis) {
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
        });
    }

    /** An index that is a predicted class picks one of two labels. */
    private static Cell pick(Cell index, int length, IntFunction<Cell> cells) {
        return Cell.mapLabels(index, constant -> cells.apply(Tensor.position(Step.whole(constant), length)));
    }
}
