package dev.stepnet.method.cover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.method.Heuristic;
import dev.stepnet.method.neuron.BareNeuron;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.neuron.Literal;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.Task;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.testing.Algebra;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoverSpaceTest {
    private static final Meter METER = Meter.unlimited();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void provesWhatConesDo(boolean tame) {
        Seeds.repeat(250, "cover" + tame, random -> {
            BareNeuron bare = BareNeuron.of(BareNeuron.table(random, tame));
            boolean gaveUp = bare.assertProves(new CoverSpace(bare.points(), METER), random);
            assertFalse(tame && gaveUp, bare.problem()::toString);
        });
    }

    private static InfeasibleSet anySet(Random random, int size) {
        return new InfeasibleSet(IntStream.range(0, size)
                .filter(point -> random.nextInt(size) < 4)
                .map(point -> random.nextInt(4) == 0 ? Literal.wrong(point) : Literal.right(point))
                .toArray());
    }

    /** Sets that are feasible, or that hold only where some point is wrong, must not count. */
    @Test
    void noMemoMakesABoundFalse() {
        Seeds.repeat(150, "memos", random -> {
            BareNeuron bare = BareNeuron.of(BareNeuron.table(random, true));
            List<InfeasibleSet> sets = Stream.generate(
                            () -> anySet(random, bare.points().size()))
                    .limit(200)
                    .toList();
            Task task = new CoverNode(new int[0], 0, sets).task();
            BareNeuron.End end = BareNeuron.search(
                    new CoverSpace(bare.points(), METER),
                    List.of(task),
                    bare.optimum().add(1),
                    1);
            assertTrue(end.floor().compareTo(bare.optimum()) <= 0);
            assertTrue(end.gaveUp() || end.loss().compareTo(bare.optimum()) == 0);
        });
    }

    /** Every neuron is listed, so that a bound is checked at every node, and not only where the optimum is. */
    @Test
    void noNeuronBeatsTheBoundOfItsNodeOrOfAWrongPoint() {
        Seeds.repeat(200, "nodes", random -> {
            LabelledPoints points = BareNeuron.points(Case.random(random, 11, 2, Loss.zeroOne(), true, 1));
            if (points.size() < 3) {
                return;
            }
            int[] fixed = IntStream.range(0, points.size())
                    .filter(point -> random.nextInt(4) == 0)
                    .map(point -> random.nextBoolean() ? Literal.wrong(point) : Literal.right(point))
                    .toArray();
            Packing packing = packed(new CoverSpace(points, METER), fixed);
            double overload = Case.pick(random, List.of(1.0, 1.0, 1.01, 3.0));
            long lower = packing.prove(
                    Arrays.stream(packing.lp.amounts())
                            .map(amount -> overload * amount)
                            .toArray(),
                    METER);
            for (int wrong : wrongSets(points)) {
                if (Arrays.stream(fixed).allMatch(l -> Literal.isWrong(l) == ((wrong >> Literal.point(l) & 1) != 0))) {
                    int[] lost = IntStream.range(0, points.size())
                            .filter(point -> (wrong >> point & 1) != 0)
                            .toArray();
                    long errors = points.unavoidable()
                            + Arrays.stream(lost).mapToLong(points::weight).sum();
                    assertTrue(!packing.isEmpty() && lower <= errors);
                    assertTrue(Arrays.stream(lost).allMatch(i -> !packing.isFree(i) || packing.ifWrong(i) <= errors));
                    assertTrue(points.loss(lost).compareTo(points.unit().multiply(errors)) >= 0);
                }
            }
        });
    }

    private static Packing packed(CoverSpace space, int[] fixed) {
        Packing packing = new Packing(space);
        SetFinder finder = new SetFinder(space, packing);
        packing.start(fixed);
        finder.start();
        for (InfeasibleSet set = finder.next(() -> {}, METER);
                set != null && packing.add(set, METER);
                set = finder.next(() -> {}, METER)) {
            packing.lp.solve(Double.POSITIVE_INFINITY, METER);
        }
        return packing;
    }

    /** For each neuron, the mask of the points that it gets wrong. */
    private static int[] wrongSets(LabelledPoints points) {
        int positives = IntStream.range(0, points.size())
                .map(point -> points.isPositive(point) ? 1 << point : 0)
                .sum();
        return Algebra.separableSubsets(IntStream.range(0, points.size())
                        .mapToObj(i -> Arrays.stream(IntegerColumn.row(points.columns(), i))
                                .map(BigFraction::of)
                                .toArray(BigFraction[]::new))
                        .toList())
                .stream()
                .mapToInt(firing -> firing ^ positives)
                .toArray();
    }

    /** Amounts that fit the capacities, and prices that cover the sets, prove each other optimal if their sums agree. */
    @Test
    void thePackingMeetsItsDual() {
        Seeds.repeat(100, "packings", random -> {
            double[] weights = random.ints(30, 0, 4).asDoubleStream().toArray();
            PackingLp lp = new PackingLp(weights);
            int[][] sets = new int[60][];
            for (int i = 0; i < sets.length; i++) {
                sets[i] = random.ints(4, 0, weights.length).distinct().toArray();
                lp.add(sets[i]);
                if (i % 7 == 3) {
                    lp.solve(Double.POSITIVE_INFINITY, METER);
                }
            }
            double[] loads = new double[weights.length];
            double[] amounts = lp.amounts();
            for (int i = 0; i < sets.length; i++) {
                assertTrue(lp.cost(i) > 1 - 1e-6);
                for (int point : sets[i]) {
                    loads[point] += amounts[i];
                }
            }
            assertTrue(IntStream.range(0, 30).allMatch(i -> loads[i] < weights[i] + 1e-6 && lp.prices[i] > -1e-6));
            assertEquals(
                    IntStream.range(0, 30)
                            .mapToDouble(i -> weights[i] * lp.prices[i])
                            .sum(),
                    Arrays.stream(amounts).sum(),
                    1e-4);
        });
    }

    @Test
    void exchangesAloneReachTheOptimumOnManyInputs() {
        Case problem = Case.noisy(new Random(1), 200, 12, Loss.zeroOne(), 1);
        Problem objective = BareSearch.of(problem).tree().caches.problem;
        CoverSpace space = new CoverSpace(BareNeuron.points(problem), METER);
        Heuristic heuristic = new ExchangeSearch(space);
        NetworkWeights best = null;
        for (int i = 0; i < 30; i++) {
            Heuristic.Trial trial = heuristic.next(3_000_000, METER);
            NetworkWeights found = trial.run(Meter.unlimited());
            trial.commit();
            best = found == null ? best : found;
        }
        BigFraction loss = Evaluation.of(objective, best, METER).loss();
        assertEquals(
                loss,
                BareNeuron.search(space, space.rootTasks(), loss, 1_000_000).loss());
    }

    /** Points along one input, of which each with the label 0 has the light weight. */
    private static Case alternating(String light, String heavy, int... labels) {
        List<Case.Row> rows = IntStream.range(0, labels.length)
                .mapToObj(i -> new Case.Row(
                        List.of(BigDecimal.valueOf(i)),
                        BigDecimal.valueOf(labels[i]),
                        new BigDecimal(labels[i] == 0 ? light : heavy)))
                .toList();
        return new Case(rows, List.of(0), List.of(), new int[] {1}, true, Loss.zeroOne(), 1);
    }

    /** Large amounts cancel against their excess loads, and a bound is rounded up to a whole error. */
    @Test
    void roundingInTheAmountsAddsNoError() {
        LabelledPoints points = BareNeuron.points(alternating("1", "1e9", 1, 0, 1, 1, 0, 1));
        Packing packing = new Packing(new CoverSpace(points, METER));
        packing.start(new int[0]);
        for (int first = 0; first < 6; first += 3) {
            packing.add(
                    new InfeasibleSet(IntStream.range(first, first + 3)
                            .map(Literal::right)
                            .toArray()),
                    METER);
        }
        Seeds.repeat(
                100,
                "amounts",
                random -> assertEquals(
                        BigFraction.of(2),
                        points.unit()
                                .multiply(
                                        packing.prove(random.doubles(2, 1, 1e6).toArray(), METER))));
    }

    /** The rounded weight of the one wrong point stays below the optimum, so only its exact weight ends the proof. */
    @Test
    void weightsThatMustBeRoundedStillGiveAProof() {
        BareNeuron bare = BareNeuron.of(alternating("0.3333333333333333333333337", "1", 1, 0, 1));
        assertFalse(bare.points().hasExactWeights());
        CoverSpace space = new CoverSpace(bare.points(), METER);
        Task wrong = new CoverNode(new int[] {Literal.right(0), Literal.wrong(1)}, 0, List.of()).task();
        BareNeuron.End atOptimum = BareNeuron.search(space, List.of(wrong), bare.optimum(), 1_000_000);
        assertFalse(atOptimum.gaveUp());
        assertEquals(0, bare.optimum().compareTo(atOptimum.floor()));
        BigFraction above = bare.optimum().add(BigFraction.of(1, 10).pow(30));
        assertEquals(
                0,
                bare.optimum()
                        .compareTo(BareNeuron.search(space, List.of(wrong), above, 1_000_000)
                                .loss()));
    }
}
