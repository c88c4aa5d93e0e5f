package dev.stepnet.io.onnx;

import static java.util.Map.entry;

import ai.onnx.proto.OnnxMl.NodeProto;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** The operators that are read, and what to tell the user about the others. */
final class Operators {
    static final String ENCODE_FIRST = "turn categories into columns of numbers first, and export the model after that";

    private static final Set<String> STANDARD_DOMAINS = Set.of("", "ai.onnx", "ai.onnx.ml");

    /** Each gives its node's outputs, or the first of them. */
    private static final Map<String, Function<OperatorCall, List<Tensor>>> KNOWN = Map.ofEntries(
            one("Abs", step -> Rectifiers.leaky(step, -1)),
            one("Add", Arithmetic.ADD::apply),
            one("ArgMax", Decisions::argMax),
            one("ArrayFeatureExtractor", Selections::arrayFeatureExtractor),
            one("BatchNormalization", Layers::batchNormalization),
            one("Cast", Arithmetic::cast),
            one("CastLike", step -> Arithmetic.cast(step.input(0), step.input(1).type())),
            one("Clip", Rectifiers::clip),
            one("Concat", Shapes::concat),
            one("Constant", Shapes::constant),
            one("ConstantOfShape", Shapes::constantOfShape),
            one("Div", Arithmetic.DIVIDE::apply),
            one("Dropout", Shapes::dropout),
            one("Equal", Decisions::equal),
            one("Expand", Shapes::expand),
            one("Flatten", Shapes::flatten),
            one("Gather", Selections::gather),
            one("Gemm", Layers::gemm),
            one("Greater", step -> Decisions.above(step, 0)),
            one("GreaterOrEqual", step -> Decisions.not(Decisions.above(step, 1))),
            one("HardSigmoid", Rectifiers::hardSigmoid),
            one("Identity", step -> step.input(0)),
            one("Imputer", Shapes::imputer),
            one("LeakyRelu", step -> Rectifiers.leaky(step, step.real("alpha", 0.01f))),
            one("Less", step -> Decisions.above(step, 1)),
            one("LessOrEqual", step -> Decisions.not(Decisions.above(step, 0))),
            entry("LinearClassifier", LinearOperators::classifier),
            one("LinearRegressor", LinearOperators::regressor),
            one("LogSoftmax", Decisions::logSoftmax),
            one("MatMul", Layers::matMul),
            one("Max", step -> Rectifiers.extreme(step, true)),
            one("Min", step -> Rectifiers.extreme(step, false)),
            one("Mul", Arithmetic.MULTIPLY::apply),
            one("Neg", step -> Arithmetic.times(step.input(0), -1, step.signals())),
            one("Not", step -> Decisions.not(step.input(0))),
            one("PRelu", Rectifiers::parametric),
            one("ReduceMean", step -> Layers.reduce(step, true)),
            one("ReduceSum", step -> Layers.reduce(step, false)),
            one("Relu", step -> Rectifiers.leaky(step, 0)),
            one("Reshape", Shapes::reshape),
            one("Round", Decisions::round),
            one("Scaler", Arithmetic::scaler),
            one("Shape", Shapes::shape),
            one("Sigmoid", step -> Decisions.sigmoid(step.input(0), "the operator Sigmoid")),
            one("Slice", Selections::slice),
            one("Softmax", Decisions::softmax),
            entry("Split", Selections::split),
            one("Squeeze", Shapes::squeeze),
            one("Sub", Arithmetic.SUBTRACT::apply),
            one("Sum", Arithmetic.ADD::apply),
            one("Transpose", Shapes::transpose),
            one("TreeEnsemble", TreeOperators::ensemble),
            entry("TreeEnsembleClassifier", TreeOperators::classifier),
            one("TreeEnsembleRegressor", TreeOperators::regressor),
            one("Unsqueeze", Shapes::unsqueeze),
            one("Where", Decisions::where));

    /** By an operator that gives away a common kind of model. */
    private static final Map<String, String> ADVICE = Map.of(
            "OneHotEncoder", ENCODE_FIRST,
            "CumSum", "a weighted median, as in AdaBoostRegressor, is no sum of trees; use gradient boosting",
            "Exp", "export the raw score, without the exponential");

    private Operators() {}

    private static Map.Entry<String, Function<OperatorCall, List<Tensor>>> one(
            String name, Function<OperatorCall, Tensor> operator) {
        return entry(name, operator.andThen(List::of));
    }

    static String name(NodeProto node) {
        return STANDARD_DOMAINS.contains(node.getDomain())
                ? node.getOpType()
                : node.getDomain() + "." + node.getOpType();
    }

    static void requireKnown(List<NodeProto> nodes) {
        List<String> unknown = nodes.stream()
                .map(Operators::name)
                .filter(name -> !KNOWN.containsKey(name))
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            String advice = unknown.stream()
                    .map(ADVICE::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(
                            "export trees, a linear model or a dense ReLU network, with only the operators in docs/compile.md");
            throw new BadInputException((unknown.size() == 1 ? "the operator " : "the operators ")
                    + Words.quoteAll(unknown) + " cannot be compiled; " + advice);
        }
    }

    static List<Tensor> apply(OperatorCall step) {
        return Objects.requireNonNull(KNOWN.get(name(step.node()))).apply(step);
    }
}
