package dev.stepnet.io.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.graph.Cell.Choice;
import dev.stepnet.io.graph.Cell.Constant;
import dev.stepnet.io.graph.Cell.Probability;
import dev.stepnet.network.Affine;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The operators of a dense network, and those that turn two scores into a label. */
final class Layers {
    private static final BigFraction MINUS_ONE = BigFraction.of(-1);

    private Layers() {}

    static Tensor matMul(Step step) {
        Tensor a = step.input(0);
        Tensor b = step.input(1);
        if (a.rank() == 0 || b.rank() == 0 || b.rank() > 2) {
            throw Tensor.mismatch(a.shape(), b.shape());
        }
        int[] shape = IntStream.concat(Arrays.stream(a.shape(), 0, a.rank() - 1), Arrays.stream(b.shape(), 1, b.rank()))
                .toArray();
        Tensor rows = a.reshaped(a.span(0, a.rank() - 1), a.shape()[a.rank() - 1]);
        return product(rows, b.reshaped(b.shape()[0], b.span(1, b.rank())), step.signals())
                .reshaped(shape);
    }

    /** {@code alpha A B + beta C}, where A and B may be transposed. */
    static Tensor gemm(Step step) {
        Signals signals = step.signals();
        Tensor product = product(matrix(step, 0, "transA"), matrix(step, 1, "transB"), signals);
        Tensor scaled = Arithmetic.times(product, step.real("alpha", 1), signals);
        return step.hasInput(2)
                ? Arithmetic.ADD.apply(scaled, Arithmetic.times(step.input(2), step.real("beta", 1), signals), signals)
                : scaled;
    }

    private static Tensor matrix(Step step, int input, String transposed) {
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
                Affine left = a.cell(index / columns * inner + k).affine();
                Affine right = b.cell(k * columns + index % columns).affine();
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
    static Tensor reduce(Step step, boolean mean) {
        Tensor data = step.input(0);
        BitSet reduced = Shapes.axes(step.integersOrInput("axes"), data.rank());
        if (reduced.isEmpty() && step.integer("noop_with_empty_axes", 0) == 0) {
            reduced.set(0, data.rank());
        }
        int[] kept = IntStream.range(0, data.rank())
                .filter(axis -> !reduced.get(axis))
                .toArray();
        Tensor sorted = data.permuted(
                IntStream.concat(Arrays.stream(kept), reduced.stream()).toArray());
        int count = sorted.span(kept.length, data.rank());
        if (mean && (count == 0 || !data.isReal())) {
            throw new BadInputException("it takes the mean of nothing, or of whole numbers");
        }
        Cell weight = new Constant(BigFraction.of(1, mean ? count : 1));
        Tensor weights = Tensor.of(data.type(), new int[] {count, 1}, i -> weight);
        int[] shape = step.integer("keepdims", 1) == 0
                ? Arrays.copyOf(sorted.shape(), kept.length)
                : IntStream.range(0, data.rank())
                        .map(axis -> reduced.get(axis) ? 1 : data.shape()[axis])
                        .toArray();
        return product(sorted.reshaped(Tensor.size(shape), count), weights, step.signals())
                .reshaped(shape);
    }

    /** z above 0, and {@code slope} z below. */
    static Tensor rectifier(Step step, double slope) {
        Signals signals = step.signals();
        BigFraction leak = Stored.exact(slope).negate();
        return step.input(0).map(cell -> {
            Affine z = cell.affine();
            Affine above = signals.relu(z);
            return signals.cell(
                    slope == 0
                            ? above
                            : above.plus(signals.relu(z.times(MINUS_ONE)).times(leak)));
        });
    }

    static Tensor sigmoid(Tensor scores, String origin) {
        return scores.map(cell -> new Probability(cell.affine(), origin));
    }

    static Tensor softmax(Step step) {
        requireTwoClasses(step, -1);
        return softmax(step.input(0), "the operator Softmax");
    }

    /** Over two scores, it is the logistic function of their difference. */
    static Tensor softmax(Tensor scores, String origin) {
        Affine lead = difference(scores.cell(1).affine(), scores.cell(0).affine());
        return new Tensor(
                scores.type(),
                scores.shape(),
                List.of(new Probability(lead.times(MINUS_ONE), origin), new Probability(lead, origin)));
    }

    static Tensor argMax(Step step) {
        requireTwoClasses(step, 0);
        Tensor scores = step.input(0);
        int onTies = step.integer("select_last_index", 0) == 0 ? 0 : 1;
        Cell choice = new Choice(
                lead(scores.cell(1 - onTies), scores.cell(onTies)), Constant.of(onTies), Constant.of(1L - onTies));
        int[] shape = new int[scores.rank() - (step.integer("keepdims", 1) == 0 ? 1 : 0)];
        Arrays.fill(shape, 1);
        return new Tensor(DataType.INT64, shape, List.of(choice));
    }

    /** A score that is above 0 just where {@code a > b}. The logistic function keeps the order. */
    private static Affine lead(Cell a, Cell b) {
        return a instanceof Probability p && b instanceof Probability q
                ? difference(p.score(), q.score()).times(BigFraction.of(1, 2))
                : difference(a.affine(), b.affine());
    }

    static Affine difference(Affine a, Affine b) {
        return a.plus(b.times(MINUS_ONE));
    }

    private static void requireTwoClasses(Step step, int defaultAxis) {
        Tensor scores = step.input(0);
        int classes = scores.shape()[Tensor.position(step.integer("axis", defaultAxis), scores.rank())];
        requireTwoClasses(classes);
        if (scores.size() != 2) {
            throw new BadInputException("it makes several choices for one row, and a network has one output");
        }
    }

    static void requireTwoClasses(int classes) {
        if (classes != 2) {
            throw new BadInputException("a network tells two classes apart, not " + classes
                    + "; train the model on one class against the rest");
        }
    }
}
