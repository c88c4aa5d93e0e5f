package dev.stepnet.io.onnx;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.exact.Fractions;
import dev.stepnet.piecewise.Forest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Compares the trees that are read with ONNX Runtime, at thresholds, at walls and beside them. */
class OnnxTreesTest {
    private static final List<String> LABELS = List.of("no", "yes");

    @Test
    void regressorsAgree() {
        repeat(40, random -> {
            Graph graph = graph(random);
            String features = prepared(graph, random);
            boolean asTensors = graph.type == DataType.DOUBLE && features.equals("x");
            RandomTrees trees = new RandomTrees(random, () -> random.nextInt(17) - 8, List.of(0));
            Map<String, Object> attributes = trees.byIds("target_", 1 + random.nextInt(4), asTensors);
            attributes.put("n_targets", 1);
            attributes.put("aggregate_function", random.nextBoolean() ? "SUM" : "AVERAGE");
            if (asTensors) {
                attributes.put("base_values_as_tensor", Graph.tensor(DataType.DOUBLE, List.of(0.3)));
            } else if (random.nextBoolean()) {
                attributes.put("base_values", List.of(2.5));
            }
            compare(graph.output(graph.node("TreeEnsembleRegressor", attributes, features), DataType.FLOAT), trees);
        });
    }

    @Test
    void classifiersWithOneScoreAgree() {
        repeat(60, random -> {
            Graph graph = graph(random);
            int least = random.nextBoolean() ? 0 : -2;
            RandomTrees trees = new RandomTrees(random, () -> (least + random.nextInt(4)) / 8.0, List.of(0));
            Map<String, Object> attributes = trees.byIds("class_", 3, false);
            boolean texts = random.nextBoolean();
            attributes.put(texts ? "classlabels_strings" : "classlabels_int64s", texts ? LABELS : List.of(7, -1));
            attributes.put(
                    "post_transform", List.of("NONE", "LOGISTIC", "SOFTMAX").get(random.nextInt(3)));
            if (random.nextBoolean()) {
                attributes.put("base_values", Collections.nCopies(1 + random.nextInt(2), 0.125));
            }
            String label = graph.node("TreeEnsembleClassifier", attributes, "x");
            String probabilities = graph.further();
            graph.output(graph.node("Identity", label), texts ? DataType.STRING : DataType.INT64)
                    .output(probabilities, DataType.FLOAT);
            compare(graph, trees);
        });
    }

    @Test
    void averagedProbabilitiesAndCountedLabelsAgree() {
        repeat(20, random -> {
            Graph graph = new Graph(DataType.FLOAT, 2);
            RandomTrees[] trees = new RandomTrees[3];
            Arrays.setAll(trees, i -> new RandomTrees(random, () -> random.nextInt(5) / 4.0, List.of(0)));
            String[] shares = new String[trees.length];
            Arrays.setAll(shares, i -> share(graph, trees[i], random.nextBoolean()));
            graph.output(graph.node("ArgMax", Map.of("axis", 1), graph.node("Sum", shares)), DataType.INT64);
            compare(graph, trees[0]);
        });
    }

    /** One tree's probabilities, or its weight for the class that it picks. */
    private static String share(Graph graph, RandomTrees trees, boolean soft) {
        Map<String, Object> attributes = trees.byIds("class_", 1, false);
        attributes.put("classlabels_int64s", List.of(0, 1));
        graph.node("TreeEnsembleClassifier", attributes, "x");
        String probabilities = graph.further();
        if (soft) {
            return probabilities;
        }
        String picked =
                graph.node("Equal", graph.node("ArgMax", Map.of("axis", 1), probabilities), graph.integers(0, 1));
        String vote = graph.node("Where", picked, graph.scalar(1), graph.scalar(-1));
        return graph.node("Mul", vote, graph.scalar(0.75));
    }

