package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.select.SeriesNoise;
import dev.stepnet.testing.Seeds;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BreakSelectorTest {
    private static Dataset.Builder series(int size, IntToDoubleFunction target) {
        return Dataset.builder()
                .column("x", IntStream.range(0, size).asDoubleStream().toArray())
                .target(IntStream.range(0, size)
                        .mapToDouble(row -> Math.rint(1000 * target.applyAsDouble(row)) / 1000)
                        .toArray());
    }

    private static Selection select(Dataset.Builder data) {
        return BreakSelector.costs().alsoLinear().select(Trainer.builder().build(), data.build());
    }

    private static SeriesNoise.Level noise(Selection selection) {
        return selection.noise().orElseThrow().level();
    }

    @Test
    void itFindsNoBreakInNoiseAndHundredsWhereTheyAre() {
        Seeds.repeat(2, "many", random -> {
            assertEquals(
                    0,
                    select(series(1000, row -> random.nextGaussian())).chosen().width());
            Selection many = select(series(6000, row -> row / 20 % 2 * 12 + 2 * random.nextGaussian()));
            assertEquals(299, many.chosen().width(), 6);
            assertEquals(Loss.squared(), many.chosen().fit().loss());
            assertEquals(4, noise(many).dispersion(), 0.5);
        });
    }

    @Test
    void outliersOfAnySizeGetNoBreak() {
        Seeds.repeat(4, "outliers", random -> {
            double size = Math.pow(10, 1 + random.nextInt(8));
            List<Integer> wild = List.of(0, 300, 301, 799);
            Selection selection = select(
                    series(800, row -> (row < 500 ? 0 : 2) + random.nextGaussian() + (wild.contains(row) ? size : 0)));
            assertEquals(4, selection.noise().orElseThrow().outliers());
            assertEquals(Loss.absolute(), selection.chosen().fit().loss());
            assertEquals(1, selection.chosen().width());
            assertEquals(500, selection.chosen().fit().regions().get(0).rows(), 10);
        });
    }

    @Test
    void correlatedNoiseIsNotTakenForBreaks() {
        Random random = new Random(1);
        double[] last = {0};
        Selection selection = select(series(3000, row -> {
            last[0] = 0.6 * last[0] + 0.8 * random.nextGaussian();
            return last[0];
        }));
        assertEquals(0, selection.chosen().width());
        assertEquals(0.6, noise(selection).correlation(), 0.06);
        assertEquals(4, noise(selection).dispersion(), 1);
    }

    @Test
    void weakStepsAreNotTakenForASawtooth() {
        Random random = new Random(8);
        Candidate chosen = select(series(2000, row -> row / 100 % 2 * 1.2 + random.nextGaussian()))
                .chosen();
        assertEquals(19, chosen.width());
        assertEquals(List.of(), chosen.fit().modelClass().regressors());
    }

    @Test
    void aTrendGetsALineAndNoStaircase() {
        Random random = new Random(2);
        for (double outlier : List.of(0.0, 1000.0)) {
            Candidate chosen = select(series(150, row -> row / 5.0 + random.nextGaussian() + (row == 40 ? outlier : 0)))
                    .chosen();
            assertEquals(0, chosen.width());
            assertEquals(List.of("x"), chosen.fit().options().get("regressors"));
        }
    }

    /** The values are those of standard normal noise: 1, 1 / (4 density), and so on. */
    @ParameterizedTest
    @CsvSource({"squared, 1", "absolute, 0.68", "quantile:0.25, 0.32", "quantile:0.9, 0.25", "huber:1, 0.4"})
    void theDispersionIsThatOfTheLoss(String name, double expected) {
        Random random = new Random(3);
        Dataset data = series(4000, row -> random.nextGaussian()).build();
        Trainer constant = Trainer.builder().layers(0).loss(Loss.parse(name)).build();
        SeriesNoise noise = new SeriesNoise(data, constant.resolve(data));
        assertEquals(expected, noise.around(constant.fit(data).network(), 1).dispersion(), 0.15 * expected);
        assertEquals(expected, noise.fromNeighbours().dispersion(), 0.25 * expected);
    }

    @Test
    void unitsChangeNothingAndCountsAreRepeatedRows() {
        double[] y = new Random(4).doubles(200).toArray();
        IntToDoubleFunction target = row -> Math.rint(100 * y[row]) / 100 + row / 50 % 2;
        Selection plain = select(series(200, target));
        Selection scaled = select(series(200, row -> 1e9 + 1000 * target.applyAsDouble(row))
                .weights(IntStream.range(0, 200).mapToDouble(row -> 0.01).toArray()));
        assertEquals(3, plain.chosen().width());
        assertEquals(
                1e4 * plain.chosen().breakCost().orElseThrow(),
                scaled.chosen().breakCost().orElseThrow(),
                1e-6);

        int[] counts = new Random(5).ints(200, 1, 4).toArray();
        int[] rows = IntStream.range(0, 200)
                .flatMap(row -> IntStream.range(0, counts[row]).map(copy -> row))
                .toArray();
        Candidate counted = select(series(200, target)
                        .counts(IntStream.of(counts).asDoubleStream().toArray()))
                .chosen();
        Candidate repeated = select(Dataset.builder()
                        .column("x", IntStream.of(rows).asDoubleStream().toArray())
                        .target(IntStream.of(rows)
                                .mapToDouble(row -> Math.rint(1000 * target.applyAsDouble(row)) / 1000)
                                .toArray()))
                .chosen();
        assertEquals(repeated.fit().network(), counted.fit().network());
        assertEquals(repeated.bic().orElseThrow(), counted.bic().orElseThrow(), 1e-6);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0", "2, 0, 0", "600, 0, 0", "600, 7, 2"})
    void aSeriesWithoutNoiseGetsJustItsSteps(int size, int jump, int breaks) {
        Selection selection = select(series(size, row -> 5 + jump * (row / 200)));
        assertEquals(breaks, selection.chosen().width());
        assertEquals(Optional.empty(), selection.stoppedBy());
    }

    @Test
    void labelsAndCountsAreJudgedByTheirLikelihood() {
        Random random = new Random(6);
        Selection labels = select(series(1500, row -> random.nextInt(10) < (row / 500 == 1 ? 6 : 1) ? 1 : 0));
        assertEquals(Loss.logistic(), labels.chosen().fit().loss());
        assertEquals(2, labels.chosen().width());
        // These counts vary far more than Poisson's would.
        Dataset counts = series(1500, row -> Math.floor(-(row < 900 ? 20 : 60) * Math.log(random.nextDouble())))
                .build();
        Trainer poisson = Trainer.builder().loss(Loss.poisson()).build();
        assertEquals(1, BreakSelector.costs().select(poisson, counts).chosen().width());
    }

    @Test
    void listedCostsAreTheOnlyCandidatesAndNamedOptionsAreKept() {
        Random random = new Random(7);
        Dataset data = series(400, row -> row / 100 % 2 * 3 + random.nextGaussian() + (row == 50 ? 9 : 0))
                .build();
        Trainer trainer = Trainer.builder().loss(Loss.squared()).minRows(30).build();
        Selection selection = BreakSelector.costs(0.5, 1e4, 20).select(trainer, data);
        assertEquals(
                List.of(1e4, 20.0, 0.5),
                selection.path().stream()
                        .map(each -> each.breakCost().orElseThrow())
                        .toList());
        assertEquals(3, selection.chosen().width());
        assertEquals(Loss.squared(), selection.chosen().fit().loss());
        assertEquals(30, selection.chosen().fit().options().get("min_rows"));
    }

    @Test
    void aStopIsReportedAndZeroOneLossRefused() {
        Dataset data = series(100, row -> row % 3 == 2 ? 1 : 0).build();
        Selection stopped = BreakSelector.costs()
                .select(Trainer.builder().stopWhen(() -> true).build(), data);
        assertEquals(Optional.of(StopReason.INTERRUPTED), stopped.stoppedBy());
        Trainer errors = Trainer.builder().loss(Loss.zeroOne()).build();
        assertTrue(assertThrows(
                        BadInputException.class, () -> BreakSelector.costs().select(errors, data))
                .getMessage()
                .contains("zero-one"));
    }
}
