package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sees through the softmax that skl2onnx spells out for an AdaBoostClassifier: {@code e = exp(scores)}, divided by the
 * sum of e plus 0 or 1. Both classes have the same positive divisor, so an ArgMax may as well read the scores.
 */
final class AdaBoost {
    private final Map<String, NodeProto> producers = new HashMap<>();
    private final Map<String, TensorProto> initializers = new HashMap<>();

    private AdaBoost(GraphProto graph) {
        graph.getNodeList().forEach(node -> node.getOutputList().forEach(name -> producers.put(name, node)));
        graph.getInitializerList().forEach(tensor -> initializers.put(tensor.getName(), tensor));
    }

    static GraphProto withoutSoftmax(GraphProto graph) {
        AdaBoost boost = new AdaBoost(graph);
        GraphProto.Builder simpler = graph.toBuilder();
        for (NodeProto.Builder node : simpler.getNodeBuilderList()) {
            if (node.getOpType().equals("ArgMax") && node.getInputCount() == 1 && isAcrossClasses(node)) {
                boost.scores(node.getInput(0)).ifPresent(scores -> node.setInput(0, scores));
            }
        }
        return simpler.build();
    }

    private static boolean isAcrossClasses(NodeProto.Builder argMax) {
        return argMax.getAttributeList().stream()
                .anyMatch(attribute -> attribute.getName().equals("axis") && attribute.getI() == 1);
    }

    private Optional<String> scores(String shares) {
        String powers = input(shares, "Div", 0);
        String divisor = input(shares, "Div", 1);
        String total = input(divisor, "Add", 0);
        String test = input(input(divisor, "Add", 1), "Cast", 0);
        String sum = input(total, "Reshape", 0);
        TensorProto compared = initializers.get(input(test, "Equal", 1));
        return Optional.of(input(powers, "Exp", 0))
                .filter(scores -> !scores.isEmpty()
                        && input(sum, "ReduceSum", 0).equals(powers)
                        && sumsAcrossClasses(sum)
                        && holds(input(total, "Reshape", 1), -1, 1)
                        && input(input(test, "Equal", 0), "Cast", 0).equals(total)
                        && compared != null
                        && compared.getDimsCount() == 0);
    }

    private boolean sumsAcrossClasses(String sum) {
        return holds(input(sum, "ReduceSum", 1), 1)
                || producers.getOrDefault(sum, NodeProto.getDefaultInstance()).getAttributeList().stream()
                        .anyMatch(attribute -> attribute.getIntsList().equals(List.of(1L)));
    }

    private boolean holds(String name, long... values) {
        TensorProto stored = initializers.get(name);
        return stored != null && Arrays.equals(TensorDecoder.integers(stored), values);
    }

    /** An input of the node that gives a value, if that node has this operator, and otherwise the empty name. */
    private String input(String value, String operator, int index) {
        NodeProto node = value.isEmpty() ? null : producers.get(value);
        return node != null && Operators.name(node).equals(operator) && index < node.getInputCount()
                ? node.getInput(index)
                : "";
    }
}
