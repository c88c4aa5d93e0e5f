package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.DOUBLE;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT64;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.piecewise.Forest;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The corners of the tree operators, on trees that can be worked out by eye. */
class TreeOperatorsTest {
    private static final String REGRESSOR = "TreeEnsembleRegressor";
    private static final String CLASSIFIER = "TreeEnsembleClassifier";

    @Test
    void wholeNumbersAreComparedAsFloats() {
        Graph graph = new Graph(INT64, 1);
        graph.output(graph.node(REGRESSOR, Stumps.regressor(1 << 24), "x"), FLOAT);
        assertEquals(1, at(graph, (1 << 24) + 1));
        assertEquals(2, at(graph, (1 << 24) + 2));
    }

    @Test
    void theLargestOfOneTreeIsThatTree() {
        assertEquals(2, at(graph(REGRESSOR, with(Stumps.regressor(0), "aggregate_function", "MAX")), 1));
    }

    @Test
    void theNewerOperatorSumsUnlessToldOtherwise() {
        Map<String, Object> attributes = new RandomTrees(new Random(1), () -> 1, List.of(0)).byPositions(3, FLOAT);
        assertEquals(3, at(graph("TreeEnsemble", attributes), 0));
    }

    @Test
    void aLoneScoreMayBelongToTheSecondClass() {
        assertEquals(2, at(graph(CLASSIFIER, Stumps.classifier(1, -1, 2)), 1));
    }

    @Test
    void aLoneBaseValueBelongsToTheFirstClass() {
        Map<String, Object> both = with(Stumps.classifier(0, 1, 4), "class_ids", List.of(0, 1));
        assertEquals(1, at(graph(CLASSIFIER, with(both, "base_values", List.of(3.0))), 1));
    }

    @Test
    void votesInDoublesTieOnlyWithinTheRoundingOfDoubles() {
        Map<String, Object> attributes = Stumps.classifier(0, 0, 0);
        attributes.remove("class_weights");
        attributes.put("class_weights_as_tensor", Graph.tensor(DOUBLE, List.of(0.5, 0.5 + 1e-12)));
        assertEquals(-1, Math.signum(at(graph(CLASSIFIER, attributes), 0)));
        assertEquals(1, Math.signum(at(graph(CLASSIFIER, attributes), 1)));
    }

    @Test
    void onlyPlainVotesAreProbabilities() {
        for (Map<String, Object> attributes : List.of(
                with(Stumps.classifier(0, 0, 1), "base_values", List.of(0.25)),
                with(Stumps.classifier(0, 0, 1), "post_transform", "LOGISTIC"),
                Stumps.classifier(0, -1, 1))) {
            Graph graph = new Graph(FLOAT, 1);
            graph.node(CLASSIFIER, attributes, "x");
            graph.output(graph.further(), FLOAT).isRefused("further output");
        }
    }

    @Test
    void aCountedLabelKeepsItsTies() {
        Graph graph = counted(g -> g.node(CLASSIFIER, Stumps.classifier(0, -1, 0), "x"));
        assertEquals(0, at(graph, 1));
        assertEquals(0, at(counted(g -> g.node("Less", g.scalar(1), g.scalar(1))), 1));
    }

    @Test
    void theLabelsOfWholeEnsemblesAreNotCounted() {
        Map<String, Object> two = new RandomTrees(new Random(1), () -> 1, List.of(0)).byIds("target_", 2, false);
        counted(g -> g.node("Less", g.node(REGRESSOR, two, "x"), g.scalar(0))).isRefused("whole ensembles");
        counted(g -> g.node(
                        "Less",
                        g.node(REGRESSOR, Stumps.regressor(0), "x"),
                        g.node(REGRESSOR, Stumps.regressor(1), "x")))
                .isRefused("whole ensembles");
    }

    @Test
    void aChainOfTestsOnTwoInputsStaysTwoSplits() {
        assertEquals(2, at(graph(REGRESSOR, chain(2)), 1, 1));
        assertEquals(1, at(graph(REGRESSOR, chain(2)), 1, 0));
    }

    @Test
    void depthAndStepsAreLimited() {
        graph(REGRESSOR, chain(1_001)).isRefused("limit of 1000 levels");

        Graph graph = new Graph(FLOAT, 1);
        String value = "x";
        for (int i = 0; i < 40; i++) {
            value = graph.node("Neg", value);
        }
        graph.output(graph.node(REGRESSOR, Stumps.regressor(0), value), FLOAT).isRefused("steps before them");
    }

    /** Gives 2 if both inputs are above 0, which it tests in turn this many times, and otherwise 1. */
    private static Map<String, Object> chain(int tests) {
        List<Integer> nodes = IntStream.range(0, tests + 2).boxed().toList();
        Map<String, Object> attributes = Stumps.regressor(0);
        attributes.putAll(Map.of(
                "nodes_treeids", Collections.nCopies(nodes.size(), 0),
                "nodes_nodeids", nodes,
                "nodes_featureids", nodes.stream().map(node -> node % 2).toList(),
                "nodes_modes",
                        nodes.stream()
                                .map(node -> node < tests ? "BRANCH_LEQ" : "LEAF")
                                .toList(),
                "nodes_values", Collections.nCopies(nodes.size(), 0.0),
                "nodes_truenodeids", Collections.nCopies(nodes.size(), tests + 1),
                "nodes_falsenodeids", nodes.stream().map(node -> node + 1).toList(),
                "target_nodeids", List.of(tests + 1, tests)));
        return attributes;
    }

    /** Uses a label as a number, beside a tree that adds nothing. */
    private static Graph counted(Function<Graph, String> label) {
        Graph graph = new Graph(FLOAT, 2);
        String number = graph.node("CastLike", label.apply(graph), "x");
        String zero = graph.node(REGRESSOR, with(Stumps.regressor(0), "target_weights", List.of(0.0, 0.0)), "x");
        return graph.output(graph.node("Add", number, zero), FLOAT).batch(1);
    }

    private static Map<String, Object> with(Map<String, Object> attributes, String name, Object value) {
        attributes.put(name, value);
        return attributes;
    }

    private static Graph graph(String operator, Map<String, Object> attributes) {
        Graph graph = new Graph(FLOAT, 2);
        return graph.output(graph.node(operator, attributes, "x"), FLOAT);
    }

    /** The output where the first inputs have these values, and any other is 0. */
    private static double at(Graph graph, long... row) {
        List<BigDecimal> point = Arrays.stream(Arrays.copyOf(row, 2))
                .mapToObj(BigDecimal::valueOf)
                .toList();
        return OnnxTreesTest.output((Forest) graph.read(), point).doubleValue();
    }
}
