package dev.stepnet.io.onnx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import com.google.protobuf.ByteString;
import dev.stepnet.data.BadInputException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds an ONNX model whose input is "x", and runs it in ONNX Runtime. */
final class Graph {
    private static final Set<String> ML = Set.of(
            "LinearClassifier",
            "LinearRegressor",
            "Scaler",
            "ArrayFeatureExtractor",
            "TreeEnsemble",
            "TreeEnsembleRegressor",
            "TreeEnsembleClassifier");

    final GraphProto.Builder proto = GraphProto.newBuilder().setName("test");
    final DataType type;
    private int version = 17;
    private int mlVersion = 3;

    Graph(DataType type, int columns) {
        this.type = type;
        input("x", columns);
    }

    /** A length of 0 is left open. */
    Graph input(String name, int columns) {
        TypeProto.Tensor.Builder tensor = TypeProto.Tensor.newBuilder().setElemType(type.getNumber());
        tensor.getShapeBuilder().addDimBuilder().setDimParam("rows");
        tensor.getShapeBuilder().addDimBuilder().setDimValue(columns);
        proto.addInput(info(name, tensor));
        return this;
    }

    /** Fixes the number of rows of the input "x". */
    Graph batch(int rows) {
        proto.getInputBuilder(0)
                .getTypeBuilder()
                .getTensorTypeBuilder()
                .getShapeBuilder()
                .getDimBuilder(0)
                .setDimValue(rows);
        return this;
    }

    Graph operatorSet(int number) {
        version = number;
        return this;
    }

    /** Gives the last node one more output, and returns its name. */
    String further() {
        NodeProto.Builder node = proto.getNodeBuilder(proto.getNodeCount() - 1);
        String output = node.getOutput(0) + "_" + node.getOutputCount();
        node.addOutput(output);
        return output;
    }

    Graph output(String name, DataType elements) {
        proto.addOutput(info(name, TypeProto.Tensor.newBuilder().setElemType(elements.getNumber())));
        return this;
    }

