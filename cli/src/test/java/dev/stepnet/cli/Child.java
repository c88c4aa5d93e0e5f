package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A real process, with its output in files so that it never blocks. */
record Child(Process process, Path out, Path err) {
    static Child start(Path folder, Map<String, String> environment, Object... command) throws IOException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(String::valueOf).toList())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        return new Child(builder.start(), out, err);
    }

    Run feed(String input) throws IOException, InterruptedException {
        try (var writer = process.outputWriter(UTF_8)) {
            writer.write(input);
        }
        return finish();
    }

    Run finish() throws IOException, InterruptedException {
        try {
            assertTrue(process.waitFor(10, TimeUnit.MINUTES), "the process hangs");
        } finally {
            process.destroyForcibly();
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
