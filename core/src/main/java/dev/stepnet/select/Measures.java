package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import dev.stepnet.objective.LossFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What people judge predictions by, each beside the figure of a constant model: errors, AUC, recall and precision for
 * labels, or RMSE and R squared for numbers. Rows count by their weights. The measures of several folds can be
 * {@link #pooled}. Sums are exact, so the order of the rows plays no part.
 */
public final class Measures {
    private static final MathContext WORKING = MathContext.DECIMAL128;
    private static final MathContext SHOWN = new MathContext(12);

    /** Recall and precision are those of the second label. */
    public enum Kind {
        ERROR_RATE,
        AUC,
        RECALL,
        PRECISION,
        RMSE,
        R_SQUARED
    }

    /** A value is null where it is undefined, as precision is if the second label is never predicted. */
    public record Line(
            Kind kind, @Nullable BigDecimal model, @Nullable BigDecimal constant) {}

    /** Weighted sums over the rows, for targets y and predictions p: of 1, y, y^2, p, y p and (y - p)^2. Labels are 0 and 1. */
    private record Sums(
            BigDecimal weight, BigDecimal y, BigDecimal yy, BigDecimal p, BigDecimal yp, BigDecimal squares) {
        static final Sums NONE = of(BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

        static Sums of(BigDecimal weight, BigDecimal y, BigDecimal p) {
            BigDecimal wy = weight.multiply(y);
            return new Sums(
                    weight,
                    wy,
                    wy.multiply(y),
                    weight.multiply(p),
                    wy.multiply(p),
                    weight.multiply(y.subtract(p).pow(2)));
        }

        Sums plus(Sums other) {
            return new Sums(
                    weight.add(other.weight),
                    y.add(other.y),
                    yy.add(other.yy),
                    p.add(other.p),
                    yp.add(other.yp),
                    squares.add(other.squares));
        }

        @Nullable
        BigDecimal rmse() {
            return weight.signum() == 0 ? null : squares.divide(weight, WORKING).sqrt(SHOWN);
        }

        @Nullable
        BigDecimal rSquared() {
            BigDecimal spread = yy.multiply(weight).subtract(y.pow(2));
            return ratio(spread.subtract(squares.multiply(weight)), spread);
        }
    }

    private record Ranked(double score, boolean second, BigDecimal weight) {}

    /** The weight of each label among the rows whose score is at least some threshold. */
    private record Above(BigDecimal first, BigDecimal second) {}

    private final boolean labels;
    private final Sums model;
    private final Sums constant;

    /** Empty for numbers. */
    private final List<Ranked> ranked;

    private Measures(boolean labels, Sums model, Sums constant, List<Ranked> ranked) {
        this.labels = labels;
        this.model = model;
        this.constant = constant;
        this.ranked = ranked;
    }

    /**
     * Measures a network on some rows. Weights that only balance the labels are left out of account.
     *
     * @param training gives the constant model: its mean, or its more common label
     */
    public static Measures of(Network network, Loss loss, Dataset rows, Dataset training) {
        List<Column> inputs = network.inputs().stream()
                .map(name -> Objects.requireNonNull(rows.columns().get(name)))
                .toList();
        Evaluator evaluator = new Evaluator(network);
        IntFunction<BigDecimal> scores = row -> {
            List<BigDecimal> values =
                    inputs.stream().map(input -> input.get(row)).toList();
            IntegerAffine law = evaluator.law(evaluator.region(values));
            return law.numerator(values::get).divide(law.denominator(), WORKING);
        };
        return of(onScaleOfTarget(scores, loss), !network.labels().isEmpty(), rows, training);
    }

    /** Under Poisson loss a prediction is the mean. One beyond the range of doubles counts as the largest of them. */
    static IntFunction<BigDecimal> onScaleOfTarget(IntFunction<BigDecimal> outputs, Loss loss) {
        return LossFunction.of(loss).givesLogMean()
                ? row -> new BigDecimal(
                        Math.min(
                                Double.MAX_VALUE,
                                StrictMath.exp(outputs.apply(row).doubleValue())),
                        MathContext.DECIMAL64)
                : outputs;
    }

    /** The same from a model's output in each row. */
    static Measures of(IntFunction<BigDecimal> scores, boolean labels, Dataset rows, Dataset training) {
        Dataset data = rows.unbalanced();
        BigDecimal usual = constantOf(training.unbalanced(), labels);
        Sums model = Sums.NONE;
        Sums constant = Sums.NONE;
        List<Ranked> ranked = new ArrayList<>();
        for (int row : Rows.weighty(data).toArray()) {
            BigDecimal score = scores.apply(row);
            BigDecimal weight = Rows.weight(data, row);
            BigDecimal target = value(data.target().get(row), labels);
            model = model.plus(Sums.of(weight, target, value(score, labels)));
            constant = constant.plus(Sums.of(weight, target, usual));
            if (labels) {
                ranked.add(new Ranked(score.doubleValue(), target.signum() > 0, weight));
            }
        }
        return new Measures(labels, model, constant, ranked);
    }

    private static BigDecimal value(BigDecimal number, boolean labels) {
        return !labels ? number : number.signum() > 0 ? BigDecimal.ONE : BigDecimal.ZERO;
    }

    private static BigDecimal constantOf(Dataset training, boolean labels) {
        Sums sums = Rows.weighty(training)
                .mapToObj(row -> Sums.of(
                        Rows.weight(training, row), value(training.target().get(row), labels), BigDecimal.ZERO))
                .reduce(Sums.NONE, Sums::plus);
        if (labels) {
            return value(sums.y().add(sums.y()).subtract(sums.weight()), true);
        }
        return sums.weight().signum() == 0 ? BigDecimal.ZERO : sums.y().divide(sums.weight(), WORKING);
    }

    /** The measures of the rows of one or more parts together. */
    public static Measures pooled(List<Measures> parts) {
        return new Measures(
                parts.get(0).labels,
                parts.stream().map(part -> part.model).reduce(Sums.NONE, Sums::plus),
                parts.stream().map(part -> part.constant).reduce(Sums.NONE, Sums::plus),
                parts.stream().flatMap(part -> part.ranked.stream()).toList());
    }

    public List<Line> lines() {
        if (!labels) {
            return List.of(line(Kind.RMSE, Sums::rmse), line(Kind.R_SQUARED, Sums::rSquared));
        }
        BigDecimal auc = auc();
        return List.of(
                line(Kind.ERROR_RATE, sums -> ratio(sums.squares(), sums.weight())),
                new Line(Kind.AUC, auc, auc == null ? null : new BigDecimal("0.5")),
                line(Kind.RECALL, sums -> ratio(sums.yp(), sums.y())),
                line(Kind.PRECISION, sums -> ratio(sums.yp(), sums.p())));
    }

    private Line line(Kind kind, Function<Sums, @Nullable BigDecimal> measure) {
        return new Line(kind, measure.apply(model), measure.apply(constant));
    }

    private static @Nullable BigDecimal ratio(BigDecimal part, BigDecimal whole) {
        return whole.signum() == 0 ? null : part.divide(whole, SHOWN);
    }

    /** The area under the ROC curve, by trapezoids, so that a tie counts half. */
    private @Nullable BigDecimal auc() {
        BigDecimal twice = BigDecimal.ZERO;
        Above last = new Above(BigDecimal.ZERO, BigDecimal.ZERO);
        for (Above next : sweep()) {
            twice = twice.add(
                    next.first().subtract(last.first()).multiply(next.second().add(last.second())));
            last = next;
        }
        return ratio(twice, last.first().multiply(last.second()).multiply(BigDecimal.valueOf(2)));
    }

    /** A corner of the ROC curve: the shares of the first and of the second label whose score reaches some threshold. */
    public record Corner(double falsePositives, double truePositives) {}

    /** From (0, 0) to (1, 1). Empty unless the rows have both labels. */
    public List<Corner> roc() {
        BigDecimal first = model.weight().subtract(model.y());
        if (!labels || first.signum() == 0 || model.y().signum() == 0) {
            return List.of();
        }
        return sweep().stream()
                .map(above -> new Corner(
                        above.first().divide(first, SHOWN).doubleValue(),
                        above.second().divide(model.y(), SHOWN).doubleValue()))
                .toList();
    }

    /** Lowers the threshold from above all scores through each distinct one. */
    private List<Above> sweep() {
        List<Ranked> sorted = ranked.stream()
                .sorted(Comparator.comparingDouble(Ranked::score).reversed())
                .toList();
        Above above = new Above(BigDecimal.ZERO, BigDecimal.ZERO);
        List<Above> sweep = new ArrayList<>(List.of(above));
        for (int i = 0; i < sorted.size(); i++) {
            Ranked row = sorted.get(i);
            above = row.second()
                    ? new Above(above.first(), above.second().add(row.weight()))
                    : new Above(above.first().add(row.weight()), above.second());
            if (i + 1 == sorted.size() || sorted.get(i + 1).score() < row.score()) {
                sweep.add(above);
            }
        }
        return sweep;
    }
}
