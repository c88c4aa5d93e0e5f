package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table read once from top to bottom: a header, then rows of the header's width. All readers of tables start here. */
final class Rows {
    private final String name;
    private final char separator;
    private final CsvRecords records;
    private final Header header;
    private @Nullable Row ahead;
    private long blanksAhead;

    private Rows(String name, BufferedReader text) throws IOException {
        this.name = name;
        this.separator = Separator.detect(text);
        this.records = new CsvRecords(name, text, separator);
        Row first = records.next();
        while (first != null && first.isBlank()) {
            first = records.next();
        }
        if (first == null) {
            throw new BadInputException(name + " is empty; a table needs a line of column names, then rows");
        }
        this.header = new Header(name, first);
    }

    static <T> T read(Source source, Function<Rows, T> reader) {
        try (InputStream bytes = source.opener().open()) {
            return reader.apply(new Rows(source.name(), CsvRecords.decode(bytes)));
        } catch (IOException e) {
            throw FileErrors.cannotRead(source.name(), e);
        }
    }

    String name() {
        return name;
    }

    Header header() {
        return header;
    }

    /** Semicolons are the mark of countries where 1.234 is over a thousand. */
    boolean mayGroupWithPoints() {
        return separator == ';';
    }

    /** The next row, or null at the end. Blank lines are no rows, except between the values of a single column. */
    @Nullable
    Row next() {
        while (ahead == null) {
            Row row = records.next();
            if (row == null) {
                return null;
            }
            if (row.cells().size() > 1 || !row.cells().get(0).isBlank()) {
                ahead = row;
            } else if (header.size() == 1) {
                blanksAhead++;
            }
        }
        Row row = ahead;
        if (blanksAhead > 0) {
            return new Row(row.line() - blanksAhead--, List.of(""));
        }
        ahead = null;
        return row.cells().size() == header.size() ? row : resize(row);
    }

    /** Spreadsheets leave stray separators at the ends of lines. Any other difference in width could shift a value. */
    private Row resize(Row row) {
        int common = Math.min(row.cells().size(), header.size());
        List<String> longer = row.cells().size() > common ? row.cells() : header.names();
        if (!row.isBlank() && !longer.stream().skip(common).allMatch(String::isBlank)) {
            throw new BadInputException(name + ", line " + row.line() + " has "
                    + Words.count(row.cells().size(), "cell") + ", but the header on line " + header.line() + " has "
                    + header.size()
                    + (row.cells().size() > common
                            ? "; put quotes around a cell that holds the separator, and write decimals with a point"
                            : "; leave a cell empty for a missing value, and remove lines that are not rows"));
        }
        List<String> cells = new ArrayList<>(row.cells().subList(0, common));
        cells.addAll(Collections.nCopies(header.size() - common, ""));
        return new Row(row.line(), cells);
    }
}
