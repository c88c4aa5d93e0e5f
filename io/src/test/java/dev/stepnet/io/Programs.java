package dev.stepnet.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the outside programs in which exports are tested. */
final class Programs {
    private Programs() {}

    /** Skips the test, or fails it where nothing may be skipped. */
    static void require(boolean present, String message) {
        assertTrue(present || System.getenv("STEPNET_REQUIRE_TOOLS") == null, message);
        assumeTrue(present, message);
    }

    /** A program on the PATH, or else in one of these folders. */
    static Path find(String name, List<Path> folders) {
        Optional<Path> found = Stream.concat(
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        folders.stream())
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }

    /** The lines that a command prints in a folder. It must succeed, and print no warning. */
    static List<String> run(Path folder, String input, String... command) throws IOException, InterruptedException {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(
                        Files.writeString(folder.resolve("in.txt"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            require(false, command[0] + " is not installed");
            throw e;
        }
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), command[0] + " hangs");
        } finally {
            process.destroyForcibly();
        }
        assertEquals("", Files.readString(err));
        assertEquals(0, process.exitValue());
        return Files.readAllLines(out);
    }
}
