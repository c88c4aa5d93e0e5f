package dev.stepnet.io.graph;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import java.util.List;
import java.util.Set;

/** Reads an ONNX model as an exact function. The protobuf classes load only when this one does. */
public final class OnnxReader {
    private static final Set<Integer> LABEL_TYPES =
            Set.of(DataType.INT64_VALUE, DataType.INT32_VALUE, DataType.STRING_VALUE, DataType.BOOL_VALUE);
    private static final String DAMAGED =
            "it is cut short or damaged, or is no ONNX model, pieces file or stepnet model";

    private OnnxReader() {}

    /**
     * Reads the bytes of a file.
     *
     * @param names a name for each column, or none
     * @return a {@code Forest} or a {@code ReluNetwork}
     * @throws BadInputException if they are damaged, or hold a model of another kind
     */
    public static Object read(byte[] bytes, List<String> names) {
        GraphProto graph = graph(bytes);
        GraphInputs inputs = GraphInputs.of(graph, names);
        Signals signals = new Signals(inputs.names());
        Tensor output = new Evaluation(graph, inputs.tensors(), signals).evaluate(output(graph));
        if (output.size() != 1) {
            throw new BadInputException("the model gives " + output.size() + " values for a row, and a network gives"
                    + " one; export one output, or for two classes end the model with ArgMax");
        }
        return output.cell(0) instanceof Cell.Choice choice
                ? signals.function(
                        choice.score(),
                        List.of(choice.first().label(), choice.second().label()))
                : signals.function(output.cell(0).affine(), List.of());
    }

    private static GraphProto graph(byte[] bytes) {
        try {
            ModelProto model = ModelProto.parseFrom(bytes);
            // A file that ends between two fields still parses. The operator sets come last, and are required.
            if (model.getGraph().getOutputCount() == 0 || model.getOpsetImportCount() == 0) {
                throw new BadInputException(DAMAGED);
            }
            return model.getGraph();
        } catch (InvalidProtocolBufferException e) {
            throw new BadInputException(DAMAGED, e);
        }
    }

    /** The only output, or a classifier's label beside its probabilities. */
    private static String output(GraphProto graph) {
        List<ValueInfoProto> outputs = graph.getOutputList();
        List<ValueInfoProto> wanted = outputs.stream()
                .filter(output -> outputs.size() == 1
                        || LABEL_TYPES.contains(output.getType().getTensorType().getElemType()))
                .toList();
        if (wanted.size() != 1) {
            throw new BadInputException("the model has the outputs "
                    + Words.quoteAll(
                            outputs.stream().map(ValueInfoProto::getName).toList())
                    + ", and a network has one; export only one of them");
        }
        return wanted.get(0).getName();
    }
}
