package dev.stepnet.bench.variation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.Hadamard;
import dev.stepnet.Variation;
import dev.stepnet.VariationSolver;
import dev.stepnet.bench.Machine;
import dev.stepnet.bench.Markdown;
import dev.stepnet.data.Dataset;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The variation of hard functions, and a penalised fit beside a decision tree. Arguments: the folder of tables, and
 * optionally the seconds that each solve may take.
 */
public final class VariationBench {
    private final Markdown report = new Markdown(new PrintWriter(System.out, true, UTF_8));

    private VariationBench() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Duration limit = Duration.ofSeconds(args.length > 1 ? Long.parseLong(args[1]) : 60);
        VariationBench bench = new VariationBench();
        bench.report.line(Machine.describe());
        bench.functions(limit);
        new Quakes(Path.of(args[0], "quakes.csv"), limit, bench.report).run();
    }

    private void functions(Duration limit) {
        report.table(2, List.of("Function", "Result", "Points", "At least", "At most", "Neurons", "Nodes", "Seconds"));
        measure("parity, 6 bits", parity(6), limit);
        measure("inner product, 6 bits", Hadamard.sylvester(8).onCube(), limit);
        measure("pseudo-noise, 6 bits", Hadamard.pseudoNoise(8).onCube(), limit);
        measure("random signs, 6 bits", random(6), limit);
        measure("pseudo-noise, 16 x 16", Hadamard.pseudoNoise(16).onGrid(), limit);
        measure("Sylvester, 16 x 16", Hadamard.sylvester(16).onGrid(), limit);
        measure("parity, 7 bits", parity(7), limit);
        measure("random signs, 7 bits", random(7), limit);
        measure("inner product, 8 bits", Hadamard.sylvester(16).onCube(), limit);
    }

    private void measure(String name, Dataset function, Duration limit) {
        Variation variation = VariationSolver.builder().timeLimit(limit).build().solve(function);
        report.row(List.of(
                name,
                variation.isOptimal() ? "proved" : "stopped",
                Markdown.whole(variation.points()),
                Markdown.loss(variation.lowerBound()),
                Markdown.loss(variation.upperBound()),
                Markdown.whole(variation.network().terms().size()),
                Markdown.whole((double) variation.nodes()),
                Markdown.brief(variation.elapsed().toMillis() / 1e3)));
    }

    private static Dataset parity(int bits) {
        return cube(bits, corner -> Integer.bitCount(corner) % 2 == 0);
    }

    private static Dataset random(int bits) {
        Random random = new Random(1);
        return cube(bits, corner -> random.nextBoolean());
    }

    private static Dataset cube(int bits, IntPredicate isPositive) {
        Dataset.Builder cube = Dataset.builder()
                .target(IntStream.range(0, 1 << bits)
                        .mapToDouble(corner -> isPositive.test(corner) ? 1 : -1)
                        .toArray());
        IntStream.range(0, bits)
                .forEach(bit -> cube.column(
                        "x" + (bit + 1),
                        IntStream.range(0, 1 << bits)
                                .mapToDouble(corner -> (corner >> bit) & 1)
                                .toArray()));
        return cube.build();
    }
}
