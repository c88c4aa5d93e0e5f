package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.io.table.cell.DateStyle;
import dev.stepnet.io.table.cell.NumberStyle;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Place;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.DateText;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one column's cells, and words what is wrong with them. Training and prediction share it, so they agree. */
public final class ColumnReader {
    private final Place place;
    private final int index;
    private final long headerLine;
    private final NumberStyle numbers;
    private final DateStyle dates;
    private Place.@Nullable Sighting missingWord;

    public ColumnReader(RowReader rows, int index) {
        this.place = new Place(rows.name(), rows.header().names().get(index));
        this.index = index;
        this.headerLine = rows.header().line();
        this.numbers = new NumberStyle(place, rows.format().decimalMark(), rows);
        this.dates = new DateStyle(place, rows.format().dateOrder());
    }

    public ColumnReader(RowReader rows, String name) {
        this(rows, rows.header().indexOf(name));
    }

    /** Settles the ways of writing of the columns that are used as numbers or dates, from their cells so far. */
    public static void settle(List<ColumnReader> readers, Consumer<String> notices) {
        List<NumberStyle> styles =
                readers.stream().map(reader -> reader.numbers).toList();
        for (ColumnReader reader : readers) {
            reader.numbers.settle(styles, notices);
            reader.dates.settle(notices);
        }
    }

    public String name() {
        return place.column();
    }

    public NumberStyle numbers() {
        return numbers;
    }

    public DateStyle dates() {
        return dates;
    }

    public ParsedCell read(Row row) {
        ParsedCell cell = row.cell(index);
        if (cell.kind() == ParsedCell.Kind.NUMBER) {
            numbers.see(row.line(), cell);
        } else if (cell.date() != null) {
            dates.see(row.line(), cell, cell.date());
        } else if (cell.mayMeanZero()) {
            numbers.seeDash(row.line(), cell);
        } else if (missingWord == null && cell.kind() == ParsedCell.Kind.MISSING && isWord(cell.text())) {
            missingWord = place.at(row.line(), cell);
        }
        return cell;
    }

    private static boolean isWord(String text) {
        return !text.isEmpty() && text.chars().allMatch(Character::isLetter);
    }

    /** For a column of labels or levels, where NA may be Namibia or North America. */
    public void noteMissingWord(Consumer<String> notices) {
        if (missingWord != null) {
            notices.accept(missingWord.notice("is read as missing; spell it another way if it is a category"));
        }
    }

    /** Reads a cell that must be missing or else of this kind, a number or a date. */
    public ParsedCell read(Row row, ParsedCell.Kind kind) {
        ParsedCell cell = read(row);
        if (cell.kind() != kind && !cell.isMissingNumber()) {
            throw notA(kind, row.line(), cell, "");
        }
        return cell;
    }

    /** Reads a label or a level. */
    public ParsedCell readText(Row row) {
        ParsedCell cell = read(row);
        if (cell.fault() != null) {
            throw error(row.line(), cell.fault());
        }
        return cell;
    }

    /** A number, or a date's seconds since 1970, once the column is settled. */
    public BigDecimal value(ParsedCell cell) {
        DateText date = cell.date();
        return date == null ? numbers.value(cell.mark(), cell.value()) : dates.seconds(date);
    }

    /** The advice says what else the user could do than correct the cell. */
    public BadInputException notA(ParsedCell.Kind kind, long line, ParsedCell cell, String advice) {
        if (cell.fault() != null) {
            return error(line, cell.fault());
        }
        boolean units = line == headerLine + 1 && cell.text().chars().noneMatch(Character::isDigit);
        return error(
                line,
                Words.quote(cell.text())
                        + (kind == ParsedCell.Kind.DATE ? " is not a date, such as 2020-03-15" : " is not a number")
                        + "; correct it" + (units ? ", or remove the line if it holds units" : "") + advice);
    }

    public BadInputException negativeWeight(long line, String text) {
        return error(line, "the weight " + Words.quote(text) + " is negative; weights must be 0 or more");
    }

    /** Under weights that are all 0, every model would be perfect. */
    public Column requireSomeWeight(Column weights) {
        if (IntStream.range(0, weights.size()).allMatch(row -> weights.get(row).signum() == 0)) {
            throw new BadInputException(place.file() + ", column " + Words.quote(name())
                    + ": the weight is 0 in every usable row; give some row a weight above 0");
        }
        return weights;
    }

    public BadInputException error(long line, String cause) {
        return place.error(line, cause);
    }
}
