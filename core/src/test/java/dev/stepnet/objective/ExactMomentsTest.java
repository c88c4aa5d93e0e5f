package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.exact.Integers;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class ExactMomentsTest {
    private static BigInteger largest(int bits) {
        return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    }

    @Test
    void sumsStayExactOnBothSidesOfALongsRange() {
        int rows = 63;
        for (int bits = 1; bits < 70; bits++) {
            BigInteger value = largest(bits);
            Integers[] columns = {Integers.of(rows, row -> largest(5)), Integers.of(rows, row -> value)};
            for (int power = 1; power <= 2; power++) {
                assertEquals(
                        value.pow(power).multiply(BigInteger.valueOf(31L * rows)),
                        ExactMoments.sum(columns, 1, power - 1, Sorting.identity(rows), Meter.unlimited()));
            }
        }
    }
}
