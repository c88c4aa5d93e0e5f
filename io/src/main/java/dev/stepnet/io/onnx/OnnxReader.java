package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.util.List;
import java.util.Set;

/** Reads an ONNX model as an exact function. The protobuf classes load only when this one does. */
public final class OnnxReader {
    private static final Set<Integer> LABEL_TYPES =
            Set.of(DataType.INT64_VALUE, DataType.INT32_VALUE, DataType.STRING_VALUE, DataType.BOOL_VALUE);
    private static final Set<String> LABEL_NAMES = Set.of("label", "output_label");
    private static final List<String> CLASSES = List.of("0", "1");

    private static final String DAMAGED =
            "it is cut short or damaged, or is no ONNX model, pieces file or stepnet model";

    private OnnxReader() {}

    /**
     * Reads the bytes of a file.
     *
     * @return a {@code Forest}, a {@code ReluNetwork}, or for a linear model a {@code Network}
     * @throws BadInputException if they are damaged, or hold a model of another kind
     */
    public static Object read(byte[] bytes, OnnxOptions options) {
        GraphProto graph = AdaBoost.withoutSoftmax(graph(bytes));
        return LinearOperators.asNetwork(graph, function(graph, options));
    }

    private static Object function(GraphProto graph, OnnxOptions options) {
        GraphInputs inputs = GraphInputs.of(graph, options.names());
        Signals signals = new Signals(inputs.names(), options.onRounding());
        Tensor output =
                new Interpreter(graph, inputs, signals, new ExternalData(options.file())).evaluate(output(graph));
        requireOneResult(output, !options.labels().isEmpty());
        if (output.size() == 1 && output.cell(0) instanceof Symbol.Choice choice) {
            return classifier(choice, options.labels(), signals);
        }
        if (graph.getOutputCount() > 1) {
            throw severalOutputs(graph);
        }
        if (!options.labels().isEmpty()) {
            return classifier(Decisions.classOf(output, signals), options.labels(), signals);
        }
        if (output.cell(0) instanceof Symbol.Probability probability) {
            throw new BadInputException(probability.origin()
                    + " is not piecewise linear; to compile the class instead of its probability, " + nameTheClasses());
        }
        return signals.function(output.cell(0).affine(), List.of());
    }

    private static void requireOneResult(Tensor output, boolean hasLabels) {
        if (output.size() != 1 && (output.size() != 2 || !hasLabels)) {
            throw new BadInputException("the model gives " + output.size()
                    + " values for a row, and a network gives one;"
                    + " export one output"
                    + (output.size() == 2 ? ", or if they are the scores of two classes, " + nameTheClasses() : ""));
        }
    }

    private static Object classifier(Symbol.Choice choice, List<String> given, Signals signals) {
        List<String> own = List.of(choice.first().label(), choice.second().label());
        if (given.isEmpty()) {
            return signals.function(choice.score(), own);
        }
        if (given.size() != 2) {
            throw new BadInputException("a classifier needs two labels, not " + given.size());
        }
        if (!own.containsAll(CLASSES)) {
            throw new BadInputException(OptionName.LABELS + " names the classes 0 and 1, but the model has the labels "
                    + Words.quoteAll(own) + "; leave it out");
        }
        return signals.function(
                choice.score(),
                own.stream().map(label -> given.get(CLASSES.indexOf(label))).toList());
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

    /** The only output, or a classifier's label: the one output of its type, or the one that converters call so. */
    private static String output(GraphProto graph) {
        List<ValueInfoProto> outputs = graph.getOutputList();
        List<String> wanted = outputs.stream()
                .filter(output -> outputs.size() == 1
                        || LABEL_TYPES.contains(output.getType().getTensorType().getElemType()))
                .map(ValueInfoProto::getName)
                .toList();
        if (wanted.size() > 1) {
            wanted = wanted.stream().filter(LABEL_NAMES::contains).toList();
        }
        if (wanted.size() != 1) {
            throw severalOutputs(graph);
        }
        return wanted.get(0);
    }

    private static BadInputException severalOutputs(GraphProto graph) {
        List<String> names =
                graph.getOutputList().stream().map(ValueInfoProto::getName).toList();
        return new BadInputException("the model has the outputs " + Words.quoteAll(names)
                + ", and a network has one; export only one of them");
    }

    private static String nameTheClasses() {
        return "name the classes with " + OptionName.LABELS + ", as in " + OptionName.LABELS.with("no,yes");
    }
}
