package dev.stepnet.bench.proofs;

import static dev.stepnet.bench.Markdown.brief;
import static dev.stepnet.bench.Markdown.whole;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.bench.Machine;
import dev.stepnet.bench.Markdown;
import dev.stepnet.bench.proofs.Launcher.Run;
import dev.stepnet.bench.proofs.SimulatedCluster.Overheads;
import dev.stepnet.io.TableReader;
import dev.stepnet.problem.ModelClass;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * What checkpoints and Spark cost on one long proof, and how a simulated cluster scales. Its arguments are the tables'
 * folder, stepnet-spark.jar, a folder of Spark's jars, and optionally how many rows of martins the simulation takes.
 */
public final class LongProofs {
    private static final int ROWS = 1300;
    private static final int TRIVIAL_ROWS = 20;
    private static final double HOUR = 3600;
    private static final List<Overheads> OVERHEADS =
            List.of(new Overheads(0.02, 0.001, 0.01), new Overheads(0.1, 0.002, 0.05));

    private final Markdown report = new Markdown(new PrintWriter(System.out, false, UTF_8));
    private final Path scratch;

    private LongProofs(Path scratch) {
        this.scratch = scratch;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 3) {
            throw new IllegalArgumentException("usage: TABLES_FOLDER SPARK_JAR FOLDER_OF_SPARK_JARS [ROWS]");
        }
        List<String> lines = Files.readAllLines(Path.of(args[0], "martins.csv"));
        int rows = args.length > 3 ? Integer.parseInt(args[3]) : ROWS;
        Path scratch = Files.createTempDirectory("stepnet-bench");
        scratch.toFile().deleteOnExit();
        LongProofs bench = new LongProofs(scratch);
        bench.report.line(Machine.describe());
        bench.compare(
                new Launcher(Path.of(args[1]), Path.of(args[2])),
                Path.of(args[0], "gerfin.csv"),
                bench.spread(lines, TRIVIAL_ROWS));
        for (Path other : List.of(
                bench.spread(lines, rows), Path.of(args[0], "phoneme.csv"), Path.of(args[0], "mammography.csv"))) {
            Fit fit = Trainer.builder()
                    .noTimeLimit()
                    .build()
                    .fit(TableReader.forTarget("y").read(other));
            bench.simulate(other, Math.round(fit.objective()));
        }
    }

    private Path temporary(String name) {
        Path file = scratch.resolve(name);
        file.toFile().deleteOnExit();
        return file;
    }

    /** The header and evenly spaced rows. */
    private Path spread(List<String> lines, int rows) throws IOException {
        return Files.write(
                temporary("martins-" + rows + ".csv"),
                IntStream.rangeClosed(0, rows)
                        .mapToObj(i -> lines.get((int) Math.ceil((double) i * (lines.size() - 1) / rows)))
                        .toList());
    }

    private void compare(Launcher launcher, Path table, Path trivial) throws IOException, InterruptedException {
        report.paragraph("The proof of " + table.getFileName() + ". Start-up is the same command on " + TRIVIAL_ROWS
                + " rows of martins.");
        report.table(1, List.of("Run", "Optimum", "Nodes", "Start-up s", "After it s", "Cost"));
        double startUp = launcher.onThreads(trivial).seconds();
        Run plain = launcher.onThreads(table);
        double base = plain.seconds() - startUp;
        row("Two threads", plain, startUp, base);
        Run saved = launcher.onThreads(table, "--checkpoint", temporary("state").toString(), "--checkpoint-every", "1");
        row("With a checkpoint every second", saved, startUp, base);
        Run spark = launcher.onSpark(table);
        row("Spark local[2]", spark, launcher.onSpark(trivial).seconds(), base);
        if (saved.objective() != plain.objective() || spark.objective() != plain.objective()) {
            throw new IllegalStateException("the runs proved different optima");
        }
    }

    private void row(String name, Run run, double startUp, double base) {
        double seconds = run.seconds() - startUp;
        report.row(List.of(
                name,
                whole(run.objective()),
                whole(run.nodes()),
                brief(startUp),
                brief(seconds),
                String.format(Locale.ROOT, "%+.1f%%", 100 * (seconds / base - 1))));
    }

    private void simulate(Path table, long optimum) {
        Recording recorded =
                Recording.of(ModelClass.USUAL, TableReader.forTarget("y").read(table), optimum);
        report.paragraph(
                "A simulation, from a recording of " + table.getFileName() + ": " + whole((double) recorded.nodes())
                        + " visits that took one thread " + brief(recorded.seconds())
                        + " s, with a longest chain of " + brief(recorded.longestChain())
                        + " s. Overheads are for a round, the driver's launch of a batch, and a batch's latency.");
        report.table(1, List.of("Overheads, ms", "One thread s", "Workers", "Wall s", "Speed-up", "Efficiency"));
        for (Overheads costs : OVERHEADS) {
            for (double length : new double[] {HOUR, 10 * HOUR}) {
                for (int workers : new int[] {16, 256}) {
                    row(recorded.scaledTo(length), workers, costs);
                }
            }
        }
    }

    private void row(Recording proof, int workers, Overheads costs) {
        double wall = SimulatedCluster.seconds(proof, workers, costs);
        report.row(List.of(
                whole(1000 * costs.round()) + ", " + whole(1000 * costs.launch()) + ", "
                        + whole(1000 * costs.latency()),
                whole(proof.seconds()),
                String.valueOf(workers),
                brief(wall),
                brief(proof.seconds() / wall),
                whole(100 * proof.seconds() / wall / workers) + "%"));
    }
}
