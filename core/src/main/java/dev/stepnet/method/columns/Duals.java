package dev.stepnet.method.columns;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A dual vector as whole numbers, short enough for the search to sum exactly. Bounds rest on these numbers alone, and
 * not on the doubles that suggested them.
 *
 * @param exponent the values are about the doubles times two to this power
 */
record Duals(long[] values, int exponent) {
    /** Rounds towards zero, so that no entry changes its sign or grows. */
    static Duals of(double[] vector) {
        double largest = Vectors.largest(vector);
        if (!(largest > Rounding.TINY && Double.isFinite(largest))) {
            return new Duals(new long[vector.length], 0);
        }
        int exponent = 19 + Integer.numberOfLeadingZeros(vector.length) - Math.getExponent(largest);
        return new Duals(
                Arrays.stream(vector)
                        .mapToLong(entry -> (long) Rounding.scale(entry, exponent))
                        .toArray(),
                exponent);
    }

    /** These duals with a sum of exactly 0, as a free base demands. The entries of the heavier sign shrink alike. */
    Duals balanced() {
        long[] shrunk = values.clone();
        long sum = Arrays.stream(values).sum();
        int sign = Long.signum(sum);
        long heavier = Arrays.stream(values).map(v -> Math.max(0, sign * v)).sum();
        long excess = Math.abs(sum);
        double share = (double) excess / Math.max(1, heavier);
        for (int i = 0; excess > 0; i = (i + 1) % shrunk.length) {
            long size = Math.max(0, sign * shrunk[i]);
            long taken = Math.min(Math.min(size, excess), (long) Math.ceil(size * share));
            shrunk[i] -= sign * taken;
            excess -= taken;
        }
        return new Duals(shrunk, exponent);
    }

    IntegerColumn column() {
        return IntegerColumn.of(IntegerTable.UNREAD, Integers.of(values), BigFraction.ONE);
    }
}
