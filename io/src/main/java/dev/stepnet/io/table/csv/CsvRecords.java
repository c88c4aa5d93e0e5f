package dev.stepnet.io.table.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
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
    public CsvRecords(String name, Reader text, char separator, long skipped) {
        this.name = name;
        this.separator = separator;
        this.collector = new Collector(skipped);
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(!Character.isWhitespace(separator))
                .maxBufferSize(2 * MAX_CELL_LENGTH)
                .build(collector, text)
                .iterator();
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

    private static String explain(CsvParseException failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        String message = String.valueOf(cause.getMessage());
        if (message.startsWith("Unclosed")) {
            return "a quote (\") opens and never closes";
        }
        if (message.startsWith("Unexpected character")) {
            return "a quoted cell goes on after its closing quote; close each quote, and double those inside a cell,"
                    + " or use --separator or --header-line";
        }
        return message.startsWith("The maximum buffer") ? cellTooLong() : message;
    }

    private static String cellTooLong() {
        return "a cell is longer than the limit of " + MAX_CELL_LENGTH + " characters; is a quote left open?";
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
        private final long skipped;
        private List<String> cells = new ArrayList<>();
        private long line;
        private int length;

        Collector(long skipped) {
            this.skipped = skipped;
            this.line = skipped + 1;
        }

        @Override
        protected void handleBegin(long startingLine) {
            line = skipped + startingLine;
            length = 0;
            cells = new ArrayList<>(cells.size());
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int size, boolean quoted) {
            length += size;
            if (size > MAX_CELL_LENGTH) {
                throw new BadInputException(cellTooLong());
            }
            if (index >= Row.MAX_CELLS || length > MAX_ROW_LENGTH) {
                throw new BadInputException("the row is beyond the limits of " + Row.MAX_CELLS + " columns and "
                        + MAX_ROW_LENGTH + " characters");
            }
            for (int i = offset; i < offset + size; i++) {
                if (buffer[i] == TextDecoder.UNDECODABLE) {
                    throw new BadInputException("a character does not fit the encoding of the text;"
                            + " name the right one with --encoding, as in --encoding windows-1252");
                }
                if (buffer[i] == 0) {
                    throw new BadInputException(
                            "there is a NUL byte, which is no text; remove it, save the table as CSV"
                                    + " or .xlsx, or name its encoding, as in --encoding UTF-16LE");
                }
            }
            cells.add(new String(buffer, offset, size));
        }

        @Override
        protected Row buildRecord() {
            return cells.isEmpty() ? Row.blank(line) : new Row(line, cells, null);
        }
    }
}
