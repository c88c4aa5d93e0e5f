package dev.stepnet.io.onnx;

import static dev.stepnet.io.onnx.OnnxTreesTest.repeat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.piecewise.ReluNetwork;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the ReLU networks that are read with ONNX Runtime. Weights are in quarters, so it rounds nothing. */
class OnnxNetworksTest {
    static final int WIDTH = 4;

    @Test
    void regressorsAgree() {
        repeat(120, random -> {
            Graph graph = new Graph(DataType.FLOAT, WIDTH);
            String output = dense(graph, hidden(graph, random), 1, random);
            compare(graph.output(output, DataType.FLOAT), random);
        });
    }

    @Test
    void theTailOfAScikitLearnClassifierGivesLabels() {
        repeat(6, random -> {
            Graph graph = new Graph(DataType.FLOAT, WIDTH);
            String second = graph.node("Sigmoid", dense(graph, hidden(graph, random), 1, random));
            String first = graph.node("Sub", graph.scalar(1), second);
            String top =
                    graph.node("ArgMax", Map.of("axis", 1), graph.node("Concat", Map.of("axis", 1), first, second));
            String label = graph.node("ArrayFeatureExtractor", graph.integers(5, 9), top);
            compare(graph.output(graph.node("Reshape", label, graph.integers(-1)), DataType.INT64), random);
        });
    }

    @Test
    void theLargerOfTwoScoresGivesLabels() {
        repeat(12, random -> {
            Graph graph = new Graph(DataType.FLOAT, WIDTH);
            String scores = dense(graph, hidden(graph, random), 2, random);
            Map<String, Integer> options = Map.of("axis", -1, "keepdims", 0, "select_last_index", random.nextInt(2));
            String last = List.of("Identity", "Softmax", "LogSoftmax").get(random.nextInt(3));
            String top = graph.node("ArgMax", options, graph.node(last, scores));
            compare(graph.output(top, DataType.INT64), random);
        });
    }

    @Test
    void comparisonsGiveLabels() {
        repeat(40, random -> {
            Graph graph = new Graph(DataType.FLOAT, WIDTH);
            String score = dense(graph, "x", 1, random);
            boolean logistic = random.nextBoolean();
            String value = logistic ? graph.node("Sigmoid", score) : score;
            String level = graph.weights(new double[] {(logistic ? 1 : -1) / 4.0 + random.nextInt(3) / 4.0});
            String test =
                    List.of("Greater", "GreaterOrEqual", "Less", "LessOrEqual").get(random.nextInt(4));
            String holds = random.nextBoolean() ? graph.node(test, value, level) : graph.node(test, level, value);
            String label = random.nextBoolean()
                    ? graph.node("Cast", Map.of("to", DataType.INT64_VALUE), graph.node("Not", holds))
                    : graph.node("Where", holds, graph.integers(1), graph.integers(-1));
            compare(graph.output(label, DataType.INT64), random);
        });
    }

    @Test
    void labelsNameTheClassesOfScoresProbabilitiesAndTests() {
        List<Function<Graph, String>> tails = List.of(
                graph -> "x",
                graph -> graph.node("Sigmoid", "x"),
                graph -> graph.node("Round", graph.node("Sigmoid", "x")),
                graph -> graph.node("Not", graph.node("LessOrEqual", "x", graph.scalar(0))),
                graph -> graph.node("Not", graph.node("Greater", graph.scalar(0.5), "x")),
                graph -> graph.node("MatMul", "x", graph.weights(new double[] {1, 2}, 1, 2)),
                graph -> graph.node("LogSoftmax", graph.node("MatMul", "x", graph.weights(new double[] {1, 2}, 1, 2))));
        for (Function<Graph, String> tail : tails) {
            Graph graph = new Graph(DataType.FLOAT, 1);
            ReluNetwork network = (ReluNetwork)
                    graph.output(tail.apply(graph), DataType.FLOAT).read(List.of(), List.of("no", "yes"));
            for (double x : new double[] {-1, 0, 0.5}) {
                int sign = network.output(List.of(BigDecimal.valueOf(x))).signum();
                assertEquals(x > 0 ? "yes" : "no", network.labels().get(sign > 0 ? 1 : 0));
            }
        }
    }

