package dev.stepnet.bench;

import dev.stepnet.Fit;
import dev.stepnet.StopReason;
import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** stepnet's end of {@link Child}. Its arguments are a case's line, the table, threads, seconds, and cold or warm. */
final class Worker {
    /** A warm run repeats its fit for this long, and at least twice. */
    static final int WARM_SECONDS = 3;

    private record Timed(Fit fit, double seconds, double cpu) {}

    private Worker() {}

    public static void main(String[] args) throws IOException {
        Case problem = Case.parse(args[0]);
        Dataset data = problem.read(Path.of(args[1]));
        Trainer.Builder options = Trainer.builder()
                .layers(problem.layers())
                .minRows(problem.minRows())
                .threads(Integer.parseInt(args[2]))
                .timeLimit(Duration.ofMillis(Math.round(1000 * Double.parseDouble(args[3]))));
        problem.loss().ifPresent(options::loss);
        problem.maxInputs().ifPresent(options::maxInputs);
        problem.breakCost().ifPresent(options::breakCost);
        if (problem.continuous()) {
            options.continuous();
        }
        Trainer trainer = (problem.shortcut() ? options.shortcut() : options).build();
        System.out.println("start");
        Timed run = args[4].equals("warm") ? warm(trainer, data) : once(trainer, data);
        Fit fit = run.fit();
        String status = fit.stoppedBy()
                .map(reason -> reason == StopReason.TIME_LIMIT ? "capped" : "stopped")
                .orElse("proved");
        System.out.printf(
                "result %s loss=%s bound=%s nodes=%s seconds=%s cpu=%s rows=%s inputs=%s%n",
                status,
                fit.objective(),
                fit.lowerBound(),
                fit.nodes(),
                run.seconds(),
                run.cpu(),
                data.rows(),
                data.columns().size());
        System.in.readAllBytes();
    }

    private static Timed once(Trainer trainer, Dataset data) {
        Duration cpu = cpu();
        long start = System.nanoTime();
        Fit fit = trainer.fit(data);
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Timed(fit, seconds, cpu().minus(cpu).toNanos() / 1e9);
    }

    /** The median of the later half of the fits. */
    private static Timed warm(Trainer trainer, Dataset data) {
        List<Timed> runs = new ArrayList<>();
        long start = System.nanoTime();
        while (runs.size() < 2 || System.nanoTime() - start < WARM_SECONDS * 1e9) {
            runs.add(once(trainer, data));
        }
        List<Timed> later = runs.subList(runs.size() / 2, runs.size());
        later.sort(Comparator.comparingDouble(Timed::seconds));
        return later.get(later.size() / 2);
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
