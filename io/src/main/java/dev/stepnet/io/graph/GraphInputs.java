package dev.stepnet.io.graph;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Limits;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A graph's inputs as one row of named columns.
 *
 * @param batch the rows that the graph was exported for, if that number is fixed, and otherwise at most 1
 */
record GraphInputs(List<String> names, Map<String, Tensor> tensors, long batch) {
    private static final Set<DataType> TYPES = Set.of(DataType.FLOAT, DataType.DOUBLE, DataType.INT32, DataType.INT64);

    /**
     * Without {@code given} names, columns are x1, x2 and so on, unless the graph has an input for each.
     *
     * @param given a name for each column, or none
     */
    static GraphInputs of(GraphProto graph, List<String> given) {
        // Older files list their weights among the inputs.
        Set<String> weights =
                graph.getInitializerList().stream().map(TensorProto::getName).collect(Collectors.toSet());
        List<ValueInfoProto> inputs = graph.getInputList().stream()
                .filter(input -> !weights.contains(input.getName()))
                .toList();
        List<String> names = new ArrayList<>();
        Map<String, Tensor> tensors = new HashMap<>();
        for (ValueInfoProto input : inputs) {
            DataType type = type(input);
            int[] shape = shape(input, inputs.size() == 1 ? given.size() : 0);
            int first = names.size();
            int size = Tensor.size(shape);
            if (first + size > Limits.columns()) {
                throw new BadInputException("the model has more than the limit of " + Limits.columns() + " inputs");
            }
            for (int i = first; i < first + size; i++) {
                names.add(size == 1 && inputs.size() > 1 ? input.getName() : "x" + (i + 1));
            }
            tensors.put(input.getName(), Tensor.of(type, shape, i -> column(first + i, type)));
        }
        if (names.isEmpty() || (!given.isEmpty() && given.size() != names.size())) {
            throw new BadInputException("the model has " + Words.count(names.size(), "input")
                    + (given.isEmpty() ? "" : ", but --names gives " + given.size()));
        }
        return new GraphInputs(given.isEmpty() ? names : given, tensors, batch(inputs.get(0)));
    }

    private static long batch(ValueInfoProto input) {
        TensorShapeProto shape = input.getType().getTensorType().getShape();
        return shape.getDimCount() > 1 ? shape.getDim(0).getDimValue() : 1;
    }

    private static Cell column(int index, DataType type) {
        return new Cell.Column(index, Signals.signal(index), Arithmetic.rounding(type), 0);
    }

    private static DataType type(ValueInfoProto input) {
        DataType type = Stored.type(input.getType().getTensorType().getElemType());
        if (!TYPES.contains(type)) {
            throw new BadInputException("the input " + Words.quote(input.getName()) + " has the element type " + type
                    + "; "
                    + (type == DataType.STRING
                            ? Operators.ENCODE_FIRST
                            : "export the model with float, double, int32 or int64 inputs"));
        }
        return type;
    }

    /** The shape for one row. The first of several axes is the batch, and so is a lone axis of open length. */
    private static int[] shape(ValueInfoProto input, int names) {
        int[] shape = input.getType().getTensorType().hasShape()
                ? input.getType().getTensorType().getShape().getDimList().stream()
                        .mapToInt(axis -> Math.max(0, Stored.length(axis.getDimValue())))
                        .toArray()
                : new int[2];
        if (shape.length > 1 || (shape.length == 1 && shape[0] == 0)) {
            shape[0] = 1;
        }
        if (shape.length == 2 && shape[1] == 0) {
            shape[1] = names;
        }
        if (Arrays.stream(shape).anyMatch(length -> length == 0)) {
            throw new BadInputException("the input " + Words.quote(input.getName())
                    + " does not say how many columns it has; name them with --names, or export it with a fixed shape");
        }
        return shape;
    }
}
