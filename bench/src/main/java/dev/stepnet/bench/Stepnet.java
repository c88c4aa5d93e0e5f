package dev.stepnet.bench;

import dev.stepnet.bench.Measurement.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Measures stepnet, each time in a new JVM that is set up as the launcher sets up its own. */
final class Stepnet {
    private static final int DEFAULT_LIMIT = 120;
    /** How far past its own time limit a fit may run before it is killed and counted as failed. */
    private static final int GRACE = 30;

    private final Tables tables;
    private final double cap;
    private final List<String> options = new ArrayList<>(List.of("-XX:FreqInlineSize=60", "-XX:InlineSmallCode=600"));
    private final Path archive;
    private boolean faulty;

    /** No fit gets more than {@code cap} seconds, whatever its case allows. */
    Stepnet(Tables tables, double cap) {
        this.tables = tables;
        this.cap = cap;
        archive = tables.scratch().resolve("classes.jsa");
        String extra = System.getenv().getOrDefault("STEPNET_JAVA_OPTS", "").strip();
        if (!extra.matches(".*\\+Use\\w+GC.*")) {
            options.add("-XX:+UseParallelGC");
        }
        Pattern.compile("\\s+")
                .splitAsStream(extra)
                .filter(word -> !word.isEmpty())
                .forEach(options::add);
    }

    /** Makes a class-data archive from one small fit, as the launcher does. It holds no compiled code. */
    void recordClasses() throws IOException, InterruptedException {
        Case sample = Case.parse("sample simulate=halfspace,300,4,1");
        Child.measure(command(sample, 2, "cold", "-XX:ArchiveClassesAtExit=" + archive), GRACE);
    }

    String describe() {
        return System.getProperty("java.vm.name") + " " + Runtime.version() + ", `" + String.join(" ", options) + "`"
                + (Files.exists(archive) ? ", with a class-data archive" : "");
    }

    Measurement cold(Case problem) throws IOException, InterruptedException {
        return cold(problem, Runtime.getRuntime().availableProcessors());
    }

    Measurement cold(Case problem, int threads) throws IOException, InterruptedException {
        return measure(problem, threads, "cold", limit(problem));
    }

    Measurement warm(Case problem) throws IOException, InterruptedException {
        int threads = Runtime.getRuntime().availableProcessors();
        return measure(problem, threads, "warm", 2 * limit(problem) + Worker.WARM_SECONDS);
    }

    /** Whether any fit so far has failed, or contradicted its case. */
    boolean wasFaulty() {
        return faulty;
    }

    private Measurement measure(Case problem, int threads, String mode, double seconds)
            throws IOException, InterruptedException {
        String sharing = Files.exists(archive) ? "-XX:SharedArchiveFile=" + archive : "-Xshare:auto";
        Measurement result = Child.measure(command(problem, threads, mode, sharing), seconds + GRACE);
        if (result.status() == Status.CAPPED && Double.isNaN(result.get(Measurement.Figure.LOSS))) {
            result = new Measurement(Status.FAILED, result.figures(), "overran its time limit");
        }
        faulty |= result.status() == Status.FAILED
                || Verdict.of(problem).fault(result).isPresent();
        return result;
    }

    private double limit(Case problem) {
        return Math.min(cap, problem.text("limit").isPresent() ? problem.number("limit") : DEFAULT_LIMIT);
    }

    private ProcessBuilder command(Case problem, int threads, String mode, String sharing) throws IOException {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.add(sharing);
        words.addAll(options);
        problem.text("heap").ifPresent(size -> words.add("-Xmx" + size));
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
        words.addAll(List.of(problem.line(), tables.of(problem).toString()));
        words.addAll(List.of(String.valueOf(threads), String.valueOf(limit(problem)), mode));
        return new ProcessBuilder(words);
    }
}
