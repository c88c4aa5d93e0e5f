package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.onnx.Symbol.Choice;
import dev.stepnet.io.onnx.Symbol.Column;
import dev.stepnet.io.onnx.Symbol.Constant;
import dev.stepnet.io.onnx.Symbol.Probability;
import dev.stepnet.network.Affine;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** The operators that work cell by cell: exactly, and for a lone input also with the roundings that trees will see. */
enum Arithmetic {
    ADD((a, b) -> a + b),
    SUBTRACT((a, b) -> a - b),
    MULTIPLY((a, b) -> a * b),
    DIVIDE((a, b) -> a / b);

    private static final Constant ONE = Constant.of(1);
    private static final Set<DataType> INTEGERS = Set.of(DataType.INT32, DataType.INT64);

    @SuppressWarnings("ImmutableEnumChecker") // The operators above hold no state.
    private final DoubleBinaryOperator inDoubles;

    Arithmetic(DoubleBinaryOperator inDoubles) {
        this.inDoubles = inDoubles;
    }

    /** Combines all of a node's inputs, from the left. What comes of constants alone is stored as a weight is. */
    Tensor apply(OperatorCall step) {
        if (step.attribute("axis").isPresent()) {
            throw new BadInputException("it broadcasts along an axis; export the model with operator set 7 or later");
        }
        return step.inputs().stream()
                .reduce((left, right) -> {
                    Tensor result = apply(left, right, step.signals());
                    return left.isReal() && left.isConstant() && right.isConstant()
                            ? result.map(cell -> cast(cell, left.type()))
                            : result;
                })
                .orElseThrow();
    }

    Tensor apply(Tensor left, Tensor right, Signals signals) {
        return left.zip(right, (a, b) -> apply(a, b, left.type(), signals));
    }

    private Symbol apply(Symbol a, Symbol b, DataType type, Signals signals) {
        if (this == SUBTRACT && a.equals(ONE) && b instanceof Probability p) {
            return new Probability(p.score().negate(), p.origin());
        }
        if (a instanceof Choice && b instanceof Constant) {
            return Symbol.mapLabels(a, label -> apply(label, b, type, signals));
        }
        if (a instanceof Constant && b instanceof Choice) {
            return Symbol.mapLabels(b, label -> apply(a, label, type, signals));
        }
        Affine exact = exact(signals.number(a), signals.number(b));
        Symbol result = signals.cell(exact);
        if (this == DIVIDE && type != DataType.FLOAT && type != DataType.DOUBLE) {
            if (a instanceof Constant) {
                return cast(result, type);
            }
            throw new BadInputException("it divides a whole-number input, which rounds; export it with float inputs");
        }
        if (result instanceof Constant) {
            return result;
        }
        // One float operation equals the double operation, rounded: a double has over twice the digits.
        DoubleUnaryOperator rounding = rounding(type);
        if (a instanceof Column column && b instanceof Constant constant) {
            double c = rounding.applyAsDouble(constant.value().doubleValue());
            return column.then(exact, x -> rounding.applyAsDouble(inDoubles.applyAsDouble(x, c)));
        }
        if (a instanceof Constant constant && b instanceof Column column) {
            double c = rounding.applyAsDouble(constant.value().doubleValue());
            return column.then(exact, x -> rounding.applyAsDouble(inDoubles.applyAsDouble(c, x)));
        }
        return result;
    }

    private Affine exact(Affine a, Affine b) {
        return switch (this) {
            case ADD -> a.plus(b);
            case SUBTRACT -> a.minus(b);
            case MULTIPLY -> a.weights().isEmpty() ? b.times(a.bias()) : a.times(factor(b));
            case DIVIDE -> {
                if (factor(b).signum() == 0) {
                    throw new BadInputException("it divides by zero");
                }
                yield a.times(b.bias().reciprocal());
            }
        };
    }

    /** The value of what must be a constant, for a product to stay affine. */
    static BigFraction factor(Affine value) {
        if (!value.weights().isEmpty()) {
            throw new BadInputException(
                    "it multiplies or divides by a value that depends on the inputs, which is not piecewise linear");
        }
        return value.bias();
    }

    static DoubleUnaryOperator rounding(DataType type) {
        return type == DataType.FLOAT ? x -> (float) x : x -> x;
    }

    static Tensor times(Tensor tensor, double factor, Signals signals) {
        Tensor scalar = new Tensor(tensor.type(), new int[0], TensorDecoder.constants(new double[] {factor}));
        return factor == 1 ? tensor : MULTIPLY.apply(tensor, scalar, signals);
    }

    /** {@code (x - offset) * scale}, worked in floats unless x is a double, and given as a float. */
    static Tensor scaler(OperatorCall step) {
        Tensor x = asReal(step.input(0));
        Tensor shifted = SUBTRACT.apply(x, perFeature(step, "offset", x), step.signals());
        return cast(MULTIPLY.apply(shifted, perFeature(step, "scale", x), step.signals()), DataType.FLOAT);
    }

    private static Tensor perFeature(OperatorCall step, String name, Tensor x) {
        List<Symbol> values = TensorDecoder.constants(step.reals(name));
        if (values.size() != 1 && values.size() != x.size()) {
            throw new BadInputException(
                    "its '" + name + "' has " + values.size() + " values for " + x.size() + " features");
        }
        return new Tensor(x.type(), values.size() == 1 ? new int[0] : x.shape(), values);
    }

    /** The machine-learning operators turn whole numbers into floats. */
    static Tensor asReal(Tensor tensor) {
        return tensor.isReal() ? tensor : cast(tensor, DataType.FLOAT);
    }

    static Tensor cast(OperatorCall step) {
        return cast(step.input(0), TensorDecoder.type((int) step.integer("to", 0)));
    }

    static Tensor cast(Tensor tensor, DataType type) {
        if (tensor.type() == type) {
            return tensor;
        }
        return tensor.map(cell -> Symbol.mapLabels(cell, part -> cast(part, type)))
                .typed(type);
    }

    private static Symbol cast(Symbol cell, DataType type) {
        boolean real = type == DataType.FLOAT || type == DataType.DOUBLE;
        if (real && cell instanceof Constant constant) {
            return new Constant(TensorDecoder.exact(
                    rounding(type).applyAsDouble(constant.value().doubleValue())));
        }
        if (real && !(cell instanceof Symbol.Text)) {
            return cell instanceof Column column ? column.then(column.affine(), rounding(type)) : cell;
        }
        if (INTEGERS.contains(type) && cell instanceof Constant constant) {
            return new Constant(BigFraction.of(
                    constant.value().getNumerator().divide(constant.value().getDenominator())));
        }
        if (type == DataType.BOOL && cell instanceof Constant constant) {
            return Constant.of(Math.abs(constant.value().signum()));
        }
        throw new BadInputException("a cast of this value to " + type + " is not supported");
    }
}
