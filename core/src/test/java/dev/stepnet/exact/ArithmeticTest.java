package dev.stepnet.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.testing.Seeds;
import java.math.BigInteger;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
    @Test
    void sumsOfProductsCarryBeyond128Bits() {
        Seeds.repeat(50, "sum", random -> {
            ProductSum sum = new ProductSum();
            BigInteger expected = BigInteger.ZERO;
            int lean = random.nextInt(3) - 1;
            for (int i = 0; i < 300; i++) {
                long a = random.nextLong() >> 1;
                long b = lean == 0 ? random.nextLong() >> (1 + random.nextInt(63)) : lean * a;
                sum.add(a, b);
                expected = expected.add(BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)));
            }
            assertEquals(expected, sum.value());
        });
    }

    @Test
    void directedRoundingBracketsAFractionTightly() {
        Seeds.repeat(500, "round", random -> {
            BigFraction value = BigFraction.of(random.nextLong(), random.nextLong() | 1)
                    .multiply(Fractions.powerOfTwo(random.nextInt(2000) - 1100));
            double down = Fractions.roundDown(value);
            double up = Fractions.roundUp(value);
            assertTrue(value.subtract(BigFraction.from(down)).signum() >= 0
                    && value.subtract(BigFraction.from(up)).signum() <= 0);
            assertTrue(up <= Math.nextUp(down));
        });
    }

    /** Bounds are compared as fractions, whose sign may sit in either part. */
    @Test
    void fractionsCompareBySignedValue() {
        Seeds.repeat(500, "compare", random -> {
            BigFraction a = BigFraction.of(random.nextInt(9) - 4, (random.nextInt(9) - 4) | 1);
            BigFraction b = BigFraction.of(random.nextInt(9) - 4, (random.nextInt(9) - 4) | 1);
            assertEquals(a.subtract(b).signum(), Integer.signum(a.compareTo(b)));
            assertEquals(a.subtract(b).signum() == 0, a.equals(b));
        });
    }

    @Test
    void textIsADecimalWhereThereIsOne() {
        List<BigFraction> values =
                List.of(BigFraction.of(1, -8), BigFraction.of(2, -6), BigFraction.of(1200), BigFraction.ZERO);
        assertEquals(
                List.of("-0.125", "-1/3", "1200", "0"),
                values.stream().map(Fractions::text).toList());
    }
}
