package dev.stepnet.geometry.polyhedron;

import dev.stepnet.exact.Rounding;
import dev.stepnet.geometry.cone.Ray;
import dev.stepnet.work.Meter;
import java.math.BigInteger;

/**
 * A direction in homogeneous coordinates (t, x), as whole numbers without a common factor. With t above 0 it stands for
 * the point x / t. Unlike a {@link Ray} it belongs to no fixed set of points, since walls turn up as a function is read.
 */
public final class HomogeneousVector {
    final BigInteger[] exact;

    /** Scaled by a power of two to at most 1. */
    private final double[] approximate;

    private final int bits;

    /** Takes over an array that is not all zero. */
    public HomogeneousVector(BigInteger[] values) {
        BigInteger common = BigInteger.ZERO;
        for (int j = 0; j < values.length && !common.equals(BigInteger.ONE); j++) {
            common = common.gcd(values[j]);
        }
        int longest = 0;
        for (int j = 0; j < values.length; j++) {
            if (values[j].signum() != 0 && !common.equals(BigInteger.ONE)) {
                values[j] = values[j].divide(common);
            }
            longest = Math.max(longest, values[j].bitLength());
        }
        exact = values;
        bits = longest;
        approximate = new double[values.length];
        for (int j = 0; j < values.length; j++) {
            approximate[j] = values[j].signum() == 0 ? 0 : Rounding.toDouble(values[j], bits);
        }
    }

    static HomogeneousVector unit(int length, int index) {
        BigInteger[] values = new BigInteger[length];
        for (int j = 0; j < length; j++) {
            values[j] = j == index ? BigInteger.ONE : BigInteger.ZERO;
        }
        return new HomogeneousVector(values);
    }

    /** The exact sign of a form here. {@code position} gives each input's coordinate. */
    public int signum(Hyperplane form, int[] position) {
        double[] weights = form.entries.approximate;
        double sum = weights[0] * approximate[0];
        double size = Math.abs(sum);
        for (int i = 1; i < weights.length; i++) {
            double term = weights[i] * approximate[position[form.variables[i - 1]]];
            sum += term;
            size += Math.abs(term);
        }
        // Each term has two rounded factors and one product, and then goes through the additions.
        if (Math.abs(sum) > (weights.length + 4) * Rounding.EPSILON * size + Rounding.TINY) {
            return sum > 0 ? 1 : -1;
        }
        return value(form, position).signum();
    }

    BigInteger value(Hyperplane form, int[] position) {
        BigInteger[] weights = form.entries.exact;
        BigInteger sum = weights[0].multiply(exact[0]);
        for (int i = 1; i < weights.length; i++) {
            BigInteger entry = exact[position[form.variables[i - 1]]];
            if (entry.signum() != 0) {
                sum = sum.add(weights[i].multiply(entry));
            }
        }
        return sum;
    }

    /** This vector plus the multiple of another that puts it on a form's hyperplane, to which the other is oblique. */
    HomogeneousVector movedOnto(Hyperplane form, HomogeneousVector along, int[] position, Meter meter) {
        BigInteger mine = value(form, position);
        if (mine.signum() == 0) {
            return this;
        }
        BigInteger theirs = along.value(form, position);
        BigInteger keep = theirs.abs();
        BigInteger add = theirs.signum() > 0 ? mine.negate() : mine;
        BigInteger[] values = new BigInteger[exact.length];
        int entries = 0;
        for (int j = 0; j < values.length; j++) {
            values[j] = exact[j].multiply(keep).add(along.exact[j].multiply(add));
            entries += Math.abs(values[j].signum());
        }
        long words = 1L + (bits + keep.bitLength()) / 64;
        meter.spend(Meter.BIG * (values.length + 4 * words * (entries + 4 * words)));
        return new HomogeneousVector(values);
    }

    HomogeneousVector negated() {
        BigInteger[] values = new BigInteger[exact.length];
        for (int j = 0; j < values.length; j++) {
            values[j] = exact[j].negate();
        }
        return new HomogeneousVector(values);
    }
}
