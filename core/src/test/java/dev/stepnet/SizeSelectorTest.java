package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizeSelectorTest {
    /** Rows of three inputs and a number for noise, each from -1 to 1. */
    private static List<double[]> rows(int count) {
        Random random = new Random(1);
        return Arrays.asList(Stream.generate(() ->
                        random.ints(4, -1000, 1001).mapToDouble(k -> k / 1000.0).toArray())
                .limit(count)
                .toArray(double[][]::new));
    }

    private static Dataset data(List<double[]> rows, ToDoubleFunction<double[]> target) {
        Dataset.Builder data =
                Dataset.builder().target(rows.stream().mapToDouble(target).toArray());
        List<String> names = List.of("a", "b", "c");
        names.forEach(name -> data.column(
                name, rows.stream().mapToDouble(row -> row[names.indexOf(name)]).toArray()));
        return data.build();
    }

    private static Trainer.Builder trainer() {
        return Trainer.builder().noTimeLimit();
    }

    private static SizeSelection select(int size, Trainer.Builder trainer, Dataset data) {
        return SizeSelector.upTo(size).plannedFor(Duration.ofMillis(500)).select(trainer.build(), data);
    }

    private static double step(double value) {
        return value > 0 ? 1 : 0;
    }

    private static String family(ToDoubleFunction<double[]> truth) {
        return select(14, trainer(), data(rows(300), row -> truth.applyAsDouble(row) + 0.3 * row[3]))
                .chosen()
                .orElseThrow()
                .family();
    }

    @Test
    void findsTheFamilyThatMadeTheRows() {
        assertEquals("steps", family(row -> step(row[0]) - step(row[1] - 0.3)));
        assertEquals("linear + steps", family(row -> row[0] + row[1] - row[2] + step(row[2]) + step(row[0] + 0.4)));
        assertEquals("switch", family(row -> row[0] > 0 ? row[1] + row[2] : -row[1]));
        assertEquals("pairs", family(row -> 2 * step(row[0] + row[1])));
    }

    @Test
    void aSharpStepIsPutExactlyWhereItIs() {
        ToDoubleFunction<double[]> truth = row -> step(row[0] - 0.137) + step(row[1] + 0.42) - step(row[2] - 0.61);
        List<double[]> rows = rows(300);
        Network network = select(20, trainer(), data(rows, row -> truth.applyAsDouble(row) + 0.1 * row[3]))
                .fit()
                .network();
        for (double[] row : rows) {
            assertEquals(truth.applyAsDouble(row), network.predict(row[0], row[1], row[2]), 0.1);
        }
    }

    @Test
    void pairsTwoOfManyColumnsThatMatterOnlyTogether() {
        Random random = new Random(3);
        double[][] columns = Stream.generate(
                        () -> random.ints(400, -50, 51).asDoubleStream().toArray())
                .limit(30)
                .toArray(double[][]::new);
        Dataset.Builder data = Dataset.builder()
                .target(IntStream.range(0, 400)
                        .mapToDouble(row -> columns[17][row] * columns[23][row]
                                + 600
                                        * IntStream.range(0, 7)
                                                .mapToDouble(k -> step(columns[k][row]))
                                                .sum())
                        .toArray());
        IntStream.range(0, columns.length).forEach(k -> data.column("x" + k, columns[k]));
        Network network = select(30, trainer(), data.build()).fit().network();
        assertTrue(network.layers().get(0).stream()
                .anyMatch(neuron -> neuron.weights().keySet().equals(Set.of(17, 23))));
    }

    /** Were a threshold or a column chosen with the held-out rows, noise would seem to be predicted. */
    @Test
    void noiseGivesAConstantThatIsProved() {
        SizeSelection selection = select(20, trainer(), data(rows(200), row -> row[3]));
        assertEquals(1, selection.fit().network().size());
        assertTrue(selection.fit().isOptimal());
    }

    @Test
    void theModelDependsOnNeitherThreadsNorTheOrderOfRows() {
        List<double[]> rows = rows(150);
        ToDoubleFunction<double[]> label = row -> step(Math.abs(row[0]) + row[1] + row[3] / 2 - 0.5);
        SizeSelection first = select(16, trainer().threads(1), data(rows, label));
        Collections.reverse(rows);
        SizeSelection second = select(16, trainer().threads(3), data(rows, label));
        assertEquals(Optional.empty(), first.stoppedBy());
        assertEquals(Loss.logistic(), first.fit().loss());
        assertEquals(first.fit().network(), second.fit().network());
        assertEquals(first.fit().exactLowerBound(), second.fit().exactLowerBound());
        assertEquals(first.heldOutMeasures(), second.heldOutMeasures());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 6, 11})
    void noModelIsLargerThanAsked(int size) {
        Fit fit = select(size, trainer(), data(rows(120), row -> row[0] * row[1] + row[2] + 5))
                .fit();
        assertTrue(fit.network().size() <= size);
        assertTrue(fit.lowerBound() <= fit.objective());
    }

    @Test
    void theTrainersOptionsHoldForEveryCandidate() {
        SizeSelection selection =
                select(12, trainer().maxInputs(1).ridge(3).minRows(10), data(rows(120), row -> step(row[0] + row[1])));
        assertTrue(selection.path().stream().noneMatch(score -> score.family().contains("pairs")));
        assertEquals(
                3, Double.parseDouble(String.valueOf(selection.fit().options().get("ridge"))));
        assertTrue(selection.fit().regions().stream().allMatch(region -> region.rows() >= 10));
    }

    @Test
    void aStopStillGivesAModel() {
        SizeSelection selection = select(70, trainer().stopWhen(() -> true), data(rows(100), row -> step(row[0]) * 2));
        assertEquals(Optional.of(StopReason.INTERRUPTED), selection.stoppedBy());
        assertEquals(100, selection.fit().rows());
    }

    @Test
    void refusesWhatItWouldHaveToIgnore() {
        Dataset data = data(rows(20), row -> row[0]);
        for (Trainer.Builder trainer : List.of(
                trainer().shortcut(),
                trainer().noBase(),
                trainer().penalty(1),
                trainer().common(List.of("a")),
                trainer().loss(Loss.absolute()))) {
            assertThrows(BadInputException.class, () -> select(9, trainer, data));
        }
    }
}
