package dev.stepnet.io.table.cell;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.table.cell.Place.Sighting;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers how one column writes its numbers, and so settles what 1.234 and 1,234 mean in it.
 *
 * <p>A wrong answer is off by a factor of a thousand, so no single slip of the hand may decide: 3,45 among numbers like
 * 1.234 is as likely a typo as a proof, and is refused.
 */
public final class NumberStyle {
    private static final char OPEN = 0;
    private static final Pattern NEARLY_GROUPED = Pattern.compile("\\D*[1-9]\\d{0,2}[.,](?:\\d{2}|\\d{4})\\D*");

    private final Place place;
    private final @Nullable Character given;
    private final DecimalHints hints;
    private @Nullable Sighting point;
    private @Nullable Sighting comma;
    private long pointsLessCommas;
    private long lones;
    private boolean grouped;
    private @Nullable Sighting lonePoint;
    private @Nullable Sighting loneComma;
    private boolean paddedLone;
    private boolean whole;
    private @Nullable Sighting dash;
    private @Nullable Sighting unusualMinus;
    private final Set<String> said = new HashSet<>();
    private @Nullable Sighting bare;
    private @Nullable Sighting withUnit;
    private @Nullable Sighting otherUnit;
    private String unit = "";
    private char decimal = OPEN;

    public NumberStyle(Place place, @Nullable Character given, DecimalHints hints) {
        this.place = place;
        this.given = given;
        this.hints = hints;
    }

    public void see(long line, ParsedCell cell) {
        switch (cell.mark()) {
            case NONE -> whole |= cell.value().signum() != 0;
            case POINT, POINT_AFTER_COMMAS -> {
                point = first(point, line, cell);
                pointsLessCommas++;
                grouped |= cell.mark() == Mark.POINT_AFTER_COMMAS;
            }
            case COMMA, COMMA_AFTER_POINTS -> {
                comma = first(comma, line, cell);
                pointsLessCommas--;
                grouped |= cell.mark() == Mark.COMMA_AFTER_POINTS;
            }
            case LONE_POINT -> {
                lonePoint = first(lonePoint, line, cell);
                paddedLone |= cell.text().endsWith("0");
            }
            case LONE_COMMA -> loneComma = first(loneComma, line, cell);
        }
        lones += cell.mark().isLone() ? 1 : 0;
        if (cell.hasUnusualMinus()) {
            unusualMinus = first(unusualMinus, line, cell);
        }
        if (cell.unit().isEmpty()) {
            bare = cell.value().signum() == 0 ? bare : first(bare, line, cell);
        } else if (withUnit == null) {
            withUnit = place.at(line, cell);
            unit = cell.unit();
        } else if (!unit.equals(cell.unit())) {
            otherUnit = first(otherUnit, line, cell);
        }
    }

    public void seeDash(long line, ParsedCell cell) {
        dash = first(dash, line, cell);
    }

    private Sighting first(@Nullable Sighting earlier, long line, ParsedCell cell) {
        return earlier == null ? place.at(line, cell) : earlier;
    }

    /**
     * Decides from the cells so far. It may be called again after more, and then refuses to change its mind.
     *
     * @param all the styles of the columns in use, which speak for a column that shows nothing itself
     */
    public void settle(List<NumberStyle> all, Consumer<String> notices) {
        requireOneUnit();
        requireOneMark();
        Sighting lone = lonePoint == null ? loneComma : lonePoint;
        if (lone != null) {
            char found = given == null ? infer(lone, all, notices) : given;
            if (found == OPEN || (decimal != OPEN && found != decimal)) {
                throw ambiguous(loneComma != null && comma == null ? loneComma : lone);
            }
            decimal = found;
        }
        // Statistics offices put unreliable figures in brackets, and they and accountants write a dash for zero.
        if (unusualMinus != null) {
            say(
                    notices,
                    unusualMinus.notice("is read as negative; take off the marks around such numbers if they are not"));
        }
        if (dash != null && (bare != null || withUnit != null)) {
            say(notices, dash.notice("is read as missing; write 0 where it means zero"));
        }
    }

    private void say(Consumer<String> notices, String notice) {
        if (said.add(notice)) {
            notices.accept(notice);
        }
    }

    private void requireOneUnit() {
        Sighting odd = otherUnit == null && unit.equals("%") ? bare : otherUnit;
        if (odd != null && withUnit != null) {
            throw odd.error("is not in the unit of " + withUnit.cited() + "; write the whole column in one unit");
        }
    }