    private static ValueInfoProto.Builder info(String name, TypeProto.Tensor.Builder tensor) {
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(tensor));
    }

    String node(String operator, String... inputs) {
        return node(operator, Map.of(), inputs);
    }

    /** Adds a node, and returns its first output's name. */
    String node(String operator, Map<String, ?> attributes, String... inputs) {
        String output = "v" + proto.getNodeCount();
        NodeProto.Builder node = proto.addNodeBuilder()
                .setOpType(operator)
                .setDomain(ML.contains(operator) ? "ai.onnx.ml" : "")
                .addAllInput(List.of(inputs))
                .addOutput(output);
        mlVersion = operator.equals("TreeEnsemble") ? 5 : mlVersion;
        attributes.forEach((name, value) -> node.addAttribute(attribute(value).setName(name)));
        return output;
    }

    private static AttributeProto.Builder attribute(Object value) {
        AttributeProto.Builder attribute = AttributeProto.newBuilder();
        if (value instanceof List<?> list) {
            for (Object item : list) {
                if (item instanceof String text) {
                    attribute.setType(AttributeType.STRINGS).addStrings(ByteString.copyFromUtf8(text));
                } else if (item instanceof Double real) {
                    attribute.setType(AttributeType.FLOATS).addFloats(real.floatValue());
                } else {
                    attribute.setType(AttributeType.INTS).addInts((Integer) item);
                }
            }
            return attribute;
        }
        if (value instanceof TensorProto tensor) {
            return attribute.setType(AttributeType.TENSOR).setT(tensor);
        }
        if (value instanceof String text) {
            return attribute.setType(AttributeType.STRING).setS(ByteString.copyFromUtf8(text));
        }
        return value instanceof Double real
                ? attribute.setType(AttributeType.FLOAT).setF(real.floatValue())
                : attribute.setType(AttributeType.INT).setI((Integer) value);
    }

    /** Adds an initializer. Every second one is stored as raw bytes. */
    String weights(double[] values, long... shape) {
        return stored(tensor(type, values, proto.getInitializerCount() % 2 == 0, shape));
    }

    String scalar(double value) {
        return weights(new double[] {value});
    }

    String integers(double... values) {
        return stored(tensor(DataType.INT64, values, proto.getInitializerCount() % 2 == 0, values.length));
    }

    String stored(TensorProto tensor) {
        String name = "w" + proto.getInitializerCount();
        proto.addInitializer(tensor.toBuilder().setName(name));
        return name;
    }

    static TensorProto tensor(DataType type, List<? extends Number> values) {
        return tensor(type, values.stream().mapToDouble(Number::doubleValue).toArray(), false, values.size());
    }

    static TensorProto tensor(DataType type, double[] values, boolean raw, long... shape) {
        TensorProto.Builder tensor = TensorProto.newBuilder().setDataType(type.getNumber());
        Arrays.stream(shape).forEach(tensor::addDims);
        TensorProto.Builder typed = tensor.clone();
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        for (double value : values) {
            switch (type) {
                case FLOAT -> typed.addFloatData(bytes.putFloat((float) value).getFloat(bytes.position() - 4));
                case DOUBLE -> typed.addDoubleData(bytes.putDouble(value).getDouble(bytes.position() - 8));
                case INT64 -> typed.addInt64Data(bytes.putLong((long) value).getLong(bytes.position() - 8));
                case INT32 -> typed.addInt32Data(bytes.putInt((int) value).getInt(bytes.position() - 4));
                default -> typed.addInt32Data(bytes.put((byte) value).get(bytes.position() - 1));
            }
        }
        return (raw ? tensor.setRawData(ByteString.copyFrom(bytes.flip())) : typed).build();
    }

    byte[] bytes() {
        return ModelProto.newBuilder()
                .setIrVersion(10)
                .setGraph(proto)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(version))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain("ai.onnx.ml").setVersion(mlVersion))
                .build()
                .toByteArray();
    }

    Object read() {
        return read(bytes());
    }

    static Object read(byte[] bytes) {
        return OnnxReader.read(bytes, new OnnxOptions(null, List.of(), List.of(), what -> {}));
    }

    Object read(List<String> names, List<String> labels) {
        return OnnxReader.read(bytes(), new OnnxOptions(null, names, labels, what -> {}));
    }

    void isRefused(String part) {
        String message = assertThrows(BadInputException.class, this::read).getMessage();
        assertTrue(message.contains(part), message);
    }

    /** The elements of an output in ONNX Runtime, for all rows in turn. */
    List<Object> run(List<double[]> rows, int output) {
        assertEquals("1", System.getenv("ORT_DISABLE_TELEMETRY"), "set ORT_DISABLE_TELEMETRY=1 to run ONNX Runtime");
        OrtEnvironment runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            try (OrtSession session = runtime.createSession(bytes(), options);
                    OnnxTensor x = OnnxTensor.createTensor(runtime, batch(rows));
                    OrtSession.Result result = session.run(Map.of("x", x))) {
                List<Object> elements = new ArrayList<>();
                flatten(result.get(output).getValue(), elements);
                return elements;
            }
        } catch (OrtException e) {
            throw new AssertionError(e);
        }
    }

    private Object batch(List<double[]> rows) {
        if (type == DataType.DOUBLE) {
            return rows.toArray(double[][]::new);
        }
        float[][] floats = new float[rows.size()][rows.get(0).length];
        for (int i = 0; i < floats.length; i++) {
            for (int j = 0; j < floats[i].length; j++) {
                floats[i][j] = (float) rows.get(i)[j];
            }
        }
        return floats;
    }

    private static void flatten(Object value, List<Object> elements) {
        if (!value.getClass().isArray()) {
            elements.add(value);
            return;
        }
        for (int i = 0; i < Array.getLength(value); i++) {
            flatten(Array.get(value, i), elements);
        }
    }
}
