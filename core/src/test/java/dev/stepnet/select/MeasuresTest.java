package dev.stepnet.select;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class MeasuresTest {
    private static Network identity(String... labels) {
        return Network.of(
                List.of("x"),
                List.of(),
                Affine.of(Map.of(0, BigFraction.ONE), BigFraction.ZERO),
                List.of(),
                List.of(labels));
    }

    private static Column column(double... values) {
        return Column.of(Arrays.stream(values).mapToObj(BigDecimal::valueOf).toList());
    }

    private static Dataset rows(double[] x, double[] y, double[] weights) {
        return Dataset.builder()
                .column("x", column(x))
                .target(column(y))
                .weights(column(weights))
                .build();
    }

    private static double[] all(double... values) {
        return values;
    }

    private static double[] values(Measures measures) {
        return measures.lines().stream()
                .flatMap(line -> Stream.of(line.model(), line.constant()))
                .mapToDouble(value -> value == null ? Double.NaN : value.doubleValue())
                .toArray();
    }

    @Test
    void labelsAreMeasuredByWeightBesideTheCommonerTrainingLabel() {
        Dataset rows = rows(all(-2, 0, 1, 1, 3), all(0, 1, 0, 1, 1), all(3, 1, 1, 2, 1));
        Measures measures =
                Measures.of(identity("0", "1"), Loss.zeroOne(), rows, rows(all(0, 0), all(0, 1), all(2, 1)));
        assertArrayEquals(all(0.25, 0.5, 14 / 16.0, 0.5, 0.75, 0, 0.75, Double.NaN), values(measures), 1e-11);
        assertEquals(new Measures.Corner(0.25, 0.75), measures.roc().get(2));
    }

    @Test
    void numbersKeepTheirDigitsBehindALargeOffset() {
        double far = 1e14;
        Dataset rows = rows(all(far + 1, far + 2, far + 5), all(far + 1, far + 3, far + 5), all(1, 1, 1));
        Measures measures = Measures.of(identity(), Loss.squared(), rows, rows(all(0), all(far + 2), all(1)));
        assertArrayEquals(all(Math.sqrt(1 / 3.0), Math.sqrt(11 / 3.0), 7 / 8.0, -3 / 8.0), values(measures), 1e-11);
    }

    @Test
    void balancingTheLabelsChangesNoMeasure() {
        Dataset rows = Dataset.builder()
                .column("x", column(-1, 1, -1, 1))
                .labels(List.of("a", "a", "a", "b"), "b")
                .build();
        Network network = identity("a", "b");
        assertEquals(
                Measures.of(network, Loss.zeroOne(), rows, rows).lines(),
                Measures.of(network, Loss.zeroOne(), rows.balanced(), rows.balanced())
                        .lines());
    }

    @Test
    void pooledAucCountsThePairsOfAllParts() {
        Random random = new Random(5);
        for (int round = 0; round < 30; round++) {
            double[] x = random.ints(24, -3, 4).asDoubleStream().toArray();
            double[] y = IntStream.range(0, 24)
                    .mapToDouble(row -> row < 2 ? row : random.nextInt(2))
                    .toArray();
            double[] w = random.ints(24, 1, 4).asDoubleStream().toArray();
            double won = 0;
            double pairs = 0;
            for (int i = 0; i < 24; i++) {
                for (int j = 0; j < 24; j++) {
                    double pair = w[i] * w[j] * y[i] * (1 - y[j]);
                    pairs += pair;
                    won += pair * (1 + Math.signum(x[i] - x[j])) / 2;
                }
            }
            List<Measures> parts = IntStream.of(0, 8, 16)
                    .mapToObj(from -> rows(
                            Arrays.copyOfRange(x, from, from + 8),
                            Arrays.copyOfRange(y, from, from + 8),
                            Arrays.copyOfRange(w, from, from + 8)))
                    .map(part -> Measures.of(identity("0", "1"), Loss.zeroOne(), part, part))
                    .toList();
            assertEquals(won / pairs, values(Measures.pooled(parts))[2], 1e-11);
        }
    }
}