    /** The runtime's own label ignores the first class's score here, so the specification's top class is the truth. */
    @Test
    void classifiersWithTwoScoresPickTheLarger() {
        repeat(10, random -> {
            Graph graph = graph(random);
            RandomTrees trees = new RandomTrees(random, () -> random.nextInt(3) / 8.0, List.of(0, 1));
            Map<String, Object> attributes = trees.byIds("class_", 3, false);
            attributes.put("classlabels_strings", LABELS);
            graph.output(graph.node("TreeEnsembleClassifier", attributes, "x"), DataType.STRING)
                    .output(graph.further(), DataType.FLOAT);
            Forest forest = (Forest) graph.read();
            List<List<BigDecimal>> rows = rows(forest, trees);
            List<Object> scores = graph.run(doubles(rows), 1);
            for (int i = 0; i < rows.size(); i++) {
                double lead = (Float) scores.get(2 * i + 1) - (Float) scores.get(2 * i);
                assertEquals(lead, output(forest, rows.get(i)).doubleValue());
            }
        });
    }

    @Test
    void theNewerOperatorAgrees() {
        repeat(30, random -> {
            Graph graph = graph(random);
            boolean classes = random.nextBoolean();
            RandomTrees trees =
                    new RandomTrees(random, () -> random.nextInt(5) - 2, classes ? List.of(0, 1) : List.of(0));
            Map<String, Object> attributes = trees.byPositions(1 + random.nextInt(4), graph.type);
            attributes.put("aggregate_function", random.nextInt(2));
            attributes.put("post_transform", classes ? random.nextInt(2) : 0);
            String scores = graph.node("TreeEnsemble", attributes, "x");
            Map<String, Integer> argMax = Map.of("axis", 1, "select_last_index", random.nextInt(2));
            compare(
                    classes
                            ? graph.output(graph.node("ArgMax", argMax, scores), DataType.INT64)
                            : graph.output(graph.node("Add", scores, graph.scalar(4)), graph.type),
                    trees);
        });
    }

    @Test
    void aTiedVoteGoesToTheFirstClassThoughItsWeightsAreRoundedUp() {
        Map<String, Object> attributes = new HashMap<>();
        List<Integer> trees = IntStream.range(0, 10).boxed().toList();
        for (String name : List.of("nodeids", "featureids", "truenodeids", "falsenodeids")) {
            attributes.put("nodes_" + name, Collections.nCopies(10, 0));
        }
        attributes.putAll(Map.of(
                "nodes_treeids", trees,
                "nodes_modes", Collections.nCopies(10, "LEAF"),
                "nodes_values", Collections.nCopies(10, 0.0),
                "class_treeids", trees,
                "class_nodeids", Collections.nCopies(10, 0),
                "class_ids", Collections.nCopies(10, 0),
                "class_weights", trees.stream().map(tree -> tree % 2 * 0.1).toList(),
                "classlabels_strings", LABELS));
        Graph graph = new Graph(DataType.FLOAT, 1);
        graph.output(graph.node("TreeEnsembleClassifier", attributes, "x"), DataType.STRING)
                .further();
        assertEquals(List.of("no"), graph.run(List.of(new double[1]), 0));
        assertEquals(-1, output((Forest) graph.read(), List.of(BigDecimal.ZERO)).signum());

        Graph averaged = new Graph(DataType.FLOAT, 1);
        averaged.node("TreeEnsembleClassifier", attributes, "x");
        averaged.output(averaged.node("ArgMax", Map.of("axis", 1), averaged.further()), DataType.INT64);
        assertEquals(
                -1, output((Forest) averaged.read(), List.of(BigDecimal.ZERO)).signum());
    }

    static void repeat(int times, Consumer<Random> property) {
        Random seeds = new Random(times);
        seeds.longs((long) times * Integer.getInteger("soak", 1)).forEach(seed -> property.accept(new Random(seed)));
    }

    private static Graph graph(Random random) {
        return new Graph(random.nextInt(3) == 0 ? DataType.DOUBLE : DataType.FLOAT, 2);
    }

