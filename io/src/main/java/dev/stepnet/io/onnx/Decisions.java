package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.onnx.Symbol.Choice;
import dev.stepnet.io.onnx.Symbol.Constant;
import dev.stepnet.io.onnx.Symbol.LogProbability;
import dev.stepnet.io.onnx.Symbol.Probability;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** The operators that turn scores into one of two labels. */
final class Decisions {
    private static final BigFraction HALF = BigFraction.of(1, 2);
    private static final Constant NO = Constant.of(0);
    private static final Constant YES = Constant.of(1);

    private Decisions() {}

    /** The two labels of a classifier operator. Operators differ in what they call the attribute for whole numbers. */
    static List<Symbol> classLabels(OperatorCall step, String integers) {
        List<Symbol> texts = TensorDecoder.texts(step.texts("classlabels_strings"));
        List<Symbol> labels = texts.isEmpty() ? TensorDecoder.constants(step.integers(integers)) : texts;
        requireTwoClasses(labels.size());
        return labels;
    }

    /** The second label where the lead is above 0, and otherwise the first. */
    static Tensor label(Affine lead, List<Symbol> labels, int batchAxis) {
        return new Tensor(
                labels.get(0) instanceof Symbol.Text ? DataType.STRING : DataType.INT64,
                new int[] {1},
                List.of(new Choice(lead, labels.get(0), labels.get(1))),
                batchAxis);
    }

    /** Applies an operator's {@code post_transform}. */
    static Tensor transformed(Tensor scores, String transform) {
        String origin = "the post_transform " + Words.quote(transform);
        if (transform.equals("NONE")) {
            return scores;
        }
        if (transform.equals("LOGISTIC")) {
            return sigmoid(scores, origin);
        }
        if (transform.equals("SOFTMAX") && scores.size() == 2) {
            return softmax(scores, score -> new Probability(score, origin));
        }
        throw new BadInputException(origin + " is not piecewise linear; export the model with raw scores");
    }

    static Tensor sigmoid(Tensor scores, String origin) {
        return scores.map(cell -> new Probability(cell.affine(), origin));
    }

    static Tensor softmax(OperatorCall step) {
        return softmax(step, score -> new Probability(score, "the operator Softmax"));
    }

    static Tensor logSoftmax(OperatorCall step) {
        return softmax(step, LogProbability::new);
    }

    /** Before operator set 13 it also spans all later axes, so the batch must come first. */
    private static Tensor softmax(OperatorCall step, Function<Affine, Symbol> logistic) {
        Tensor scores = twoScores(step, -1);
        Batch.requireApart(scores.batchAxis() <= 0);
        return softmax(scores, logistic);
    }

    /** Over two scores, it is the logistic function of their difference. */
    private static Tensor softmax(Tensor scores, Function<Affine, Symbol> logistic) {
        Affine lead = Layers.difference(scores.cell(1).affine(), scores.cell(0).affine());
        return new Tensor(
                scores.type(),
                scores.shape(),
                List.of(logistic.apply(lead.negate()), logistic.apply(lead)),
                scores.batchAxis());
    }

    static Tensor argMax(OperatorCall step) {
        Tensor scores = twoScores(step, 0);
        int onTies = step.integer("select_last_index", 0) == 0 ? 0 : 1;
        Affine lead = lead(scores.cell(1 - onTies), scores.cell(onTies), step.signals());
        int dropped = step.integer("keepdims", 1) == 0 ? 1 : 0;
        int[] shape = new int[scores.rank() - dropped];
        Arrays.fill(shape, 1);
        return new Tensor(
                DataType.INT64,
                shape,
                List.of(new Choice(lead, Constant.of(onTies), Constant.of(1L - onTies))),
                scores.batchAxis() - (scores.batchAxis() > axis(step, 0) ? dropped : 0));
    }

    /** Whether one of a node's two inputs is above the other. */
    static Tensor above(OperatorCall step, int larger) {
        Signals signals = step.signals();
        return step.input(larger)
                .zip(
                        step.input(1 - larger),
                        (a, b) -> new Choice(signals.cell(lead(a, b, signals)).affine(), NO, YES))
                .typed(DataType.BOOL);
    }

