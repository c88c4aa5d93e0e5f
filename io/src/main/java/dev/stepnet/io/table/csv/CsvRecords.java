package dev.stepnet.io.table.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.TextInput;
import dev.stepnet.io.table.cell.HeaderFinder;
import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.OptionName;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** Splits delimited text into records, whatever their lengths. */
public final class CsvRecords implements Records {
    private static final int MAX_CELL_LENGTH = 1_000_000;
    private static final int MAX_ROW_LENGTH = 16_000_000;

    private final String name;
    private final char separator;
    private final Collector collector;
    private final Iterator<Row> records;

    /** The text starts after {@code skipped} lines of its file. */
    CsvRecords(String name, Reader text, char separator, Spacing spacing, long skipped) {
        this.name = name;
        this.separator = separator;
        this.collector = new Collector(spacing, skipped);
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(!Character.isWhitespace(separator))
                .maxBufferSize(2 * MAX_CELL_LENGTH)
                .build(collector, collector.watch(text))
                .iterator();
    }

    /** The rows in which a header is sought, up to any fault. The real reading reports that with its place. */
    static List<Row> firstRows(String sample, char separator, Spacing spacing) {
        CsvRecords records = new CsvRecords("", new StringReader(sample), separator, spacing, 0);
        List<Row> rows = new ArrayList<>();
        try {
            for (Row row = records.next(); row != null && rows.size() < HeaderFinder.SAMPLE; row = records.next()) {
                rows.add(row);
            }
            return rows;
        } catch (BadInputException e) {
            return rows;
        }
    }

    public char separator() {
        return separator;
    }

    @Override
    public @Nullable Row next() {
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            throw FileErrors.cannotRead(name, Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw new BadInputException(name + ", line " + collector.line + ": " + explain(e), e);
        }
    }

    /** The parser has one exception for its three faults. How far it had read tells them apart. */
    private String explain(CsvParseException failure) {
        if (failure.getCause() instanceof BadInputException refusal) {
            return String.valueOf(refusal.getMessage());
        }
        if (collector.readSinceCell > MAX_CELL_LENGTH) {
            return cellTooLong();
        }
        return collector.ended
                ? "a quote (\") opens and never closes"
                : "a quoted cell goes on after its closing quote; close each quote, and double those inside a cell,"
                        + " or use " + OptionName.SEPARATOR + " or " + OptionName.HEADER_LINE;
    }

    private static String cellTooLong() {
        return "a cell is longer than the limit of " + MAX_CELL_LENGTH + " characters; is a quote left open?";
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
        private final Spacing spacing;
        private final long skipped;
        private List<String> cells = new ArrayList<>();

        /** The cells that are empty and without quotes. */
        private int gaps;

        private long line;
        private int length;
        private long readSinceCell;
        private boolean ended;

        Collector(Spacing spacing, long skipped) {
            this.spacing = spacing;
            this.skipped = skipped;
            this.line = skipped + 1;
        }

        Reader watch(Reader text) {
            return new ProxyReader(text) {
                @Override
                protected void afterRead(int count) {
                    ended = count < 0;
                    readSinceCell += Math.max(count, 0);
                }
            };
        }

        @Override
        protected void handleBegin(long startingLine) {
            line = skipped + startingLine;
            length = 0;
            cells = new ArrayList<>(cells.size());
            gaps = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int size, boolean quoted) {
            readSinceCell = 0;
            boolean inRun = size == 0 && !quoted;
            if (inRun && spacing.aligned()) {
                return;
            }
            gaps += inRun ? 1 : 0;
            length += size;
            if (size > MAX_CELL_LENGTH) {
                throw new BadInputException(cellTooLong());
            }
            if (cells.size() >= Row.MAX_CELLS || length > MAX_ROW_LENGTH) {
                throw new BadInputException("the row is beyond the limits of " + Row.MAX_CELLS + " columns and "
                        + MAX_ROW_LENGTH + " characters");
            }
            for (int i = offset; i < offset + size; i++) {
                if (buffer[i] == TextInput.UNDECODABLE) {
                    throw new BadInputException(
                            "a character does not fit the encoding of the text;" + " name the right one with "
                                    + OptionName.ENCODING + ", as in " + OptionName.ENCODING.with("windows-1252"));
                }
                if (buffer[i] == 0) {
                    throw new BadInputException(
                            "there is a NUL byte, which is no text; remove it, save the table as CSV"
                                    + " or .xlsx, or name its encoding, as in " + OptionName.ENCODING.with("UTF-16LE"));
                }
            }
            cells.add(new String(buffer, offset, size));
        }

        @Override
        protected Row buildRecord() {
            if (gaps > 0 && cells.size() - gaps == spacing.width()) {
                cells.removeIf(String::isEmpty);
            }
            return cells.isEmpty() ? Row.blank(line) : new Row(line, cells, null);
        }
    }
}