    /** The steps that a pipeline may put before its trees. */
    private static String prepared(Graph graph, Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> graph.node("Scaler", Map.of("offset", List.of(0.3, -7.1), "scale", List.of(1.7, -0.3)), "x");
            case 1 -> {
                String shifted = graph.node("Sub", graph.weights(new double[] {0.3, -7.1}, 2), "x");
                yield graph.node("Div", shifted, graph.weights(new double[] {-1.7, 3}, 1, 2));
            }
            case 2 -> graph.node("Cast", Map.of("to", DataType.FLOAT_VALUE), "x");
            case 3 -> graph.node("Clip", "x", graph.scalar(-0.3), graph.scalar(0.7));
            case 4 -> {
                String range = graph.node(
                        "Sub",
                        graph.scalar(7.3),
                        graph.weights(random.doubles(2).toArray(), 2));
                yield graph.node("Mul", "x", graph.node("Div", graph.scalar(2), range));
            }
            default -> "x";
        };
    }

    private static void compare(Graph graph, RandomTrees trees) {
        Forest forest = (Forest) graph.read();
        List<List<BigDecimal>> rows = rows(forest, trees);
        List<Object> truth = graph.run(doubles(rows), 0);
        for (int i = 0; i < rows.size(); i++) {
            BigFraction output = output(forest, rows.get(i));
            if (forest.labels().isEmpty()) {
                assertEquals(((Number) truth.get(i)).doubleValue(), output.doubleValue(), 1e-5, rows.get(i)::toString);
            } else {
                assertEquals(
                        truth.get(i).toString(),
                        forest.labels().get(output.signum() > 0 ? 1 : 0),
                        () -> "at the score " + output + " in " + graph.proto.getNode(0));
            }
        }
    }

    private static List<List<BigDecimal>> rows(Forest forest, RandomTrees trees) {
        List<BigDecimal> values = new ArrayList<>();
        for (double threshold : trees.thresholds) {
            float near = (float) threshold;
            values.add(BigDecimal.valueOf(threshold));
            for (double other : new double[] {Math.nextDown(near), near, Math.nextUp(near)}) {
                double tie = (near + other) / 2;
                for (double value : new double[] {other, Math.nextDown(tie), tie, Math.nextUp(tie)}) {
                    values.add(Fractions.shortestDecimal(value));
                }
            }
        }
        forest.trees().forEach(tree -> addWalls(tree, values));
        Random random = new Random(values.size());
        List<List<BigDecimal>> rows = new ArrayList<>();
        for (BigDecimal value : values) {
            rows.add(List.of(value, values.get(random.nextInt(values.size()))));
            rows.add(List.of(values.get(random.nextInt(values.size())), value));
        }
        return rows;
    }

    private static void addWalls(Forest.Tree tree, List<BigDecimal> values) {
        tree.asSplit().ifPresent(split -> {
            split.values().cuts().forEach(cut -> {
                BigDecimal wall = Fractions.exactDecimal(cut.value()).orElseThrow();
                BigDecimal hair = wall.ulp().movePointLeft(1);
                values.addAll(List.of(wall.subtract(hair), wall, wall.add(hair)));
            });
            addWalls(split.inside(), values);
            addWalls(split.outside(), values);
        });
    }

    private static List<double[]> doubles(List<List<BigDecimal>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .mapToDouble(value -> Double.parseDouble(value.toString()))
                        .toArray())
                .toList();
    }

    static BigFraction output(Forest forest, List<BigDecimal> row) {
        List<BigFraction> point = row.stream().map(Fractions::of).toList();
        BigFraction sum = forest.base();
        for (Forest.Tree root : forest.trees()) {
            Forest.Tree tree = root;
            while (tree.asSplit().isPresent()) {
                Forest.Split split = tree.asSplit().orElseThrow();
                tree = split.values().contains(point.get(split.input())) ? split.inside() : split.outside();
            }
            sum = sum.add(tree.value());
        }
        return sum;
    }
}