    static Tensor not(Tensor conditions) {
        return conditions.map(condition -> Symbol.mapLabels(condition, part -> holds(part) ? NO : YES));
    }

    private static boolean holds(Symbol condition) {
        return !condition.label().equals(NO.label());
    }

    /** A probability of just a half is rounded to the even 0. */
    static Tensor round(OperatorCall step) {
        return step.input(0).map(cell -> {
            if (cell instanceof Probability probability) {
                return new Choice(probability.score(), NO, YES);
            }
            throw new BadInputException("only a probability can be rounded; export the model without the rounding");
        });
    }

    static Tensor equal(OperatorCall step) {
        return step.input(0)
                .zip(
                        step.input(1),
                        (a, b) ->
                                Symbol.mapLabels(a, left -> Symbol.mapLabels(b, right -> same(left, right) ? YES : NO)))
                .typed(DataType.BOOL);
    }

    /** PyTorch looks for the length -1 in the shape of an Expand. */
    private static boolean same(Symbol a, Symbol b) {
        return !(a instanceof Symbol.RowCount && b.equals(Constant.of(-1)))
                && a.label().equals(b.label());
    }

    static Tensor where(OperatorCall step) {
        int[] shape = Tensor.common(
                step.input(0).shape(),
                Tensor.common(step.input(1).shape(), step.input(2).shape()));
        Tensor conditions = step.input(0).stretched(shape);
        Tensor yes = step.input(1).stretched(shape);
        Tensor no = step.input(2).stretched(shape);
        return Tensor.of(
                        yes.type(),
                        shape,
                        i -> Symbol.mapLabels(conditions.cell(i), part -> (holds(part) ? yes : no).cell(i)))
                .batchedAlong(Batch.shared(conditions.batchAxis(), yes.batchAxis(), no.batchAxis()));
    }

    /** The class of a model that ends before its label: by two scores, one probability or one score. */
    static Choice classOf(Tensor output, Signals signals) {
        Symbol last = output.cell(output.size() - 1);
        Symbol rival = output.size() == 2 ? output.cell(0) : last instanceof Probability ? new Constant(HALF) : NO;
        return new Choice(lead(last, rival, signals), NO, YES);
    }

    /** A score that is above 0 just where {@code a > b}. The logistic function keeps the order. */
    private static Affine lead(Symbol a, Symbol b, Signals signals) {
        if (a instanceof Probability p && b instanceof Probability q) {
            return Layers.difference(p.score(), q.score()).times(HALF);
        }
        if (a instanceof LogProbability p && b instanceof LogProbability q) {
            return Layers.difference(p.score(), q.score()).times(HALF);
        }
        if (a instanceof Probability p && b instanceof Constant level) {
            return Layers.difference(p.score(), logit(level.value().doubleValue(), signals));
        }
        if (a instanceof Constant && b instanceof Probability) {
            return lead(b, a, signals).negate();
        }
        return Layers.difference(signals.number(a), signals.number(b));
    }

    /** Exactly 0 for a half. Any other level has an irrational logit, which is rounded. */
    private static Affine logit(double level, Signals signals) {
        if (level <= 0 || level >= 1) {
            throw new BadInputException("it compares a probability with " + level + ", which is not between 0 and 1");
        }
        return level == 0.5
                ? Affine.ZERO
                : Affine.constant(signals.rounded(StrictMath.log(level / (1 - level)), "the logit of a probability"));
    }

    private static Tensor twoScores(OperatorCall step, int defaultAxis) {
        Tensor scores = step.input(0);
        requireTwoClasses(scores.shape()[axis(step, defaultAxis)]);
        if (scores.size() != 2) {
            throw new BadInputException("it makes several choices for one row, and a network has one output");
        }
        return scores;
    }

    private static int axis(OperatorCall step, int otherwise) {
        return Tensor.position(step.integer("axis", otherwise), step.input(0).rank());
    }

    private static void requireTwoClasses(int classes) {
        if (classes != 2) {
            throw new BadInputException("a network tells two classes apart, not " + classes
                    + "; train the model on one class against the rest");
        }
    }
}
