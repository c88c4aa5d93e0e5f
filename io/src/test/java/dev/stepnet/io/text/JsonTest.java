package dev.stepnet.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void laysOutEachPartAsAsked() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("none", List.of());
        json.put("rows", List.of(new Json.OneLine(Map.of("a", List.of(1, true))), List.of(new BigDecimal("1E+3"))));
        json.put("last", Json.NULL);
        assertEquals("""
                {
                  "none": [],
                  "rows": [
                    {"a": [1, true]},
                    [
                      1000
                    ]
                  ],
                  "last": null
                }
                """, Json.indented(json));
    }

    @Test
    void escapesWhatCouldDisturbATerminalInKeysAndValues() {
        String text = "a/\"\n\033\177\205" + Character.toString(0x202e) + Character.toString(0x1f600);
        String spelled = "\"a/\\\"\\n\\u001B\\u007f\\u0085\\u202e" + Character.toString(0x1f600) + "\"";
        assertEquals("{" + spelled + ": " + spelled + "}", Json.line(Map.of(text, text)));
        String lengthy = text.repeat(5000);
        assertEquals(lengthy, Json.parse(Json.line(lengthy).getBytes(UTF_8)));
    }

    @Test
    void aFailureToWriteKeepsItsCause() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        assertThrows(UncheckedIOException.class, () -> JsonWriter.write(closed, json -> json.value("text")));
    }
}
