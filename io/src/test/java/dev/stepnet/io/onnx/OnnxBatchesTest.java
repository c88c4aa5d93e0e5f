package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT64;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.ReluNetwork;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Each graph has two columns, and is tried with an open batch and with a fixed one. */
class OnnxBatchesTest {
    private static final int ROWS = 7;
    private static final String MIXED = "rows of a batch";

    private static final List<Function<Graph, String>> APART = List.of(
            g -> g.node("Reshape", "x", g.integers(1, -1, 2)),
            g -> g.node("Reshape", g.node("Transpose", "x"), g.integers(-1, 0, 1)),
            g -> g.node("Reshape", column(g), g.node("Shape", g.node("Transpose", column(g)))),
            g -> g.node("Flatten", Map.of("axis", 0), column(g)),
            g -> g.node("Flatten", Map.of("axis", 2), g.node("Unsqueeze", column(g), g.integers(0))),
            g -> g.node("Squeeze", g.node("Unsqueeze", "x", g.integers(0, 2))),
            g -> g.node("Transpose", Map.of("perm", List.of(2, 0, 1)), g.node("Unsqueeze", "x", g.integers(2))),
            g -> g.node("Add", g.weights(new double[3], 3, 1, 1), "x"),
            g -> g.node("Concat", Map.of("axis", 0), g.node("Transpose", "x"), g.node("Transpose", "x")),
            g -> g.node("Gather", g.node("Transpose", "x"), g.node("Constant", Map.of("value_int", 1))),
            g -> g.node("Gather", Map.of("axis", 1), g.weights(new double[6], 3, 2), top(g)),
            g -> g.node("ArrayFeatureExtractor", g.integers(4, 5), top(g)),
            g -> g.node("Slice", "x", g.integers(0, 1), g.integers(1e18, 2)),
            g -> g.node("MatMul", g.weights(new double[2], 2), g.node("Transpose", "x")),
            g -> g.node("Gemm", Map.of("transB", 1), g.weights(new double[6], 3, 2), "x"),
            g -> g.node("ReduceSum", g.node("Transpose", "x"), g.integers(0)),
            g -> g.node("ReduceSum", Map.of("keepdims", 0), g.node("Transpose", "x"), g.integers(0)),
            g -> g.node("ArgMax", Map.of("keepdims", 0), g.node("Transpose", "x")),
            g -> g.node("ArgMax", Map.of("axis", 2, "keepdims", 0), g.node("Unsqueeze", "x", g.integers(0))),
            g -> g.node("Softmax", g.node("Relu", "x")),
            g -> g.node("Where", g.node("Less", g.scalar(0), g.scalar(1)), "x", g.scalar(0)),
            g -> g.node("Where", g.node("Less", g.scalar(0), g.scalar(1)), g.scalar(0), "x"),
            g -> g.node("Where", g.node("Greater", "x", "x"), g.integers(1), g.integers(2)),
            g -> g.node("ConstantOfShape", g.node("Shape", Map.of("end", -1), "x")),
            g -> g.node("Expand", g.integers(1), likePyTorch(g)),
            g -> g.node("TreeEnsembleRegressor", Stumps.regressor(0.5), "x"),
            g -> {
                String label = g.node("TreeEnsembleClassifier", Stumps.classifier(0, 0, 1), "x");
                g.further();
                return label;
            });

