package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;

/** Random trees on two features, as the attributes of each of the tree operators. */
final class RandomTrees {
    private static final List<String> MODES =
            List.of("BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT", "BRANCH_EQ", "BRANCH_NEQ");
    private static final int MEMBER = 6;

    final List<Double> thresholds = new ArrayList<>();
    private final Map<String, List<Object>> lists = new HashMap<>();
    private final Random random;
    private final DoubleSupplier weight;
    private final List<Integer> targets;
    private int splits;
    private int leaves;

    /** Each leaf votes for all the targets, or in TreeEnsemble for one of them. */
    RandomTrees(Random random, DoubleSupplier weight, List<Integer> targets) {
        this.random = random;
        this.weight = weight;
        this.targets = targets;
    }

    Map<String, Object> byIds(String prefix, int trees, boolean asTensors) {
        for (int tree = 0; tree < trees; tree++) {
            addById(prefix, tree, 0, random.nextInt(4));
        }
        Map<String, Object> attributes = new HashMap<>(lists);
        if (asTensors) {
            for (String name : List.of("nodes_values", prefix + "weights")) {
                attributes.remove(name);
                attributes.put(name + "_as_tensor", tensor(name, DataType.DOUBLE));
            }
        }
        return attributes;
    }

    /** Adds a full tree in preorder. */
    private void addById(String prefix, int tree, int id, int depth) {
        add("nodes_treeids", tree);
        add("nodes_nodeids", id);
        add("nodes_featureids", random.nextInt(2));
        add("nodes_modes", depth == 0 ? "LEAF" : MODES.get(random.nextInt(MODES.size())));
        add("nodes_values", threshold());
        add("nodes_truenodeids", depth == 0 ? 0 : id + 1);
        add("nodes_falsenodeids", depth == 0 ? 0 : id + (1 << depth));
        if (depth > 0) {
            addById(prefix, tree, id + 1, depth - 1);
            addById(prefix, tree, id + (1 << depth), depth - 1);
            return;
        }
        for (int target : targets) {
            add(prefix + "treeids", tree);
            add(prefix + "nodeids", id);
            add(prefix + "ids", target);
            add(prefix + "weights", weight.getAsDouble());
        }
    }

    Map<String, Object> byPositions(int trees, DataType type) {
        for (int tree = 0; tree < trees; tree++) {
            add("tree_roots", splits);
            addByPosition(1 + random.nextInt(3));
        }
        Map<String, Object> attributes = new HashMap<>(lists);
        for (String name : List.of("nodes_splits", "leaf_weights", "membership_values")) {
            attributes.computeIfPresent(name, (key, list) -> tensor(name, type));
        }
        attributes.put("nodes_modes", tensor("nodes_modes", DataType.UINT8));
        attributes.put("n_targets", targets.size());
        return attributes;
    }

    private void addByPosition(int depth) {
        if (depth == 0) {
            leaves++;
            add("leaf_targetids", targets.get(random.nextInt(targets.size())));
            add("leaf_weights", weight.getAsDouble());
            return;
        }
        int mode = random.nextInt(MEMBER + 1);
        add("nodes_modes", mode);
        add("nodes_featureids", random.nextInt(2));
        add("nodes_splits", threshold());
        if (mode == MEMBER) {
            // The runtime takes only whole numbers as members.
            List.of(random.nextInt(2), 2 + random.nextInt(2), Double.NaN)
                    .forEach(member -> add("membership_values", member));
        }
        add("nodes_trueleafs", depth == 1 ? 1 : 0);
        add("nodes_falseleafs", depth == 1 ? 1 : 0);
        add("nodes_truenodeids", depth == 1 ? leaves : splits + 1);
        add("nodes_falsenodeids", depth == 1 ? leaves + 1 : splits + (1 << (depth - 1)));
        splits++;
        addByPosition(depth - 1);
        addByPosition(depth - 1);
    }

    /** Mostly tenths, which no float equals; sometimes 0, or a power of two, where the floats' spacing changes. */
    private double threshold() {
        double threshold = random.nextInt(4) == 0 ? random.nextInt(5) - 2 : (random.nextInt(61) - 30) / 10.0;
        thresholds.add(threshold);
        return threshold;
    }

    private Object tensor(String name, DataType type) {
        return Graph.tensor(
                type, lists.get(name).stream().map(Number.class::cast).toList());
    }

    private void add(String name, Object value) {
        lists.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
    }
}
