package dev.stepnet.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Runs a Python peer that needs no time limit, and prints one line. */
public final class PeerScript {
    private PeerScript() {}

    /** The words that a script of {@code bench/peers} prints for some files. Empty if it cannot run. */
    public static Optional<List<String>> run(String name, Path... files) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("STEPNET_PYTHON", "python3"),
                "-B",
                Path.of(System.getProperty("bench.home", "bench"), "peers", name)
                        .toString()));
        Arrays.stream(files).map(Path::toString).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("ORT_DISABLE_TELEMETRY", "1");
        builder.environment().put("OPENBLAS_NUM_THREADS", "1");
        try {
            Process process = builder.start();
            String line = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return process.waitFor() == 0 ? Optional.of(List.of(line.split(" ", -1))) : Optional.empty();
        } catch (IOException e) {
            System.err.println("bench: " + e.getMessage());
            return Optional.empty();
        }
    }
}
