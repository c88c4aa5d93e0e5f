package dev.stepnet.method.knot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Break;
import dev.stepnet.Breaks;
import dev.stepnet.Candidate;
import dev.stepnet.Fit;
import dev.stepnet.Selection;
import dev.stepnet.Selector;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.Shelf;
import dev.stepnet.work.Deadline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Continuous fits from end to end, against a brute force over the knots' placements. */
class FreeKnotsTest {
    private static Fit assertOptimal(KnotCase table, double optimum) {
        Fit fit = table.trainer().build().fit(table.data());
        assertTrue(fit.isOptimal(), () -> fit.stoppedBy() + " for " + table);
        assertEquals(optimum, fit.objective(), 1e-7 * (1 + optimum), table::toString);
        assertEquals(fit.exactObjective(), fit.lossOn(table.data()), table::toString);
        assertTrue(fit.regions().stream().allMatch(region -> region.rows() >= table.minRows()), table::toString);
        for (int j = 0; j < fit.network().terms().size(); j++) {
            Affine neuron = fit.network().layers().get(0).get(j);
            BigFraction wall = neuron.bias().negate().divide(neuron.weights().get(0));
            assertEquals(0, fit.network().terms().get(j).apply(input -> wall).signum(), table::toString);
        }
        return fit;
    }

    private static Bounds solve(FreeKnots method, RunContext run) {
        return method.solve(run, new Bounds(Evaluation.ofConstant(run.problem()), BigFraction.ZERO, 0))
                .bounds();
    }

