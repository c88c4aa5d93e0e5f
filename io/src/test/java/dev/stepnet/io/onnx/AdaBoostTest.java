package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT64;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class AdaBoostTest {
    @Test
    void theSoftmaxIsSkipped() {
        Graph plain = new Graph(FLOAT, 2);
        plain.output(plain.node("ArgMax", Map.of("axis", 1), "x"), INT64);
        assertEquals(plain.read(), softmax().read());

        Graph older = softmax();
        older.node("ReduceSum", Map.of("axes", List.of(1)), "v0");
        node(older, "Reshape").setInput(0, "v9");
        assertEquals(plain.read(), older.read());
    }

    @Test
    void aDivisorThatMayDifferByClassIsNot() {
        List<Consumer<Graph>> changes = List.of(
                graph -> node(graph, "ReduceSum").setInput(0, "x"),
                graph -> node(graph, "ReduceSum").setInput(1, graph.integers(0)),
                graph -> node(graph, "Reshape").setInput(1, graph.integers(1, -1)),
                graph -> node(graph, "Cast").setInput(0, "x"),
                graph -> node(graph, "Equal").setInput(1, graph.integers(0, 1)),
                graph -> node(graph, "Equal").setInput(1, "x"),
                graph -> node(graph, "Add").setOpType("Sub"),
                graph -> node(graph, "ArgMax").getAttributeBuilder(0).setI(0));
        for (Consumer<Graph> change : changes) {
            Graph graph = softmax();
            change.accept(graph);
            graph.isRefused("'Exp'");
        }
    }

    @Test
    void onlyAnExponentialIsSkipped() {
        Graph graph = softmax();
        node(graph, "Exp").setOpType("Cos");
        graph.isRefused("'Cos'");
    }

    private static Graph softmax() {
        Graph graph = new Graph(FLOAT, 2);
        String powers = graph.node("Exp", "x");
        String total = graph.node("Reshape", graph.node("ReduceSum", powers, graph.integers(1)), graph.integers(-1, 1));
        String whole = graph.node("Cast", Map.of("to", INT64.getNumber()), total);
        String test = graph.node("Equal", whole, graph.stored(Graph.tensor(INT64, new double[1], false)));
        String divisor = graph.node("Add", total, graph.node("Cast", Map.of("to", FLOAT.getNumber()), test));
        return graph.output(graph.node("ArgMax", Map.of("axis", 1), graph.node("Div", powers, divisor)), INT64);
    }

    private static NodeProto.Builder node(Graph graph, String operator) {
        return graph.proto.getNodeBuilderList().stream()
                .filter(node -> node.getOpType().equals(operator))
                .findFirst()
                .orElseThrow();
    }
}
