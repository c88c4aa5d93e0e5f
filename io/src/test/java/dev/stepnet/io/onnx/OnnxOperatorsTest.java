package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.BOOL;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT32;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT64;
import static dev.stepnet.io.onnx.OnnxNetworksTest.WIDTH;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.piecewise.ReluNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Compares single operators with ONNX Runtime: their defaults, their older forms and their rarer attributes. */
class OnnxOperatorsTest {
    private static final int OLD = 9;
    private static final int NEW = 18;

    @Test
    void activations() {
        agrees(NEW, g -> g.node("LeakyRelu", "x"));
        agrees(NEW, g -> g.node("HardSigmoid", "x"));
        agrees(NEW, g -> g.node("HardSigmoid", Map.of("beta", 0.9), "x"));
        agrees(OLD, g -> g.node("Clip", Map.of("min", -0.25, "max", 0.5), "x"));
    }

    @Test
    void batchNormalizationWorksAlongTheSecondAxis() {
        agrees(NEW, g -> {
            String zero = g.weights(new double[2], 2);
            String scale = g.weights(new double[] {0.001, -0.002}, 2);
            String squares = g.node("Reshape", "x", g.integers(-1, 2, 2));
            return g.node("Flatten", g.node("BatchNormalization", squares, scale, zero, zero, zero));
        });
    }

    @Test
    void constants() {
        agrees(NEW, g -> g.node("Add", "x", g.node("Constant", Map.of("value_float", 1.5))));
        agrees(
                NEW,
                g -> plus(
                        g, g.node("ConstantOfShape", Map.of("value", Graph.tensor(FLOAT, List.of(3))), g.integers(1))));
        agrees(NEW, g -> plus(g, g.stored(Graph.tensor(INT32, new double[] {1, -2, 3, 4}, true, WIDTH))));
        agrees(NEW, g -> plus(g, cast(g, g.integers(-2, 0, 1, 3), BOOL)));
    }

    @Test
    void arithmeticOnConstantsIsRounded() {
        agrees(NEW, g -> plus(g, cast(g, g.node("Mul", g.scalar(0.7), g.scalar(10)), INT64)));
    }

    @Test
    void aUnitThatIsAlwaysConstantIsNotRounded() {
        Graph g = new Graph(FLOAT, 1);
        String units = g.node("Add", g.node("Mul", "x", g.weights(new double[] {1, 0}, 2)), g.scalar(0.1));
        g.output(columns(g, g.node("Add", units, g.scalar(0.7)), 1), FLOAT);
        assertEquals(
                TensorDecoder.exact(0.1f).add(TensorDecoder.exact(0.7f)),
                ((ReluNetwork) g.read()).output().bias());
    }

    @Test
    void shapes() {
        agrees(NEW, g -> plus(g, g.node("Shape", Map.of("start", 1), "x")));
        agrees(NEW, g -> plus(g, g.node("Flatten", Map.of("axis", 1), g.integers(3))));
        agrees(NEW, g -> g.node("ReduceSum", Map.of("noop_with_empty_axes", 1), "x"));
        agrees(NEW, g -> {
            String empty = g.node("Reshape", Map.of("allowzero", 1), g.integers(), g.integers(2, 0));
            return plus(g, g.node("Shape", Map.of("start", 1), empty));
        });
    }

    @Test
    void theLastPartOfASplitIsTheShorter() {
        agrees(NEW, g -> {
            g.node("Split", Map.of("num_outputs", 2), g.integers(1, 2, 3));
            return plus(g, g.further());
        });
    }

    @Test
    void eachShareOfASoftmaxCanBeCompared() {
        for (int share = 0; share < 2; share++) {
            Graph g = new Graph(FLOAT, WIDTH);
            String shares = g.node("Softmax", columns(g, "x", 0, 1));
            labelsAgree(g, cast(g, g.node("Greater", columns(g, shares, share), g.scalar(0.4)), INT64));
        }
    }

    @Test
    void labelsCanBeShifted() {
        Graph g = new Graph(FLOAT, WIDTH);
        String top = g.node("ArgMax", Map.of("axis", 1), columns(g, "x", 0, 1));
        labelsAgree(g, g.node("Sub", g.integers(10), g.node("Sub", top, g.integers(3))));
    }

    @Test
    void onlyALevelOtherThanAHalfIsRounded() {
        for (double level : new double[] {0.5, 0.75}) {
            Graph g = new Graph(FLOAT, 1);
            String probability = g.node("Sigmoid", "x");
            g.output(probability, FLOAT).output(g.node("Greater", probability, g.scalar(level)), BOOL);
            List<String> rounded = new ArrayList<>();
            OnnxReader.read(g.bytes(), new OnnxOptions(null, List.of(), List.of(), rounded::add));
            assertEquals(level == 0.5 ? List.of() : List.of("the logit of a probability"), rounded);
        }
    }

    private static String cast(Graph graph, String value, DataType type) {
        return graph.node("Cast", Map.of("to", type.getNumber()), value);
    }

    private static String plus(Graph graph, String constant) {
        return graph.node("Add", "x", cast(graph, constant, FLOAT));
    }

    private static String columns(Graph graph, String value, double... indices) {
        return graph.node("Gather", Map.of("axis", 1), value, graph.integers(indices));
    }

    private static void labelsAgree(Graph graph, String label) {
        OnnxNetworksTest.compare(graph.output(label, INT64), new Random(1));
    }

    /** For a value of the shape of "x". */
    private static void agrees(int operatorSet, Function<Graph, String> value) {
        Graph graph = new Graph(FLOAT, WIDTH).operatorSet(operatorSet);
        String sum = graph.node("MatMul", value.apply(graph), graph.weights(new double[] {1, -2, 4, 0.5}, WIDTH, 1));
        OnnxNetworksTest.compare(graph.output(sum, FLOAT), new Random(1));
    }
}