    @Test
    void slicesAgree() {
        repeat(60, random -> {
            Graph graph = new Graph(DataType.FLOAT, WIDTH);
            String part = graph.node(
                    "Slice",
                    "x",
                    graph.integers(random.nextInt(13) - 6),
                    graph.integers(random.nextInt(13) - 6),
                    graph.integers(-1),
                    graph.integers((1 + random.nextInt(2)) * (random.nextBoolean() ? 1 : -1)));
            String padded = graph.node("Concat", Map.of("axis", 1), part, "x");
            String front = graph.node("Slice", padded, graph.integers(0, 0), graph.integers(1e18, WIDTH));
            String output = graph.node("MatMul", front, graph.weights(new double[] {1, 8, 64, 512}, WIDTH, 1));
            compare(graph.output(output, DataType.FLOAT), random);
        });
    }

    @Test
    void aFixedBatchMayShowInShapes() {
        Graph batch = new Graph(DataType.FLOAT, 2).batch(2);
        String weights = batch.node("Reshape", batch.weights(new double[] {1, 1}, 2), batch.integers(2, 1));
        String sums = batch.node("MatMul", batch.node("Reshape", "x", batch.integers(2, -1)), weights);
        batch.output(batch.node("Reshape", sums, batch.integers(2)), DataType.FLOAT);
        Graph row = new Graph(DataType.FLOAT, 2);
        assertEquals(
                row.output(row.node("MatMul", "x", ones(row, 2, 1)), DataType.FLOAT)
                        .read(),
                batch.read());
    }

    @Test
    void aPlainNetworkKeepsItsLayers() {
        Random random = new Random(1);
        Graph graph = new Graph(DataType.DOUBLE, WIDTH);
        String first = graph.node("Relu", graph.node("MatMul", "x", ones(graph, WIDTH, 3)));
        String second = graph.node("Relu", graph.node("MatMul", first, ones(graph, 3, 2)));
        graph.output(graph.node("MatMul", second, ones(graph, 2, 1)), DataType.DOUBLE);
        ReluNetwork network = compare(graph, random);
        assertEquals(List.of(3, 2), network.layers().stream().map(List::size).toList());
        assertEquals(List.of("x1", "x2", "x3", "x4"), network.inputs());
    }

    @Test
    void theLabelIsFoundAmongOtherIntegerOutputs() {
        Graph graph = new Graph(DataType.FLOAT, 2);
        graph.output(graph.node("Shape", "x"), DataType.INT64).node("ArgMax", Map.of("axis", 1), "x");
        graph.proto.getNodeBuilder(1).setOutput(0, "label");
        assertEquals(
                List.of("0", "1"),
                ((ReluNetwork) graph.output("label", DataType.INT64).read()).labels());
    }

    private static String ones(Graph graph, int rows, int columns) {
        double[] ones = new double[rows * columns];
        Arrays.fill(ones, 1);
        return graph.weights(ones, rows, columns);
    }

    private static String hidden(Graph graph, Random random) {
        String value = "x";
        for (int layer = random.nextInt(3); layer >= 0; layer--) {
            String sum = dense(graph, rearranged(graph, value, random), WIDTH, random);
            String active = activated(graph, sum, random);
            value = random.nextInt(3) == 0 ? graph.node("Sum", active, value) : active;
        }
        return value;
    }

    private static String activated(Graph graph, String sum, Random random) {
        return switch (random.nextInt(10)) {
            case 0 -> graph.node("LeakyRelu", Map.of("alpha", 0.25), sum);
            case 1 -> graph.node("PRelu", sum, graph.weights(quarters(random, WIDTH), WIDTH));
            case 2 -> graph.node("Abs", sum);
            case 3 -> graph.node("HardSigmoid", Map.of("alpha", 0.25), sum);
            case 4, 5 -> graph.node("Clip", sum, bound(graph, random), bound(graph, random));
            case 6 -> graph.node("Max", graph.weights(quarters(random, 1)), sum, "x");
            case 7 -> graph.node("Min", sum, graph.node("Neg", "x"));
            default -> graph.node("Relu", sum);
        };
    }

    private static String bound(Graph graph, Random random) {
        return random.nextInt(3) == 0 ? "" : graph.weights(quarters(random, 1));
    }

    private static String dense(Graph graph, String input, int width, Random random) {
        double[] weights = quarters(random, WIDTH * width);
        String bias = graph.weights(quarters(random, width), width);
        return switch (random.nextInt(3)) {
            case 0 -> graph.node("Add", graph.node("MatMul", input, graph.weights(weights, WIDTH, width)), bias);
            case 1 -> graph.node("Gemm", Map.of("transB", 1), input, graph.weights(weights, width, WIDTH), bias);
            default ->
                graph.node(
                        "Gemm",
                        Map.of("transA", 1, "alpha", 0.5, "beta", -2.0),
                        graph.node("Transpose", input),
                        graph.node("Constant", Map.of("value", Graph.tensor(graph.type, weights, true, WIDTH, width))),
                        bias);
        };
    }

