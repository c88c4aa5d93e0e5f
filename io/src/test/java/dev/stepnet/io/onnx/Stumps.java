package dev.stepnet.io.onnx;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The attributes of one tree that tests whether its first feature is at most a threshold. */
final class Stumps {
    private Stumps() {}

    /** Gives 1 up to the threshold, and 2 above. */
    static Map<String, Object> regressor(double threshold) {
        Map<String, Object> attributes = stump("target_", threshold, 0, List.of(1.0, 2.0));
        attributes.put("n_targets", 1);
        return attributes;
    }

    /** Splits at 0, and votes for one of the classes 0 and 1. */
    static Map<String, Object> classifier(int voted, double below, double above) {
        Map<String, Object> attributes = stump("class_", 0, voted, List.of(below, above));
        attributes.put("classlabels_int64s", List.of(0, 1));
        return attributes;
    }

    private static Map<String, Object> stump(String prefix, double threshold, int target, List<Double> weights) {
        Map<String, Object> attributes = new HashMap<>(Map.of(
                "nodes_treeids", List.of(0, 0, 0),
                "nodes_nodeids", List.of(0, 1, 2),
                "nodes_featureids", List.of(0, 0, 0),
                "nodes_modes", List.of("BRANCH_LEQ", "LEAF", "LEAF"),
                "nodes_values", List.of(threshold, 0.0, 0.0),
                "nodes_truenodeids", List.of(1, 0, 0),
                "nodes_falsenodeids", List.of(2, 0, 0)));
        attributes.put(prefix + "treeids", List.of(0, 0));
        attributes.put(prefix + "nodeids", List.of(1, 2));
        attributes.put(prefix + "ids", List.of(target, target));
        attributes.put(prefix + "weights", weights);
        return attributes;
    }
}
