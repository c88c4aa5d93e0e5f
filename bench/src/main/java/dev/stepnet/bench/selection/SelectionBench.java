package dev.stepnet.bench.selection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.BreakSelector;
import dev.stepnet.Trainer;
import dev.stepnet.bench.Markdown;
import dev.stepnet.data.Dataset;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** How many breaks {@code select} finds in simulated series. Its argument is the number of series of each kind. */
public final class SelectionBench {
    private static final int ROWS = 2000;

    /** Only lines among outliers need more, and then the best fit so far counts. */
    private static final Duration LIMIT = Duration.ofSeconds(3);

    private enum Noise {
        NORMAL("normal"),
        HEAVY("t with 3 degrees of freedom"),
        CAUCHY("Cauchy"),
        OUTLIER("normal, with one row 15 to 10,000 deviations off"),
        CORRELATED("normal, with a correlation of 0.6 between neighbours");

        private final String title;

        Noise(String title) {
            this.title = title;
        }

        double[] draw(Random random) {
            double[] noise = new double[ROWS];
            for (int row = 0; row < ROWS; row++) {
                double normal = random.nextGaussian();
                noise[row] = switch (this) {
                    case NORMAL, OUTLIER -> normal;
                    case HEAVY -> student(normal, 3, random);
                    case CAUCHY -> student(normal, 1, random);
                    case CORRELATED -> row == 0 ? normal : 0.6 * noise[row - 1] + 0.8 * normal;
                };
            }
            if (this == OUTLIER) {
                noise[random.nextInt(ROWS)] += 15 * Math.pow(10_000 / 15.0, random.nextDouble());
            }
            return noise;
        }

        private static double student(double normal, int degrees, Random random) {
            double squares = IntStream.range(0, degrees)
                    .mapToDouble(i -> Math.pow(random.nextGaussian(), 2))
                    .sum();
            return normal / Math.sqrt(squares / degrees);
        }
    }

    private record Signal(String title, int breaks, IntToDoubleFunction mean, List<Noise> noises) {}

    private static final List<Noise> ALL = List.of(Noise.values());
    private static final List<Noise> TWO = List.of(Noise.NORMAL, Noise.OUTLIER);

    private static final List<Signal> SIGNALS = List.of(
            new Signal("constant", 0, row -> 0, ALL),
            new Signal("one step of 0.5", 1, row -> row < 700 ? 0 : 0.5, TWO),
            new Signal("a step of 3 every 50 rows", 39, row -> row / 50 % 2 * 3, ALL),
            new Signal("a step of 1 every 100 rows", 19, row -> row / 100 % 2, TWO),
            new Signal("a rise by 2 in 200 rows, then a drop, and again", 9, row -> row % 200 / 100.0, TWO),
            new Signal("a straight rise by 20", 0, row -> row / 100.0, TWO),
            new Signal("four rises by 10, with a drop between", 3, row -> row % 500 / 50.0, TWO));

    private SelectionBench() {}

    public static void main(String[] args) {
        int series = args.length > 0 ? Integer.parseInt(args[0]) : 20;
        Markdown report = new Markdown(new PrintWriter(System.out, true, UTF_8));
        report.table(
                2,
                List.of("Signal", "Noise", "True breaks", "Right number, of " + series, "Fewest found", "Most found"));
        for (Signal signal : SIGNALS) {
            for (Noise noise : signal.noises()) {
                int[] found = IntStream.range(0, series)
                        .parallel()
                        .map(seed -> breaks(signal, noise, seed))
                        .sorted()
                        .toArray();
                long right = Arrays.stream(found)
                        .filter(count -> count == signal.breaks())
                        .count();
                report.row(List.of(
                        signal.title(),
                        noise.title,
                        Integer.toString(signal.breaks()),
                        Long.toString(right),
                        Integer.toString(found[0]),
                        Integer.toString(found[series - 1])));
            }
        }
    }

    private static int breaks(Signal signal, Noise noise, int seed) {
        double[] y = noise.draw(new Random(new Random(seed).nextLong()));
        Arrays.setAll(y, row -> Math.rint(1000 * (y[row] + signal.mean().applyAsDouble(row))));
        Dataset data = Dataset.builder()
                .column("x", IntStream.range(0, ROWS).asDoubleStream().toArray())
                .target(y)
                .build();
        return BreakSelector.costs()
                .alsoLinear()
                .select(Trainer.builder().threads(1).timeLimit(LIMIT).build(), data)
                .chosen()
                .width();
    }
}
