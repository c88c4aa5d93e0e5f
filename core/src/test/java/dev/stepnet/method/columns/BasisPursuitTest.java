package dev.stepnet.method.columns;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.testing.FullProblem;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BasisPursuitTest {
    private record Signs(long[] bits) implements BitColumn {}

    private static Signs column(int size, IntPredicate has) {
        BitSet bits = new BitSet();
        IntStream.range(0, size).filter(has).forEach(bits::set);
        return new Signs(Arrays.copyOf(bits.toLongArray(), (size + 63) / 64));
    }

    private static List<Signs> steps(int size) {
        return IntStream.range(0, size)
                .mapToObj(k -> column(size, i -> k > 0 && i >= k))
                .toList();
    }

    private static List<Signs> random(Random random, int size, int count) {
        return Stream.generate(() -> column(size, i -> random.nextBoolean()))
                .limit(count)
                .toList();
    }

    /** The sum of the exact weights' sizes, once they are seen to give f. */
    private static double exactValue(BasisPursuit<Signs> program, Integers f) {
        Lifting.Solution solution = program.exactWeights(Meter.unlimited());
        for (int i = 0; i < f.size(); i++) {
            BigInteger sum = BigInteger.ZERO;
            for (int k = 0; k < f.size(); k++) {
                BigInteger weight = solution.numerators()[k];
                sum = sum.add(program.basis().get(k).has(i) ? weight : weight.negate());
            }
            assertEquals(f.get(i).multiply(solution.denominator()), sum);
        }
        return Arrays.stream(solution.numerators())
                .mapToDouble(weight -> Rounding.ratio(weight.abs(), solution.denominator()))
                .sum();
    }

    @Test
    void agreesWithOjAlgoAsColumnsAreAdded() {
        Seeds.repeat(30, "pursuit", random -> {
            int size = 1 + random.nextInt(14);
            long[] f = random.longs(size, -1, random.nextBoolean() ? 2 : 50).toArray();
            List<Signs> all = new ArrayList<>(steps(size));
            BasisPursuit<Signs> program = new BasisPursuit<>(Integers.of(f), all);
            for (int round = 0; round < 3; round++) {
                List<Signs> more = random(random, size, 15);
                all.addAll(more);
                program.solve(more, Meter.unlimited());
                double optimum = FullProblem.variation(
                        Arrays.stream(f).asDoubleStream().toArray(),
                        all.stream().map(column -> (int) column.bits()[0]).toList());
                assertEquals(optimum, exactValue(program, Integers.of(f)), 1e-6 * (1 + optimum));
            }
        });
    }

    @Test
    void solvesALargeBasisExactlyForLongNumbers() {
        Random random = new Random(1);
        int size = 70;
        Integers f = Integers.of(size, i -> new BigInteger(200, random));
        BasisPursuit<Signs> program = new BasisPursuit<>(f, steps(size));
        // Enough pivots for the basis to be inverted afresh on the way.
        for (int round = 0; round < 12; round++) {
            program.solve(random(random, size, 200), Meter.unlimited());
        }
        assertEquals(program.value(), Math.scalb(exactValue(program, f), -f.bits()), 1e-6);
    }

    @Test
    void tablesGiveThePlainProducts() {
        Seeds.repeat(20, "tables", random -> {
            int size = 1 + random.nextInt(200);
            List<Signs> columns = random(random, size, 5);
            double[] vector = random.ints(size, -9, 9).asDoubleStream().toArray();
            double[] products = columns.stream()
                    .mapToDouble(column -> IntStream.range(0, size)
                            .mapToDouble(i -> column.has(i) ? vector[i] : 0)
                            .sum())
                    .toArray();
            assertArrayEquals(products, BitColumn.products(vector, columns));
            double[] sums = new double[size];
            Arrays.setAll(
                    sums,
                    i -> IntStream.range(0, 5)
                            .mapToDouble(j -> columns.get(j).has(i) ? products[j] : 0)
                            .sum());
            assertArrayEquals(sums, BitColumn.combine(products, columns, size));
        });
    }
}
