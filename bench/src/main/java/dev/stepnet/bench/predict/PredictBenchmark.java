package dev.stepnet.bench.predict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.Fit;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.Trainer;
import dev.stepnet.bench.Machine;
import dev.stepnet.bench.Markdown;
import dev.stepnet.bench.PeerScript;
import dev.stepnet.bench.compile.RandomModels;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.Model;
import dev.stepnet.io.SourceFile;
import dev.stepnet.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times predictions beside ONNX Runtime, and least squares beside NumPy. All data are seeded, and it ignores its
 * arguments.
 */
public final class PredictBenchmark {
    private static final int RUNS = 4;
    private static final int ROWS = 200_000;
    private static final int FOREST_INPUTS = 10;

    private final Markdown report = new Markdown(new PrintWriter(System.out, false, UTF_8));
    private final Random random = new Random(1);
    private final Path table;
    private final Path source;

    private PredictBenchmark(Path table, Path source) {
        this.table = table;
        this.source = source;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path table = Files.createTempFile("stepnet", ".csv");
        Path source = Files.createTempFile("stepnet", ".onnx");
        try {
            PredictBenchmark benchmark = new PredictBenchmark(table, source);
            benchmark.report.line(Machine.describe());
            benchmark.predictions();
            benchmark.leastSquares();
        } finally {
            Files.delete(table);
            Files.delete(source);
        }
    }

    private void predictions() throws IOException, InterruptedException {
        report.paragraph("Microseconds of one thread for each of " + Markdown.whole(ROWS) + " rows, the least of "
                + RUNS + " runs.");
        report.table(
                1, List.of("Model", "Neurons", "From doubles", "From CSV", "ONNX Runtime", "Doubles / ONNX Runtime"));
        double[][] training = rows(300, 3);
        Arrays.stream(training).forEach(row -> row[2] = row[0] + (row[0] > row[1] ? 2 : 0) + row[2] / 4);
        time(
                "One neuron, 2 inputs",
                Trainer.builder().build().fit(dataset(training)).network(),
                null);
        time(
                "The same with slopes",
                Trainer.builder().shortcut().build().fit(dataset(training)).network(),
                null);
        for (int[] size : new int[][] {{10, 8}, {100, 8}, {500, 6}}) {
            Files.write(source, RandomModels.forest(FOREST_INPUTS, size[0], size[1]));
            Network network = SourceFile.read(source)
                    .compile(NetworkCompiler.builder().build())
                    .network();
            time(size[0] + " trees of depth " + size[1] + ", " + FOREST_INPUTS + " inputs", network, source);
        }
    }

    private void time(String name, Network network, @Nullable Path onnx) throws IOException, InterruptedException {
        double[][] rows = rows(ROWS, network.inputs().size());
        write(network.inputs(), rows);
        Model model = Model.of(network);
        Timing doubles = Timing.of(
                () -> Arrays.stream(rows).mapToDouble(network::predict).sum());
        Timing text = Timing.of(() -> model.predict(table).size());
        Timing peer = Timing.ofPeer(onnx == null ? Optional.empty() : PeerScript.run("onnx_runtime.py", onnx, table));
        // The peer adds in floats.
        peer.requireResult(doubles.result(), 1e-5 * ROWS, name);
        report.row(List.of(
                name,
                Markdown.whole(network.layers().stream().mapToInt(List::size).sum()),
                Markdown.brief(doubles.least() * 1e6 / ROWS),
                Markdown.brief(text.least() * 1e6 / ROWS),
                Markdown.brief(peer.least() * 1e6 / ROWS),
                Markdown.brief(doubles.least() / peer.least())));
    }

    private void leastSquares() throws IOException, InterruptedException {
        report.paragraph("Seconds of one thread to prove one law on 2,000 rows of 17-digit numbers.");
        report.table(1, List.of("Regressors", "First run", "Least of " + RUNS, "NumPy"));
        Trainer trainer = Trainer.builder().layers(0).shortcut().build();
        for (int columns : new int[] {100, 300, 1000}) {
            double[][] rows = new double[2000][columns + 1];
            Arrays.stream(rows)
                    .forEach(row -> Arrays.setAll(row, j -> random.nextGaussian() + (j == columns ? row[0] : 0)));
            write(IntStream.rangeClosed(0, columns).mapToObj(j -> "x" + j).toList(), rows);
            Dataset data = dataset(rows);
            Timing fits = Timing.of(() -> proved(trainer.fit(data)));
            Timing peer = Timing.ofPeer(PeerScript.run("least_squares.py", table));
            peer.requireResult(fits.result(), 1e-9 * fits.result(), columns + " regressors");
            report.row(Stream.of((double) columns, fits.first(), fits.least(), peer.least())
                    .map(Markdown::brief)
                    .toList());
        }
    }

    private static double proved(Fit fit) {
        if (!fit.isOptimal()) {
            throw new IllegalStateException("least squares was not proved");
        }
        return fit.objective();
    }

    /** Numbers of six decimals, from -1 to 1. */
    private double[][] rows(int count, int columns) {
        double[][] rows = new double[count][columns];
        Arrays.stream(rows).forEach(row -> Arrays.setAll(row, j -> random.nextInt(-1_000_000, 1_000_000) / 1e6));
        return rows;
    }

    /** The last column is the target. */
    private static Dataset dataset(double[][] rows) {
        Dataset.Builder data = Dataset.builder();
        int last = rows[0].length - 1;
        for (int j = 0; j < last; j++) {
            data.column("x" + j, column(rows, j));
        }
        return data.target(column(rows, last)).build();
    }

    private static double[] column(double[][] rows, int j) {
        return Arrays.stream(rows).mapToDouble(row -> row[j]).toArray();
    }

    private void write(List<String> names, double[][] rows) throws IOException {
        Stream<String> lines = Arrays.stream(rows)
                .map(row -> Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(",")));
        Files.write(
                table, Stream.concat(Stream.of(String.join(",", names)), lines).toList());
    }

    /** Seconds, and a number that the work gave. All are NaN for a peer that is absent. */
    private record Timing(double first, double least, double result) {
        static Timing of(DoubleSupplier work) {
            ThreadMXBean clock = ManagementFactory.getThreadMXBean();
            double[] seconds = new double[RUNS];
            double result = 0;
            for (int run = 0; run < RUNS; run++) {
                long start = clock.getCurrentThreadCpuTime();
                result = work.getAsDouble();
                seconds[run] = (clock.getCurrentThreadCpuTime() - start) / 1e9;
            }
            return new Timing(seconds[0], Arrays.stream(seconds).min().orElseThrow(), result);
        }

        static Timing ofPeer(Optional<List<String>> words) {
            List<String> figures = words.orElse(List.of("NaN", "NaN"));
            return new Timing(Double.NaN, Double.parseDouble(figures.get(0)), Double.parseDouble(figures.get(1)));
        }

        void requireResult(double expected, double room, String name) {
            if (Math.abs(result - expected) > room) {
                throw new IllegalStateException(name + ": the peer has " + result + ", and stepnet " + expected);
            }
        }
    }
}
