package dev.stepnet.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The quick ways between doubles and exact numbers give what the plain ways do. */
class DoublesTest {
    private static void checkShortest(double value) {
        assertEquals(ShortestDecimal.inDecimals(value), ShortestDecimal.of(value));
    }

    @Test
    void theShortestDecimalIsFoundInLongs() {
        assertNotNull(ShortestDecimal.inLongs(Math.PI));
        Seeds.repeat(10_000, "shortest", random -> {
            checkShortest(Math.scalb(random.nextGaussian(), random.nextInt(-30, 50)));
            checkShortest(BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(24))
                    .doubleValue());
            // Few bits make for decimals that end in 5, and so for ties.
            checkShortest(Math.scalb((double) random.nextInt(1 << 20), random.nextInt(-30, 0)));
        });
        for (int exponent = -30; exponent < 50; exponent++) {
            for (double edge : new double[] {Math.scalb(1.0, exponent), Double.parseDouble("1e" + exponent)}) {
                checkShortest(edge);
                checkShortest(Math.nextUp(edge));
                checkShortest(-Math.nextDown(edge));
            }
        }
    }

    private static void checkNearest(BigInteger numerator, BigInteger denominator) {
        assertEquals(BigFraction.of(numerator, denominator).doubleValue(), Fractions.nearest(numerator, denominator));
    }

    @Test
    void aQuotientIsRoundedOnce() {
        Seeds.repeat(1000, "nearest", random -> {
            int most = random.nextInt(10) == 0 ? 1200 : 100;
            BigInteger denominator = new BigInteger(random.nextInt(most), random).add(BigInteger.ONE);
            checkNearest(new BigInteger(random.nextInt(most), random).negate(), denominator);
            BigInteger halfWay = new BigInteger(54, random).setBit(53).setBit(0).multiply(denominator);
            for (int off = -1; off <= 1; off++) {
                checkNearest(halfWay.add(BigInteger.valueOf(off)), denominator.shiftLeft(random.nextInt(most)));
            }
        });
    }

    @Test
    void aDecimalIsRoundedWithinItsBound() {
        Seeds.repeat(1000, "decimal", random -> {
            BigDecimal value = new BigDecimal(new BigInteger(random.nextInt(80), random), random.nextInt(-3, 30));
            BigDecimal error =
                    new BigDecimal(Rounding.toDouble(value)).subtract(value).abs();
            assertTrue(error.compareTo(value.multiply(new BigDecimal(Rounding.EPSILON))) <= 0, value::toString);
        });
    }
}
