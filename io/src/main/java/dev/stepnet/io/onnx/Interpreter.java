package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs a graph on one row of symbols. Only the nodes that the output depends on are looked at. */
final class Interpreter {
    private final GraphProto graph;
    private final Signals signals;
    private final ExternalData external;
    private final long batch;
    private final Map<String, Tensor> values;
    private final Map<String, TensorProto> initializers = new HashMap<>();
    private final Map<String, Integer> producers = new HashMap<>();

    Interpreter(GraphProto graph, GraphInputs inputs, Signals signals, ExternalData external) {
        this.graph = graph;
        this.signals = signals;
        this.external = external;
        this.batch = inputs.batch();
        this.values = new HashMap<>(inputs.tensors());
        graph.getInitializerList().forEach(tensor -> initializers.put(tensor.getName(), tensor));
        for (int node = 0; node < graph.getNodeCount(); node++) {
            for (String name : graph.getNode(node).getOutputList()) {
                if (!name.isEmpty()
                        && (producers.put(name, node) != null
                                || values.containsKey(name)
                                || initializers.containsKey(name))) {
                    throw new BadInputException("the graph defines " + Words.quote(name) + " twice");
                }
            }
        }
    }

    Tensor evaluate(String output) {
        List<NodeProto> nodes = ancestors(output);
        Operators.requireKnown(nodes);
        external.requireWithinLimits(storedTensors(nodes, output));
        nodes.forEach(this::run);
        return value(output);
    }

    /** The initializers that these nodes or the output read, and the nodes' own tensors. */
    private List<TensorProto> storedTensors(List<NodeProto> nodes, String output) {
        Stream<String> names =
                Stream.concat(nodes.stream().flatMap(node -> node.getInputList().stream()), Stream.of(output));
        return Stream.concat(
                        names.distinct().map(initializers::get).filter(Objects::nonNull),
                        nodes.stream()
                                .flatMap(node -> node.getAttributeList().stream())
                                .map(AttributeProto::getT))
                .toList();
    }

    /** The nodes that a value depends on, each after those that it reads. A long chain must not fill the stack. */
    private List<NodeProto> ancestors(String output) {
        List<NodeProto> order = new ArrayList<>();
        BitSet entered = new BitSet();
        BitSet done = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>(producers(List.of(output)));
        while (!pending.isEmpty()) {
            int node = pending.pop();
            if (node < 0) {
                done.set(~node);
                order.add(graph.getNode(~node));
            } else if (!entered.get(node)) {
                entered.set(node);
                pending.push(~node);
                producers(graph.getNode(node).getInputList()).forEach(pending::push);
            } else if (!done.get(node)) {
                throw new BadInputException("the graph has a cycle through " + describe(graph.getNode(node)));
            }
        }
        return order;
    }

    private List<Integer> producers(List<String> names) {
        return names.stream().map(producers::get).filter(Objects::nonNull).toList();
    }

    private void run(NodeProto node) {
        try {
            List<Tensor> results =
                    Operators.apply(new OperatorCall(external.inlined(node), this::value, signals, batch));
            for (int i = 0; i < Math.min(results.size(), node.getOutputCount()); i++) {
                signals.spend(1L + results.get(i).size());
                values.put(node.getOutput(i), results.get(i));
            }
        } catch (BadInputException e) {
            throw new BadInputException("in " + describe(node) + ", " + e.getMessage(), e);
        }
    }

    private Tensor value(String name) {
        Tensor known = values.get(name);
        if (known != null) {
            return known;
        }
        TensorProto stored = initializers.get(name);
        if (stored == null) {
            Integer producer = producers.get(name);
            throw new BadInputException(
                    producer == null
                            ? Words.quote(name) + " is used, but is no input, dense tensor or node's output"
                            : Words.quote(name) + " is a further output of " + describe(graph.getNode(producer))
                                    + "; a classifier is read for its label or a forest's probabilities,"
                                    + " so export that model by itself");
        }
        Tensor tensor = TensorDecoder.tensor(external.inlined(stored));
        values.put(name, tensor);
        return tensor;
    }

    private static String describe(NodeProto node) {
        return "the " + Words.printable(Operators.name(node)) + " node "
                + (node.getName().isEmpty()
                        ? "that gives " + Words.quote(node.getOutput(0))
                        : Words.quote(node.getName()));
    }
}
