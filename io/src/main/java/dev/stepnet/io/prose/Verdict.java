package dev.stepnet.io.prose;

import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says how good a model is, claiming no more than the search proved for its class. */
public final class Verdict {
    public static final int LOSS_DIGITS = 7;

    private Verdict() {}

    public static boolean countsErrors(TrainingRecord.Options options) {
        return options.loss().kind() == Loss.Kind.ZERO_ONE && options.weights() == null;
    }

    public static String score(TrainingRecord training) {
        TrainingRecord.Options options = training.options();
        String score = score(
                options.loss(),
                options.weights(),
                training.loss(),
                training.data().rows());
        return options.penalty() == null
                ? score
                : score + " With the penalty, "
                        + Numbers.significant(training.outcome().objective(), LOSS_DIGITS) + ".";
    }

    /** A loss over some rows, as a sentence. */
    public static String score(Loss loss, @Nullable String weights, BigDecimal total, int rows) {
        String figure = Numbers.significant(total, LOSS_DIGITS);
        if (loss.kind() == Loss.Kind.ZERO_ONE && weights == null) {
            return figure + (figure.equals("1") ? " error in " : " errors in ") + Words.count(rows, "row") + " ("
                    + Numbers.percent(total.divide(BigDecimal.valueOf(rows), MathContext.DECIMAL64)) + ").";
        }
        String measure = loss.kind() == Loss.Kind.MAX ? "Largest error " : "Total " + loss + " loss ";
        return measure + figure + " over " + Words.count(rows, "row")
                + (weights == null ? "." : ", weighted by " + Formulas.name(weights) + ".");
    }

    public static String claim(TrainingRecord training, Codings codings) {
        TrainingRecord.Options options = training.options();
        TrainingRecord.Outcome outcome = training.outcome();
        String rivals = "on these rows and inputs, no "
                + rivals(options, Words.list(Formulas.names(codings.columns(options.regressors()))));
        BigDecimal bound = outcome.lowerBound();
        if (outcome.stoppedBy() == null || bound == null) {
            return "Optimal: " + rivals + " does better" + tolerance(options) + ".";
        }
        String stop = "Stopped " + cause(outcome.stoppedBy()) + ", not proven optimal: ";
        if (bound.signum() == 0) {
            return stop + "the lower bound is still 0 (gap 100%).";
        }
        return stop + rivals + " gets below " + Numbers.significant(bound, LOSS_DIGITS, RoundingMode.FLOOR) + " (gap "
                + Numbers.percent(Numbers.gap(outcome.objective(), bound)) + ").";
    }

    private static String cause(String stoppedBy) {
        return switch (stoppedBy) {
            case "time_limit" -> "at the time limit";
            case "gap" -> "at the gap asked for";
            case "interrupted" -> "by an interrupt";
            case "size" -> "by the problem's size";
            case "precision" -> "at the limit of precision";
            default -> "by " + Words.quote(stoppedBy);
        };
    }

    private static String tolerance(TrainingRecord.Options options) {
        return switch (options.loss().kind()) {
            case SQUARED -> options.penalty() == null ? " (to a relative 1e-9)" : " (to a relative 1e-6)";
            case ZERO_ONE -> "";
            case HUBER -> " (to a relative 1e-6)";
            case LOGISTIC -> " (to a relative 1e-6, or 1e-9 per unit of weight)";
            default -> " (to a relative 1e-9)";
        };
    }

    private static String rivals(TrainingRecord.Options options, String regressors) {
        List<String> traits = new ArrayList<>();
        if (!options.regressors().isEmpty() && !options.layers().isEmpty()) {
            traits.add("laws linear in " + regressors);
        }
        if (options.noBase()) {
            traits.add("a base of 0");
        }
        if (options.minRows() > 1 && !options.layers().isEmpty()) {
            traits.add("at least " + options.minRows() + " rows in each occupied region");
        }
        return shape(options, regressors) + (traits.isEmpty() ? "" : " with " + Words.list(traits));
    }

    /** The familiar name of the class where it has one. Without a base, steps and rules are narrower than their names. */
    private static String shape(TrainingRecord.Options options, String regressors) {
        List<Integer> layers = options.layers();
        boolean plain = options.regressors().isEmpty();
        if (options.penalty() != null) {
            return "network of one hidden layer, of any width, under a penalty of " + Numbers.text(options.penalty());
        }
        if (layers.isEmpty()) {
            if (options.noBase()) {
                return "network without neurons";
            }
            return plain ? "constant" : "linear law in " + regressors;
        }
        if (layers.size() > 1) {
            return "network of widths up to "
                    + layers.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        int width = layers.get(0);
        if (!options.noBase() && plain && width == 1 && options.loss().kind() == Loss.Kind.ZERO_ONE) {
            return "linear rule";
        }
        if (!options.noBase() && options.inputs().size() == 1) {
            return (plain ? "step function" : "fit") + " of up to " + Words.count(width, "break");
        }
        return "network of " + (width == 1 ? "one neuron" : "up to " + width + " neurons in one layer");
    }
}
