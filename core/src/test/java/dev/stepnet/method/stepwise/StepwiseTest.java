package dev.stepnet.method.stepwise;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.StopReason;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.OutputOracle;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import dev.stepnet.testing.TiedOracle;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepwiseTest {
    private static List<StepSum> path(TiedCase tied) {
        Meter meter = Meter.unlimited();
        return new Stepwise(new SortedColumns(tied.problem(), meter), tied.modelClass(), meter).path();
    }

    private static TiedCase noisy(Random random, int rows, int width) {
        Loss loss = Case.pick(random, ModelClass.RIDGE_LOSSES);
        Case plain = Case.noisy(random, rows, 3, loss, width)
                .withClass(
                        random.nextInt(3) == 0 ? List.of(0) : List.of(),
                        random.nextInt(4) > 0,
                        random.nextInt(4) == 0 ? 5 : 1);
        return new TiedCase(
                plain, plain.hasBase() && random.nextBoolean() ? List.of(2) : List.of(), 0.5, 1 + random.nextInt(2));
    }

    @Test
    void everyNetworkOfAPathIsOfTheClassAndIsAsItSays() {
        Seeds.repeat(20, "path", random -> {
            TiedCase tied = noisy(random, 120, 6);
            Problem problem = tied.problem();
            List<StepSum> path = path(tied);
            assertTrue(path.size() > 3, tied::toString);
            for (int width = 0; width < path.size(); width++) {
                StepSum sum = path.get(width);
                Evaluation exact = Evaluation.of(problem, sum.network(), Meter.unlimited());
                assertEquals(width, sum.width());
                assertTrue(problem.contains(exact), tied::toString);
                assertEquals(exact.loss().doubleValue(), sum.objective(), 1e-8 * sum.objective(), tied::toString);
                assertTrue(width == 0 || sum.objective() < path.get(width - 1).objective());
                assertEquals(sum.loss(), lossOfOutputs(tied, sum), 1e-8 * sum.loss());
            }
        });
    }

    private static double lossOfOutputs(TiedCase tied, StepSum sum) {
        List<Case.Row> rows = tied.plain().rows();
        double[] outputs = sum.outputs(
                rows.size(),
                name -> rows.stream()
                        .mapToDouble(row ->
                                row.x().get(Integer.parseInt(name.substring(1))).doubleValue())
                        .toArray());
        return IntStream.range(0, outputs.length)
                .mapToDouble(i -> OutputOracle.rowLoss(
                                tied.plain().loss(), Fractions.of(rows.get(i).y()), BigFraction.from(outputs[i]))
                        .doubleValue())
                .sum();
    }

    /** Under squared loss the Newton gain is the true one. */
    @Test
    void theFirstNeuronIsTheBest() {
        Seeds.repeat(25, "first", random -> {
            TiedCase any = TiedCase.of(Case.random(random, 8, 2, Loss.squared(), true, 1), random);
            TiedCase tied = new TiedCase(any.plain(), any.common(), 0.7, 1);
            List<StepSum> path = path(tied);
            assertEquals(
                    TiedOracle.optimum(tied).doubleValue(),
                    path.get(path.size() - 1).objective(),
                    1e-6,
                    tied::toString);
        });
    }

    @Test
    void theTableForeseesWhatEachMoveGains() {
        Meter meter = Meter.unlimited();
        TiedCase tied = new TiedCase(Case.noisy(new Random(3), 200, 4, Loss.squared(), 8), List.of(1), 2, 1);
        SortedColumns columns = new SortedColumns(tied.problem(), meter);
        GainTable table = new GainTable(
                tied.modelClass().inputs().stream().map(columns::direction).toList(), 200, 0, meter);
        SumFit fit = SumFit.empty(new SumDesign(columns, tied.modelClass()), meter)
                .solved(1e-15, Double.POSITIVE_INFINITY, meter);
        int swaps = 0;
        for (int step = 0; step < 16; step++) {
            // The worst of the additions leaves something for a swap to put right.
            List<Proposal> moves = step % 3 == 2 ? table.swaps(fit) : table.additions(fit);
            Proposal move = moves.get(moves.size() - 1);
            swaps += move.replaces() == Proposal.NONE ? 0 : 1;
            SumFit rest = move.replaces() == Proposal.NONE ? fit : fit.without(move.replaces(), meter);
            SumFit next = rest.with(move.neuron(), meter).solved(1e-15, Double.POSITIVE_INFINITY, meter);
            assertEquals(fit.objective() - next.objective(), move.gain(), 1e-8);
            fit = next;
        }
        assertEquals(5, swaps);
    }

    private static Case table(int rows, ToDoubleFunction<int[]> target, int width) {
        Random random = new Random(5);
        List<Case.Row> all = Stream.generate(() -> random.ints(3, 0, 1_000_000).toArray())
                .limit(rows)
                .map(x -> new Case.Row(
                        Arrays.stream(x).mapToObj(BigDecimal::valueOf).toList(),
                        BigDecimal.valueOf(target.applyAsDouble(x)),
                        BigDecimal.ONE))
                .toList();
        return new Case(all, List.of(0, 1, 2), List.of(), new int[] {width}, true, Loss.squared(), 1);
    }

    /** There are more thresholds than are ranked at once. */
    @Test
    void plantedStepsAreFoundAmongAllThresholds() {
        Case planted =
                table(9000, x -> (x[0] > 312_345 ? 3 : 0) + (x[0] > 700_001 ? -2 : 0) + (x[2] > 123_456 ? 1 : 0), 3);
        TiedCase tied = new TiedCase(planted, List.of(), 0, 1);
        Meter meter = Meter.unlimited();
        Stepwise search = new Stepwise(new SortedColumns(tied.problem(), meter), tied.modelClass(), meter);
        search.path();
        search.improve(2, 100_000_000);
        StepSum sum = search.best(meter);
        assertEquals(0, sum.loss(), 1e-6);
        assertEquals(Set.of("x0", "x2"), Set.copyOf(sum.inputsRead()));
        assertTrue(
                sum.size() == 6 || sum.size() == 7, "three walls, three terms, and a base that is 0 but for rounding");
    }

    @Test
    void aSlantedWallTakesOneNeuronOnTwoInputs() {
        Case slanted = table(1000, x -> x[0] - 0.6 * x[2] > 200_000 ? 1 : 0, 1);
        List<StepSum> path = path(new TiedCase(slanted, List.of(), 0, 2));
        assertEquals(List.of("x0", "x2"), path.get(1).inputsRead());
        assertTrue(path.get(1).loss() < 0.1 * path.get(0).loss());
    }

    @Test
    void theTabulatedLogisticLossIsTheTrueOne() {
        double[] residual = new double[1];
        double[] curvature = new double[1];
        for (double output = -60; output < 60; output += 0.0371) {
            double loss = SmoothLoss.LOGISTIC.at(
                    new double[] {1}, new double[] {2}, new double[] {output}, residual, curvature);
            double wrong = 1 / (1 + Math.exp(output));
            assertEquals(2 * Math.log1p(Math.exp(-output)), loss, 1e-12);
            assertEquals(wrong, residual[0], 1e-10);
            assertEquals(wrong * (1 - wrong), curvature[0], 1e-10);
        }
    }

    @Test
    void aWideFitEndsByItselfWithABoundAndRepeatsInAnyOrderOfRows() {
        Case plain = Case.noisy(new Random(2), 40, 2, Loss.logistic(), 17);
        TiedCase tied = new TiedCase(plain, List.of(1), 30, 1);
        Fit fit = tied.audited(tied.trainer());
        assertTrue(fit.isOptimal() || fit.stoppedBy().orElseThrow() == StopReason.SIZE);
        assertTrue(fit.gap() < 0.02, () -> "the gap is " + fit.gap());
        List<Case.Row> shuffled = new ArrayList<>(plain.rows());
        Collections.shuffle(shuffled, new Random(1));
        assertEquals(
                fit.network(),
                tied.trainer()
                        .threads(1)
                        .build()
                        .fit(plain.withRows(shuffled).dataset())
                        .network());
    }

    /** So many regions are scored over one denominator. */
    @ParameterizedTest
    @ValueSource(strings = {"squared", "logistic", "poisson"})
    void theObjectiveOfManyRegionsIsExact(String loss) {
        TiedCase tied = new TiedCase(
                Case.noisy(new Random(4), 150, 4, Loss.parse(loss), 9).withClass(List.of(1), true, 1),
                List.of(3),
                0.1,
                1);
        List<StepSum> path = path(tied);
        Problem problem = tied.problem();
        NetworkWeights weights = path.get(9).network();
        Evaluation found = Evaluation.of(problem, weights, Meter.unlimited());
        BigFraction expected = tied.objective(Network.of(
                problem.table().names(), weights.layers(), weights.base(), weights.terms(), problem.labels()));
        assertTrue(found.regions().count() > 16);
        assertEquals(0, expected.subtract(found.loss()).doubleValue(), loss.equals("squared") ? 0 : 1e-11);
    }
}
