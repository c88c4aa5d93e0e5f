package dev.stepnet.select;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResamplerTest {
    private static final int DRAWS = 600;

    /** The mean and variance, over many tables, of the weighted sum of the targets at x = 0. */
    private static double[] moments(Loss loss, Dataset data) {
        Network network =
                Trainer.builder().layers(0).loss(loss).build().fit(data).network();
        Resampler resampler = new Resampler(network, loss, data, 3);
        double[] sums = new double[DRAWS];
        for (int draw = 0; draw < DRAWS; draw++) {
            Dataset table = resampler.next();
            int[] first = IntStream.range(0, table.rows())
                    .filter(row -> table.columns().get("x").get(row).signum() == 0)
                    .toArray();
            assertEquals(data.totalCount(), table.totalCount());
            assertTrue(table.rows() <= Resampler.mostRows(data, loss));
            sums[draw] = Arrays.stream(first)
                    .mapToDouble(row -> Rows.weight(table, row)
                            .multiply(table.target().get(row))
                            .doubleValue())
                    .sum();
        }
        double mean = Arrays.stream(sums).average().orElseThrow();
        return new double[] {
            mean, Arrays.stream(sums).map(sum -> (sum - mean) * (sum - mean)).sum() / (DRAWS - 1)
        };
    }

    private static void assertMoments(double mean, double variance, double[] found) {
        assertEquals(mean, found[0], 4 * Math.sqrt(variance / DRAWS));
        assertEquals(variance, found[1], 0.25 * variance);
    }

    @ParameterizedTest
    @CsvSource({
        "squared, 1",
        "squared, 30",
        "absolute, 1e7",
        "logistic, 2",
        "logistic, 1e7",
        "zero-one, 1e7",
        "poisson, 3",
        "poisson, 1e7"
    })
    void everyOccurrenceIsDrawnByItself(String loss, double count) {
        // Of all occurrences, three in ten are 1. Four in ten lie at x = 0.
        Dataset data = Dataset.builder()
                .column("x", 0, 0, 1, 1)
                .target(0, 1, 0, 1)
                .counts(3 * count, count, 4 * count, 2 * count)
                .build();
        assertMoments(
                4 * count * 0.3, 4 * count * 0.3 * (loss.equals("poisson") ? 1 : 0.7), moments(Loss.parse(loss), data));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1000, 1e13})
    void aPoissonWeightIsAnExposure(double exposure) {
        Dataset data = Dataset.builder()
                .column("x", 0, 1)
                .target(0.01, 0.03)
                .weights(exposure, exposure)
                .build();
        assertMoments(0.02 * exposure, 0.02 * exposure, moments(Loss.poisson(), data));
    }
}
