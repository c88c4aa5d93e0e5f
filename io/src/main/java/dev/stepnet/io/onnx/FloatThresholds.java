package dev.stepnet.io.onnx;

import dev.stepnet.exact.Fractions;
import dev.stepnet.piecewise.ValueSet;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the real numbers on which a tree's comparison holds.
 *
 * <p>A table's decimal is first read as the nearest double, and only then rounded to a float and perhaps scaled. Each
 * step is monotone, so a comparison switches once, between two neighbouring doubles, which bisection finds. The wall
 * is their midpoint, and belongs to the even one, as reading a decimal has it. Placing the wall midway between two
 * floats instead would be wrong for decimals that round to that midpoint as a double.
 */
final class FloatThresholds {
    /** Doubles are numbered in order, with 0 for both zeros. A number is even when the double's last bit is. */
    private static final long LAST = Double.doubleToLongBits(Double.MAX_VALUE);

    private static final int SIGNIFICANT_BITS = 53;

    private FloatThresholds() {}

    static ValueSet above(DoubleUnaryOperator run, double threshold) {
        return where(x -> run.applyAsDouble(x) > threshold);
    }

    static ValueSet atLeast(DoubleUnaryOperator run, double threshold) {
        return where(x -> run.applyAsDouble(x) >= threshold);
    }

    /** Where the value is one of the members from {@code from} up to {@code to}. Halving keeps the unions short. */
    static ValueSet among(DoubleUnaryOperator run, double[] members, int from, int to) {
        if (to - from > 1) {
            int middle = (from + to) >>> 1;
            return among(run, members, from, middle).union(among(run, members, middle, to));
        }
        return from == to
                ? ValueSet.NONE
                : atLeast(run, members[from])
                        .intersection(above(run, members[from]).complement());
    }

    private static ValueSet where(DoublePredicate holds) {
        long low = -LAST;
        long high = LAST;
        boolean atLow = holds.test(value(low));
        if (atLow == holds.test(value(high))) {
            return atLow ? ValueSet.ALL : ValueSet.NONE;
        }
        while (low + 1 < high) {
            long middle = (low & high) + ((low ^ high) >> 1);
            if (holds.test(value(middle)) == atLow) {
                low = middle;
            } else {
                high = middle;
            }
        }
        BigFraction wall = low < 0 ? midpoint(value(-high), -1) : midpoint(value(low), 1);
        ValueSet upper = high % 2 == 0 ? ValueSet.atLeast(wall) : ValueSet.above(wall);
        return atLow ? upper.complement() : upper;
    }

    /** Halfway from a double that is not negative to the next, times a sign. */
    private static BigFraction midpoint(double value, int sign) {
        long steps = (long) (value / Math.ulp(value));
        int halfStep = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - SIGNIFICANT_BITS;
        return Fractions.powerOfTwo(halfStep).multiply(sign * (2 * steps + 1));
    }

    private static double value(long number) {
        return number < 0 ? -Double.longBitsToDouble(-number) : Double.longBitsToDouble(number);
    }
}