    @ParameterizedTest
    @CsvSource({"0, 6, 20", "1, 12, 200", "2, 11, 150", "3, 9, 50", "4, 7, 15"})
    void tablesFullOfTies(int knots, int mostRows, int tables) {
        Seeds.repeat(tables, "tied knots " + knots, random -> {
            KnotCase table = KnotCase.tied(random, 1 + random.nextInt(mostRows), knots);
            assertOptimal(table, KnotOracle.optimum(table));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 200, 10", "2, 30, 10", "3, 13, 5"})
    void longerSeries(int knots, int rows, int tables) {
        Seeds.repeat(tables, "wavy knots " + knots, random -> {
            KnotCase table = KnotCase.wavy(random, rows, knots);
            assertOptimal(table, KnotOracle.optimum(table));
        });
    }

    /** A large offset and a steep trend change no residual, but take most of the digits of doubles. */
    @Test
    void anOffsetAndATrendChangeNothing() {
        Seeds.repeat(30, "trend", random -> {
            KnotCase table = KnotCase.tied(random, 10, 2);
            double slope = StrictMath.pow(10, 4 + random.nextInt(10));
            double[] y = IntStream.range(0, 10)
                    .mapToDouble(row -> table.y()[row] + slope * table.x()[row])
                    .toArray();
            assertOptimal(
                    table.with(Arrays.stream(table.x()).map(x -> x + 1e15).toArray(), y), KnotOracle.optimum(table));
        });
    }

    @Test
    void aFullQueueAndTheBoundOfFreePiecesLoseNothing() {
        Seeds.repeat(40, "depth first", random -> {
            KnotCase table = KnotCase.wavy(random, 16, 2);
            Bounds found = solve(new FreeKnots(0, random.nextInt(3)), table.run());
            double optimum = KnotOracle.optimum(table);
            assertEquals(optimum, found.incumbent().loss().doubleValue(), 1e-7 * optimum, table::toString);
            assertEquals(optimum, found.lower().doubleValue(), 1e-7 * optimum, table::toString);
        });
    }

    @Test
    void aStopOrAGapLeavesATrueBound() {
        Seeds.repeat(4, "stopped knots", random -> {
            KnotCase table = KnotCase.wavy(random, 60, 4);
            RunContext whole = table.run();
            BigFraction optimum = solve(new FreeKnots(), whole).incumbent().loss();
            for (int polls = 1; polls < 200; polls += 1 + polls / 2) {
                AtomicInteger left = new AtomicInteger(polls);
                RunSettings settings =
                        RunSettings.quiet(polls % 2 * 0.2, 1, new Deadline(null, () -> left.decrementAndGet() < 0));
                Bounds found = solve(
                        new FreeKnots(Long.MAX_VALUE, random.nextInt(40)),
                        new RunContext(whole.problem(), settings, null));
                assertTrue(found.lower().compareTo(optimum) <= 0, table::toString);
                assertTrue(whole.problem().contains(found.incumbent()), table::toString);
            }
        });
    }

    @Test
    void theOrderOfTheRowsChangesNothing() {
        Seeds.repeat(20, "shuffled knots", random -> {
            KnotCase any = KnotCase.tied(random, 12, 3);
            List<Integer> order = new ArrayList<>(IntStream.range(0, 12).boxed().toList());
            Collections.shuffle(order, random);
            Trainer trainer = Trainer.builder().continuous().layers(3).build();
            Fit first = trainer.fit(series(any.x(), any.y()));
            Fit second = trainer.fit(series(
                    order.stream().mapToDouble(row -> any.x()[row]).toArray(),
                    order.stream().mapToDouble(row -> any.y()[row]).toArray()));
            assertEquals(NetworkWeights.of(first.network()), NetworkWeights.of(second.network()));
        });
    }

    private static Dataset series(double[] x, double[] y) {
        return Dataset.builder().column("x", x).target(y).build();
    }

    private static Dataset series(double... y) {
        return series(IntStream.range(0, y.length).asDoubleStream().toArray(), y);
    }

    @Test
    void aPerfectFitKeepsAKnotThatIsNoDecimal() {
        Dataset data = series(0, 0, 0, 2, 5, 8);
        Fit fit = Trainer.builder().continuous().build().fit(data);
        assertEquals(0, fit.exactObjective().signum());
        assertEquals(
                7 / 3.0, Breaks.of(fit, data).list().get(0).at().orElseThrow().doubleValue(), 1e-15);
    }

    @Test
    void twoKnotsInOneGapAreBothListed() {
        Dataset data = series(0, 0, 0, 9, 9, 9);
        Fit fit = Trainer.builder().continuous().layers(2).minRows(3).build().fit(data);
        assertEquals(
                List.of(BigDecimal.valueOf(2), BigDecimal.valueOf(3)),
                Breaks.of(fit, data).list().stream()
                        .map(knot -> knot.at().orElseThrow())
                        .toList());
    }

    private static Dataset roof() {
        Random random = new Random(4);
        return series(IntStream.range(0, 60)
                .mapToDouble(x -> Math.rint(-10 * Math.abs(x - 24.5) + 8 * random.nextGaussian()))
                .toArray());
    }

    @Test
    void otherKnotsAreRoundedToShortDecimals() {
        Fit fit = Trainer.builder().continuous().build().fit(roof());
        BigFraction knot =
                NetworkWeights.threshold(fit.network().layers().get(0).get(0));
        assertEquals(15, Fractions.exactDecimal(knot).orElseThrow().precision(), 1);
    }

    @Test
    void aSelectionCountsTwoParametersForAKnot() {
        Trainer trainer = Trainer.builder().continuous().minRows(5).build();
        Selection selection = Selector.widthsUpTo(2).select(trainer, roof());
        assertEquals(
                List.of(3, 5, 7),
                selection.path().stream().map(Candidate::parameters).toList());
        assertEquals(1, selection.chosen().width());
        assertEquals(
                1,
                Selector.widthsUpTo(1)
                        .crossValidated(3, 0)
                        .select(trainer, roof())
                        .chosen()
                        .width());
    }

    @Test
    void aBootstrapSurroundsTheKnot() {
        Trainer trainer = Trainer.builder().continuous().build();
        Break knot = Breaks.bootstrap(trainer.fit(roof()), roof(), trainer, 39, 0.95, 0)
                .list()
                .get(0);
        assertEquals(24.5, knot.at().orElseThrow().doubleValue(), 0.5);
        assertEquals(23.5, knot.lowest().orElseThrow().doubleValue(), 0.5);
        assertEquals(25.5, knot.highest().orElseThrow().doubleValue(), 0.5);
    }

    @Test
    void aCheckpointKeepsTheLine() {
        Trainer trainer =
                Trainer.builder().continuous().layers(2).checkpoint(new Shelf()).build();
        Fit first = trainer.fit(roof());
        Fit again = trainer.fit(roof());
        assertTrue(again.isOptimal());
        assertEquals(NetworkWeights.of(first.network()), NetworkWeights.of(again.network()));
    }

    @Test
    void aJumpIsNotOfTheClass() {
        Dataset data = series(0, 0, 0, 9, 9, 9);
        Fit jumping = Trainer.builder().shortcut().build().fit(data);
        ModelClass free = ModelClass.of(jumping.options());
        assertTrue(free.contains(NetworkWeights.of(jumping.network()), List.of("x")));
        assertFalse(
                free.with(ModelClass.CONTINUOUS, true).contains(NetworkWeights.of(jumping.network()), List.of("x")));
    }

    @Test
    void whatCannotBeSolvedIsRefusedByName() {
        Dataset data = Dataset.builder()
                .column("x", 1, 2, 3)
                .column("z", 1, 0, 1)
                .target(4, 5, 7)
                .build();
        for (Trainer.Builder odd : List.of(
                onX().inputs(List.of("x", "z")),
                onX().layers(2, 2),
                onX().loss(Loss.absolute()),
                onX().ridge(1),
                onX().penalty(1),
                onX().noBase(),
                onX().regressors(List.of("x", "z")),
                onX().common(List.of("x")))) {
            String message = assertThrows(
                            BadInputException.class, () -> odd.build().fit(data))
                    .getMessage();
            assertTrue(message.contains("continuous"), message);
        }
    }

    private static Trainer.Builder onX() {
        return Trainer.builder().continuous().inputs(List.of("x"));
    }
}
