package dev.stepnet.io.table.xlsx;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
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
    private final Map<Short, Look> looks = new HashMap<>();
    private boolean calculated;
    private boolean sawEmptyText;

    SheetCells(boolean from1904) {
        this.from1904 = from1904;
    }

    /** A file writes some characters by their codes, as {@code _x0020_} for a space. */
    static String unescaped(String text) {
        return text.contains("_x") ? new XSSFRichTextString(text).getString() : text;
    }

    String text(StoredCell cell) {
        String value = cell.value();
        String formula = cell.formula();
        if (value == null || value.isEmpty()) {
            return formula == null || (value != null && mayBeEmptyText(formula)) ? "" : ParsedCell.UNCALCULATED;
        }
        calculated |= formula != null;
        return switch (cell.type()) {
            case "n" -> value.isBlank() ? "" : text(new BigDecimal(value.strip()), look(cell.style()), formula != null);
            case "d" -> isoDate(value.strip());
            case "b" -> value.equals("1") || value.equals("true") ? "TRUE" : "FALSE";
            case "str" -> unescaped(value);
            case "s", "inlineStr", "e" -> value;
            default -> throw new IllegalStateException("a cell has an unknown type");
        };
    }

    /** A result of empty text is saved just as some libraries save a formula that they never calculated. */
    private boolean mayBeEmptyText(String formula) {
        // The other cells of a shared formula do not repeat its text.
        boolean may = formula.contains("\"\"") || (formula.isEmpty() && sawEmptyText);
        sawEmptyText |= may;
        return calculated || may;
    }

    private Look look(@Nullable CellStyle style) {
        return style == null
                ? Look.NUMBER
                : looks.computeIfAbsent(
                        style.getIndex(), index -> look(style.getDataFormat(), style.getDataFormatString()));
    }

    private static Look look(int id, @Nullable String code) {
        if (code == null || (id >= 23 && id <= 36 && code.equals(BuiltinFormats.getBuiltinFormat(id)))) {
            // The built-in dates of East Asian and Thai locales, for which a file holds no code and POI a stand-in.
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

    private String date(BigDecimal serial) {
        BigDecimal days = from1904 || serial.compareTo(FALSE_LEAP_DAY) >= 0 ? serial : serial.add(BigDecimal.ONE);
        return instant(days.multiply(Dates.DAY).add(from1904 ? START_OF_1904_SYSTEM : START_OF_1900_SYSTEM));
    }

    /** As the same date or time would read if it were stored as a number. Any other form is left to the column. */
    private static String isoDate(String text) {
        try {
            if (text.startsWith("P")) {
                return days(Duration.parse(text).toNanos());
            }
            if (text.indexOf(':') == 2) {
                return days(LocalTime.parse(text, DateTimeFormatter.ISO_TIME).toNanoOfDay());
            }
            if (text.indexOf('T') < 0 || text.lastIndexOf('+') > 0 || text.lastIndexOf('-') > text.indexOf('T')) {
                return text;
            }
            // JavaScript's writers end every time with a Z, which spreadsheets ignore.
            LocalDateTime time = LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME);
            BigDecimal sinceMidnight = BigDecimal.valueOf(time.toLocalTime().toNanoOfDay(), 9);
            return instant(Dates.startOf(time.toLocalDate()).add(sinceMidnight));
        } catch (DateTimeParseException | ArithmeticException e) {
            return text;
        }
    }

    private static String days(long nanos) {
        return Decimals.plain(Fractions.shortestDecimal(
                Math.round(nanos / 1e6) / (double) Duration.ofDays(1).toMillis()));
    }

    /** To the millisecond, which is the finest that a spreadsheet takes. */
    private static String instant(BigDecimal exact) {
        BigDecimal seconds = exact.setScale(3, RoundingMode.HALF_EVEN);
        if (!Dates.isInCalendar(seconds)) {
            return "#NUM!";
        }
        return Dates.iso(seconds);
    }
}
