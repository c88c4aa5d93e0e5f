package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one column's cells, and words what is wrong with them. Training and prediction share it, so they agree. */
final class ColumnReader {
    private static final Pattern FORMATTED =
            Pattern.compile("[-+(]?\\p{Sc}?\\h?-?\\d[\\d.,'\u2019\\h]{0,40}[%\\p{Sc}]?\\)?");
    private static final Pattern DATE = Pattern.compile("\\d{1,4}\\.\\d\\d?\\.\\d{1,4}");
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}");

    private final String file;
    private final String name;
    private final int index;
    private boolean pointsMayGroup;
    private @Nullable BadInputException ambiguity;

    ColumnReader(Rows rows, int index) {
        this.file = rows.name();
        this.name = rows.header().names().get(index);
        this.index = index;
        this.pointsMayGroup = rows.mayGroupWithPoints();
    }

    String name() {
        return name;
    }

    Cell read(Row row) {
        Cell cell = Cell.of(row.cells().get(index));
        if (pointsMayGroup && cell.kind() == Cell.Kind.NUMBER && cell.text().contains(".")) {
            pointsMayGroup = GROUPED.matcher(cell.text()).matches();
            if (ambiguity == null) {
                ambiguity = error(
                        row.line(),
                        "in a file with semicolons, the point in " + Words.quote(cell.text())
                                + " may mark decimals or thousands; save the table with commas between the cells");
            }
        }
        return cell;
    }

    /** Reads a cell that must be a number or missing. */
    Cell readNumber(Row row) {
        Cell cell = read(row);
        if (cell.isUnusableNumber()) {
            throw notANumber(row.line(), cell, "");
        }
        return cell;
    }

    /** To be called after the last row, since any one cell may settle what the column's points mean. */
    void requireUnambiguous() {
        if (pointsMayGroup && ambiguity != null) {
            throw ambiguity;
        }
    }

    /** Whether a text is a number dressed up for people, such as 1,5 or $1,200 or 12%. */
    static boolean isFormattedNumber(String text) {
        return FORMATTED.matcher(text).matches() && !DATE.matcher(text).matches();
    }

    BadInputException notANumber(long line, Cell cell, String advice) {
        if (cell.fault() != null) {
            return error(line, cell.fault());
        }
        String form = isFormattedNumber(cell.text())
                ? "; write it like 1234.5, with a decimal point and no thousands separator, percent or currency sign"
                : "";
        return error(line, Words.quote(cell.text()) + " is not a number" + form + advice);
    }

    BadInputException error(long line, String cause) {
        return new BadInputException(file + ", line " + line + ", column " + Words.quote(name) + ": " + cause);
    }
}
