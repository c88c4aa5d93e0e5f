package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.select.Intervals;
import dev.stepnet.select.ValueGaps;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BreaksTest {
    private static final Dataset STAIRS = Dataset.builder()
            .column("x", 7, 1, 2, 2, 4.5, 6, 30, 31)
            .target(5, 0, 0, 0, 5, 5, 9, 9)
            .build();

    private static List<String> describe(Breaks breaks) {
        return breaks.list().stream()
                .map(found ->
                        found.below().toPlainString() + ".." + found.above().toPlainString()
                                + found.lowest()
                                        .map(low -> " in " + low.toPlainString() + ".."
                                                + found.highest().orElseThrow().toPlainString())
                                        .orElse(""))
                .toList();
    }

    private static Breaks bootstrap(Case problem, long seed) {
        Trainer trainer = problem.trainer().threads(1).build();
        return Breaks.bootstrap(trainer.fit(problem.dataset()), problem.dataset(), trainer, 19, 0.9, seed);
    }

    @Test
    void aGapRunsBetweenNeighbouringValues() {
        for (int[] widths : new int[][] {{2}, {5}, {2, 2}}) {
            Fit fit = Trainer.builder().layers(widths).build().fit(STAIRS);
            assertEquals(List.of("2..4.5", "7..30"), describe(Breaks.of(fit, STAIRS)));
        }
        assertEquals(
                List.of(),
                Breaks.of(Trainer.builder().layers(0).build().fit(STAIRS), STAIRS)
                        .list());
    }

    @Test
    void withoutNoiseTheIntervalIsTheGap() {
        Trainer trainer = Trainer.builder().layers(2).build();
        List<Integer> heard = new ArrayList<>();
        Breaks breaks = Breaks.bootstrap(trainer.fit(STAIRS), STAIRS, trainer, 39, 0.95, 0, heard::add);
        assertEquals(IntStream.rangeClosed(1, 39).boxed().toList(), heard);
        assertEquals(List.of("2..4.5 in 2..4.5", "7..30 in 7..30"), describe(breaks));
        assertEquals(39, breaks.replicates());
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "zero-one", "logistic"})
    void anIntervalHoldsItsGapWhateverTheRowsOrder(String loss) {
        Case problem = Case.noisy(new Random(5), 60, 1, Loss.parse(loss), 1);
        List<Case.Row> shuffled = new ArrayList<>(problem.rows());
        Collections.shuffle(shuffled, new Random(1));
        Breaks breaks = bootstrap(problem, 1);
        Break found = breaks.list().get(0);
        double below = found.below().subtract(found.lowest().orElseThrow()).doubleValue();
        double above = found.highest().orElseThrow().subtract(found.above()).doubleValue();
        assertTrue(
                below >= 0 && above >= 0 && below + above > 0 && below + above < 70,
                () -> describe(breaks).toString());
        assertEquals(describe(breaks), describe(bootstrap(problem.withRows(shuffled), 1)));
    }

    @Test
    void eachTailLeavesOutItsShare() {
        Intervals intervals = new Intervals(List.of(50), 200, 0.9);
        IntStream.rangeClosed(1, 99).forEach(gap -> intervals.add(List.of(gap)));
        assertEquals(5, intervals.lowest(0));
        assertEquals(95, intervals.highest(0));
        assertEquals(39, Breaks.fewestReplicates(0.95));
    }

    @Test
    void aRefitThatLacksABreakWidensBothIntervals() {
        Intervals intervals = new Intervals(List.of(10, 20), 30, 0.5);
        List.of(List.of(10, 20), List.of(15), List.of(10, 20)).forEach(intervals::add);
        assertEquals(
                List.of(0, 15, 15, 29),
                List.of(intervals.lowest(0), intervals.highest(0), intervals.lowest(1), intervals.highest(1)));
    }

    @Test
    void aStopGivesNoIntervalFromTooFewRefits() {
        Fit fit = Trainer.builder().build().fit(STAIRS);
        Breaks breaks = Breaks.bootstrap(
                fit, STAIRS, Trainer.builder().timeLimit(Duration.ZERO).build(), 99, 0.95, 0);
        assertEquals(Optional.of(StopReason.TIME_LIMIT), breaks.stoppedBy());
        assertFalse(breaks.list().get(0).lowest().isPresent());
    }

    @Test
    void refusesWhatItCannotBootstrap() {
        Trainer trainer = Trainer.builder().build();
        Fit fit = trainer.fit(STAIRS);
        assertThrows(BadInputException.class, () -> Breaks.bootstrap(fit, STAIRS, trainer, 38, 0.95, 0));
        for (Trainer.Builder other : List.of(
                Trainer.builder().layers(2, 2),
                Trainer.builder().noBase(),
                Trainer.builder().penalty(1))) {
            assertThrows(BadInputException.class, () -> Breaks.bootstrap(fit, STAIRS, other.build(), 99, 0.95, 0));
        }
    }

    @Test
    void rowsWithoutWeightEndNoGap() {
        Dataset.Builder rows = Dataset.builder().column("x", 1, 2, 3, 4, 5, 6).target(0, 0, 0, 9, 9, 9);
        Dataset data = rows.weights(1, 1, 0, 0, 1, 1).build();
        Trainer trainer = Trainer.builder().build();
        Fit fit = trainer.fit(data);
        assertEquals(List.of("2..5"), describe(Breaks.of(fit, data)));
        assertEquals(List.of("2..5 in 2..5"), describe(Breaks.bootstrap(fit, data, trainer, 39, 0.95, 0)));
        assertEquals(
                List.of(),
                Breaks.of(fit, rows.weights(0, 0, 0, 0, 0, 0).build()).list());
    }

    @Test
    void theGapsAroundTheWallsAreThoseAmongAllValues() {
        Seeds.repeat(20, "gaps", random -> {
            Dataset data = Dataset.builder()
                    .target(random.ints(12, 0, 9).asDoubleStream().toArray())
                    .column("x", random.ints(12, -9, 9).asDoubleStream().toArray())
                    .build();
            Fit fit = Trainer.builder().layers(3).threads(1).build().fit(data);
            // Other rows, of which some lie on the walls.
            Dataset other = Dataset.builder()
                    .column(
                            "x",
                            random.ints(30, -18, 18).mapToDouble(x -> x / 2.0).toArray())
                    .target(new double[30])
                    .build();
            ValueGaps all = ValueGaps.all(other, "x");
            assertEquals(
                    all.breaks(fit.network()).stream()
                            .map(gap -> all.start(gap).toPlainString() + ".."
                                    + all.end(gap).toPlainString())
                            .toList(),
                    describe(Breaks.of(fit, other)));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {-324, 324})
    void targetsAtTheLimitsCanBeResampled(int exponent) {
        Dataset data = Dataset.builder()
                .column("x", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
                .target(Column.of(IntStream.of(-9, -1, 1, -2, 2, 9, 1, 9, 9, 9)
                        .mapToObj(digit -> BigDecimal.valueOf(digit, -exponent))
                        .toList()))
                .build();
        Trainer trainer = Trainer.builder().shortcut().threads(1).build();
        assertEquals(
                19,
                Breaks.bootstrap(trainer.fit(data), data, trainer, 19, 0.9, 0).replicates());
    }
}
