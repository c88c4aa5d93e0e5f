package dev.stepnet.io.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    private final Random random = new Random(3);

    private BigDecimal decimal(int bits) {
        BigInteger digits =
                new BigInteger(random.nextInt(bits), random).multiply(BigInteger.TEN.pow(random.nextInt(12)));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(-3, 60));
    }

    @Test
    void plainTextIsTheJdksAndReadsBack() {
        for (int i = 0; i < 5000; i++) {
            BigDecimal value = decimal(i % 2 == 0 ? 70 : 280);
            String text = Decimals.plain(value);
            assertEquals(value.stripTrailingZeros().toPlainString(), text);
            assertEquals(0, value.compareTo(Objects.requireNonNull(Decimals.parse(text))), text);
            assertTrue(Decimals.isNumber(text), text);
        }
        List.of("", "-", ".", "-.", "1.2.3", "1-", "--1").forEach(text -> assertFalse(Decimals.isNumber(text), text));
    }

    @Test
    void aDivisorGivesTheSameDigitsAsADivision() {
        for (int i = 0; i < 5000; i++) {
            BigDecimal denominator = new BigDecimal(BigInteger.valueOf(5)
                    .pow(random.nextInt(20))
                    .multiply(BigInteger.valueOf(i % 5 == 0 ? 3 : 1))
                    .shiftLeft(random.nextInt(60)));
            BigDecimal numerator = decimal(150);
            assertEquals(
                    Decimals.plain(Decimals.quotient(numerator, denominator, RoundingMode.HALF_EVEN)),
                    Decimals.plain(new Divisor(denominator).divide(numerator)));
        }
    }
}
