package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT64;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.STRING;
import static dev.stepnet.io.onnx.OnnxTreesTest.repeat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.stepnet.NetworkCompiler;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.ReluNetwork;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares with ONNX Runtime. Numbers are in halves, so it rounds nothing, and many rows are ties. */
class LinearOperatorsTest {
    private static final int WIDTH = 3;

    private static List<Double> halves(Random random, int count) {
        return random.ints(count, -3, 4).mapToObj(n -> n / 2.0).toList();
    }

    private static String features(Graph graph, Random random) {
        return random.nextBoolean()
                ? "x"
                : graph.node("Scaler", Map.of("offset", halves(random, WIDTH), "scale", List.of(2.0, -1.0, 0.5)), "x");
    }

    private static Map<String, Object> weights(Random random, int scores) {
        return new HashMap<>(
                Map.of("coefficients", halves(random, scores * WIDTH), "intercepts", halves(random, scores)));
    }

    private static Network compare(Graph graph, Random random) {
        Network network = NetworkCompiler.builder()
                .build()
                .compile((Network) graph.read())
                .network();
        List<double[]> rows = Stream.generate(
                        () -> halves(random, WIDTH).stream().mapToDouble(x -> x).toArray())
                .limit(100)
                .toList();
        List<Object> expected = graph.run(rows, 0);
        for (int i = 0; i < rows.size(); i++) {
            double[] row = rows.get(i);
            if (network.labels().isEmpty()) {
                assertEquals((Float) expected.get(i), network.predict(row), 0, Arrays.toString(row));
            } else {
                assertEquals(expected.get(i).toString(), network.classify(row), Arrays.toString(row));
            }
        }
        return network;
    }

    @Test
    void aRegressorIsOneLaw() {
        repeat(20, random -> {
            Graph graph = new Graph(FLOAT, WIDTH);
            Map<String, Object> attributes = weights(random, 1);
            if (random.nextBoolean()) {
                attributes.remove("intercepts");
            }
            graph.output(graph.node("LinearRegressor", attributes, features(graph, random)), FLOAT);
            assertEquals(List.of(), compare(graph, random).layers());
        });
    }

    @Test
    void aClassifierOfOneScoreOrTwoIsOneNeuron() {
        repeat(60, random -> {
            Graph graph = new Graph(FLOAT, WIDTH);
            boolean texts = random.nextBoolean();
            int scores = 1 + random.nextInt(2);
            Map<String, Object> attributes = weights(random, scores);
            List<Double> coefficients = Stream.concat(Stream.of(4.0), halves(random, scores * WIDTH - 1).stream())
                    .toList();
            attributes.put("coefficients", coefficients);
            attributes.put(
                    texts ? "classlabels_strings" : "classlabels_ints", texts ? List.of("z", "a") : List.of(7, -1));
            attributes.put("multi_class", random.nextInt(2));
            attributes.put(
                    "post_transform",
                    List.of("NONE", "LOGISTIC", "SOFTMAX", "SOFTMAX_ZERO").get(random.nextInt(4)));
            graph.output(graph.node("LinearClassifier", attributes, features(graph, random)), texts ? STRING : INT64);
            graph.output(graph.further(), FLOAT);
            assertEquals(
                    List.of(1),
                    compare(graph, random).layers().stream().map(List::size).toList());
        });
    }

    @Test
    void aClassifiersScoresCanBeReadFurther() {
        repeat(12, random -> {
            Graph graph = new Graph(FLOAT, WIDTH);
            Map<String, Object> attributes = weights(random, 2);
            attributes.put("classlabels_ints", List.of(0, 1));
            attributes.put(
                    "post_transform", List.of("NONE", "LOGISTIC", "SOFTMAX").get(random.nextInt(3)));
            graph.node("LinearClassifier", attributes, "x");
            String scores = graph.further();
            compare(graph.output(graph.node("ArgMax", Map.of("axis", 1), scores), INT64), random);
        });
    }

    @Test
    void afterARectifierItIsALayer() {
        Graph graph = new Graph(FLOAT, WIDTH);
        graph.output(
                graph.node("LinearRegressor", Map.of("coefficients", List.of(1.0, 2.0, 3.0)), graph.node("Relu", "x")),
                FLOAT);
        assertEquals(
                1, assertInstanceOf(ReluNetwork.class, graph.read()).layers().size());
    }

    @Test
    void refusesWhatIsNoSingleLawOrNeuron() {
        List<Double> three = List.of(1.0, 2.0, 3.0);
        List<Double> six = List.of(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
        refused("LinearRegressor", Map.of("coefficients", six, "targets", 2), "gives 2 values");
        refused("LinearRegressor", Map.of("coefficients", six), "6 coefficients and 0 intercepts for 1 score of 3");
        refused("LinearRegressor", Map.of("targets", 0), "for 0 scores");
        refused("LinearRegressor", Map.of("coefficients", three, "intercepts", three), "3 intercepts");
        refused("LinearRegressor", Map.of("coefficients", three, "post_transform", "PROBIT"), "not piecewise linear");
        refused("LinearRegressor", Map.of("coefficients", List.of(1.0, Double.NaN, 1.0)), "a weight is NaN");
        refused("LinearClassifier", Map.of("coefficients", six, "classlabels_ints", List.of(0, 1, 2)), "not 3");
    }

    private static void refused(String operator, Map<String, ?> attributes, String part) {
        Graph graph = new Graph(FLOAT, WIDTH);
        graph.output(graph.node(operator, attributes, "x"), FLOAT).isRefused(part);
    }
}
