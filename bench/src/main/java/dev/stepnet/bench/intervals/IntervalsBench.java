package dev.stepnet.bench.intervals;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.Break;
import dev.stepnet.Breaks;
import dev.stepnet.Trainer;
import dev.stepnet.bench.Markdown;
import dev.stepnet.data.Dataset;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** How often a 95% bootstrap interval holds the true break of a simulated series. */
public final class IntervalsBench {
    private static final int SERIES = 200;
    private static final int REPLICATES = 199;
    private static final int ROWS = 100;
    private static final double TRUE_BREAK = 39.5;

    private IntervalsBench() {}

    public static void main(String[] args) {
        Markdown report = new Markdown(new PrintWriter(System.out, true, UTF_8));
        report.table(1, List.of("Jump, in standard deviations", "Series covered, of " + SERIES, "Median length"));
        for (double jump : new double[] {0.5, 1, 2}) {
            List<double[]> intervals = IntStream.range(0, SERIES)
                    .parallel()
                    .mapToObj(seed -> interval(jump, seed))
                    .toList();
            long covered = intervals.stream()
                    .filter(ends -> ends[0] < TRUE_BREAK && TRUE_BREAK < ends[1])
                    .count();
            double[] lengths = intervals.stream()
                    .mapToDouble(ends -> ends[1] - ends[0])
                    .sorted()
                    .toArray();
            report.row(List.of(Markdown.brief(jump), Long.toString(covered), Markdown.whole(lengths[SERIES / 2])));
        }
    }

    private static double[] interval(double jump, int seed) {
        Random random = new Random(new Random(seed).nextLong());
        double[] x = IntStream.range(0, ROWS).asDoubleStream().toArray();
        double[] y = Arrays.stream(x)
                .map(at -> Math.rint(1000 * ((at > TRUE_BREAK ? jump : 0) + random.nextGaussian())))
                .toArray();
        Dataset data = Dataset.builder().column("x", x).target(y).build();
        Trainer trainer = Trainer.builder().threads(1).noTimeLimit().build();
        Break found = Breaks.bootstrap(trainer.fit(data), data, trainer, REPLICATES, 0.95, seed)
                .list()
                .get(0);
        return new double[] {
            found.lowest().orElseThrow().doubleValue(),
            found.highest().orElseThrow().doubleValue()
        };
    }
}
