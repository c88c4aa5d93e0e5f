package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The operators that only make or move cells. */
final class Shapes {
    private Shapes() {}

    static Tensor constant(OperatorCall step) {
        AttributeProto value = step.node().getAttributeCount() == 1
                ? step.node().getAttribute(0)
                : AttributeProto.getDefaultInstance();
        return switch (value.getName()) {
            case "value" -> TensorDecoder.tensor(value.getT());
            case "value_float" ->
                vector(DataType.FLOAT, TensorDecoder.constants(new double[] {value.getF()}))
                        .reshaped();
            case "value_floats" -> vector(DataType.FLOAT, TensorDecoder.constants(step.reals("value_floats")));
            case "value_int" ->
                vector(DataType.INT64, List.of(Symbol.Constant.of(value.getI())))
                        .reshaped();
            case "value_ints" -> vector(DataType.INT64, TensorDecoder.constants(step.integers("value_ints")));
            case "value_strings" -> vector(DataType.STRING, TensorDecoder.texts(value.getStringsList()));
            default -> throw new BadInputException("it has no dense value");
        };
    }

    static Tensor constantOfShape(OperatorCall step) {
        Tensor value = step.attribute("value")
                .map(attribute -> TensorDecoder.tensor(attribute.getT()))
                .orElse(vector(DataType.FLOAT, List.of(Symbol.Constant.of(0))));
        return expanded(value.reshaped(), step.lengths(0));
    }

    static Tensor expand(OperatorCall step) {
        return expanded(step.input(0), step.lengths(1));
    }

    private static Tensor expanded(Tensor data, long[] given) {
        int batchAxis = first(given, length -> length == Batch.ROWS);
        if (batchAxis != Batch.NONE) {
            given[batchAxis] = 1;
        }
        Symbol blank = Symbol.Constant.of(0);
        return data.zip(
                Tensor.of(data.type(), lengths(given), i -> blank).batchedAlong(batchAxis), (cell, any) -> cell);
    }

    private static int first(long[] lengths, LongPredicate wanted) {
        return IntStream.range(0, lengths.length)
                .filter(axis -> wanted.test(lengths[axis]))
                .findFirst()
                .orElse(Batch.NONE);
    }

    private static int[] lengths(long[] shape) {
        Batch.requireApart(Arrays.stream(shape).noneMatch(length -> length == Batch.ROWS));
        return Arrays.stream(shape).mapToInt(TensorDecoder::length).toArray();
    }

    private static Tensor vector(DataType type, List<Symbol> cells) {
        return new Tensor(type, new int[] {cells.size()}, cells);
    }

    static Tensor dropout(OperatorCall step) {
        if (step.hasInput(2) && step.input(2).cells().stream().anyMatch(cell -> OperatorCall.whole(cell) != 0)) {
            throw new BadInputException(Layers.TRAINING_MODE);
        }
        return step.input(0);
    }

    /** A row with a missing value gets no prediction, so there is never a NaN to replace. */
    static Tensor imputer(OperatorCall step) {
        if (!step.input(0).isReal() || !Double.isNaN(step.real("replaced_value_float", 0))) {
            throw new BadInputException("it replaces a number other than NaN; export the model without the imputer");
        }
        return step.input(0);
    }

    static Tensor shape(OperatorCall step) {
        Tensor data = step.input(0);
        return vector(
                DataType.INT64,
                IntStream.range(
                                clamped(step.integer("start", 0), data.rank()),
                                clamped(step.integer("end", data.rank()), data.rank()))
                        .mapToObj(axis -> length(data, axis))
                        .toList());
    }

    private static Symbol length(Tensor data, int axis) {
        return axis == data.batchAxis() ? new Symbol.RowCount() : Symbol.Constant.of(data.shape()[axis]);
    }

    private static int clamped(long axis, int rank) {
        return (int) Math.max(0, Math.min(rank, axis < 0 ? axis + rank : axis));
    }

    static Tensor reshape(OperatorCall step) {
        Tensor data = step.input(0);
        long[] given = step.lengths(1);
        if (step.integer("allowzero", 0) == 0) {
            Arrays.setAll(given, axis -> given[axis] == 0 ? copied(data, axis) : given[axis]);
        }
        int batchAxis = data.batchAxis() == Batch.NONE ? Batch.NONE : batchAxis(given, step.batch());
        if (batchAxis != Batch.NONE && given[batchAxis] != -1) {
            given[batchAxis] = 1;
        }
        int[] shape = lengths(given);
        int free = first(given, length -> length == -1);
        if (free >= 0) {
            shape[free] = 1;
            shape[free] = data.size() / Math.max(1, Tensor.size(shape));
        }
        return data.regrouped(shape, batchAxis);
    }

