package dev.stepnet.io.onnx;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.onnx.Symbol.Constant;
import dev.stepnet.network.Affine;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The affine operators of a dense network. */
final class Layers {
    static final String TRAINING_MODE = "it is in training mode; export the model after model.eval()";

    private Layers() {}

    static Tensor matMul(OperatorCall step) {
        return matMul(step.input(0), step.input(1), step.signals());
    }

    static Tensor matMul(Tensor a, Tensor b, Signals signals) {
        if (a.rank() == 0 || b.rank() == 0 || b.rank() > 2) {
            throw Tensor.mismatch(a.shape(), b.shape());
        }
        Batch.requireApart(a.batchAxis() != a.rank() - 1 && b.batchAxis() != 0);
        int[] shape = IntStream.concat(Arrays.stream(a.shape(), 0, a.rank() - 1), Arrays.stream(b.shape(), 1, b.rank()))
                .toArray();
        Tensor rows = a.reshaped(a.span(0, a.rank() - 1), a.shape()[a.rank() - 1]);
        return product(rows, b.reshaped(b.shape()[0], b.span(1, b.rank())), signals)
                .reshaped(shape)
                .batchedAlong(Batch.shared(a.batchAxis(), Batch.shifted(b.batchAxis(), a.rank() - 2)));
    }

    /** {@code alpha A B + beta C}, where A and B may be transposed. */
    static Tensor gemm(OperatorCall step) {
        Signals signals = step.signals();
        Tensor product = matMul(matrix(step, 0, "transA"), matrix(step, 1, "transB"), signals);
        Tensor scaled = Arithmetic.times(product, step.real("alpha", 1), signals);
        return step.hasInput(2)
                ? Arithmetic.ADD.apply(scaled, Arithmetic.times(step.input(2), step.real("beta", 1), signals), signals)
                : scaled;
    }

    private static Tensor matrix(OperatorCall step, int input, String transposed) {
        Tensor matrix = step.input(input);
        if (matrix.rank() != 2) {
            throw new BadInputException("its input " + (input + 1) + " is no matrix");
        }
        return step.integer(transposed, 0) == 0 ? matrix : matrix.permuted(1, 0);
    }

    private static Tensor product(Tensor a, Tensor b, Signals signals) {
        int inner = a.shape()[1];
        int columns = b.shape()[1];
        if (inner != b.shape()[0]) {
            throw Tensor.mismatch(a.shape(), b.shape());
        }
        return Tensor.of(a.type(), new int[] {a.shape()[0], columns}, index -> {
            Map<Integer, BigFraction> weights = new HashMap<>();
            BigFraction bias = BigFraction.ZERO;
            for (int k = 0; k < inner; k++) {
                Affine left = signals.number(a.cell(index / columns * inner + k));
                Affine right = signals.number(b.cell(k * columns + index % columns));
                Affine value = left.weights().isEmpty() ? right : left;
                BigFraction factor = Arithmetic.factor(left.weights().isEmpty() ? left : right);
                signals.spend(1L + value.weights().size());
                value.weights()
                        .forEach((signal, weight) -> weights.merge(signal, weight.multiply(factor), BigFraction::add));
                bias = bias.add(value.bias().multiply(factor));
            }
            return signals.cell(Affine.of(weights, bias));
        });
    }

    /** The sum or the mean over some axes, as the product with a column of equal weights. */
    static Tensor reduce(OperatorCall step, boolean mean) {
        Tensor data = step.input(0);
        BitSet reduced = Shapes.axes(step.integersOrInput("axes", 1), data.rank());
        if (reduced.isEmpty() && step.integer("noop_with_empty_axes", 0) == 0) {
            reduced.set(0, data.rank());
        }
        Batch.requireApart(reduced.stream().noneMatch(axis -> axis == data.batchAxis()));
        int[] kept = IntStream.range(0, data.rank())
                .filter(axis -> !reduced.get(axis))
                .toArray();
        Tensor sorted = data.permuted(
                IntStream.concat(Arrays.stream(kept), reduced.stream()).toArray());
        int count = sorted.span(kept.length, data.rank());
        if (mean && (count == 0 || !data.isReal())) {
            throw new BadInputException("it takes the mean of nothing, or of whole numbers");
        }
        Symbol weight = new Constant(BigFraction.of(1, mean ? count : 1));
        Tensor weights = Tensor.of(data.type(), new int[] {count, 1}, i -> weight);
        boolean dropsAxes = step.integer("keepdims", 1) == 0;
        int[] shape = dropsAxes
                ? Arrays.copyOf(sorted.shape(), kept.length)
                : IntStream.range(0, data.rank())
                        .map(axis -> reduced.get(axis) ? 1 : data.shape()[axis])
                        .toArray();
        return product(sorted.reshaped(Tensor.size(shape), count), weights, step.signals())
                .reshaped(shape)
                .batchedAlong((dropsAxes ? sorted : data).batchAxis());
    }

    /** {@code (x - mean) scale / sqrt(variance + epsilon) + shift} along axis 1. The irrational factor is rounded. */
    static Tensor batchNormalization(OperatorCall step) {
        // Before it had this attribute, training mode showed in further outputs.
        if (step.integer("training_mode", 0) != 0 || step.node().getOutputCount() > 1) {
            throw new BadInputException(TRAINING_MODE);
        }
        // Runtimes differ in the order of these steps, so trees after them would have no certain walls.
        Tensor x = step.input(0).map(cell -> step.signals().cell(cell.affine()));
        int[] channels = new int[Math.max(1, x.rank() - 1)];
        Arrays.setAll(channels, axis -> axis == 0 && x.rank() > 1 ? x.shape()[1] : 1);
        IntFunction<Tensor> input = index -> step.input(index).reshaped(channels);
        double epsilon = step.real("epsilon", 1e-5f);
        Signals signals = step.signals();
        Tensor factors = input.apply(1)
                .zip(
                        input.apply(4),
                        (scale, variance) -> new Constant(signals.rounded(
                                real(scale) / Math.sqrt(real(variance) + epsilon), "BatchNormalization's factors")));
        Tensor centred = Arithmetic.SUBTRACT.apply(x, input.apply(3), signals);
        return Arithmetic.ADD.apply(Arithmetic.MULTIPLY.apply(centred, factors, signals), input.apply(2), signals);
    }

    private static double real(Symbol constant) {
        return Arithmetic.factor(constant.affine()).doubleValue();
    }

    static Affine difference(Affine a, Affine b) {
        return a.minus(b);
    }
}