    private static final List<Function<Graph, String>> MIXING = List.of(
            g -> g.node("Sub", "x", g.node("ReduceMean", Map.of("axes", List.of(0)), "x")),
            g -> g.node("ReduceSum", "x"),
            g -> g.node("ReduceSum", g.node("Transpose", "x"), g.integers(1)),
            g -> g.node("Reshape", "x", g.integers(-1)),
            g -> g.node("Reshape", "x", g.integers(2, -1)),
            g -> g.node("Flatten", Map.of("axis", 0), "x"),
            g -> g.node("Sub", "x", g.node("Gather", "x", g.integers(0))),
            g -> g.node("Slice", "x", g.integers(0), g.integers(ROWS - 1)),
            g -> g.node("Slice", "x", g.integers(-1), g.integers(1e18)),
            g -> g.node("Slice", "x", g.integers(0), g.integers(1e18), g.integers(0), g.integers(2)),
            g -> g.node("Concat", Map.of("axis", 0), "x", "x"),
            g -> g.node("Sub", column(g), g.node("Squeeze", column(g))),
            g -> g.node("Gather", Map.of("axis", 1), "x", top(g)),
            g -> g.node("ArrayFeatureExtractor", g.node("Squeeze", column(g)), g.integers(0)),
            g -> g.node("MatMul", g.node("Transpose", "x"), g.node("ConstantOfShape", g.node("Shape", "x"))),
            g -> g.node("MatMul", g.weights(new double[1], 1, 1), "x"),
            g -> g.node("MatMul", g.node("Transpose", "x"), g.weights(new double[1], 1, 1)),
            g -> g.node("Div", "x", g.node("CastLike", g.node("Shape", "x"), "x")),
            g -> g.node("Reshape", g.weights(new double[2], 2), g.node("Shape", "x")),
            g -> g.node("Softmax", Map.of("axis", 0), g.node("Transpose", "x")),
            g -> g.node("TreeEnsembleRegressor", Stumps.regressor(0.5), g.node("Transpose", column(g))));

    @Test
    void theBatchAxisIsWhereTheRuntimeHasIt() {
        for (Function<Graph, String> value : APART) {
            Graph whole = new Graph(FLOAT, 2);
            List<Object> shape = whole.output(whole.node("Shape", value.apply(whole)), INT64)
                    .run(Collections.nCopies(ROWS, new double[2]), 0);
            for (int axis = 0; axis < shape.size(); axis++) {
                for (Graph graph : graphs()) {
                    String lengths = graph.node("Shape", value.apply(graph));
                    graph.output(graph.node("Gather", lengths, graph.integers(axis)), INT64);
                    if (shape.get(axis).equals((long) ROWS)) {
                        graph.isRefused(MIXED);
                    } else {
                        assertEquals(shape.get(axis), constant(graph.read()), graph.proto::toString);
                    }
                }
            }
        }
    }

    @Test
    void whatReachesAlongItIsRefused() {
        for (Function<Graph, String> value : MIXING) {
            graphs().forEach(graph -> graph.output(value.apply(graph), FLOAT).isRefused(MIXED));
        }
    }

    @Test
    void aBatchOfOneRowHasNothingToMix() {
        Graph graph = new Graph(FLOAT, 2).batch(1);
        graph.output(graph.node("ReduceSum", graph.node("Reshape", "x", graph.integers(-1))), FLOAT);
        assertEquals(2, ((ReluNetwork) graph.read()).output().weights().size());
    }

    @Test
    void aFixedBatchMustBeTheSameThroughout() {
        Graph folded = new Graph(FLOAT, 1).batch(2);
        folded.output(folded.node("Min", "x", folded.weights(new double[2], 2, 1)), FLOAT)
                .isRefused("2 rows at once");

        Graph uneven = new Graph(FLOAT, 1).batch(2);
        uneven.proto.addInput(
                new Graph(FLOAT, 1).batch(3).proto.getInputBuilder(0).setName("y"));
        uneven.output("x", FLOAT).isRefused("2 and 3 rows");
    }

    @Test
    void aSliceMayEndAtTheLastRowOfAFixedBatch() {
        Graph graph = new Graph(FLOAT, 1).batch(ROWS);
        graph.output(graph.node("Slice", "x", graph.integers(0), graph.integers(ROWS)), FLOAT);
        assertEquals(new Graph(FLOAT, 1).output("x", FLOAT).read(), graph.read());
    }

    private static List<Graph> graphs() {
        return List.of(new Graph(FLOAT, 2), new Graph(FLOAT, 2).batch(ROWS));
    }

    private static String column(Graph graph) {
        return graph.node("Gather", Map.of("axis", 1), "x", graph.integers(1));
    }

    private static String top(Graph graph) {
        return graph.node("ArgMax", Map.of("axis", 1), "x");
    }

    /** The shape of "x", with 1 for any length of -1. */
    private static String likePyTorch(Graph graph) {
        String shape = graph.node("Shape", "x");
        return graph.node("Where", graph.node("Equal", shape, graph.integers(-1)), graph.integers(1), shape);
    }

    private static long constant(Object function) {
        return (function instanceof Forest forest
                        ? forest.base()
                        : ((ReluNetwork) function).output().bias())
                .longValue();
    }
}
