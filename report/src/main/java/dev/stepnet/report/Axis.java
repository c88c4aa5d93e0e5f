package dev.stepnet.report;

import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.PeriodSpelling;
import dev.stepnet.io.text.Words;
import dev.stepnet.report.shape.Strip;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns values into a picture's whole coordinates, so that the page's doubles never meet an offset that would drown them. */
final class Axis {
    /** The hundredths of its span by which an axis reaches beyond the data. */
    static final int MARGIN = 4;

    private static final int MOST_TICK_DIGITS = 6;
    private static final int YEARS_BY_PERIOD = 4;
    private static final int MOST_PERIOD_TICKS = 100;
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int MOST_PLAIN_EXPONENT = 8;
    private static final BigDecimal DAY_MILLIS = BigDecimal.valueOf(86_400_000);
    private static final BigDecimal SECOND_MILLIS = BigDecimal.valueOf(1000);
    private static final Extent CALENDAR_MILLIS =
            new Extent(BigDecimal.valueOf(-62_135_596_800_000L), BigDecimal.valueOf(253_402_300_800_000L));

    private final String title;
    private final Extent window;
    private final @Nullable TimeScale time;
    private final @Nullable PeriodSpelling periods;
    private final List<String> bands;
    private final BigDecimal unitsPerValue;

    private Axis(String title, Extent window, @Nullable Variable variable, List<String> bands) {
        this.title = title;
        this.window = window;
        this.time = variable == null ? null : variable.time();
        this.periods = variable == null ? null : variable.periods();
        this.bands = bands;
        this.unitsPerValue = BigDecimal.valueOf(SIDE).divide(window.span(), MathContext.DECIMAL32);
    }

    /** The window must have a span. */
    static Axis numbers(String title, Extent window) {
        return new Axis(title, window, null, List.of());
    }

    /** A band for each name. The values are 0, 1, ..., and lie in the middle of their bands. */
    static Axis bands(String title, List<String> names) {
        BigDecimal half = new BigDecimal("0.5");
        return new Axis(
                title,
                new Extent(half.negate(), BigDecimal.valueOf(names.size()).subtract(half)),
                null,
                names);
    }

    static Axis of(Variable variable, Extent window) {
        return variable.isCategory()
                ? bands(variable.name(), variable.levels())
                : new Axis(variable.name(), window, variable, List.of());
    }

    /** Values outside the window go to its edge. */
    int position(BigDecimal value) {
        return nearest(value)
                .subtract(window.low())
                .multiply(unitsPerValue)
                .setScale(0, RoundingMode.HALF_EVEN)
                .intValue();
    }

    int position(double value) {
        return position(BigDecimal.valueOf(value));
    }

    /** As {@link #position(BigDecimal)}, but moved within a band by {@code chance}, from 0 to 1, so that rows do not hide each other. */
    int position(BigDecimal value, double chance) {
        return position(value) + (bands.isEmpty() ? 0 : (int) ((chance - 0.5) * 0.6 * SIDE / bands.size()));
    }

    /** The value in the window that is nearest to this one. */
    BigDecimal nearest(BigDecimal value) {
        return value.max(window.low()).min(window.high());
    }

    boolean shows(BigDecimal value) {
        return window.holds(value);
    }

    /** The share of the way from one value to another at which a straight line enters the window; 1 if it never does. */
    double entry(BigDecimal from, BigDecimal to) {
        if (shows(from)) {
            return 0;
        }
        BigDecimal needed = nearest(from).subtract(from);
        BigDecimal rise = to.subtract(from);
        boolean reached = needed.signum() == rise.signum() && needed.abs().compareTo(rise.abs()) <= 0;
        return reached ? needed.divide(rise, MathContext.DECIMAL32).doubleValue() : 1;
    }

    /** What the stretches of this axis mean for the inputs of its variable. */
    List<Strip> strips(Variable variable) {
        if (bands.isEmpty()) {
            return List.of(
                    Strip.growing(variable.input(), window.low(), window.span().divide(BigDecimal.valueOf(SIDE))));
        }
        return IntStream.range(0, bands.size())
                .mapToObj(k -> Strip.fixed(k * SIDE / bands.size(), (k + 1) * SIDE / bands.size(), variable.at(k)))
                .toList();
    }

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        BigDecimal unit = time == TimeScale.DAYS ? DAY_MILLIS : SECOND_MILLIS;
        Extent millis = new Extent(window.low().multiply(unit), window.high().multiply(unit));
        if (!bands.isEmpty()) {
            json.put("title", Words.printable(title));
            json.put("bands", bands.stream().map(Words::printable).toList());
        } else if (time != null && fitsCalendar(millis)) {
            json.put("title", Words.printable(title) + (time == TimeScale.SECONDS ? " (UTC)" : ""));
            json.put("dates", List.of(millis.low(), millis.high()));
            if (periods != null) {
                json.put("periods", periodTicks(periods));
            }
        } else {
            addNumbers(json);
        }
        return json;
    }

    /** Candidates for ticks, each a moment and its name: every period, or the first of every so many years. */
    private List<Object> periodTicks(PeriodSpelling spelling) {
        long low = window.low().setScale(0, RoundingMode.CEILING).longValue();
        long high = window.high().setScale(0, RoundingMode.FLOOR).longValue();
        int inAYear = 12 / spelling.months();
        int years =
                LocalDate.ofEpochDay(high).getYear() - LocalDate.ofEpochDay(low).getYear();
        int step = years < YEARS_BY_PERIOD ? 1 : inAYear * (1 + years / MOST_PERIOD_TICKS);
        long first = LocalDate.ofEpochDay(low).withDayOfYear(1).toEpochDay();
        return LongStream.iterate(first, day -> day <= high, day -> spelling.start(day, step))
                .filter(day -> day >= low)
                .<Object>mapToObj(day -> List.of(day * DAY_MILLIS.longValue(), spelling.text(day)))
                .toList();
    }

    private static boolean fitsCalendar(Extent millis) {
        return millis.low().compareTo(CALENDAR_MILLIS.low()) >= 0
                && millis.high().compareTo(CALENDAR_MILLIS.high()) <= 0
                && millis.span().compareTo(BigDecimal.TEN) >= 0;
    }

    /** Digits that all ticks would share, and long runs of zeros, move to the title. */
    private void addNumbers(Map<String, Object> json) {
        int finest = Decimals.exponent(window.span());
        BigDecimal offset = magnitude(window) - finest > MOST_TICK_DIGITS
                ? window.low().setScale(-finest - 2, RoundingMode.HALF_EVEN)
                : BigDecimal.ZERO;
        Extent shifted = new Extent(window.low().subtract(offset), window.high().subtract(offset));
        int magnitude = magnitude(shifted);
        int power = magnitude < LEAST_PLAIN_EXPONENT || magnitude > MOST_PLAIN_EXPONENT ? magnitude : 0;
        String less =
                offset.signum() == 0 ? "" : (offset.signum() > 0 ? " \u2212 " : " + ") + Numbers.text(offset.abs());
        json.put("title", Words.printable(title));
        json.put("unit", less + (power == 0 ? "" : ", in units of 1e" + power));
        json.put(
                "numbers",
                List.of(shifted.low().scaleByPowerOfTen(-power), shifted.high().scaleByPowerOfTen(-power)));
    }

    private static int magnitude(Extent extent) {
        return Decimals.exponent(extent.low().abs().max(extent.high().abs()));
    }
}
