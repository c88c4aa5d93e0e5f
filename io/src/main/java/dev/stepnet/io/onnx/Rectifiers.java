package dev.stepnet.io.onnx;

import dev.stepnet.io.onnx.Symbol.Column;
import dev.stepnet.io.onnx.Symbol.Constant;
import dev.stepnet.network.Affine;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The piecewise linear activations, each as a sum of ReLU units that lie in one layer. */
final class Rectifiers {

    private Rectifiers() {}

    /** z above 0, and {@code slope} z below. */
    static Tensor leaky(OperatorCall step, double slope) {
        BigFraction exact = TensorDecoder.exact(slope);
        return step.input(0).map(cell -> leaky(cell.affine(), exact, step.signals()));
    }

    static Tensor parametric(OperatorCall step) {
        return step.input(0)
                .zip(step.input(1), (z, slope) -> leaky(z.affine(), Arithmetic.factor(slope.affine()), step.signals()));
    }

    private static Symbol leaky(Affine z, BigFraction slope, Signals signals) {
        Affine above = signals.relu(z);
        return signals.cell(
                slope.signum() == 0
                        ? above
                        : above.plus(signals.relu(z.negate()).times(slope.negate())));
    }

    static Tensor extreme(OperatorCall step, boolean largest) {
        Signals signals = step.signals();
        return step.inputs().stream()
                .reduce((left, right) ->
                        left.zip(right, (a, b) -> signals.cell(extreme(a.affine(), b.affine(), largest, signals))))
                .orElseThrow();
    }

    /** max(a, b) = b + relu(a - b), and min(a, b) = b - relu(b - a). The shorter one is b, which skips the layer. */
    private static Affine extreme(Affine a, Affine b, boolean largest, Signals signals) {
        if (a.weights().size() < b.weights().size()) {
            return extreme(b, a, largest, signals);
        }
        return largest
                ? b.plus(signals.relu(Layers.difference(a, b)))
                : Layers.difference(b, signals.relu(Layers.difference(b, a)));
    }

    static Tensor clip(OperatorCall step) {
        return clip(step.input(0), bound(step, 1, "min"), bound(step, 2, "max"), step.signals());
    }

    /** Older operator sets give the bounds as attributes. */
    private static Optional<BigFraction> bound(OperatorCall step, int input, String name) {
        return step.hasInput(input)
                ? Optional.of(
                        Arithmetic.factor(step.input(input).reshaped().cell(0).affine()))
                : step.attribute(name).map(attribute -> TensorDecoder.exact(attribute.getF()));
    }

    static Tensor hardSigmoid(OperatorCall step) {
        BigFraction slope = TensorDecoder.exact(step.real("alpha", 0.2f));
        Affine middle = Affine.constant(TensorDecoder.exact(step.real("beta", 0.5f)));
        Tensor line = step.input(0)
                .map(cell -> step.signals().cell(cell.affine().times(slope).plus(middle)));
        return clip(line, Optional.of(BigFraction.ZERO), Optional.of(BigFraction.ONE), step.signals());
    }

    private static Tensor clip(Tensor tensor, Optional<BigFraction> low, Optional<BigFraction> high, Signals signals) {
        double least = low.map(BigFraction::doubleValue).orElse(Double.NEGATIVE_INFINITY);
        double most = high.map(BigFraction::doubleValue).orElse(Double.POSITIVE_INFINITY);
        return tensor.map(cell -> {
            // Where the bounds cross, the specification lets the upper one win.
            Symbol result = least > most
                    ? new Constant(high.orElseThrow())
                    : signals.cell(clip(cell.affine(), low, high, signals));
            return cell instanceof Column column
                    ? column.then(result.affine(), x -> Math.min(Math.max(x, least), most))
                    : result;
        });
    }

    /** With both bounds, max(z, low) - relu(z - high). */
    private static Affine clip(Affine z, Optional<BigFraction> low, Optional<BigFraction> high, Signals signals) {
        Optional<Affine> ceiling = high.map(Affine::constant);
        if (low.isEmpty()) {
            return ceiling.map(top -> extreme(z, top, false, signals)).orElse(z);
        }
        Affine raised = extreme(z, Affine.constant(low.orElseThrow()), true, signals);
        return ceiling.map(top -> Layers.difference(raised, signals.relu(Layers.difference(z, top))))
                .orElse(raised);
    }
}
