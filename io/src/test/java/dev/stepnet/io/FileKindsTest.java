package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that come packed or through a pipe, and files that are no tables. */
class FileKindsTest {
    private final TableReader reader = TableReader.forTarget("y");

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void readsEveryMemberOfAGzipFile() throws IOException {
        InputStream members = new SequenceInputStream(
                new ByteArrayInputStream(gzip("\ufeffx,y\n1,2\n")), new ByteArrayInputStream(gzip("3,4\n")));
        assertEquals("x: 1 3 -> 2 4", contents(reader.read(members)));
    }

    @Test
    void refusesAGzipFileThatIsCutAnywhereOrChanged() throws IOException {
        byte[] whole = gzip("x,y\n" + "1,2\n".repeat(30_000));
        for (int length = 2; length < whole.length; length += 7) {
            InputStream cut = new ByteArrayInputStream(Arrays.copyOf(whole, length));
            assertRefuses("gzip data is damaged or cut short", () -> reader.read(cut));
        }
        whole[whole.length - 6] ^= 1;
        assertRefuses("gzip data is damaged", () -> reader.read(new ByteArrayInputStream(whole)));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void readsANamedPipe(@TempDir Path folder) throws Exception {
        Path pipe = folder.resolve("pipe");
        Path table = Files.writeString(folder.resolve("table"), "x,y\n" + "1,2\n".repeat(50_000));
        assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
        Process writer = new ProcessBuilder("cp", table.toString(), pipe.toString()).start();
        try {
            assertEquals(50_000, reader.read(pipe).rows());
        } finally {
            writer.destroy();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "5041523115041550, a Parquet file",
        "425a6839314159265359, bzip2",
        "fd377a585a000004, xz",
        "28b52ffd0458, zstd",
        "4152524f57310000, Feather"
    })
    void namesBinaryFiles(String start, String kind) {
        assertRefuses(
                kind, () -> reader.read(new ByteArrayInputStream(HexFormat.of().parseHex(start))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"x\":1,\"y\":2},{\"x\":3,\"y\":NaN}]",
                "{\"x\": 1, \"y\": 2}\n{\"x\": 3, \"y\": 4}\n",
                "\ufeff\n{\n  \"columns\": [\n    \"y\",\n    \"x\"\n  ],\n  \"data\": [[1, 2], [3,",
                "[1, 2, 3]"
            })
    void namesJson(String text) {
        assertRefuses("is JSON", () -> reader.read(Tables.stream(text)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PAR1", "BZh9", "[mg]", "[1]", "{a}"})
    void aColumnMayBeNamedAsSuchAFileStarts(String name) {
        assertEquals(name + ": 1 -> 2", contents(reader.read(Tables.stream(name + ",y\n1,2\n"))));
    }
}
