package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.FullProblem;
import dev.stepnet.testing.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class PenaltyTest {
    private static final List<Loss> LOSSES = List.of(Loss.squared(), Loss.logistic());

    private static Trainer.Builder trainer(Case problem, double penalty) {
        return problem.withClass(List.of(), true, 1).trainer().penalty(penalty).threads(1);
    }

    /** The objective is the network's own, the regions hold its loss alone, and the walls miss the rows. */
    private static Fit audited(Case problem, double penalty, Trainer.Builder trainer) {
        Fit fit = trainer.build().fit(problem.dataset());
        Network network = fit.network();
        boolean squared = problem.loss().kind() == Loss.Kind.SQUARED;
        double loss = 0;
        for (Case.Row row : problem.rows()) {
            BigFraction output =
                    network.output(row.x().subList(0, problem.inputs().size()));
            BigFraction measured = squared ? output.subtract(Fractions.of(row.y())) : output;
            loss += row.weight().doubleValue()
                    * FullProblem.loss(squared, squared ? 0 : row.y().doubleValue(), measured.doubleValue());
            network.layers().stream()
                    .flatMap(List::stream)
                    .forEach(neuron -> assertNotEquals(
                            0, neuron.apply(j -> Fractions.of(row.x().get(j))).signum()));
        }
        double terms = network.terms().stream()
                .mapToDouble(term -> term.bias().abs().doubleValue())
                .sum();
        assertEquals(loss, fit.regions().stream().mapToDouble(Region::loss).sum(), 1e-12 * loss, problem::toString);
        assertEquals(loss + penalty * terms, fit.objective(), 1e-12 * fit.objective(), problem::toString);
        assertEquals(problem.rows().size(), fit.rows());
        return fit;
    }

    @Test
    void noNetworkOverAllSubsetsDoesBetter() {
        for (Loss loss : LOSSES) {
            Seeds.repeat(40, "penalty " + loss, random -> {
                Case problem = Case.random(random, 1 + random.nextInt(9), 1 + random.nextInt(3), loss, false);
                double penalty = Case.pick(random, List.of(0.001, 0.05, 0.3, 1.0, 100.0));
                Fit fit = audited(problem, penalty, trainer(problem, penalty));
                assertTrue(fit.isOptimal(), () -> penalty + " " + fit.gap() + " " + problem);
                double reached = FullProblem.penalised(problem, penalty);
                assertTrue(fit.lowerBound() <= reached * (1 + 1e-12), () -> penalty + " " + problem);
            });
        }
    }

    /** Outputs saturate, and residuals come near to rounding error. */
    @Test
    void provesTinyPenaltiesUnderVeryUnequalWeights() {
        for (int seed : new int[] {265, 313, 646}) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Loss loss = LOSSES.get(seed % 2);
            int size = 2 + random.nextInt(50);
            int columns = 1 + random.nextInt(3);
            Case drawn = random.nextInt(3) == 0
                    ? Case.noisy(random, size, columns, loss)
                    : Case.random(random, size, columns, loss, false);
            Case problem = random.nextInt(4) > 0
                    ? drawn
                    : drawn.withRows(drawn.rows().stream()
                            .map(row -> new Case.Row(
                                    row.x(), row.y(), row.weight().scaleByPowerOfTen(random.nextInt(7) - 3)))
                            .toList());
            assertTrue(audited(problem, 1e-6, trainer(problem, 1e-6)).isOptimal(), problem::toString);
        }
    }

    /** Doubles cannot tell the points near 0 apart, and rounding noise keeps the local searches busy. */
    @Test
    void findsNeuronsThatOnlyTheExactSearchSees() {
        Dataset data = Dataset.builder()
                .column("a", 0, 1e-9, 0, 1e-9, 1e9, -1e9, 2e-9)
                .column("b", 0, 0, 1e-9, 1e-9, 1e9, 1e9, 2e-9)
                .target(0, 1, 1, 0, 1, 0, 1)
                .build();
        Fit fit = Trainer.builder()
                .loss(Loss.squared())
                .penalty(1e-9)
                .threads(1)
                .build()
                .fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(2e-9, fit.objective(), 1e-14);
    }

    /** One neuron is best, and the outputs a and -b then minimise P ln(1 + e^-a) + N ln(1 + e^-b) + a + b. */
    @Test
    void provesSeparableLabelsOnManyInputs() {
        Random random = new Random(8);
        Dataset.Builder table = Dataset.builder();
        double[] sums = new double[300];
        for (int j = 0; j < 25; j++) {
            double[] column =
                    random.ints(sums.length, -99, 100).asDoubleStream().toArray();
            Arrays.setAll(sums, i -> sums[i] + column[i]);
            table.column("x" + j, column);
        }
        table.labels(Arrays.stream(sums).mapToObj(sum -> sum > 0 ? "yes" : "no").toList());
        Fit fit = Trainer.builder()
                .loss(Loss.logistic())
                .penalty(1)
                .threads(1)
                .build()
                .fit(table.build());
        double positive = (double) Arrays.stream(sums).filter(sum -> sum > 0).count();
        double optimum = DoubleStream.of(positive, sums.length - positive)
                .map(n -> n * Math.log(n / (n - 1)) + Math.log(n - 1))
                .sum();
        assertTrue(fit.isOptimal());
        assertEquals(optimum, fit.objective(), 1e-6 * optimum);
    }

    /** The local searches start on samples of these rows, and a sample may well miss the spike. */
    @Test
    void provesManyRowsWithAnyThreads() {
        Dataset data = Dataset.builder()
                .column("x", IntStream.range(0, 17_000).asDoubleStream().toArray())
                .target(IntStream.range(0, 17_000)
                        .mapToDouble(i -> i == 777 ? 50 : i < 9001 ? 0 : 3)
                        .toArray())
                .build();
        Fit fit = Trainer.builder().penalty(10).threads(1).build().fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(40, fit.network().predict(777), 0.01);
        assertEquals(
                fit.network(),
                Trainer.builder().penalty(10).threads(3).build().fit(data).network());
    }

    @Test
    void shrinksOneStepByTheKnownAmount() {
        Dataset data =
                Dataset.builder().column("x", 1, 2, 3, 4).target(0, 0, 10, 10).build();
        Fit fit = Trainer.builder().penalty(4).build().fit(data);
        assertEquals(BigFraction.of(36), fit.exactObjective());
        assertEquals(1, fit.network().predict(2));
        assertEquals(9, fit.network().predict(3));
        assertEquals(
                List.of(),
                Trainer.builder().penalty(20).build().fit(data).network().layers());
    }

    @Test
    void ignoresRowOrderAndThreads() {
        for (Loss loss : LOSSES) {
            Random random = new Random(5);
            Case problem = Case.noisy(random, 50, 2, loss);
            List<Case.Row> rows = new ArrayList<>(problem.rows());
            Collections.shuffle(rows, random);
            Fit fit = audited(problem, 0.5, trainer(problem, 0.5));
            assertTrue(fit.isOptimal());
            assertEquals(
                    fit.network(),
                    audited(problem.withRows(rows), 0.5, trainer(problem, 0.5).threads(3))
                            .network());
        }
    }

    @Test
    void holdsWhereverItIsStopped() {
        for (Loss loss : LOSSES) {
            Case problem = Case.noisy(new Random(6), 60, 2, loss);
            double optimum = audited(problem, 0.5, trainer(problem, 0.5)).objective();
            for (int polls = 0; polls < 1000; polls = 1 + 3 * polls) {
                AtomicInteger left = new AtomicInteger(polls);
                Fit fit = audited(problem, 0.5, trainer(problem, 0.5).stopWhen(() -> left.decrementAndGet() < 0));
                assertTrue(fit.lowerBound() <= optimum);
                assertEquals(StopReason.INTERRUPTED, fit.stoppedBy().orElse(StopReason.INTERRUPTED));
            }
            Fit atOnce = audited(problem, 0.5, trainer(problem, 0.5).timeLimit(Duration.ZERO));
            assertEquals(Optional.of(StopReason.TIME_LIMIT), atOnce.stoppedBy());
            Fit near = audited(problem, 0.5, trainer(problem, 0.5).gap(0.2));
            assertTrue(near.gap() <= 0.2 && near.lowerBound() <= optimum);
            assertEquals(StopReason.GAP, near.stoppedBy().orElse(StopReason.GAP));
        }
    }

    @Test
    void improvesWithMoreInputsThanTheExactSearchTakes() {
        Case problem = Case.noisy(new Random(7), 100, 40, Loss.squared());
        double constant = audited(problem, 1e6, trainer(problem, 1e6)).objective();
        AtomicBoolean halved = new AtomicBoolean();
        Fit fit = audited(
                problem,
                5,
                trainer(problem, 5)
                        .onProgress(now -> halved.set(now.objective() < constant / 2))
                        .stopWhen(halved::get));
        assertEquals(Optional.of(StopReason.INTERRUPTED), fit.stoppedBy());
        assertTrue(fit.objective() < constant / 2);
    }
}
