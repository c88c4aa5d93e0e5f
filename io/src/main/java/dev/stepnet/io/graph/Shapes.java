package dev.stepnet.io.graph;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The operators that only make or move cells. */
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

    static Tensor constantOfShape(Step step) {
        Tensor value = step.attribute("value")
                .map(attribute -> Stored.tensor(attribute.getT()))
                .orElse(vector(DataType.FLOAT, List.of(Cell.Constant.of(0))));
        return value.reshaped().stretched(lengths(step.integersOrInput("shape", 0)));
    }

    static Tensor expand(Step step) {
        Tensor data = step.input(0);
        return data.stretched(Tensor.common(data.shape(), lengths(step.integersOrInput("shape", 1))));
    }

    private static int[] lengths(long[] shape) {
        return Arrays.stream(shape).mapToInt(Stored::length).toArray();
    }

    private static Tensor vector(DataType type, List<Cell> cells) {
        return new Tensor(type, new int[] {cells.size()}, cells);
    }

    static Tensor dropout(Step step) {
        if (step.hasInput(2) && step.input(2).cells().stream().anyMatch(cell -> Step.whole(cell) != 0)) {
            throw new BadInputException(Layers.TRAINING_MODE);
        }
        return step.input(0);
    }

    /** A row with a missing value gets no prediction, so there is never a NaN to replace. */
    static Tensor imputer(Step step) {
        if (!step.input(0).isReal() || !Double.isNaN(step.real("replaced_value_float", 0))) {
            throw new BadInputException("it replaces a number other than NaN; export the model without the imputer");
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
        long[] given = step.integersOrInput("shape", 1);
        // Exporters write a fixed batch's length into the shapes that they fold.
        if (given.length > 0 && given[0] == step.batch() && step.isBatched(data)) {
            given[0] = 1;
        }
        int[] shape = lengths(given);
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
        BitSet axes = axes(step.integersOrInput("axes", 1), data.rank());
        return data.reshaped(IntStream.range(0, data.rank())
                .filter(axis -> axes.isEmpty() ? data.shape()[axis] != 1 : !axes.get(axis))
                .map(axis -> data.shape()[axis])
                .toArray());
    }

    static Tensor unsqueeze(Step step) {
        Tensor data = step.input(0);
        long[] added = step.integersOrInput("axes", 1);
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
}