    private static long copied(Tensor data, int axis) {
        return axis == data.batchAxis() ? Batch.ROWS : data.shape()[Tensor.position(axis, data.rank())];
    }

    /**
     * The axis of a new shape that takes the rows. Exporters write a fixed batch's length into the shapes that they
     * fold. A shape with no such axis that fits one row fits no larger batch.
     */
    private static int batchAxis(long[] given, long batch) {
        int counted = first(given, length -> length == Batch.ROWS);
        return counted != Batch.NONE ? counted : first(given, length -> length == -1 || (batch > 1 && length == batch));
    }

    static Tensor flatten(OperatorCall step) {
        Tensor data = step.input(0);
        long given = step.integer("axis", 1);
        int axis = given == data.rank() ? data.rank() : Tensor.position(given, data.rank());
        int[] shape = {data.span(0, axis), data.span(axis, data.rank())};
        return data.regrouped(shape, data.batchAxis() < axis ? 0 : 1);
    }

    static Tensor squeeze(OperatorCall step) {
        Tensor data = step.input(0);
        BitSet axes = axes(step.integersOrInput("axes", 1), data.rank());
        List<Integer> kept = IntStream.range(0, data.rank())
                .filter(axis -> axes.isEmpty() ? data.shape()[axis] != 1 || axis == data.batchAxis() : !axes.get(axis))
                .boxed()
                .toList();
        return data.regrouped(
                kept.stream().mapToInt(axis -> data.shape()[axis]).toArray(), kept.indexOf(data.batchAxis()));
    }

    static Tensor unsqueeze(OperatorCall step) {
        Tensor data = step.input(0);
        long[] added = step.integersOrInput("axes", 1);
        int[] shape = new int[data.rank() + added.length];
        Arrays.fill(shape, 1);
        BitSet axes = axes(added, shape.length);
        int[] places =
                IntStream.range(0, shape.length).filter(axis -> !axes.get(axis)).toArray();
        for (int axis = 0; axis < places.length; axis++) {
            shape[places[axis]] = data.shape()[axis];
        }
        return data.regrouped(shape, data.batchAxis() == Batch.NONE ? Batch.NONE : places[data.batchAxis()]);
    }

    static BitSet axes(long[] given, int rank) {
        BitSet axes = new BitSet();
        Arrays.stream(given).forEach(axis -> axes.set(Tensor.position(axis, rank)));
        if (axes.cardinality() != given.length) {
            throw new BadInputException("it names an axis twice");
        }
        return axes;
    }

    static Tensor transpose(OperatorCall step) {
        Tensor data = step.input(0);
        long[] given = step.integers("perm");
        if (given.length > 0 && axes(given, data.rank()).cardinality() != data.rank()) {
            throw new BadInputException("its 'perm' leaves out an axis");
        }
        return data.permuted(IntStream.range(0, data.rank())
                .map(i -> Tensor.position(given.length == 0 ? -1 - i : given[i], data.rank()))
                .toArray());
    }

    static Tensor concat(OperatorCall step) {
        List<Tensor> parts = step.inputs();
        Tensor first = parts.get(0);
        int axis = Tensor.position(step.integer("axis", 1), first.rank());
        int[] shape = first.shape().clone();
        shape[axis] = TensorDecoder.length(parts.stream()
                .mapToLong(part -> lengthBeside(first, part, axis))
                .sum());
        List<Symbol> cells = new ArrayList<>(Tensor.size(shape));
        for (int outer = 0; outer < first.span(0, axis); outer++) {
            step.signals().spend(parts.size());
            for (Tensor part : parts) {
                int run = part.span(axis, part.rank());
                cells.addAll(part.cells().subList(outer * run, (outer + 1) * run));
            }
        }
        return new Tensor(
                first.type(),
                shape,
                cells,
                Batch.shared(parts.stream().mapToInt(Tensor::batchAxis).toArray()));
    }

    private static int lengthBeside(Tensor first, Tensor part, int axis) {
        if (part.rank() != first.rank()
                || IntStream.range(0, part.rank()).anyMatch(i -> i != axis && part.shape()[i] != first.shape()[i])) {
            throw Tensor.mismatch(first.shape(), part.shape());
        }
        return part.shape()[axis];
    }
}
