package dev.stepnet.exact;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.FixedPointCholesky.Projection;
import dev.stepnet.exact.NormalEquations.Solution;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class NormalEquationsTest {
    private static final int ROWS = 24;
    private static final Meter METER = Meter.unlimited();

    private static BigInteger[] column(IntFunction<BigInteger> values) {
        return IntStream.range(0, ROWS).mapToObj(values).toArray(BigInteger[]::new);
    }

    private static BigInteger signed(Random random, int bits) {
        return new BigInteger(bits, random).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
    }

    private static BigInteger[][] columns(Random random, int count, int bits) {
        return IntStream.range(0, count)
                .mapToObj(j -> column(row -> signed(random, bits)))
                .toArray(BigInteger[][]::new);
    }

    /** A short combination of the columns before one, plus noise of so many bits. */
    private static void combine(Random random, BigInteger[][] columns, int column, int noise) {
        BigInteger[] weights = new BigInteger[column];
        Arrays.setAll(weights, j -> signed(random, 3));
        columns[column] = column(row -> IntStream.range(0, column)
                .mapToObj(j -> weights[j].multiply(columns[j][row]))
                .reduce(signed(random, noise), BigInteger::add));
    }

    private static BigInteger[][] gram(BigInteger[][] columns) {
        return Arrays.stream(columns)
                .map(a -> Arrays.stream(columns).map(b -> Integers.dot(a, b)).toArray(BigInteger[]::new))
                .toArray(BigInteger[][]::new);
    }

    private static BigFraction squares(BigInteger[][] columns, BigFraction[] coefficients) {
        BigFraction sum = BigFraction.ZERO;
        for (int row = 0; row < ROWS; row++) {
            BigFraction residual = BigFraction.of(columns[coefficients.length][row]);
            for (int j = 0; j < coefficients.length; j++) {
                residual = residual.subtract(coefficients[j].multiply(columns[j][row]));
            }
            sum = sum.add(residual.pow(2));
        }
        return sum;
    }

    /** Requires a certificate, and holds it to the exact solution. */
    private static Solution certified(BigInteger[][] columns) {
        NormalEquations equations = new NormalEquations(gram(columns), METER);
        Solution rounded = equations.certified();
        assertNotNull(rounded);
        BigFraction least = equations.exact().lower();
        assertTrue(rounded.lower().compareTo(least) <= 0, "the bound is above the optimum");
        assertEquals(0, squares(columns, rounded.coefficients()).compareTo(rounded.upper()));
        assertTrue(rounded.upper().subtract(rounded.lower()).compareTo(least.divide(1_000_000_000_000_000_000L)) <= 0);
        return rounded;
    }

    @Test
    void theBoundHoldsOnColumnsOfAnyScale() {
        Seeds.repeat(30, "scales", random -> {
            BigInteger[][] columns = new BigInteger[2 + random.nextInt(6)][];
            Arrays.setAll(columns, j -> columns(random, 1, 2 + random.nextInt(random.nextBoolean() ? 70 : 400))[0]);
            certified(columns);
        });
    }

    @Test
    void aNearlyDependentColumnIsKeptAndANearlyPerfectFitIsNotTakenForPerfect() {
        Seeds.repeat(30, "near", random -> {
            BigInteger[][] columns = columns(random, 7, 20 + random.nextInt(130));
            combine(random, columns, 3, 2);
            if (random.nextBoolean()) {
                combine(random, columns, 6, 2);
            }
            assertTrue(certified(columns).lower().signum() > 0);
            assertEquals(
                    6, Objects.requireNonNull(new NormalEquations(gram(columns), METER).independentColumns()).length);
        });
    }

    @Test
    void dependentColumnsGetNoWeight() {
        Seeds.repeat(20, "dependent", random -> {
            BigInteger[][] columns = columns(random, 8, 70);
            columns[0] = column(row -> BigInteger.ZERO);
            combine(random, columns, 3, 0);
            columns[5] = columns[4];
            columns[4] = column(row -> columns[5][row].multiply(BigInteger.valueOf(-7000)));
            BigFraction[] coefficients = certified(columns).coefficients();
            int[] used = IntStream.range(0, 7)
                    .filter(j -> coefficients[j].signum() != 0)
                    .toArray();
            assertArrayEquals(new int[] {1, 2, 4, 6}, used);
            assertArrayEquals(used, new NormalEquations(gram(columns), METER).independentColumns());
        });
    }

    @Test
    void aSolutionOfShortFractionsIsExact() {
        Seeds.repeat(20, "perfect", random -> {
            BigInteger[][] columns = columns(random, 7, 70);
            combine(random, columns, 6, 0);
            BigInteger[] first = columns[0];
            columns[0] = column(row -> first[row].multiply(BigInteger.valueOf(21)));
            assertEquals(0, certified(columns).upper().signum());
        });
        BigInteger[][] groups = new BigInteger[9][];
        Arrays.setAll(groups, j -> column(row -> BigInteger.valueOf(j == 8 ? (long) row * row : row / 3 == j ? 1 : 0)));
        Solution means = certified(groups);
        assertEquals(BigFraction.of(5, 3), means.coefficients()[0]);
        assertEquals(means.lower(), means.upper());
    }

    @Test
    void whatCannotBeCertifiedIsSolvedExactly() {
        // More columns than rows depend on each other through fractions as long as a determinant.
        BigInteger[][] columns = columns(new Random(1), ROWS + 3, 40);
        NormalEquations equations = new NormalEquations(gram(columns), METER);
        assertNull(equations.certified());
        assertNull(equations.independentColumns());
        assertEquals(0, squares(columns, equations.solve().coefficients()).signum());
    }

    @Test
    void aFactorOfFewPlacesStillGivesTrueBounds() {
        Seeds.repeat(300, "coarse", random -> {
            int count = 2 + random.nextInt(6);
            BigInteger[][] columns = columns(random, count, 30);
            combine(random, columns, 1 + random.nextInt(count - 1), 14 + random.nextInt(16));
            checkCoarseBound(columns);
        });
    }

    /** Columns that nearly sum to 0 are all opposed, so the errors of a factor have one sign, and add up. */
    @Test
    void theMarginCoversErrorsThatAllPointOneWay() {
        Seeds.repeat(20, "opposed", random -> {
            BigInteger[][] columns = columns(random, 16, 20);
            for (int j = 0; j < columns.length; j++) {
                for (int row = 0; row < columns.length; row++) {
                    long value = row == j ? columns.length - 1 : -1;
                    columns[j][row] = columns[j][row].add(BigInteger.valueOf(value << 24));
                }
            }
            checkCoarseBound(columns);
        });
    }

    private static void checkCoarseBound(BigInteger[][] columns) {
        BigInteger[][] gram = gram(columns);
        FixedPointCholesky factor = new FixedPointCholesky(gram, 1, METER);
        Projection last = factor.project(0);
        for (int j = 1; j < columns.length && last != null; j++) {
            last = last.keep() ? factor.project(j) : null;
        }
        BigFraction bound = last == null ? BigFraction.ZERO : last.squaredDistance();
        assertTrue(bound.compareTo(new NormalEquations(gram, METER).exact().lower()) <= 0);
    }

    @Test
    void limbsMultiplyExactlyUpToTheirLimits() {
        Seeds.repeat(60, "limbs", random -> {
            int size = random.nextInt(1300);
            BigInteger[][] values = new BigInteger[2][size];
            Limbs[] limbs = new Limbs[2];
            for (int side = 0; side < 2; side++) {
                int bits = Limbs.BITS * (1 + random.nextInt(6));
                BigInteger limit = BigInteger.ONE.shiftLeft(bits);
                int kind = random.nextInt(3);
                Limbs made = new Limbs(size, bits);
                for (int i = 0; i < size; i++) {
                    values[side][i] = kind == 0
                            ? signed(random, random.nextInt(bits + 1))
                            : kind == 1 ? limit.negate() : limit.subtract(BigInteger.ONE);
                    made.set(i, values[side][i]);
                }
                assertThrows(IllegalArgumentException.class, () -> made.set(0, limit));
                limbs[side] = made;
            }
            assertEquals(Integers.dot(values[0], values[1]), limbs[0].dot(limbs[1], size));
        });
    }
}
