package dev.stepnet.bench.compile;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TypeProto;
import com.google.protobuf.ByteString;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Seeded ONNX models on inputs from -1 to 1. */
public final class RandomModels {
    private final Random random = new Random(1);
    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("random");
    private final Map<String, AttributeProto.Builder> attributes = new LinkedHashMap<>();

    private RandomModels() {}

    /** Full trees, whose leaves can all be reached and which share no threshold: the most neurons for their size. */
    public static byte[] forest(int inputs, int trees, int depth) {
        RandomModels model = new RandomModels();
        double[][] ranges = new double[inputs][];
        Arrays.fill(ranges, new double[] {-1, 1});
        for (int tree = 0; tree < trees; tree++) {
            model.addTree(tree, 0, depth, ranges);
        }
        model.attribute("n_targets", AttributeType.INT).setI(1);
        NodeProto.Builder node = model.node("TreeEnsembleRegressor", "y", "x").setDomain("ai.onnx.ml");
        model.attributes.values().forEach(node::addAttribute);
        return model.bytes(inputs, "y");
    }

    private void addTree(int tree, int id, int depth, double[][] ranges) {
        int input = random.nextInt(ranges.length);
        double[] range = ranges[input];
        float threshold = (float) (range[0] + (range[1] - range[0]) * (0.1 + 0.8 * random.nextDouble()));
        int right = id + (1 << depth);
        add("nodes_treeids", tree);
        add("nodes_nodeids", id);
        add("nodes_featureids", input);
        add("nodes_truenodeids", depth == 0 ? 0 : id + 1);
        add("nodes_falsenodeids", depth == 0 ? 0 : right);
        attribute("nodes_values", AttributeType.FLOATS).addFloats(threshold);
        attribute("nodes_modes", AttributeType.STRINGS)
                .addStrings(ByteString.copyFromUtf8(depth == 0 ? "LEAF" : "BRANCH_LEQ"));
        if (depth == 0) {
            add("target_treeids", tree);
            add("target_nodeids", id);
            add("target_ids", 0);
            attribute("target_weights", AttributeType.FLOATS).addFloats((float) random.nextGaussian());
            return;
        }
        double[][] part = ranges.clone();
        part[input] = new double[] {range[0], threshold};
        addTree(tree, id + 1, depth - 1, part);
        part[input] = new double[] {threshold, range[1]};
        addTree(tree, right, depth - 1, part);
    }

    /** Dense layers with normal weights, scaled as He et al. start training, and one output. */
    static byte[] relu(int inputs, int layers, int width) {
        RandomModels model = new RandomModels();
        String value = "x";
        for (int layer = 0; layer < layers; layer++) {
            model.dense(value, layer == 0 ? inputs : width, width, "sum" + layer);
            value = "relu" + layer;
            model.node("Relu", value, "sum" + layer);
        }
        model.dense(value, width, 1, "y");
        return model.bytes(inputs, "y");
    }

    private void dense(String input, int from, int to, String output) {
        node(
                "Gemm",
                output,
                input,
                weights(output + ".weight", from, to, Math.sqrt(2.0 / from)),
                weights(output + ".bias", 1, to, 0.5));
    }

    private String weights(String name, int rows, int columns, double deviation) {
        TensorProto.Builder tensor = graph.addInitializerBuilder()
                .setName(name)
                .setDataType(DataType.FLOAT_VALUE)
                .addDims(rows)
                .addDims(columns);
        for (int i = 0; i < rows * columns; i++) {
            tensor.addFloatData((float) (deviation * random.nextGaussian()));
        }
        return name;
    }

    private NodeProto.Builder node(String operator, String output, String... inputs) {
        return graph.addNodeBuilder().setOpType(operator).addOutput(output).addAllInput(Arrays.asList(inputs));
    }

    private void add(String name, int value) {
        attribute(name, AttributeType.INTS).addInts(value);
    }

    private AttributeProto.Builder attribute(String name, AttributeType type) {
        return attributes.computeIfAbsent(
                name, key -> AttributeProto.newBuilder().setName(name).setType(type));
    }

    private byte[] bytes(int inputs, String output) {
        graph.addInputBuilder().setName("x").setType(rows(inputs));
        graph.addOutputBuilder().setName(output).setType(rows(1));
        ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(8).setGraph(graph);
        model.addOpsetImportBuilder().setVersion(13);
        model.addOpsetImportBuilder().setDomain("ai.onnx.ml").setVersion(1);
        return model.build().toByteArray();
    }

    private static TypeProto.Builder rows(int columns) {
        TypeProto.Builder type = TypeProto.newBuilder();
        TypeProto.Tensor.Builder tensor = type.getTensorTypeBuilder().setElemType(DataType.FLOAT_VALUE);
        tensor.getShapeBuilder().addDimBuilder().setDimParam("rows");
        tensor.getShapeBuilder().addDimBuilder().setDimValue(columns);
        return type;
    }
}
