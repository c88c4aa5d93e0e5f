package dev.stepnet.io.graph;

import static java.util.Map.entry;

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
import java.util.Set;
import java.util.function.Function;

/** Runs a graph on one row of symbols. Only the nodes that the output depends on are looked at. */
final class Evaluation {
    private static final Set<String> STANDARD_DOMAINS = Set.of("", "ai.onnx", "ai.onnx.ml");

    /** Each gives its node's first output. */
    private static final Map<String, Function<Step, Tensor>> OPERATORS = Map.ofEntries(
            entry("Add", Arithmetic.ADD::apply),
            entry("ArgMax", Layers::argMax),
            entry("ArrayFeatureExtractor", Shapes::arrayFeatureExtractor),
            entry("Cast", Arithmetic::cast),
            entry("Concat", Shapes::concat),
            entry("Constant", Shapes::constant),
            entry("Div", Arithmetic.DIVIDE::apply),
            entry("Dropout", Shapes::dropout),
            entry("Flatten", Shapes::flatten),
            entry("Gather", Shapes::gather),
            entry("Gemm", Layers::gemm),
            entry("Identity", step -> step.input(0)),
            entry("LeakyRelu", step -> Layers.rectifier(step, step.real("alpha", 0.01f))),
            entry("MatMul", Layers::matMul),
            entry("Mul", Arithmetic.MULTIPLY::apply),
            entry("Neg", step -> Arithmetic.times(step.input(0), -1, step.signals())),
            entry("ReduceMean", step -> Layers.reduce(step, true)),
            entry("ReduceSum", step -> Layers.reduce(step, false)),
            entry("Relu", step -> Layers.rectifier(step, 0)),
            entry("Reshape", Shapes::reshape),
            entry("Scaler", Arithmetic::scaler),
            entry("Shape", Shapes::shape),
            entry("Sigmoid", step -> Layers.sigmoid(step.input(0), "the operator Sigmoid")),
            entry("Softmax", Layers::softmax),
            entry("Squeeze", Shapes::squeeze),
            entry("Sub", Arithmetic.SUBTRACT::apply),
            entry("Sum", Arithmetic.ADD::apply),
            entry("Transpose", Shapes::transpose),
            entry("TreeEnsemble", TreeOperators::ensemble),
            entry("TreeEnsembleClassifier", TreeOperators::classifier),
            entry("TreeEnsembleRegressor", TreeOperators::regressor),
            entry("Unsqueeze", Shapes::unsqueeze));

    private final GraphProto graph;
    private final Signals signals;
    private final Map<String, Tensor> values;
    private final Map<String, TensorProto> initializers = new HashMap<>();
    private final Map<String, Integer> producers = new HashMap<>();

    Evaluation(GraphProto graph, Map<String, Tensor> inputs, Signals signals) {
        this.graph = graph;
        this.signals = signals;
        this.values = new HashMap<>(inputs);
        graph.getInitializerList().forEach(tensor -> initializers.put(tensor.getName(), tensor));
        for (int node = 0; node < graph.getNodeCount(); node++) {
            for (String name : graph.getNode(node).getOutputList()) {
                if (!name.isEmpty()
                        && (producers.put(name, node) != null
                                || inputs.containsKey(name)
                                || initializers.containsKey(name))) {
                    throw new BadInputException("the graph defines " + Words.quote(name) + " twice");
                }
            }
        }
    }

    Tensor evaluate(String output) {
        List<NodeProto> nodes = ancestors(output);
        List<String> unsupported = nodes.stream()
                .map(Evaluation::operator)
                .filter(name -> !OPERATORS.containsKey(name))
                .distinct()
                .toList();
        if (!unsupported.isEmpty()) {
            throw new BadInputException((unsupported.size() == 1 ? "the operator " : "the operators ")
                    + Words.quoteAll(unsupported) + " cannot be compiled; stepnet reads tree ensembles and dense ReLU"
                    + " networks (see docs/compile.md)");
        }
        nodes.forEach(this::run);
        return value(output);
    }

    private static String operator(NodeProto node) {
        return STANDARD_DOMAINS.contains(node.getDomain())
                ? node.getOpType()
                : node.getDomain() + "." + node.getOpType();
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
            Tensor result =
                    Objects.requireNonNull(OPERATORS.get(operator(node))).apply(new Step(node, this::value, signals));
            signals.spend(1L + result.size());
            values.put(node.getOutput(0), result);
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
                                    + ", of which only the first, a classifier's label, can be compiled");
        }
        Tensor tensor = Stored.tensor(stored);
        values.put(name, tensor);
        return tensor;
    }

    private static String describe(NodeProto node) {
        return "the " + Words.printable(operator(node)) + " node "
                + (node.getName().isEmpty()
                        ? "that gives " + Words.quote(node.getOutput(0))
                        : Words.quote(node.getName()));
    }
}
