package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.table.TableFormat;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** Short ways to write tables, and to say what was read from them. */
final class Tables {
    static final TableFormat DETECTED = new TableFormat(null, null, null, null, null, null, false);

    private Tables() {}

    static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    static String values(Column column) {
        return IntStream.range(0, column.size())
                .mapToObj(row -> column.get(row).toPlainString())
                .collect(Collectors.joining(" "));
    }

    /** As in {@code x: 1 2; z: 3 4 -> 5 6}. */
    static String contents(Dataset data) {
        return data.columns().entrySet().stream()
                        .map(column -> column.getKey() + ": " + values(column.getValue()))
                        .collect(Collectors.joining("; "))
                + " -> " + values(data.target());
    }

    static void assertMentions(Object message, String part) {
        assertTrue(message.toString().contains(part), message::toString);
    }

    static void assertRefuses(String part, Executable reading) {
        assertMentions(assertThrows(BadInputException.class, reading).getMessage(), part);
    }
}
