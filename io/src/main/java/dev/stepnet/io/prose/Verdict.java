package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.TrainingOptions;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Tolerance;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Says how good a model is, claiming no more than the search proved for its class. */
public final class Verdict {
    public static final int LOSS_DIGITS = 7;

    private Verdict() {}

    public static boolean countsErrors(TrainingOptions options) {
        return options.lossFunction().countsErrors() && !options.isWeighted();
    }

    public static String score(TrainingRecord training) {
        TrainingOptions options = training.options();
        String score = score(
                options.loss(),
                options.weights(),
                options.preparation().balances(),
                training.loss(),
                training.data().rows());
        return score
                + options.charge()
                        .map(charge -> " With the " + charge + ", "
                                + Numbers.significant(training.outcome().objective(), LOSS_DIGITS) + ".")
                        .orElse("");
    }

    /** A loss over some rows, as a sentence. */
    public static String score(Loss loss, @Nullable String weights, boolean balanced, BigDecimal total, int rows) {
        String figure = Numbers.significant(total, LOSS_DIGITS);
        if (LossFunction.of(loss).countsErrors() && weights == null && !balanced) {
            return figure + (figure.equals("1") ? " error in " : " errors in ") + Words.count(rows, "row") + " ("
                    + Numbers.percent(total.divide(BigDecimal.valueOf(rows), MathContext.DECIMAL64)) + ").";
        }
        String measure = LossFunction.of(loss).takesLargest() ? "Largest error " : "Total " + loss + " loss ";
        return measure + figure + " over " + Words.count(rows, "row")
                + (weights == null ? "" : ", weighted by " + Formulas.name(weights))
                + (balanced ? ", with the labels balanced." : ".");
    }

    public static String claim(TrainingRecord training, Codings codings) {
        TrainingOptions options = training.options();
        TrainingRecord.Outcome outcome = training.outcome();
        String rivals = "on these rows and inputs, no " + rivals(options, codings);
        BigDecimal bound = outcome.lowerBound();
        if (outcome.stoppedBy() == null || bound == null) {
            return "Optimal: " + rivals + " does better" + within(options.tolerance()) + ".";
        }
        String stop = "Stopped " + cause(outcome.stoppedBy()) + ", not proven optimal: ";
        if (bound.signum() == 0) {
            return stop + "the lower bound is still 0 (gap 100%).";
        }
        return stop + rivals + " gets below " + Numbers.significant(bound, LOSS_DIGITS, RoundingMode.FLOOR) + " (gap "
                + Numbers.percent(Numbers.gap(outcome.objective(), bound)) + ").";
    }

    /** From the value of {@code stopped_by}, as in "at the time limit". */
    public static String cause(String stoppedBy) {
        return switch (stoppedBy) {
            case "time_limit" -> "at the time limit";
            case "gap" -> "at the gap asked for";
            case "interrupted" -> "by an interrupt";
            case "size" -> "by the problem's size";
            case "memory" -> "for lack of memory";
            case "precision" -> "at the limit of precision";
            default -> "by " + Words.quote(stoppedBy);
        };
    }

    private static String within(Tolerance tolerance) {
        if (tolerance.equals(Tolerance.NONE)) {
            return "";
        }
        return " (to a relative " + scientific(tolerance.relative())
                + (tolerance.absolute().signum() == 0
                        ? ")"
                        : ", or " + scientific(tolerance.absolute()) + " per unit of weight)");
    }

    private static String scientific(BigFraction amount) {
        BigDecimal digits =
                Fractions.round(amount, new MathContext(2, RoundingMode.UP)).stripTrailingZeros();
        return digits.unscaledValue() + "e" + -digits.scale();
    }

    private static String rivals(TrainingOptions options, Codings codings) {
        ModelClass searched = options.modelClass();
        String regressors = columns(options.regressors(), codings);
        List<String> traits = new ArrayList<>();
        if (!options.regressors().isEmpty() && searched.hasNeurons() && !searched.isContinuous()) {
            traits.add("laws linear in " + regressors);
        }
        if (options.noBase()) {
            traits.add("a base of 0");
        }
        if (options.minRows() > 1 && searched.hasNeurons()) {
            traits.add("at least " + options.minRows() + " rows in each occupied region");
        }
        Map<String, Object> others = options.others();
        others.remove(ModelClass.CONTINUOUS.name());
        others.remove(ModelClass.BREAK_COST.name());
        if (others.remove(ModelClass.COMMON.name()) != null) {
            traits.add("common slopes for " + columns(searched.common(), codings));
        }
        if (others.remove(ModelClass.RIDGE.name()) != null) {
            traits.add("a ridge of " + Numbers.text(searched.get(ModelClass.RIDGE)));
        }
        if (others.remove(ModelClass.MAX_INPUTS.name()) != null && searched.isSparse()) {
            traits.add(0, fewInputs(options));
        }
        // An option without words of its own still narrows the claim.
        others.forEach((name, value) -> traits.add(Formulas.option(name, value)));
        return shape(options, regressors) + (traits.isEmpty() ? "" : " with " + Words.list(traits));
    }

    private static String columns(List<String> inputs, Codings codings) {
        return Words.list(Formulas.names(codings.columns(inputs)));
    }

    private static String fewInputs(TrainingOptions options) {
        List<Integer> layers = options.layers();
        String each =
                layers.size() > 1 ? " in each first-layer neuron" : layers.equals(List.of(1)) ? "" : " in each neuron";
        return "at most " + options.modelClass().maxInputs() + " of the "
                + options.inputs().size() + " inputs" + each;
    }

    /** The familiar name of the class where it has one. Without a base, steps and rules are narrower than their names. */
    private static String shape(TrainingOptions options, String regressors) {
        List<Integer> layers = options.layers();
        boolean plain =
                options.regressors().isEmpty() && options.modelClass().common().isEmpty();
        if (options.penalty() != null) {
            return "network of one hidden layer, of any width, under a penalty of " + Numbers.text(options.penalty());
        }
        if (options.modelClass().uses(ModelClass.BREAK_COST)) {
            return (plain ? "step function" : "fit") + " of any number of breaks, at a cost of "
                    + Numbers.text(options.modelClass().get(ModelClass.BREAK_COST)) + " each,";
        }
        if (layers.isEmpty()) {
            if (options.noBase()) {
                return "network without neurons";
            }
            return plain ? "constant" : "linear law" + (options.regressors().isEmpty() ? "" : " in " + regressors);
        }
        if (layers.size() > 1) {
            return "network of widths up to "
                    + layers.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        int width = layers.get(0);
        if (options.modelClass().isContinuous()) {
            return "continuous broken line of up to " + Words.count(width, "knot");
        }
        if (!options.noBase() && plain && width == 1 && options.lossFunction().countsErrors()) {
            return "linear rule";
        }
        if (!options.noBase() && options.inputs().size() == 1) {
            return (plain ? "step function" : "fit") + " of up to " + Words.count(width, "break");
        }
        return "network of " + (width == 1 ? "one neuron" : "up to " + width + " neurons in one layer");
    }
}