    private void requireOneMark() {
        if (given != null) {
            Sighting odd = given == '.' ? comma : point;
            if (odd != null) {
                throw odd.error("is not a number under " + OptionName.DECIMAL.with(given == '.' ? "point" : "comma")
                        + "; correct the cell or the option");
            }
        } else if (point != null && comma != null) {
            boolean commaIsOdd = pointsLessCommas > 0 || (pointsLessCommas == 0 && comma.line() > point.line());
            throw (commaIsOdd ? comma : point)
                    .error("has another decimal mark than " + (commaIsOdd ? point : comma).cited()
                            + "; correct one of them");
        }
    }

    private char infer(Sighting lone, List<NumberStyle> all, Consumer<String> notices) {
        Sighting anyPoint = all.stream()
                .map(style -> style.point)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Sighting anyComma = all.stream()
                .map(style -> style.comma)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (point != null) {
            boolean slip = hints.hasSemicolons() && mayBeSlip(point, all);
            return grouped || (loneComma == null && !slip) ? '.' : OPEN;
        }
        if (comma != null) {
            boolean slip = !hints.hasSemicolons() && mayBeSlip(comma, all);
            return grouped || (lonePoint == null && anyPoint == null && !slip) ? ',' : OPEN;
        }
        if (lonePoint != null && loneComma != null) {
            return OPEN;
        }
        // Semicolons are the mark of countries where 1.234 is over a thousand. Without them, 1,5 in an unused column
        // may be a list, and so only raises a doubt.
        if (anyPoint == null && anyComma == null && hints.hasSemicolons()) {
            anyComma = hints.decimalComma();
        }
        Sighting witness = anyPoint == null ? anyComma : anyComma == null ? anyPoint : null;
        if (witness == null) {
            return lonePoint != null && !hints.hasSemicolons() && (anyPoint != null || !suggestsThousands())
                    ? '.'
                    : OPEN;
        }
        if ((anyPoint == null) == (lonePoint != null)) {
            say(
                    notices,
                    lone.notice("is read as thousands, since "
                            + Words.quote(witness.place().column()) + " has " + witness.cited()
                            + "; " + OptionName.DECIMAL + " overrules this"));
        }
        return anyPoint == null ? ',' : '.';
    }

    /** Whether one cell alone shows the mark, and a digit more or less would make it like the many that do not. */
    private boolean mayBeSlip(Sighting marked, List<NumberStyle> all) {
        return all.stream().mapToLong(style -> Math.abs(style.pointsLessCommas)).sum() == 1
                && lones > 1
                && NEARLY_GROUPED.matcher(marked.text()).matches();
    }

    /** Who writes 1.200 for 1.2 writes 950.000 for 950, and money seldom has three decimals. */
    private boolean suggestsThousands() {
        return hints.decimalComma() != null
                || hints.expectsDecimalComma()
                || (paddedLone && whole)
                || (withUnit != null && !unit.equals("%"));
    }

    private BadInputException ambiguous(Sighting lone) {
        return lone.error("has a " + (lone.text().contains(",") ? "comma" : "point")
                + " that may mark decimals or thousands"
                + (hints.expectsDecimalComma() ? ", and the model was trained on a table with decimal commas" : "")
                + "; name the decimal mark with " + OptionName.DECIMAL.with("point") + " or "
                + OptionName.DECIMAL.with("comma"));
    }

    /** Only for a settled style. In a file with semicolons, a column that is not used may show the mark too. */
    public boolean hasDecimalComma() {
        if (given != null) {
            return given == ',';
        }
        return comma != null || (hints.hasSemicolons() && hints.decimalComma() != null);
    }

    /** The value of a cell whose lone mark was read as the decimal one. Only for a settled style. */
    public BigDecimal value(Mark mark, BigDecimal asDecimal) {
        boolean thousands = mark == (decimal == '.' ? Mark.LONE_COMMA : Mark.LONE_POINT);
        return thousands ? asDecimal.scaleByPowerOfTen(3) : asDecimal;
    }

    public boolean hasUnit() {
        return withUnit != null;
    }

    /** Whether {@link #value} changes any cell. */
    public boolean movesMarks() {
        return (decimal == '.' ? loneComma : lonePoint) != null;
    }
}
