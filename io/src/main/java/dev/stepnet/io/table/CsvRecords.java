package dev.stepnet.io.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Splits delimited text into records, whatever their lengths. */
final class CsvRecords {
    private static final int MAX_COLUMNS = 16_384;
    private static final int MAX_CELL_LENGTH = 1_000_000;
    private static final int MAX_ROW_LENGTH = 16_000_000;

    /** A noncharacter stands in for undecodable bytes, so that the error can wait until their line is known. */
    private static final char UNDECODABLE = '\uffff';

    private final String name;
    private final Collector collector = new Collector();
    private final Iterator<Row> records;

    CsvRecords(String name, Reader text, char separator) {
        this.name = name;
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .maxBufferSize(2 * MAX_CELL_LENGTH)
                .build(collector, text)
                .iterator();
    }

    /** UTF-8, or UTF-16 after its byte-order mark. FastCSV's own decoding would pass over invalid bytes in silence. */
    static BufferedReader decode(InputStream bytes) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, 3);
        byte[] start = stream.readNBytes(3);
        String mark = new String(start, StandardCharsets.ISO_8859_1);
        if (!mark.equals("\u00ef\u00bb\u00bf")) {
            stream.unread(start);
        }
        boolean wide = mark.startsWith("\u00ff\u00fe") || mark.startsWith("\u00fe\u00ff");
        return new BufferedReader(new InputStreamReader(
                stream,
                (wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE))));
    }

    /** The next record, or null at the end. */
    @Nullable
    Row next() {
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
            return "a quoted cell goes on after its closing quote; close each quote, and double those inside a cell";
        }
        return message.startsWith("The maximum buffer") ? cellTooLong() : message;
    }

    private static String cellTooLong() {
        return "a cell is longer than the limit of " + MAX_CELL_LENGTH + " characters; is a quote left open?";
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
        private List<String> cells = new ArrayList<>();
        private long line = 1;
        private int length;

        @Override
        protected void handleBegin(long startingLine) {
            line = startingLine;
            length = 0;
            cells = new ArrayList<>(cells.size());
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int size, boolean quoted) {
            length += size;
            if (size > MAX_CELL_LENGTH) {
                throw new BadInputException(cellTooLong());
            }
            if (index >= MAX_COLUMNS || length > MAX_ROW_LENGTH) {
                throw new BadInputException("the row is beyond the limits of " + MAX_COLUMNS + " columns and "
                        + MAX_ROW_LENGTH + " characters");
            }
            for (int i = offset; i < offset + size; i++) {
                if (buffer[i] == UNDECODABLE || buffer[i] == 0) {
                    throw new BadInputException("this is not UTF-8 text; save the table as CSV in UTF-8");
                }
            }
            cells.add(new String(buffer, offset, size));
        }

        @Override
        protected Row buildRecord() {
            return new Row(line, cells.isEmpty() ? List.of("") : cells);
        }
    }
}
