package dev.stepnet.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("m"), "old");
        assertThrows(
                BadInputException.class,
                () -> OutputFile.write(file, out -> {
                    out.write("half");
                    out.flush();
                    throw new IOException("disk full");
                }));
        assertEquals("old", Files.readString(file));
        assertEquals(List.of(file), files());
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** Starts to write the file that it is given, says so, and waits. */
    static final class StuckWriter {
        public static void main(String[] args) {
            OutputFile.write(Path.of(args[0]), out -> {
                System.out.println("writing");
                out.write(System.in.read());
            });
        }

        private StuckWriter() {}
    }

    @Test
    void theNextWriteRemovesTheDraftOfAKilledRunButNotOfALiveOne() throws Exception {
        Path file = folder.resolve("m");
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        StuckWriter.class.getName(),
                        folder.resolve("other").toString())
                .start();
        try {
            assertEquals("writing", writer.inputReader().readLine());
            OutputFile.write(file, out -> out.write("first"));
            assertEquals(2, files().size());
        } finally {
            // By its handle, which leaves its input open.
            writer.toHandle().destroyForcibly();
            writer.waitFor();
        }
        assertEquals(2, files().size());
        OutputFile.write(file, out -> out.write("second"));
        assertEquals(List.of(file), files());
    }

    @Test
    void twoWritesInOneProcessLeaveEachOthersDraftsAlone() throws IOException {
        OutputFile.write(folder.resolve("a"), out -> OutputFile.write(folder.resolve("b"), inner -> inner.write("b")));
        assertEquals(List.of(folder.resolve("a"), folder.resolve("b")), files());
    }

    /** A folder in the file's place fails the move, as a scanner's hold does on Windows. */
    @Test
    void aMoveThatFailsIsRetried() throws IOException {
        Path file = folder.resolve("m");
        Thread writer = Thread.currentThread();
        Thread scanner = new Thread(() -> {
            while (writer.getState() == Thread.State.RUNNABLE) {
                Thread.onSpinWait();
            }
            assertTrue(file.toFile().delete());
        });
        OutputFile.write(file, out -> {
            out.write("model");
            Files.createDirectory(file);
            scanner.start();
        });
        assertEquals("model", Files.readString(file));
        assertEquals(List.of(file), files());
    }

    @Test
    void aMoveThatKeepsFailingLosesNothing() throws IOException {
        Path file = folder.resolve("m");
        BadInputException failure = assertThrows(
                BadInputException.class,
                () -> OutputFile.write(file, out -> {
                    out.write("model");
                    Files.createDirectory(file);
                }));
        assertEquals(2, files().size());
        Path kept = files().get(1);
        assertEquals("model", Files.readString(kept));
        Tables.assertMentions(failure.getMessage(), "is kept in " + kept);
    }

    @Test
    void writesBytesThatAreNotText() throws IOException {
        byte[] bytes = {0, -1, -64, 10, 13};
        OutputFile.writeBytes(folder.resolve("m"), out -> out.write(bytes));
        assertArrayEquals(bytes, Files.readAllBytes(folder.resolve("m")));
    }

    @Test
    void followsLinksAndKeepsPermissions() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
        OutputFile.write(link, out -> out.write("first"));
        Files.setPosixFilePermissions(link, PosixFilePermissions.fromString("rw-r-----"));
        OutputFile.write(link, out -> out.write("second"));
        assertTrue(Files.isSymbolicLink(link));
        assertEquals("second", Files.readString(folder.resolve("real")));
        assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(link)));
    }

    @Test
    void writesIntoAPipeInsteadOfReplacingIt() throws Exception {
        Path pipe = folder.resolve("pipe");
        Path copy = folder.resolve("copy");
        assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
        Process cat = new ProcessBuilder("cat", pipe.toString())
                .redirectOutput(copy.toFile())
                .start();
        try {
            OutputFile.write(pipe, out -> out.write("text"));
            assertTrue(Files.exists(pipe) && !Files.isRegularFile(pipe));
            assertEquals(0, cat.waitFor());
            assertEquals("text", Files.readString(copy));
        } finally {
            cat.destroy();
        }
    }

    @Test
    void refusesUnwritablePathsInAdvance() throws IOException {
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        for (Path path : List.of(folder, folder.resolve("absent/m"), loop)) {
            assertThrows(BadInputException.class, () -> OutputFile.requireWritable(path));
        }
    }
}
