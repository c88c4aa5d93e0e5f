package dev.stepnet.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class FractionTextTest {
    @Test
    void binaryFractionsOfEverySizeGetTheirExactDigits() {
        Seeds.repeat(1, "binary text", random -> {
            for (int bits = 0; bits <= 66; bits++) {
                BigInteger top = BigInteger.ONE.shiftLeft(bits);
                for (int twos = 0; twos <= 66; twos++) {
                    check(top, twos);
                    check(top.subtract(BigInteger.ONE), twos);
                    check(new BigInteger(bits, random), twos);
                }
            }
        });
    }

    /** A fraction may carry its sign above or below the line. */
    private static void check(BigInteger size, int twos) {
        BigInteger power = BigInteger.ONE.shiftLeft(twos);
        for (BigInteger above : new BigInteger[] {size, size.negate()}) {
            for (BigInteger below : new BigInteger[] {power, power.negate()}) {
                BigDecimal quotient = new BigDecimal(above).divide(new BigDecimal(below));
                assertEquals(
                        quotient.stripTrailingZeros().toPlainString(), Fractions.text(BigFraction.of(above, below)));
            }
        }
    }
}
