package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Limits;
import dev.stepnet.io.text.OptionName;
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
 * @param batch the rows that the graph was exported for, if that is a fixed number of several, and otherwise 0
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
            tensors.put(
                    input.getName(),
                    Tensor.of(type, shape, i -> column(first + i, type))
                            .batchedAlong(rows(input) == 1 ? Batch.NONE : 0));
        }
        if (names.isEmpty() || (!given.isEmpty() && given.size() != names.size())) {
            throw new BadInputException("the model has " + Words.count(names.size(), "input")
                    + (given.isEmpty() ? "" : ", but " + OptionName.NAMES + " gives " + given.size()));
        }
        return new GraphInputs(given.isEmpty() ? names : given, tensors, batch(inputs));
    }

    private static long batch(List<ValueInfoProto> inputs) {
        long[] fixed = inputs.stream()
                .mapToLong(GraphInputs::rows)
                .filter(rows -> rows > 1)
                .distinct()
                .toArray();
        if (fixed.length > 1) {
            throw new BadInputException("the inputs have " + fixed[0] + " and " + fixed[1]
                    + " rows; export the model with the batch as the first axis of each");
        }
        return fixed.length == 0 ? 0 : fixed[0];
    }

    /** Below 1 if the number is open. The first of several axes is the batch, and so is a lone axis of open length. */
    private static long rows(ValueInfoProto input) {
        long[] lengths = lengths(input);
        return lengths.length > 1 || (lengths.length == 1 && lengths[0] < 1) ? lengths[0] : 1;
    }

    /** An input without a shape is taken for a matrix. */
    private static long[] lengths(ValueInfoProto input) {
        TypeProto.Tensor tensor = input.getType().getTensorType();
        return tensor.hasShape()
                ? tensor.getShape().getDimList().stream()
                        .mapToLong(Dimension::getDimValue)
                        .toArray()
                : new long[2];
    }

    private static Symbol column(int index, DataType type) {
        return new Symbol.Column(index, Signals.signal(index), Arithmetic.rounding(type), 0);
    }

    private static DataType type(ValueInfoProto input) {
        DataType type = TensorDecoder.type(input.getType().getTensorType().getElemType());
        if (!TYPES.contains(type)) {
            throw new BadInputException("the input " + Words.quote(input.getName()) + " has the element type " + type
                    + "; "
                    + (type == DataType.STRING
                            ? Operators.ENCODE_FIRST
                            : "export the model with float, double, int32 or int64 inputs"));
        }
        return type;
    }

    /** The shape for one row. */
    private static int[] shape(ValueInfoProto input, int names) {
        int[] shape = Arrays.stream(lengths(input))
                .mapToInt(length -> Math.max(0, TensorDecoder.length(length)))
                .toArray();
        if (rows(input) != 1) {
            shape[0] = 1;
        }
        if (shape.length == 2 && shape[1] == 0) {
            shape[1] = names;
        }
        if (Arrays.stream(shape).anyMatch(length -> length == 0)) {
            throw new BadInputException("the input " + Words.quote(input.getName())
                    + " does not say how many columns it has; name them with " + OptionName.NAMES
                    + ", or export it with a fixed shape");
        }
        return shape;
    }
}
