package dev.stepnet.bench.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.NetworkCompiler;
import dev.stepnet.bench.Machine;
import dev.stepnet.bench.Markdown;
import dev.stepnet.io.ModelFile;
import dev.stepnet.io.SourceFile;
import dev.stepnet.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Times compiling seeded ONNX models, from the file to the saved model. It needs no data, and ignores its arguments. */
public final class CompileBenchmark {
    private static final int RUNS = 3;

    private CompileBenchmark() {}

    public static void main(String[] args) throws IOException {
        Markdown report = new Markdown(new PrintWriter(System.out, false, UTF_8));
        report.line(Machine.describe());
        report.paragraph("Seconds in one JVM, so that only the first row starts cold.");
        report.table(2, List.of("Source", "Widths", "Run", "Read", "Compile", "Save", "Total", "Target", "Model, MB"));
        time("500 trees of depth 6, 10 inputs", RandomModels.forest(10, 500, 6), 2, report);
        time("ReLU, 2 x 32 units, 2 inputs", RandomModels.relu(2, 2, 32), 10, report);
    }

    private static void time(String name, byte[] onnx, int target, Markdown report) throws IOException {
        Path source = Files.write(Files.createTempFile("stepnet", ".onnx"), onnx);
        Path model = Files.createTempFile("stepnet", ".json");
        try {
            Network network = null;
            for (int run = 1; run <= RUNS; run++) {
                long start = System.nanoTime();
                SourceFile function = SourceFile.read(source);
                long read = System.nanoTime();
                network = function.compile(NetworkCompiler.builder().build()).network();
                long compiled = System.nanoTime();
                ModelFile.save(network, model);
                long saved = System.nanoTime();
                report.row(List.of(
                        name,
                        widths(network),
                        Integer.toString(run),
                        seconds(read - start),
                        seconds(compiled - read),
                        seconds(saved - compiled),
                        seconds(saved - start),
                        Integer.toString(target),
                        Markdown.brief(Files.size(model) / 1e6)));
            }
            if (!ModelFile.load(model).equals(network)) {
                throw new IllegalStateException("the saved model differs from the compiled one: " + name);
            }
        } finally {
            Files.delete(source);
            Files.delete(model);
        }
    }

    private static String widths(Network network) {
        return network.layers().stream()
                .map(layer -> Markdown.whole(layer.size()))
                .collect(Collectors.joining(" + "));
    }

    private static String seconds(long nanoseconds) {
        return Markdown.brief(nanoseconds / 1e9);
    }
}
