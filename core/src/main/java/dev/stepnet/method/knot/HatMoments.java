package dev.stepnet.method.knot;

import static dev.stepnet.method.knot.ValueMoments.FIRST_COMMON;
import static dev.stepnet.method.knot.ValueMoments.entry;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The moments of a piece in the basis of its two hat functions, which fall from 1 at one end to 0 at the other. They are
 * worked out exactly and rounded last, so a short piece far from the origin loses no digits. Recent pieces are kept.
 */
final class HatMoments {
    /** The most roundings in an entry. */
    static final int ROUNDINGS = 4;

    private static final int MOST_KEPT = 1 << 21;

    /** Shorter pieces, as a share of the input's range, could underflow in a slope. */
    private static final double SHORTEST = 0x1p-300;

    /**
     * The rows from one value up to, and without, another.
     *
     * @param length the distance between the two, or not a number if it is too short to divide by
     * @param moments of (left hat, right hat, common columns, target), scaled. Only an exact 0 is 0 on the diagonal
     */
    record Piece(int from, int to, double length, double[] moments) {}

    private final ValueMoments values;
    private final Meter meter;
    private final @Nullable Piece[] kept;

    HatMoments(ValueMoments values, Meter meter) {
        this.values = values;
        this.meter = meter;
        long useful = 4L * values.count() * values.count();
        kept = new Piece[(int) Math.max(1, Math.min(useful, MOST_KEPT / Cholesky.size(values.order())))];
    }

    Piece of(int from, int to) {
        long mixed = ((long) from * values.count() + to) * 0x9E3779B97F4A7C15L;
        int slot = (int) (((mixed >>> 32) * kept.length) >>> 32);
        Piece piece = kept[slot];
        if (piece == null || piece.from != from || piece.to != to) {
            piece = compute(from, to);
            kept[slot] = piece;
        }
        return piece;
    }

    private Piece compute(int from, int to) {
        BigInteger[] sums = values.between(from, to);
        meter.spend(8L * Meter.BIG * sums.length);
        BigInteger left = values.value(from);
        BigInteger right = to < values.count() ? values.value(to) : left.add(BigInteger.ONE);
        BigInteger length = right.subtract(left);
        BigInteger square = length.multiply(length);
        // The products of (right - x) and of (x - left) with each column.
        BigInteger[][] hats = new BigInteger[2][values.order()];
        for (int j = 0; j < values.order(); j++) {
            hats[0][j] = right.multiply(entry(sums, 0, j)).subtract(entry(sums, 1, j));
            hats[1][j] = entry(sums, 1, j).subtract(left.multiply(entry(sums, 0, j)));
        }
        double[] moments = new double[sums.length];
        moments[0] = rounded(right.multiply(hats[0][0]).subtract(hats[0][1]), square, 0);
        moments[1] = rounded(right.multiply(hats[1][0]).subtract(hats[1][1]), square, 0);
        moments[2] = rounded(hats[1][1].subtract(left.multiply(hats[1][0])), square, 0);
        for (int i = FIRST_COMMON; i < values.order(); i++) {
            for (int j = 0; j <= i; j++) {
                moments[Cholesky.at(i, j)] = j < FIRST_COMMON
                        ? rounded(hats[j][i], length, bits(i))
                        : rounded(entry(sums, i, j), BigInteger.ONE, bits(i) + bits(j));
            }
        }
        double scaled = Rounding.toDouble(length, bits(1));
        return new Piece(from, to, scaled < SHORTEST ? Double.NaN : scaled, moments);
    }

    private int bits(int place) {
        return values.column(place).values().bits();
    }

    private double rounded(BigInteger sum, BigInteger divisor, int bits) {
        int shift = bits + values.problem().table().weights().values().bits();
        double value =
                Rounding.toDouble(sum, shift + divisor.bitLength()) / Rounding.toDouble(divisor, divisor.bitLength());
        return value == 0 ? sum.signum() * Double.MIN_VALUE : value;
    }
}
