package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.testing.Seeds;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class TangentsTest {
    /** Kinks are rounded, which could lift a piece above its tangent. */
    @Test
    void theEnvelopeIsNeverAboveItsTangents() {
        Seeds.repeat(50, "tangents", random -> {
            double[] places = random.doubles(5, -3, 3).toArray();
            Tangents tangents = new Tangents();
            for (double at : places) {
                tangents.add(at, Math.cosh(at), Math.sinh(at));
            }
            Tangents.Envelope envelope = tangents.envelope();
            for (Tangents.Kink kink : envelope.kinks()) {
                BigFraction x = BigFraction.from(kink.at());
                BigFraction highest = BigFraction.ZERO;
                for (double at : places) {
                    BigFraction rise = x.subtract(BigFraction.from(at)).multiply(BigFraction.from(Math.sinh(at)));
                    highest = Fractions.max(highest, rise.add(BigFraction.from(Math.cosh(at))));
                }
                assertTrue(value(envelope, x).compareTo(highest) <= 0);
            }
        });
    }

    private static BigFraction value(Tangents.Envelope envelope, BigFraction x) {
        BigFraction sum = BigFraction.from(envelope.least());
        for (Tangents.Kink kink : envelope.kinks()) {
            BigFraction past = x.subtract(BigFraction.from(kink.at()));
            int side = past.signum();
            BigFraction bend = BigFraction.from(Math.max(0, side * kink.right()))
                    .subtract(BigFraction.from(Math.max(0, side * kink.left())));
            sum = sum.add(bend.multiply(past).abs());
        }
        return sum;
    }
}
