package dev.stepnet.io.export;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.numbers.fraction.BigFraction;

/** How near an export's decisions come to the model's. It hands out the tolerances, and so knows each of them. */
public final class Accuracy {
    private static final BigDecimal PER_TERM = new BigDecimal("2e-16");

    private int roundedWalls;
    private int digits = Integer.MAX_VALUE;
    private BigDecimal band = BigDecimal.ZERO;

    Accuracy() {}

    /**
     * The tolerance for a sum of n terms with these exact numbers, and a record that doubles cannot decide its sign.
     *
     * <p>Let u = 2^-53, and let A be the sum of the terms' sizes. Reading an input, rounding a weight and multiplying
     * each lose at most u A, adding loses (n - 1) u A in any order and whether fused or not, and near the wall the
     * threshold loses 4 u A. The tolerance of 1.8 (n + 4) u is more, for n >= 2. So a sum that is not above 0 never
     * passes, and one above 2 tolerance A always does.
     *
     * <p>If the inputs are whole multiples of 10^-k, the sum is one of grain 10^-k, and is 0 or at least that. If they
     * also have at most D digits, A is at most size 10^(D - k). So 2 tolerance size 10^D <= grain leaves no sum between.
     */
    double tolerance(int terms, List<BigFraction> numbers, BigFraction size) {
        BigDecimal tolerance = PER_TERM.multiply(BigDecimal.valueOf(terms + 4L));
        BigDecimal width = tolerance.add(tolerance);
        BigFraction room = Numerics.grain(numbers).divide(size.multiply(Fractions.of(width)));
        roundedWalls++;
        digits = Math.min(digits, Math.max(0, Numerics.exponent(room)));
        band = band.max(width);
        return tolerance.doubleValue();
    }

    /** The neurons, and a classifier's last decision, that doubles may not decide as the model does on every row. */
    public int roundedWalls() {
        return roundedWalls;
    }

    /** Rows of at most this many digits are decided exactly. Empty if all rows are. */
    public OptionalInt exactDigits() {
        return roundedWalls == 0 ? OptionalInt.empty() : OptionalInt.of(digits);
    }

    /** A sum within this share of its terms' sizes may count as on its wall. */
    public BigDecimal band() {
        return band;
    }

    /** What is lost, unless nothing is. */
    public Optional<String> caveat() {
        if (roundedWalls == 0) {
            return Optional.empty();
        }
        return Optional.of("Doubles cannot keep " + Words.count(roundedWalls, "wall") + " exactly: a row within a"
                + " relative " + Numerics.literal(band.doubleValue()) + " of " + (roundedWalls == 1 ? "it" : "one")
                + " may count as on it."
                + (digits == 0
                        ? ""
                        : " That changes no row whose values, written to the same number of decimals, have at most "
                                + Words.count(digits, "digit") + "."));
    }
}
