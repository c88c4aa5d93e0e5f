package dev.stepnet.io.export;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import dev.stepnet.data.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Collects the nodes and constants of a graph of doubles. Each method returns the name of the value that it adds. */
final class OnnxGraph {
    private static final long MAX_NUMBERS = 1L << 25;

    /** A matrix product is much quicker for each number than gathering, so it may have this many times more. */
    private static final int DENSE_ADVANTAGE = 16;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("stepnet");
    private long numbers;

    /** Declares a table with any number of rows. */
    String input(String name, int columns) {
        graph.addInput(batch(name, columns));
        return name;
    }

    /** Declares a result, with one number for each row. */
    void output(String name, String value) {
        graph.addNode(
                NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
        graph.addOutput(batch(name));
    }

    GraphProto build() {
        return graph.build();
    }

    /** The columns of a table at these positions. */
    String columns(String table, long[] positions) {
        return with(node("Gather", table, indices(positions, positions.length)), "axis", 1);
    }

    private static ValueInfoProto batch(String name, int... sizes) {
        TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
        shape.addDimBuilder().setDimParam("rows");
        Arrays.stream(sizes).forEach(size -> shape.addDimBuilder().setDimValue(size));
        TypeProto.Tensor.Builder tensor =
                TypeProto.Tensor.newBuilder().setElemType(DataType.DOUBLE_VALUE).setShape(shape);
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(tensor))
                .build();
    }

    String apply(String operator, String... operands) {
        return node(operator, operands).getOutput(0);
    }

    private NodeProto.Builder node(String operator, String... operands) {
        String name = operator + graph.getNodeCount();
        return graph.addNodeBuilder()
                .setOpType(operator)
                .addAllInput(List.of(operands))
                .addOutput(name);
    }

    private static String with(NodeProto.Builder node, String attribute, int value) {
        node.addAttribute(AttributeProto.newBuilder()
                .setName(attribute)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value));
        return node.getOutput(0);
    }

    /** 1 for true and 0 for false. */
    String count(String truths) {
        return with(node("Cast", truths), "to", DataType.DOUBLE_VALUE);
    }

    /** Adds up the last axis, which is this one. */
    String total(String values, int axis) {
        return with(node("ReduceSum", values, indices(new long[] {axis}, 1)), "keepdims", 0);
    }

    /** Each sum's terms, without its bias, on a table of this many columns. */
    String sums(String values, int columns, List<DoubleAffine> sums) {
        int longest = sums.stream().mapToInt(sum -> sum.terms().size()).max().orElse(0);
        int width = Math.max(1, longest);
        return columns <= DENSE_ADVANTAGE * (long) width ? dense(values, columns, sums) : sparse(values, width, sums);
    }

    private String dense(String values, int columns, List<DoubleAffine> sums) {
        double[] weights = new double[reserve(columns, sums.size())];
        for (int j = 0; j < sums.size(); j++) {
            for (DoubleAffine.Term term : sums.get(j).terms()) {
                weights[term.index() * sums.size() + j] = term.weight();
            }
        }
        return apply("MatMul", values, constant(weights, columns, sums.size()));
    }

    /** Each sum gathers the same number of values, the spare ones under a weight of 0. */
    private String sparse(String values, int width, List<DoubleAffine> sums) {
        double[] weights = new double[reserve(sums.size(), width)];
        long[] indices = new long[reserve(sums.size(), width)];
        for (int j = 0; j < sums.size(); j++) {
            int at = j * width;
            for (DoubleAffine.Term term : sums.get(j).terms()) {
                indices[at] = term.index();
                weights[at++] = term.weight();
            }
        }
        String gathered = with(node("Gather", values, indices(indices, sums.size(), width)), "axis", 1);
        return total(apply("Mul", gathered, constant(weights, sums.size(), width)), 2);
    }

    private int reserve(int rows, int columns) {
        numbers += (long) rows * columns;
        if (numbers > MAX_NUMBERS) {
            throw new BadInputException("as an ONNX graph the model would pass the limit of " + (MAX_NUMBERS >> 17)
                    + " MiB; export to c or python, which store only the weights that are not 0");
        }
        return rows * columns;
    }

    String vector(double... values) {
        return constant(values, values.length);
    }

    private String constant(double[] values, int... sizes) {
        ByteBuffer bytes = words(values.length);
        bytes.asDoubleBuffer().put(values);
        return initializer(DataType.DOUBLE, bytes, sizes);
    }

    private String indices(long[] values, int... sizes) {
        ByteBuffer bytes = words(values.length);
        bytes.asLongBuffer().put(values);
        return initializer(DataType.INT64, bytes, sizes);
    }

    private static ByteBuffer words(int count) {
        return ByteBuffer.allocate(Long.BYTES * count).order(ByteOrder.LITTLE_ENDIAN);
    }

    private String initializer(DataType type, ByteBuffer bytes, int... sizes) {
        TensorProto.Builder tensor = TensorProto.newBuilder()
                .setName("constant" + graph.getInitializerCount())
                .setDataType(type.getNumber())
                .setRawData(ByteString.copyFrom(bytes));
        Arrays.stream(sizes).forEach(tensor::addDims);
        graph.addInitializer(tensor);
        return tensor.getName();
    }
}
