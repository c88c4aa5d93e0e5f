package dev.stepnet.io.onnx;

import com.google.protobuf.ByteString;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.onnx.Ensemble.Mode;
import dev.stepnet.io.text.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decodes the two ways in which attributes list the nodes of trees. */
final class TreeTables {
    private static final ByteString LEAF = ByteString.copyFromUtf8("LEAF");
    private static final List<Mode> MODES = List.of(Mode.values());
    private static final List<ByteString> MODE_NAMES =
            MODES.stream().map(mode -> ByteString.copyFromUtf8(mode.name())).toList();

    private TreeTables() {}

    /** The form of TreeEnsembleRegressor and TreeEnsembleClassifier, whose votes' attributes start with a prefix. */
    static Ensemble byIds(OperatorCall step, String prefix, int targets) {
        long[] trees = step.integers("nodes_treeids");
        long[] ids = step.integers("nodes_nodeids");
        long[] features = step.integers("nodes_featureids");
        long[] yesIds = step.integers("nodes_truenodeids");
        long[] noIds = step.integers("nodes_falsenodeids");
        double[] thresholds = step.reals("nodes_values");
        List<ByteString> modes = step.texts("nodes_modes");
        int count = trees.length;
        Ensemble.requireSameLengths(
                "nodes_",
                count,
                ids.length,
                features.length,
                yesIds.length,
                noIds.length,
                thresholds.length,
                modes.size());
        Places places = new Places(trees, ids);
        int[] yes = new int[count];
        int[] no = new int[count];
        BitSet splits = new BitSet();
        BitSet children = new BitSet();
        for (int node = 0; node < count; node++) {
            if (!modes.get(node).equals(LEAF)) {
                splits.set(node);
                yes[node] = places.of(trees[node], yesIds[node]);
                no[node] = places.of(trees[node], noIds[node]);
                children.set(yes[node]);
                children.set(no[node]);
            }
        }
        Ensemble ensemble = new Ensemble(step.input(0), count, targets, places.roots(children));
        splits.stream()
                .forEach(node -> ensemble.branch(
                        node,
                        features[node],
                        mode(modes.get(node)),
                        new double[] {thresholds[node]},
                        yes[node],
                        no[node]));
        addVotes(step, prefix, places, ensemble);
        return ensemble;
    }

    private static Mode mode(ByteString name) {
        int code = MODE_NAMES.indexOf(name);
        if (code < 0) {
            throw new BadInputException("the branch mode " + Words.quote(name.toStringUtf8()) + " is not known");
        }
        return MODES.get(code);
    }

    private static void addVotes(OperatorCall step, String prefix, Places places, Ensemble ensemble) {
        long[] trees = step.integers(prefix + "treeids");
        long[] ids = step.integers(prefix + "nodeids");
        long[] targets = step.integers(prefix + "ids");
        double[] weights = step.reals(prefix + "weights");
        Ensemble.requireSameLengths(prefix, trees.length, ids.length, targets.length, weights.length);
        for (int vote = 0; vote < trees.length; vote++) {
            ensemble.vote(places.of(trees[vote], ids[vote]), targets[vote], weights[vote]);
        }
    }

    /** The form of TreeEnsemble, which lists splits and leaves apart. The leaves are numbered after the splits. */
    static Ensemble byPositions(OperatorCall step) {
        long[] features = step.integers("nodes_featureids");
        long[] modes = step.integers("nodes_modes");
        double[] thresholds = step.reals("nodes_splits");
        long[] targets = step.integers("leaf_targetids");
        double[] weights = step.reals("leaf_weights");
        int splits = features.length;
        int[] yes = children(step, "nodes_true", splits, weights.length);
        int[] no = children(step, "nodes_false", splits, weights.length);
        Ensemble.requireSameLengths("nodes_", splits, modes.length, thresholds.length);
        Ensemble.requireSameLengths("leaf_", targets.length, weights.length);
        int[] roots = Arrays.stream(step.integers("tree_roots"))
                .mapToInt(root -> Ensemble.index(root, splits, "node"))
                .toArray();
        Ensemble ensemble = new Ensemble(
                step.input(0), splits + weights.length, TensorDecoder.length(step.integer("n_targets", 1)), roots);
        double[] members = step.reals("membership_values");
        int nextSet = 0;
        for (int node = 0; node < splits; node++) {
            Mode mode = MODES.get(Ensemble.index(modes[node], MODES.size(), "branch mode"));
            double[] values = mode == Mode.BRANCH_MEMBER ? set(members, nextSet) : new double[] {thresholds[node]};
            nextSet += mode == Mode.BRANCH_MEMBER ? values.length + 1 : 0;
            ensemble.branch(node, features[node], mode, values, yes[node], no[node]);
        }
        for (int leaf = 0; leaf < weights.length; leaf++) {
            ensemble.vote(splits + leaf, targets[leaf], weights[leaf]);
        }
        return ensemble;
    }

    private static int[] children(OperatorCall step, String prefix, int splits, int leaves) {
        long[] ids = step.integers(prefix + "nodeids");
        long[] isLeaf = step.integers(prefix + "leafs");
        Ensemble.requireSameLengths("nodes_", splits, ids.length, isLeaf.length);
        int[] children = new int[splits];
        Arrays.setAll(
                children,
                i -> isLeaf[i] == 0
                        ? Ensemble.index(ids[i], splits, "node")
                        : splits + Ensemble.index(ids[i], leaves, "leaf"));
        return children;
    }

    /** The members from a position up to the next NaN. */
    private static double[] set(double[] members, int start) {
        if (start >= members.length) {
            throw new BadInputException("its membership_values has fewer sets than there are BRANCH_MEMBER nodes");
        }
        return Arrays.stream(members, start, members.length)
                .takeWhile(member -> !Double.isNaN(member))
                .toArray();
    }

    /** Where each node is in the lists, by its tree's id and its own. */
    private static final class Places {
        private final Map<Long, Map<Long, Integer>> byTree = new LinkedHashMap<>();

        Places(long[] trees, long[] ids) {
            for (int node = 0; node < ids.length; node++) {
                if (byTree.computeIfAbsent(trees[node], tree -> new HashMap<>()).put(ids[node], node) != null) {
                    throw new BadInputException("tree " + trees[node] + " has two nodes with the id " + ids[node]);
                }
            }
        }

        int of(long tree, long id) {
            Integer place = byTree.getOrDefault(tree, Map.of()).get(id);
            if (place == null) {
                throw new BadInputException("tree " + tree + " has no node " + id);
            }
            return place;
        }

        /** Each tree's first node, as runtimes have it. */
        int[] roots(BitSet children) {
            int[] roots = byTree.values().stream()
                    .mapToInt(tree -> Collections.min(tree.values()))
                    .toArray();
            if (Arrays.stream(roots).anyMatch(children::get)) {
                throw new BadInputException("a tree has a cycle, or does not list its root first");
            }
            return roots;
        }
    }
}