    /** A batch of the same shape, by way of some of the other operators. */
    private static String rearranged(Graph graph, String value, Random random) {
        return switch (random.nextInt(14)) {
            case 0 -> graph.node("Scaler", Map.of("offset", List.of(0.5), "scale", List.of(-2.0)), value);
            case 1 -> {
                String square = graph.node("Reshape", value, graph.integers(0, 2, -1));
                yield graph.node("Flatten", graph.node("Transpose", Map.of("perm", List.of(0, 2, 1)), square));
            }
            case 2 -> graph.node("Squeeze", graph.node("Unsqueeze", value, graph.integers(-1)), graph.integers(2));
            case 3 -> graph.node("Gather", Map.of("axis", 1), value, graph.integers(3, -2, 0, 0));
            case 4 -> {
                String rows = graph.node(
                        "Gather", graph.node("Shape", value), graph.node("Constant", Map.of("value_int", 0)));
                String shape = graph.node(
                        "Concat",
                        Map.of("axis", 0),
                        graph.node("Unsqueeze", rows, graph.integers(0)),
                        graph.integers(-1));
                yield graph.node("Reshape", value, shape);
            }
            case 5 -> graph.node("Mul", graph.weights(quarters(random, WIDTH), 1, WIDTH), graph.node("Neg", value));
            case 6 -> graph.node("Div", graph.node("Dropout", value), graph.scalar(-2));
            case 7 -> graph.node("Sub", value, graph.node("ReduceMean", Map.of("axes", List.of(-1)), value));
            case 8 -> {
                String twice = graph.node("Concat", Map.of("axis", 1), value, graph.node("Relu", value));
                String pairs = graph.node("Reshape", twice, graph.integers(-1, 2, WIDTH));
                yield graph.node("ReduceSum", Map.of("keepdims", 0), pairs, graph.integers(1));
            }
            case 9 -> {
                String[] inputs = new String[5];
                Arrays.setAll(inputs, i -> graph.weights(quarters(random, WIDTH), WIDTH));
                inputs[0] = value;
                inputs[4] = graph.weights(new double[] {0, 0.75, 3.75, 0.75}, WIDTH);
                yield graph.node("BatchNormalization", Map.of("epsilon", 0.25), inputs);
            }
            case 10 -> {
                String left = random.nextBoolean()
                        ? graph.node("Split", Map.of("axis", 1), value)
                        : graph.node("Split", Map.of("axis", -1), value, graph.integers(1, 3));
                yield graph.node("Concat", Map.of("axis", 1), graph.further(), left);
            }
            case 11 -> {
                String shape = graph.node("Shape", value);
                String level = graph.node("CastLike", graph.integers(1), value);
                String floor = graph.node("ConstantOfShape", shape);
                yield graph.node("Max", graph.node("Sub", graph.node("Expand", level, shape), value), floor);
            }
            case 12 -> {
                String picks = graph.node("Div", graph.integers(7, -3, 1, -5), graph.integers(2));
                yield graph.node("Gather", Map.of("axis", 1), value, picks);
            }
            default -> graph.node("Cast", Map.of("to", DataType.FLOAT_VALUE), graph.node("Identity", value));
        };
    }

    private static double[] quarters(Random random, int count) {
        return random.ints(count, -4, 5).mapToDouble(value -> value / 4.0).toArray();
    }

    static ReluNetwork compare(Graph graph, Random random) {
        ReluNetwork network = (ReluNetwork) graph.read();
        List<double[]> rows =
                Stream.generate(() -> quarters(random, WIDTH)).limit(20).toList();
        List<Object> truth = graph.run(rows, 0);
        for (int i = 0; i < rows.size(); i++) {
            double output = network.output(Arrays.stream(rows.get(i))
                            .mapToObj(BigDecimal::valueOf)
                            .toList())
                    .doubleValue();
            if (network.labels().isEmpty()) {
                assertEquals(((Number) truth.get(i)).doubleValue(), output, 1e-5);
            } else {
                assertEquals(truth.get(i).toString(), network.labels().get(output > 0 ? 1 : 0));
            }
        }
        return network;
    }
}
