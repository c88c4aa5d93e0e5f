package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Dates;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.math.RoundingMode;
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

    private record End(BigFraction at, boolean open) {}

    private final @Nullable TimeScale scale;
    private @Nullable End lower;
    private @Nullable End upper;

    /** The scale is null for plain numbers. */
    Interval(@Nullable TimeScale scale) {
        this.scale = scale;
    }

    void restrict(Affine neuron, boolean fires) {
        End end = new End(Formulas.threshold(neuron), fires);
        if ((Formulas.leadingWeight(neuron).signum() > 0) == fires) {
            lower = tighter(lower, scale == TimeScale.DAYS ? firstDay(end, UP) : end, UP);
        } else {
            upper = tighter(upper, scale == TimeScale.DAYS ? firstDay(end, DOWN) : end, DOWN);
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

    /**
     * With dates for ends where the calendar has them.
     *
     * @param term the column as a number, for ends that it has not
     */
    String text(String name, String term) {
        boolean dates = Stream.of(lower, upper)
                .filter(Objects::nonNull)
                .allMatch(end -> date(end.at()).isPresent());
        return dates ? text(name, at -> date(at).orElseThrow()) : text(term, Formulas::number);
    }

    private Optional<String> date(BigFraction at) {
        TimeScale unit = scale;
        return unit == null
                ? Optional.empty()
                : Fractions.exactDecimal(at)
                        .filter(value -> Dates.isInCalendar(unit.seconds(value)))
                        .map(unit::text);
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
