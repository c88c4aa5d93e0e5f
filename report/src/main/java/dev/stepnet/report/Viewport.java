package dev.stepnet.report;

import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.report.shape.Landmarks;
import dev.stepnet.report.shape.Slice;
import dev.stepnet.report.shape.SliceLines;
import dev.stepnet.report.shape.Strip;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of the space of inputs that a picture shows: one or two variables over the range of the data or, without
 * data, of the walls. The other variables are held at one value.
 */
final class Viewport {
    private static final int MARGIN_BEYOND_WALLS = 20;

    private final Subject subject;
    private final Variable x;
    private final @Nullable Variable y;
    private final List<Variable> others;
    private final List<BigDecimal> held;
    private final Axis across;
    private final Axis up;

    Viewport(Subject subject, Variable x, @Nullable Variable y) {
        this.subject = subject;
        this.x = x;
        this.y = y;
        this.others = subject.used().stream()
                .filter(variable -> !variable.equals(x) && !variable.equals(y))
                .toList();
        this.held =
                new ArrayList<>(Collections.nCopies(subject.network().inputs().size(), BigDecimal.ZERO));
        others.stream().filter(other -> !other.isCategory()).forEach(other -> held.set(other.input(), typical(other)));
        Scores scores = subject.scores();
        if (scores == null) {
            Landmarks landmarks = landmarks(x, y);
            this.across = Axis.of(x, around(x, landmarks.across()));
            this.up = y == null ? across : Axis.of(y, around(y, landmarks.up()));
        } else {
            this.across = Axis.of(x, around(x, scores));
            this.up = y == null ? across : Axis.of(y, around(y, scores));
        }
    }

    private static Extent around(Variable variable, Scores scores) {
        return Extent.of(scores.each(scores.column(variable))).padded(Axis.MARGIN);
    }

    /** A model file records the range of each regressor. */
    private Extent around(Variable variable, List<BigDecimal> landmarks) {
        TrainingRecord training = subject.model().training();
        TrainingRecord.Range range =
                training == null ? null : training.data().ranges().get(variable.name());
        return range == null
                ? Extent.of(landmarks.stream()).padded(MARGIN_BEYOND_WALLS)
                : new Extent(range.least(), range.greatest()).padded(Axis.MARGIN);
    }

    private Landmarks landmarks(Variable first, @Nullable Variable second) {
        List<Strip> rows = second == null ? List.of(Strip.EMPTY) : unscaled(second);
        return new Landmarks(subject.network(), subject.evaluator().firstLayer(), slices(unscaled(first), rows));
    }

    private static List<Strip> unscaled(Variable variable) {
        return variable.isCategory()
                ? IntStream.range(0, variable.levels().size())
                        .mapToObj(level -> Strip.fixed(0, Strip.SIDE, variable.at(level)))
                        .toList()
                : List.of(Strip.growing(variable.input(), BigDecimal.ZERO, BigDecimal.ONE));
    }

    /**
     * The mean or, without data, a value among the variable's own thresholds. That one is off centre, by a share of its
     * own, since symmetric models have walls at the centre and where two variables are equal.
     */
    private BigDecimal typical(Variable variable) {
        Scores scores = subject.scores();
        if (scores != null) {
            Extent window = around(variable, scores);
            BigDecimal sum = scores.each(scores.column(variable)).reduce(BigDecimal.ZERO, BigDecimal::add);
            int scale = window.shorten(sum, RoundingMode.HALF_EVEN).scale();
            return sum.divide(BigDecimal.valueOf(scores.rows()), scale, RoundingMode.HALF_EVEN);
        }
        Extent window = around(variable, thresholds(variable).toList());
        BigDecimal share = BigDecimal.valueOf(60 + 30L * others.indexOf(variable) / others.size(), 2);
        return window.shorten(
                window.low().add(window.span().multiply(share, MathContext.DECIMAL32)), RoundingMode.HALF_EVEN);
    }

    private Stream<BigDecimal> thresholds(Variable variable) {
        return subject.firstLayer().stream()
                .filter(neuron ->
                        neuron.weights().size() == 1 && neuron.weights().containsKey(variable.input()))
                .map(neuron -> neuron.bias().negate().divide(neuron.weights().get(variable.input())))
                .map(threshold -> Decimals.of(threshold, RoundingMode.HALF_EVEN));
    }

    private List<Slice> slices(List<Strip> columns, List<Strip> rows) {
        return rows.stream()
                .flatMap(row -> columns.stream().map(column -> new Slice(held, column, row)))
                .toList();
    }

    /** The walls in each slice: one slice for numbers, and one for each level, or pair of levels, of categories. */
    List<SliceLines> walls() {
        return slices(across.strips(x), y == null ? List.of(Strip.EMPTY) : up.strips(y)).stream()
                .map(slice -> new SliceLines(subject.evaluator().firstLayer(), slice))
                .toList();
    }

    Axis across() {
        return across;
    }

    /** The second variable's axis, if there is one. */
    Axis up() {
        return up;
    }

    List<BigDecimal> held() {
        return held;
    }

    boolean holdsOthers() {
        return !others.isEmpty();
    }

    /** Where those of some variables are held that are not on an axis, as in "a = 3 and b = red". */
    String heldText(List<Variable> among) {
        return Words.list(others.stream()
                .filter(among::contains)
                .map(other -> other.name() + " = "
                        + (other.isCategory()
                                ? other.levels().get(0)
                                : subject.model().codings().spelling(other.name(), held.get(other.input()))))
                .toList());
    }

    /** Says how the window was chosen, and what it leaves out. */
    void explain(Chart chart, List<SliceLines> walls) {
        if (subject.scores() == null) {
            chart.note("With no data to go by, the window is chosen from the model's walls.");
        }
        for (Variable axis : y == null ? List.of(x) : List.of(x, y)) {
            long missing = subject.rowsMissing(axis.name());
            if (missing > 0) {
                chart.note(axis.name() + " is missing in " + Html.count(missing, "row") + ", drawn at "
                        + subject.model().codings().fillText(axis.name()).orElseThrow() + ".");
            }
        }
        int unseen = SliceLines.unseen(walls);
        if (unseen > 0) {
            chart.note(Words.count(unseen, "neuron") + (unseen == 1 ? " switches" : " switch")
                    + " only outside the picture.");
        }
    }
}
