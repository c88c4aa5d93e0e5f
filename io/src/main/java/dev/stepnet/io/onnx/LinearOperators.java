package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.ReluNetwork;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** LinearRegressor and LinearClassifier. Each has a row of coefficients for every target or class. */
final class LinearOperators {
    private static final Set<String> NAMES = Set.of("LinearRegressor", "LinearClassifier");

    private LinearOperators() {}

    static Tensor regressor(OperatorCall step) {
        return Decisions.transformed(
                scores(step, TensorDecoder.length(step.integer("targets", 1))), step.text("post_transform", "NONE"));
    }

    /**
     * The label, which comes from the scores themselves, and is the first on a tie. Then the transformed scores, if
     * there are two and runtimes agree on them.
     */
    static List<Tensor> classifier(OperatorCall step) {
        List<Symbol> labels = Decisions.classLabels(step, "classlabels_ints");
        Tensor features = step.input(0);
        boolean lone = features.size() == step.reals("coefficients").length;
        Tensor scores = scores(step, lone ? 1 : 2);
        Affine lead = lone
                ? scores.cell(0).affine()
                : scores.cell(1).affine().minus(scores.cell(0).affine());
        Tensor label = Decisions.label(lead, labels, scores.batchAxis());
        String transform = step.text("post_transform", "NONE");
        return lone || !Set.of("NONE", "LOGISTIC", "SOFTMAX").contains(transform)
                ? List.of(label)
                : List.of(label, Decisions.transformed(scores, transform));
    }

    private static Tensor scores(OperatorCall step, int count) {
        Tensor features = step.input(0);
        if (features.rank() < 1 || features.rank() > 2 || features.span(0, features.rank() - 1) != 1) {
            throw new BadInputException("its features have the shape " + Arrays.toString(features.shape())
                    + " for one row; export the model with the features along the last axis");
        }
        double[] coefficients = step.reals("coefficients");
        double[] intercepts = step.reals("intercepts");
        if (count < 1
                || coefficients.length != (long) count * features.size()
                || (intercepts.length != 0 && intercepts.length != count)) {
            throw new BadInputException("it has " + Words.count(coefficients.length, "coefficient") + " and "
                    + Words.count(intercepts.length, "intercept") + " for " + Words.count(count, "score") + " of "
                    + Words.count(features.size(), "feature"));
        }
        Signals signals = step.signals();
        Tensor row = features.typed(DataType.FLOAT).regrouped(new int[] {1, features.size()}, 0);
        Tensor products = Layers.matMul(row, matrix(coefficients, count).permuted(1, 0), signals);
        return intercepts.length == 0 ? products : Arithmetic.ADD.apply(products, matrix(intercepts, 1), signals);
    }

    private static Tensor matrix(double[] values, int rows) {
        return new Tensor(DataType.FLOAT, new int[] {rows, values.length / rows}, TensorDecoder.constants(values));
    }

    /**
     * A graph that is one of these operators, with only affine steps around it, becomes a {@link Network}: one law for
     * a regression, and one neuron for a classifier. Any other function stays as it is.
     */
    static Object asNetwork(GraphProto graph, Object function) {
        if (!(function instanceof ReluNetwork linear)
                || !linear.layers().isEmpty()
                || graph.getNodeList().stream().map(Operators::name).noneMatch(NAMES::contains)) {
            return function;
        }
        if (linear.labels().isEmpty()) {
            return Network.of(linear.inputs(), List.of(), linear.output(), List.of(), List.of());
        }
        return Network.of(
                linear.inputs(),
                List.of(List.of(linear.output())),
                Affine.constant(BigFraction.of(-1)),
                List.of(Affine.constant(BigFraction.of(2))),
                linear.labels());
    }
}
