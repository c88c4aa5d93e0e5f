package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.FullProblem;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class VariationTest {
    private static VariationSolver.Builder solver() {
        return VariationSolver.builder().noTimeLimit().threads(1);
    }

    /** A degenerate table without repeated points, all of whose columns are inputs. */
    private static Case function(Random random, int size, int columns) {
        Case drawn = Case.random(random, size, columns, Loss.squared(), false);
        Set<List<BigDecimal>> seen = new HashSet<>();
        List<Case.Row> rows = drawn.rows().stream()
                .filter(row -> seen.add(row.x()))
                .map(row -> new Case.Row(row.x(), row.y().remainder(BigDecimal.TEN), BigDecimal.ONE))
                .toList();
        return new Case(
                rows, IntStream.range(0, columns).boxed().toList(), List.of(), new int[0], true, drawn.loss(), 1);
    }

    private static Dataset dataset(Case problem) {
        Dataset.Builder builder = Dataset.builder().target(problem.column(Case.Row::y));
        problem.dataset().columns().forEach(builder::column);
        return builder.build();
    }

    private static Dataset table(int size, IntToDoubleFunction target, IntToDoubleFunction... inputs) {
        Dataset.Builder builder = Dataset.builder()
                .target(IntStream.range(0, size).mapToDouble(target).toArray());
        for (int j = 0; j < inputs.length; j++) {
            builder.column(
                    "x" + j, IntStream.range(0, size).mapToDouble(inputs[j]).toArray());
        }
        return builder.build();
    }

    /** The network equals the function exactly, its walls miss the points, and it costs the upper bound. */
    private static void audit(Dataset data, Variation variation) {
        Network network = variation.network();
        for (int row = 0; row < data.rows(); row += 1 + data.rows() / 100) {
            int at = row;
            List<BigDecimal> x = data.columns().values().stream()
                    .map(column -> column.get(at))
                    .toList();
            assertEquals(
                    0, network.output(x).compareTo(Fractions.of(data.target().get(row))));
            network.layers().stream()
                    .flatMap(List::stream)
                    .forEach(neuron -> assertNotEquals(
                            0, neuron.apply(j -> Fractions.of(x.get(j))).signum()));
        }
        BigFraction constant = network.base().bias();
        BigFraction cost = BigFraction.ZERO;
        for (Affine term : network.terms()) {
            constant = constant.add(term.bias().divide(2));
            cost = cost.add(term.bias().abs().divide(2));
        }
        assertEquals(0, cost.add(constant.abs()).compareTo(variation.exactUpperBound()));
    }

    private static Variation solved(Dataset data) {
        Variation variation = solver().build().solve(data);
        assertTrue(variation.isOptimal(), () -> variation.lowerBound() + " to " + variation.upperBound());
        audit(data, variation);
        return variation;
    }

    @Test
    void agreesWithTheFullProgram() {
        Seeds.repeat(40, "variation", random -> {
            Case problem = function(random, 2 + random.nextInt(9), 1 + random.nextInt(3));
            List<Integer> subsets = FullProblem.subsets(problem);
            double[] f = problem.rows().stream()
                    .mapToDouble(row -> row.y().doubleValue())
                    .toArray();
            double optimum = FullProblem.variation(f, subsets);
            Variation variation = solved(dataset(problem));
            assertEquals(optimum, variation.upperBound(), 1e-6 * optimum, problem::toString);
            assertTrue(variation.lowerBound() <= optimum * (1 + 1e-9), problem::toString);

            double largest = subsets.stream()
                    .mapToDouble(subset -> IntStream.range(0, f.length)
                            .mapToDouble(i -> f[i] * (2 * (subset >> i & 1) - 1))
                            .sum())
                    .max()
                    .orElseThrow();
            assertEquals(largest, variation.correlationAtLeast().doubleValue(), 1e-9);
            assertEquals(0, variation.correlationAtLeast().compareTo(variation.correlationAtMost()));
            assertTrue(variation.perceptronsAtMost().intValueExact() >= subsets.size());
        });
    }

    @Test
    void findsKnownValuesExactly() {
        assertEquals(
                BigFraction.of(11, 5), solved(Hadamard.sylvester(4).onCube()).exactUpperBound());
        assertEquals(BigFraction.of(4), solved(Hadamard.sylvester(4).onGrid()).exactUpperBound());
        Variation parity = solved(table(
                16, i -> 1 - 2 * (Integer.bitCount(i) % 2), i -> i & 1, i -> i >> 1 & 1, i -> i >> 2 & 1, i -> i >> 3));
        assertEquals(BigFraction.of(8, 3), parity.exactUpperBound());
        assertEquals(BigFraction.of(8, 3), parity.correlationBound());
        assertEquals(BigInteger.valueOf(6), parity.leastPerceptrons(new BigDecimal("0.5")));
    }

    @Test
    void ignoresRowOrderRepeatsAndThreads() {
        Seeds.repeat(3, "order", random -> {
            Case problem = function(random, 40, 3);
            List<Case.Row> rows = new ArrayList<>(problem.rows());
            rows.addAll(problem.rows().subList(0, 2));
            Collections.shuffle(rows, random);
            assertEquals(
                    solved(dataset(problem)).network(),
                    solver().threads(3)
                            .build()
                            .solve(dataset(problem.withRows(rows)))
                            .network());
        });
    }

    @Test
    void holdsWhereverItIsStopped() {
        Dataset data = Hadamard.sylvester(8).onGrid();
        double optimum = 10.421551062196059;
        for (int polls = 0; polls < 3000; polls = 1 + 3 * polls) {
            AtomicInteger left = new AtomicInteger(polls);
            Variation variation = solver().stopWhen(() -> left.decrementAndGet() < 0)
                    .onProgress(
                            now -> assertTrue(now.lowerBound() <= optimum + 1e-9 && now.objective() >= optimum - 1e-9))
                    .build()
                    .solve(data);
            audit(data, variation);
            assertTrue(variation.correlationAtLeast().intValue() <= 32);
            assertTrue(variation.correlationAtMost().intValue() >= 32);
            assertEquals(StopReason.INTERRUPTED, variation.stoppedBy().orElse(StopReason.INTERRUPTED));
        }
        Variation atOnce = solver().timeLimit(Duration.ZERO).build().solve(data);
        audit(data, atOnce);
        assertEquals(Optional.of(StopReason.TIME_LIMIT), atOnce.stoppedBy());
    }

    @Test
    void constantsNeedNoNeuron() {
        Variation zero = solved(table(3, i -> 0, i -> i));
        assertEquals(0, zero.upperBound());
        assertEquals(BigFraction.ZERO, zero.correlationBound());
        assertEquals(2.5, solved(table(3, i -> -2.5, i -> 7)).upperBound());
        assertEquals(List.of(), solved(table(3, i -> 4, i -> i)).network().layers());
        assertEquals(4, solved(table(2, i -> 4)).upperBound());
    }

    @Test
    void takesMorePointsThanTheLinearProgram() {
        assertEquals(2099, solved(table(2100, i -> 1 - 2 * (i % 2), i -> i)).upperBound());
        Variation twoWalls = solved(table(
                2116,
                i -> (i / 46 + i % 46 > 40 ? 2 : 0) - (i % 46 > 20 ? 1 : 0),
                i -> Math.floorDiv(i, 46),
                i -> i % 46));
        assertEquals(2, twoWalls.upperBound());
        assertEquals(2, twoWalls.network().terms().size());
    }

    @Test
    void provesOnePerceptronOfManyInputs() {
        Random random = new Random(1);
        double[][] x = IntStream.range(0, 40)
                .mapToObj(j -> random.ints(120, -99, 100).asDoubleStream().toArray())
                .toArray(double[][]::new);
        Dataset data = table(
                120,
                i -> Math.signum(
                        IntStream.range(0, 40).mapToDouble(j -> x[j][i]).sum() + 0.5),
                Arrays.stream(x)
                        .<IntToDoubleFunction>map(column -> i -> column[i])
                        .toArray(IntToDoubleFunction[]::new));
        assertEquals(1, solved(data).upperBound());
    }

    @Test
    void labelsAreSigns() {
        Variation xor = solver().build()
                .solve(Dataset.builder()
                        .column("a", 0, 0, 1, 1)
                        .column("b", 0, 1, 0, 1)
                        .labels(List.of("no", "yes", "yes", "no"))
                        .build());
        assertEquals(2, xor.upperBound());
        assertEquals(-1, xor.network().predict(1, 1));
        assertEquals("yes", xor.network().classify(0, 1));
    }

    @Test
    void refusesWhatIsNoFunction() {
        String message = assertThrows(
                        BadInputException.class, () -> solver().build().solve(table(5, i -> i < 3 ? 0 : 1, i -> i % 2)))
                .getMessage();
        assertTrue(message.startsWith("row 2 and row 4 "), message);
        Dataset weighted = Dataset.builder().column("x", 1).target(1).weights(2).build();
        assertThrows(BadInputException.class, () -> solver().build().solve(weighted));
    }

    @Test
    void boundsARandomFunction() {
        Variation grid = solver().timeLimit(Duration.ZERO)
                .build()
                .solve(Hadamard.sylvester(16).onGrid());
        assertFalse(grid.isOptimal());
        assertEquals(BigInteger.valueOf(2 * (1 + 255 + 255 * 127)), grid.perceptronsAtMost());
        double reached = grid.reachedWithProbability(1 - 2 * 65282 * Math.exp(-256 / 18.0));
        assertEquals(3, reached, 1e-9);
        assertTrue(reached < 3);
    }
}
