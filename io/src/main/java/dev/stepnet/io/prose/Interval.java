package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.ColumnEffect;
import dev.stepnet.io.model.ColumnEffect.End;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.PeriodSpelling;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The values of one column that some axis-parallel neurons leave to a region. */
final class Interval {
    private static final int UP = 1;
    private static final int DOWN = -1;

    private final Inputs inputs;
    private final int input;
    private final @Nullable TimeScale scale;
    private final @Nullable PeriodSpelling periods;
    private @Nullable End lower;
    private @Nullable End upper;

    Interval(Inputs inputs, int input) {
        this.inputs = inputs;
        this.input = input;
        this.scale = inputs.time(input).orElse(null);
        this.periods = inputs.periods(input).orElse(null);
    }

    Interval(Inputs inputs, int input, ColumnEffect.Band band) {
        this(inputs, input);
        Stream.ofNullable(band.lower()).forEach(end -> restrict(end, UP));
        Stream.ofNullable(band.upper()).forEach(end -> restrict(end, DOWN));
    }

    void restrict(Affine neuron, boolean fires) {
        boolean above = (Formulas.leadingWeight(neuron).signum() > 0) == fires;
        restrict(new End(Formulas.threshold(neuron), fires), above ? UP : DOWN);
    }

    private void restrict(End end, int inward) {
        if (inward == UP) {
            lower = tighter(lower, scale == TimeScale.DAYS ? firstPeriod(firstDay(end, UP), UP) : end, UP);
        } else {
            upper = tighter(upper, scale == TimeScale.DAYS ? firstPeriod(firstDay(end, DOWN), DOWN) : end, DOWN);
        }
    }

    /** Days are whole, so naming the first one inside says on which side each day falls. */
    private static End firstDay(End end, int inward) {
        BigDecimal day = new BigDecimal(end.at().getNumerator())
                .divide(
                        new BigDecimal(end.at().getDenominator()),
                        0,
                        inward == UP ? RoundingMode.CEILING : RoundingMode.FLOOR);
        BigFraction whole = Fractions.of(day);
        return new End(end.open() && whole.subtract(end.at()).signum() == 0 ? whole.add(inward) : whole, false);
    }

    /** Likewise for months and quarters, each of which stands for its first day. */
    private End firstPeriod(End day, int inward) {
        if (periods == null || date(day.at()).isEmpty()) {
            return day;
        }
        long first = day.at().longValue();
        return new End(BigFraction.of(inward == UP ? periods.start(first - 1, 1) : periods.start(first, 0)), false);
    }

    private static End tighter(@Nullable End old, End next, int inward) {
        if (old == null) {
            return next;
        }
        int order = inward * next.at().subtract(old.at()).signum();
        return order > 0 || (order == 0 && next.open()) ? next : old;
    }

    boolean isEmpty() {
        if (lower == null || upper == null) {
            return false;
        }
        int order = lower.at().subtract(upper.at()).signum();
        return order > 0 || (order == 0 && (lower.open() || upper.open()));
    }

    /** With dates for ends where the calendar has them. */
    String text() {
        return hasDates()
                ? text(inputs.name(input), at -> date(at).orElseThrow())
                : text(inputs.terms().get(input), inputs.thresholds(input));
    }

    /** Without the column's name, as in "above 3, up to 5". */
    String words() {
        if (scale != null && !hasDates()) {
            return text();
        }
        Function<BigFraction, String> value = scale == null ? inputs.thresholds(input) : at -> date(at).orElseThrow();
        if (lower != null && upper != null && lower.at().subtract(upper.at()).signum() == 0) {
            return "exactly " + value.apply(lower.at());
        }
        List<String> parts = new ArrayList<>();
        if (lower != null) {
            parts.add((!lower.open() ? "from " : scale == null ? "above " : "after ") + value.apply(lower.at()));
        }
        if (upper != null) {
            parts.add((!upper.open() ? "up to " : scale == null ? "below " : "before ") + value.apply(upper.at()));
        }
        return String.join(", ", parts);
    }

    private boolean hasDates() {
        return Stream.of(lower, upper)
                .filter(Objects::nonNull)
                .allMatch(end -> date(end.at()).isPresent());
    }

    private Optional<String> date(BigFraction at) {
        TimeScale unit = scale;
        return unit == null
                ? Optional.empty()
                : Fractions.exactDecimal(at)
                        .filter(value -> Dates.isInCalendar(unit.seconds(value)))
                        .map(value -> periods == null ? unit.text(value) : periods.text(value.longValue()));
    }

    private String text(String name, Function<BigFraction, String> value) {
        if (lower != null && upper != null && lower.at().subtract(upper.at()).signum() == 0) {
            return name + " = " + value.apply(lower.at());
        }
        String below = upper == null ? name : name + (upper.open() ? " < " : " <= ") + value.apply(upper.at());
        if (lower == null) {
            return below;
        }
        return upper == null
                ? name + (lower.open() ? " > " : " >= ") + value.apply(lower.at())
                : value.apply(lower.at()) + (lower.open() ? " < " : " <= ") + below;
    }
}
