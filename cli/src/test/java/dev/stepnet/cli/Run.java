package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** What one command printed, and its exit status. */
record Run(int status, String out, String err) {
    /** Runs in this process: the words of {@code command}, then further arguments that may hold spaces. */
    static Run of(String input, String command, Object... more) {
        return of(new Interrupts(), input, command, more);
    }

    static Run of(Interrupts interrupts, String input, String command, Object... more) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] args = Stream.concat(
                        Arrays.stream(command.split(" ")), Arrays.stream(more).map(String::valueOf))
                .toArray(String[]::new);
        int status = Main.run(
                new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err),
                interrupts,
                trainer -> {},
                args);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Random labels on eight inputs: no search ends on this table. */
    static String hardTable() {
        Random random = new Random(3);
        StringBuilder text = new StringBuilder("a,b,c,d,e,f,g,h,y\n");
        for (int row = 0; row < 400; row++) {
            random.ints(8, 0, 1000).forEach(value -> text.append(value).append(','));
            text.append(random.nextInt(2)).append('\n');
        }
        return text.toString();
    }

    String result() {
        assertEquals(0, status, err);
        return out;
    }

    /** A key of the JSON result, as JSON. */
    String json(String key) {
        return Json.line(((Map<?, ?>) Json.parse(result().getBytes(UTF_8))).get(key));
    }

    /** Checks for each part in the result, taking a run of spaces as one. */
    void prints(String... parts) {
        String text = result().replaceAll(" +", " ");
        for (String part : parts) {
            assertTrue(text.contains(part), () -> "no '" + part + "' in\n" + out);
        }
    }

    void notes(String part) {
        assertTrue(err.contains(part), () -> "no '" + part + "' in\n" + err);
    }

    void refuses(String part) {
        assertEquals(2, status, err);
        assertEquals("", out);
        assertEquals(1, err.lines().filter(line -> line.startsWith("stepnet: ")).count(), err);
        notes(part);
    }
}
