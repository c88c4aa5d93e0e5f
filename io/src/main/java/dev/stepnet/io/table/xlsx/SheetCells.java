package dev.stepnet.io.table.xlsx;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** A sheet's cells as the text that a clean CSV file would hold. */
final class SheetCells {
    private enum Look {
        NUMBER,
        PERCENT,
        DATE
    }

    /** All that a spreadsheet shows of a number. */
    private static final MathContext SHOWN = new MathContext(15, RoundingMode.HALF_EVEN);

    /** Quoted and escaped text, colours, locales and conditions, none of which says what kind a number is. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*\\]|general|am/pm|a/p");

    /** A lone m is a month; beside hours or seconds it is minutes, of a time of day or a duration. */
    private static final Pattern DATE = Pattern.compile(".*[dy].*|[^hs]*m[^hs]*");

    /** The serial number of 1900-02-29, which never was. Earlier ones count from a day later. */
    private static final BigDecimal FALSE_LEAP_DAY = BigDecimal.valueOf(60);

    private static final BigDecimal START_OF_1900_SYSTEM = Dates.startOf(LocalDate.of(1899, 12, 30));
    private static final BigDecimal START_OF_1904_SYSTEM = Dates.startOf(LocalDate.of(1904, 1, 1));

    private final boolean from1904;
    private final Map<Integer, Look> looks = new HashMap<>();
    private boolean calculated;

    SheetCells(boolean from1904) {
        this.from1904 = from1904;
    }

    String text(org.dhatim.fastexcel.reader.Cell cell) {
        Object value = cell.getValue();
        boolean formula = cell.getType() == CellType.FORMULA;
        calculated |= formula && value != null;
        if (value instanceof BigDecimal number) {
            Integer format = cell.getDataFormatId();
            Look look = format == null
                    ? Look.NUMBER
                    : looks.computeIfAbsent(format, id -> look(id, cell.getDataFormatString()));
            return text(number, look, formula);
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        if (value == null) {
            return formula && !mayBeEmptyText(cell) ? ParsedCell.UNCALCULATED : "";
        }
        return value.toString();
    }

    /** A result of empty text is saved just as some libraries save a formula that they never calculated. */
    private boolean mayBeEmptyText(org.dhatim.fastexcel.reader.Cell formula) {
        return formula.getRawValue() != null
                && (calculated || String.valueOf(formula.getFormula()).contains("\"\""));
    }

    private static Look look(int id, @Nullable String code) {
        if (code == null) {
            // The built-in dates of East Asian and Thai locales, for which a file holds no code.
            boolean date = (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58) || (id >= 71 && id <= 74);
            return date || id == 77 || id == 81 ? Look.DATE : Look.NUMBER;
        }
        String lower = code.toLowerCase(Locale.ROOT);
        String bare = LITERAL.matcher(lower).replaceAll("");
        if (DATE.matcher(bare).matches() && !lower.contains("[h")) {
            return Look.DATE;
        }
        return bare.contains("%") ? Look.PERCENT : Look.NUMBER;
    }

    /**
     * A typed number is the shortest decimal that rounds to the stored double. A formula's result, and a percentage,
     * which was divided by 100, carry rounding errors beyond the digits shown.
     */
    private String text(BigDecimal stored, Look look, boolean formula) {
        double nearest = stored.doubleValue();
        if (!Double.isFinite(nearest) || (nearest == 0 && stored.signum() != 0)) {
            return stored.toString();
        }
        if (look == Look.DATE) {
            return date(stored);
        }
        if (stored.signum() == 0 || stored.precision() <= SHOWN.getPrecision()) {
            return stored.signum() == 0 ? "0" : Decimals.plain(stored);
        }
        if (stored.scale() == 0) {
            return stored.toString();
        }
        return Decimals.plain(
                formula || look == Look.PERCENT ? stored.round(SHOWN) : Fractions.shortestDecimal(nearest));
    }

    /** To the millisecond, which is the finest that a spreadsheet takes. */
    private String date(BigDecimal serial) {
        BigDecimal days = from1904 || serial.compareTo(FALSE_LEAP_DAY) >= 0 ? serial : serial.add(BigDecimal.ONE);
        BigDecimal seconds = days.multiply(Dates.DAY)
                .setScale(3, RoundingMode.HALF_EVEN)
                .add(from1904 ? START_OF_1904_SYSTEM : START_OF_1900_SYSTEM);
        if (!Dates.isInCalendar(seconds)) {
            return "#NUM!";
        }
        return Dates.isMidnight(seconds) ? Dates.day(seconds) : Dates.timestamp(seconds);
    }
}
