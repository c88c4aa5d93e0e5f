package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static ai.onnx.proto.OnnxMl.TensorProto.DataType.INT64;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.onnx.proto.OnnxMl.TensorProto;
import dev.stepnet.data.BadInputException;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.ReluNetwork;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class OnnxRefusalsTest {
    @Test
    void namesWhatItCannotCompile() {
        unary("Tanh").isRefused("the operator 'Tanh' cannot be compiled");
        unary("Sigmoid").isRefused("Sigmoid is not piecewise linear");
        trees(Map.of("post_transform", "PROBIT")).isRefused("PROBIT");
        trees(Map.of("post_transform", "LOGISTIC")).isRefused("LOGISTIC");
        trees(Map.of("aggregate_function", "MEDIAN")).isRefused("MEDIAN");
        trees(Map.of("n_targets", 3)).isRefused("3 targets");
        trees(Map.of("n_targets", 2)).isRefused("2 values for a row");

        Graph foreign = unary("Relu");
        foreign.proto.getNodeBuilder(0).setDomain("org.example");
        foreign.isRefused("org.example.Relu");
        Graph square = new Graph(FLOAT, 1);
        square.output(square.node("Mul", "x", "x"), FLOAT).isRefused("not piecewise linear");
        Graph classes = new Graph(FLOAT, 3);
        classes.output(classes.node("ArgMax", Map.of("axis", 1), "x"), INT64).isRefused("two classes apart, not 3");
    }

    @Test
    void saysWhatToDo() {
        unary("OneHotEncoder").isRefused("turn categories into columns");
        new Graph(TensorProto.DataType.STRING, 1).output("x", FLOAT).isRefused("turn categories into columns");
        unary("CumSum").isRefused("AdaBoostRegressor");
        unary("Sigmoid").isRefused("the option 'labels'");
        new Graph(FLOAT, 2).output("x", FLOAT).isRefused("the option 'labels'");
        unary("Round").isRefused("only a probability");
        unary("Imputer").isRefused("other than NaN");
    }

    @Test
    void refusesWhatRuntimesReadInDifferentWays() {
        trees(Map.of("target_nodeids", List.of(1, 3, 3))).isRefused("several votes");

        Map<String, Object> second = Stumps.classifier(1, -1, 1);
        second.put("base_values", List.of(3.0));
        Graph based = new Graph(FLOAT, 1);
        based.output(based.node("TreeEnsembleClassifier", second, "x"), INT64).isRefused("second class only");

        Graph back = new Graph(FLOAT, 1);
        String last = back.integers(-1);
        back.output(back.node("Slice", "x", last, back.integers(Long.MAX_VALUE), last, last), FLOAT)
                .isRefused("backwards");

        Graph normalized = new Graph(FLOAT, 1);
        String one = normalized.weights(new double[] {1}, 1);
        String feature = normalized.node("BatchNormalization", "x", one, one, one, one);
        normalized
                .output(normalized.node("TreeEnsembleRegressor", Stumps.regressor(0), feature), FLOAT)
                .isRefused("without the steps before them");
    }

    @Test
    void refusesShapesThatDoNotFit() {
        refuses("do not fit together", g -> g.node("Add", "x", g.weights(new double[3], 3)));
        refuses("do not fit together", g -> g.node("MatMul", "x", g.weights(new double[3], 3, 1)));
        refuses("3 values for 2 features", g -> g.node("Scaler", Map.of("offset", List.of(0.0, 0.0, 0.0)), "x"));
        refuses("its sizes do not fit", g -> g.node("Split", Map.of("axis", 1), "x", g.integers(1)));
        refuses("an axis twice", g -> g.node("Unsqueeze", "x", g.integers(0, 0)));
        refuses("whole number", g -> g.node("Gather", "x", g.scalar(0.5)));
        refuses("operator set 7", g -> g.node("Add", Map.of("axis", 0), "x", "x"));
        refuses(
                "the shape [2, 1]",
                g -> g.node("TreeEnsembleRegressor", Stumps.regressor(0), g.node("Transpose", "x")));
        refuses("several choices", g -> g.node("ArgMax", g.node("Concat", Map.of("axis", 0), "x", "x")));
    }

    @Test
    void refusesValuesWithNoExactMeaning() {
        refuses("divides by zero", g -> g.node("Div", "x", g.scalar(0)));
        refuses("of whole numbers", g -> g.node("ReduceMean", g.integers(1, 2)));
        refuses(
                "cast of this value",
                g -> g.node("CastLike", g.node("Constant", Map.of("value_strings", List.of("1.0"))), "x"));
        refuses(
                "Sigmoid is not piecewise linear",
                g -> g.node("Less", g.node("Sub", g.scalar(2), g.node("Sigmoid", "x")), g.scalar(0.5)));
        for (int level : List.of(0, 1)) {
            refuses("not between 0 and 1", g -> g.node("Less", g.node("Sigmoid", "x"), g.scalar(level)));
        }
        refuses("one predicted label picks another", g -> {
            String top = g.node("ArgMax", Map.of("axis", 1), "x");
            return g.node("Equal", top, top);
        });
    }

    @Test
    void refusesTrainingMode() {
        refuses(
                "training mode",
                g -> g.node("Dropout", "x", "", g.stored(Graph.tensor(TensorProto.DataType.BOOL, List.of(1)))));
        refuses("training mode", g -> {
            String ones = g.weights(new double[] {1, 1}, 2);
            String normalized = g.node("BatchNormalization", "x", ones, ones, ones, ones);
            g.further();
            return normalized;
        });
        Graph training = new Graph(FLOAT, 1);
        String one = training.weights(new double[] {1}, 1);
        training.output(training.node("BatchNormalization", Map.of("training_mode", 1), "x", one, one, one, one), FLOAT)
                .isRefused("model.eval()");
    }

    @Test
    void refusesJumpsInsideANetwork() {
        Graph gated = new Graph(FLOAT, 1);
        String zero = gated.scalar(0);
        String gate = gated.node("Cast", Map.of("to", FLOAT.getNumber()), gated.node("Greater", "x", zero));
        gated.output(gated.node("Add", gate, "x"), FLOAT).isRefused("used as a number");

        Graph halved = new Graph(INT64, 1);
        halved.output(halved.node("Div", "x", halved.integers(2)), INT64).isRefused("which rounds");
    }

    @Test
    void anIntegerOutputBesideAnotherMustBeALabel() {
        Graph graph = unary("Relu");
        graph.output(graph.node("Gather", graph.node("Shape", "x"), graph.integers(1)), INT64)
                .isRefused("export only one");
    }

    @Test
    void refusesTheLargestOfSeveralTrees() {
        Map<String, Object> attributes = new RandomTrees(new Random(1), () -> 1, List.of(0)).byIds("target_", 2, false);
        attributes.put("aggregate_function", "MAX");
        Graph graph = new Graph(FLOAT, 2);
        graph.output(graph.node("TreeEnsembleRegressor", attributes, "x"), FLOAT)
                .isRefused("'MAX'");
    }

    @Test
    void refusesDamagedTrees() {
        trees(Map.of("nodes_falsenodeids", List.of(2, 0, 0, 0, 0))).isRefused("cycle");
        trees(Map.of("nodes_falsenodeids", List.of(2, 0, 2, 0, 0))).isRefused("cycle");
        trees(Map.of("nodes_truenodeids", List.of(1, 0, 0, 0, 0), "nodes_falsenodeids", List.of(3, 0, 4, 0, 0)))
                .isRefused("root first");
        trees(Map.of("nodes_truenodeids", List.of(9, 0, 3, 0, 0))).isRefused("tree 0 has no node 9");
        trees(Map.of("nodes_nodeids", List.of(0, 1, 2, 3, 3))).isRefused("two nodes with the id 3");
        trees(Map.of("nodes_featureids", List.of(0, 0, 5, 0, 0))).isRefused("feature 5");
        trees(Map.of("nodes_values", List.of(1.0))).isRefused("differ in length");
        trees(Map.of("nodes_values", List.of(Double.NaN, 0.0, 1.0, 0.0, 0.0))).isRefused("threshold is NaN");
        trees(Map.of("target_weights", List.of(1.0, Double.NaN, 3.0))).isRefused("weight is NaN");
        trees(Map.of("target_ids", List.of(0, 0, -1))).isRefused("target -1");
    }

    @Test
    void aChainOfCategoriesBecomesOneSplit() {
        assertEquals(5, ((Forest) trees(Map.of()).read()).nodes());
        Graph chain = trees(Map.of("nodes_truenodeids", List.of(1, 0, 1, 0, 0)));
        assertEquals(3, ((Forest) chain.read()).nodes());
    }

    @Test
    void refusesDamagedGraphs() {
        Graph cyclic = new Graph(FLOAT, 1);
        cyclic.output(cyclic.node("Relu", cyclic.node("Add", "x", "v1")), FLOAT).isRefused("cycle");
        for (String taken : List.of("x", "w0", "v0")) {
            refuses("twice", g -> {
                String sum = g.node("Add", "x", g.scalar(1));
                g.proto.getNodeBuilder(0).addOutput(taken);
                return sum;
            });
        }
        Graph loose = new Graph(FLOAT, 1);
        loose.output(loose.node("Relu", "y"), FLOAT).isRefused("'y' is used");
        TensorProto one = Graph.tensor(FLOAT, List.of(1));
        shifted(one.toBuilder().setFloatData(0, Float.POSITIVE_INFINITY)).isRefused("weight is Infinity");
        shifted(one.toBuilder().setDims(0, 2)).isRefused("does not hold the 2 values");
        shifted(one.toBuilder().setDims(0, 1L << 40)).isRefused("beyond the limits");
        shifted(one.toBuilder().setDataType(TensorProto.DataType.FLOAT16_VALUE)).isRefused("FLOAT16");
    }

    @Test
    void smallFilesCannotAskForEndlessWork() {
        Graph doubling = new Graph(FLOAT, 1);
        Graph squaring = new Graph(FLOAT, 1);
        String wide = "x";
        String tall = squaring.weights(new double[] {0.1}, 1, 1);
        for (int i = 0; i < 60; i++) {
            wide = doubling.node("Concat", Map.of("axis", 1), wide, wide);
            tall = squaring.node("MatMul", tall, tall);
        }
        doubling.output(wide, FLOAT).isRefused("limit");
        squaring.output(tall, FLOAT).isRefused("limit");
        refuses("operations on a row", g -> {
            String large = g.node("Expand", "x", g.integers(50_000, 2));
            return g.node(
                    "Concat", Map.of("axis", 1), Collections.nCopies(101, large).toArray(String[]::new));
        });
    }

    @Test
    void aLongChainIsNoTrouble() {
        Graph graph = new Graph(FLOAT, 1);
        String value = "x";
        for (int i = 0; i < 10_000; i++) {
            value = graph.node("Neg", value);
        }
        assertEquals(
                ((ReluNetwork) unary("Identity").read()),
                graph.output(value, FLOAT).read());
    }

    @Test
    void everyCutOfAFileIsRefused() {
        byte[] whole = trees(Map.of()).bytes();
        int lastOperatorSet = 16;
        for (int length = 1; length < whole.length - lastOperatorSet; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            String message = assertThrows(BadInputException.class, () -> Graph.read(part))
                    .getMessage();
            assertTrue(message.contains("cut short"), message);
        }
    }

    @Test
    void mangledBytesGiveAResultOrARefusal() throws IOException {
        Graph newer = new Graph(FLOAT, 2);
        RandomTrees trees = new RandomTrees(new Random(2), () -> 1, List.of(0));
        newer.output(newer.node("TreeEnsemble", trees.byPositions(3, FLOAT), "x"), FLOAT);
        List<byte[]> files = new ArrayList<>(List.of(trees(Map.of()).bytes(), newer.bytes()));
        for (String name : List.of("sklearn-relu-16", "sklearn-adaboost", "pytorch-logits")) {
            try (InputStream stream = getClass().getResourceAsStream(name + ".onnx")) {
                files.add(stream.readAllBytes());
            }
        }
        int[] refused = {0};
        OnnxTreesTest.repeat(1_500, random -> {
            byte[] bytes = files.get(random.nextInt(files.size())).clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
            try {
                Graph.read(bytes);
            } catch (BadInputException e) {
                refused[0]++;
            }
        });
        assertTrue(refused[0] > 500);
    }

    /** For a graph on one row of two columns. */
    private static void refuses(String part, Function<Graph, String> value) {
        Graph graph = new Graph(FLOAT, 2).batch(1);
        graph.output(value.apply(graph), FLOAT).isRefused(part);
    }

    private static Graph unary(String operator) {
        Graph graph = new Graph(FLOAT, 1);
        return graph.output(graph.node(operator, "x"), FLOAT);
    }

    private static Graph shifted(TensorProto.Builder shift) {
        Graph graph = new Graph(FLOAT, 1);
        return graph.output(graph.node("Add", "x", graph.stored(shift.build())), FLOAT);
    }

    /** One tree of two splits, with some attributes replaced. */
    private static Graph trees(Map<String, Object> changes) {
        Map<String, Object> attributes = new HashMap<>(Map.of(
                "nodes_treeids", List.of(0, 0, 0, 0, 0),
                "nodes_nodeids", List.of(0, 1, 2, 3, 4),
                "nodes_featureids", List.of(0, 0, 0, 0, 0),
                "nodes_modes", List.of("BRANCH_EQ", "LEAF", "BRANCH_EQ", "LEAF", "LEAF"),
                "nodes_values", List.of(1.0, 0.0, 2.0, 0.0, 0.0),
                "nodes_truenodeids", List.of(1, 0, 3, 0, 0),
                "nodes_falsenodeids", List.of(2, 0, 4, 0, 0),
                "target_treeids", List.of(0, 0, 0),
                "target_nodeids", List.of(1, 3, 4),
                "target_ids", List.of(0, 0, 0)));
        attributes.put("target_weights", List.of(1.0, 2.0, 3.0));
        attributes.putAll(changes);
        Graph graph = new Graph(FLOAT, 1);
        return graph.output(graph.node("TreeEnsembleRegressor", attributes, "x"), FLOAT);
    }
}
