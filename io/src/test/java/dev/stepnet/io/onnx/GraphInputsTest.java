package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.piecewise.ReluNetwork;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class GraphInputsTest {
    @Test
    void separateInputsKeepTheirNamesAndPlaces() {
        Graph graph = new Graph(FLOAT, 1).input("depth", 1);
        ReluNetwork network = (ReluNetwork)
                graph.output(graph.node("Sub", "x", "depth"), FLOAT).read();
        assertEquals(List.of("x", "depth"), network.inputs());
        assertEquals(
                3,
                network.output(List.of(BigDecimal.valueOf(5), BigDecimal.valueOf(2)))
                        .intValue());
    }

    @Test
    void namesSettleAnOpenNumberOfColumns() {
        Graph graph = new Graph(FLOAT, 0);
        graph.output(graph.node("MatMul", "x", graph.weights(new double[2], 2, 1)), FLOAT)
                .isRefused("the option 'names'");
        assertEquals(List.of("a", "b"), ((ReluNetwork) graph.read(List.of("a", "b"), List.of())).inputs());
    }

    @Test
    void weightsAmongTheInputsAreNoColumns() {
        Graph graph = new Graph(FLOAT, 1);
        String shift = graph.weights(new double[] {2}, 1, 1);
        graph.input(shift, 1).output(graph.node("Add", "x", shift), FLOAT);
        assertEquals(List.of("x1"), ((ReluNetwork) graph.read()).inputs());
    }

    @Test
    void aLoneAxisIsTheBatchIfItIsOpenAndOtherwiseTheColumns() {
        assertEquals(List.of("x1"), vector(0, graph -> "x").inputs());
        assertEquals(
                List.of("x1", "x2"),
                vector(2, graph -> graph.node("ReduceSum", "x")).inputs());
    }

    @Test
    void theColumnsAreLimited() {
        new Graph(FLOAT, 1_000).input("more", 1).output("more", FLOAT).isRefused("limit of 1000 inputs");
    }

    private static ReluNetwork vector(int length, Function<Graph, String> value) {
        Graph graph = new Graph(FLOAT, length);
        graph.proto
                .getInputBuilder(0)
                .getTypeBuilder()
                .getTensorTypeBuilder()
                .getShapeBuilder()
                .removeDim(0);
        return (ReluNetwork) graph.output(value.apply(graph), FLOAT).read();
    }
}
