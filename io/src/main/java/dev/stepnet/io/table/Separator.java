package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds what separates a file's cells. */
final class Separator {
    private static final int SAMPLE_LENGTH = 1 << 16;
    private static final int SAMPLE_ROWS = 10;

    /** How the first rows fall apart under one candidate. */
    private record Trial(char separator, int columns, boolean even) {}

    private Separator() {}

    /** Looks ahead without consuming. Commas lose ties, because they also occur within numbers and names. */
    static char detect(BufferedReader text) throws IOException {
        CharBuffer buffer = CharBuffer.allocate(SAMPLE_LENGTH);
        text.mark(SAMPLE_LENGTH + 1);
        int read = 0;
        while (read >= 0 && buffer.hasRemaining()) {
            read = text.read(buffer);
        }
        text.reset();
        String sample = buffer.flip().toString();
        return Stream.of('\t', ';', ',', '|')
                .map(separator -> trial(sample, separator))
                .filter(trial -> trial.columns() > 1)
                .max(Comparator.comparing(Trial::even).thenComparing(Trial::columns))
                .map(Trial::separator)
                .orElse(',');
    }

    private static Trial trial(String sample, char separator) {
        CsvRecords records = new CsvRecords("", new StringReader(sample), separator);
        List<Integer> widths = new ArrayList<>();
        boolean parsed = true;
        try {
            for (Row row = records.next(); row != null && widths.size() < SAMPLE_ROWS; row = records.next()) {
                if (!row.isBlank()) {
                    widths.add(row.cells().size());
                }
            }
        } catch (BadInputException e) {
            parsed = false; // If this candidate still wins, the real reading reports the fault with its place.
        }
        boolean even = parsed && widths.stream().distinct().count() == 1;
        return new Trial(separator, widths.isEmpty() ? 0 : widths.get(0), even);
    }
}
