package dev.stepnet.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.stepnet.bench.Measurement.Figure;
import dev.stepnet.bench.Measurement.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/**
 * A solver in a process of its own. It prints "start" when it has read its table, then "result" with a
 * {@link Measurement}, and waits for the end of its standard input, so that its peak memory can still be read.
 */
final class Child implements AutoCloseable {
    private static final int START_UP_SECONDS = 120;
    private static final int EXIT_SECONDS = 20;
    private static final double POLL_SECONDS = 0.25;

    private static boolean shuttingDown;

    private final Process process;
    private final CompletableFuture<Optional<String>> started = new CompletableFuture<>();
    private final CompletableFuture<Optional<String>> answered = new CompletableFuture<>();
    private volatile String complaint = "";

    private Child(ProcessBuilder command) throws IOException {
        process = start(command);
        Thread listener = new Thread(this::listen);
        listener.setDaemon(true);
        listener.start();
    }

    /** Runs a solver, and kills it with all its descendants if it has not answered this long after its start. */
    static Measurement measure(ProcessBuilder command, double seconds) throws IOException, InterruptedException {
        return measure(command, () -> seconds);
    }

    /** The same, with an allowance that may shrink while the solver runs. */
    static Measurement measure(ProcessBuilder command, DoubleSupplier seconds)
            throws IOException, InterruptedException {
        try (Child child = new Child(command)) {
            return child.measure(seconds);
        }
    }

    /** What a command prints after "version", if it can be run at all. */
    static Optional<String> version(ProcessBuilder command) throws InterruptedException {
        try (Child child = new Child(command)) {
            return await(child.answered, START_UP_SECONDS);
        } catch (IOException | TimeoutException e) {
            return Optional.empty();
        }
    }

    /** Kills every solver, and lets no other start. */
    static synchronized void shutDown() {
        shuttingDown = true;
        ProcessHandle.current().children().forEach(Child::kill);
    }

    private static synchronized Process start(ProcessBuilder command) throws IOException {
        if (shuttingDown) {
            throw new IOException("interrupted");
        }
        return command.redirectErrorStream(true).start();
    }

    /** Descendants are listed first, because they are lost from view once their parent is dead. */
    private static void kill(ProcessHandle root) {
        List<ProcessHandle> tree =
                Stream.concat(Stream.of(root), root.descendants()).toList();
        tree.forEach(ProcessHandle::destroyForcibly);
    }

    private Measurement measure(DoubleSupplier seconds) throws IOException, InterruptedException {
        try {
            await(started, START_UP_SECONDS);
        } catch (TimeoutException e) {
            return new Measurement(Status.FAILED, Map.of(), "did not start in " + START_UP_SECONDS + " s");
        }
        long start = System.nanoTime();
        double cpuAtStart = cpuSeconds();
        try {
            Optional<String> answer = awaitAnswer(start, seconds);
            if (answer.isEmpty()) {
                String note = complaint.isEmpty() ? "ended without a result" : complaint;
                return new Measurement(Status.FAILED, Map.of(Figure.SECONDS, (System.nanoTime() - start) / 1e9), note);
            }
            Measurement result = Measurement.parse(answer.get()).with(Figure.PEAK_MB, Machine.peakMb(process.pid()));
            process.getOutputStream().close();
            process.waitFor(EXIT_SECONDS, SECONDS);
            return result;
        } catch (TimeoutException e) {
            return Measurement.of(Status.CAPPED)
                    .with(Figure.SECONDS, seconds.getAsDouble())
                    .with(Figure.CPU, cpuSeconds() - cpuAtStart)
                    .with(Figure.PEAK_MB, Machine.peakMb(process.pid()));
        }
    }

    private Optional<String> awaitAnswer(long start, DoubleSupplier seconds)
            throws InterruptedException, TimeoutException {
        while (true) {
            double left = seconds.getAsDouble() - (System.nanoTime() - start) / 1e9;
            try {
                return await(answered, Math.min(left, POLL_SECONDS));
            } catch (TimeoutException e) {
                if (left <= POLL_SECONDS) {
                    throw e;
                }
            }
        }
    }

    private void listen() {
        try (Stream<String> lines = process.inputReader(UTF_8).lines()) {
            lines.forEach(line -> {
                if (line.equals("start")) {
                    started.complete(Optional.of(line));
                } else if (line.startsWith("result ") || line.startsWith("version ")) {
                    answered.complete(Optional.of(line.substring(line.indexOf(' ') + 1)));
                } else if (line.matches("\\S.*") && !line.matches("Execution halted|Calls: .*")) {
                    // The last line that is no part of a stack trace names the cause, in Java, Python and R alike.
                    complaint = line;
                }
            });
        } finally {
            started.complete(Optional.empty());
            answered.complete(Optional.empty());
        }
    }

    private double cpuSeconds() {
        return process.info()
                .totalCpuDuration()
                .map(Duration::toNanos)
                .map(n -> n / 1e9)
                .orElse(Double.NaN);
    }

    private static Optional<String> await(CompletableFuture<Optional<String>> line, double seconds)
            throws InterruptedException, TimeoutException {
        try {
            return line.get(Math.round(1000 * seconds), MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        kill(process.toHandle());
        process.onExit().join();
    }
}
