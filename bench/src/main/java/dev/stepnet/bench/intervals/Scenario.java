package dev.stepnet.bench.intervals;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/**
 * Simulated series. The column x counts the rows from 0, and z and u are standard normal.
 *
 * @param signal the mean, the log-odds or the log-mean
 * @param shape sets the class that is fitted
 */
record Scenario(String name, int rows, Signal signal, Noise noise, UnaryOperator<Trainer.Builder> shape) {
    static final double BREAK = 39.5;

    interface Signal {
        double at(double x, double z);
    }

    enum Noise {
        /** Standard normal. */
        EQUAL,
        /** A standard deviation of 1 up to the break, and 3 beyond it. */
        RISING,
        /** A standard deviation of |z|. */
        WITH_Z,
        /** Standard normal, with a correlation of 0.5 between neighbours. */
        CORRELATED,
        LABELS,
        EVENTS
    }

    /** A jump of some size at the break. */
    static Signal jump(double size) {
        return (x, z) -> x > BREAK ? size : 0;
    }

    /** A flat line that takes a slope at the break. */
    static Signal bend(double slope) {
        return (x, z) -> slope * Math.max(0, x - BREAK);
    }

    Trainer trainer() {
        return shape.apply(Trainer.builder().inputs(List.of("x")).threads(1).noTimeLimit())
                .build();
    }

    /** The results of a trial on each of so many series, which are the same in every run. */
    <T> List<T> repeat(int series, Trial<T> trial) {
        return IntStream.range(0, series)
                .parallel()
                .mapToObj(seed -> {
                    Dataset data = draw(new Random(new SplittableRandom(seed).nextLong()));
                    return trial.run(trainer().fit(data), data, seed);
                })
                .toList();
    }

    interface Trial<T> {
        T run(Fit fit, Dataset data, int seed);
    }

    private Dataset draw(Random random) {
        double[] z = normals(random);
        double[] y = new double[rows];
        double shock = random.nextGaussian();
        for (int x = 0; x < rows; x++) {
            double mean = signal.at(x, z[x]);
            double fresh = random.nextGaussian();
            shock = 0.5 * shock + Math.sqrt(0.75) * fresh;
            y[x] = rounded(
                    switch (noise) {
                        case EQUAL -> mean + fresh;
                        case RISING -> mean + fresh * (x > BREAK ? 3 : 1);
                        case WITH_Z -> mean + fresh * Math.abs(z[x]);
                        case CORRELATED -> mean + shock;
                        case LABELS -> random.nextDouble() * (1 + Math.exp(-mean)) < 1 ? 1 : 0;
                        case EVENTS ->
                            PoissonDistribution.of(Math.exp(mean)).inverseCumulativeProbability(random.nextDouble());
                    });
        }
        return Dataset.builder()
                .column("x", IntStream.range(0, rows).asDoubleStream().toArray())
                .column("z", z)
                .column("u", normals(random))
                .target(y)
                .build();
    }

    private double[] normals(Random random) {
        return IntStream.range(0, rows)
                .mapToDouble(row -> rounded(random.nextGaussian()))
                .toArray();
    }

    private static double rounded(double value) {
        return Math.rint(1000 * value) / 1000;
    }

    static String percent(Stream<Boolean> outcomes) {
        return String.format(
                Locale.ROOT,
                "%.1f",
                100 * outcomes.mapToInt(holds -> holds ? 1 : 0).average().orElseThrow());
    }
}
