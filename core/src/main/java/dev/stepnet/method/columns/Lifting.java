package dev.stepnet.method.columns;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves a basis exactly at the price of some products in doubles. Each step takes a few more bits of the solution from
 * the approximate inverse and keeps the residual in integers. Continued fractions then guess the common denominator, and
 * a guess counts only once it has been multiplied out.
 */
public final class Lifting {
    /** Weights over one positive denominator. */
    public record Solution(BigInteger[] numerators, BigInteger denominator) {}

    /** Corrections have this many bits, so that doubles multiply them by the basis exactly. */
    private static final int STEP_BITS = 26;

    private final SignBasis<?> basis;
    private final Integers target;
    private final int size;
    private final Meter meter;

    // Invariant: basis x scaled + residual = target x 2^places.
    private final BigInteger[] scaled;
    private final BigInteger[] residual;
    private int places;

    Lifting(SignBasis<?> basis, Integers target, Meter meter) {
        this.basis = basis;
        this.target = target;
        this.meter = meter;
        size = target.size();
        scaled = new BigInteger[size];
        Arrays.fill(scaled, BigInteger.ZERO);
        residual = new BigInteger[size];
        Arrays.setAll(residual, target::get);
    }

    @Nullable
    Solution solve() {
        // Twice Hadamard's bound on the determinant is enough bits, and a sound inverse gains 8 or more a step.
        long steps = 8 + (target.bits() + (long) size * BigInteger.valueOf(size).bitLength()) / 4;
        for (int step = 0, guessAt = 1; step < steps; step++) {
            meter.spend((long) size * (size + 8L * Meter.BIG + places / 16));
            Integers left = Integers.of(size, i -> residual[i]);
            if (left.bits() == 0) {
                return new Solution(scaled, BigInteger.ONE.shiftLeft(places));
            }
            double[] vector = new double[size];
            Arrays.setAll(vector, i -> left.toDouble(i, left.bits()));
            double[] correction = basis.solve(vector);
            double largest = Vectors.largest(correction);
            if (!(largest > 0 && Double.isFinite(largest))) {
                return null;
            }
            int errorBits = left.bits() + Math.getExponent(largest) + 1;
            if (step == guessAt) {
                guessAt += 1 + step / 2;
                Solution guess = guess(Math.max(0, errorBits + 1));
                if (guess != null && holds(guess)) {
                    return guess;
                }
            }
            Arrays.setAll(
                    correction, k -> Math.rint(Rounding.scale(correction[k], STEP_BITS - errorBits + left.bits())));
            correct(correction, errorBits - STEP_BITS);
        }
        return null;
    }

    /** Adds whole numbers times 2^exponent to the scaled solution. */
    private void correct(double[] correction, int exponent) {
        int more = Math.max(0, -exponent);
        double[] change = basis.times(correction);
        places += more;
        for (int i = 0; i < size; i++) {
            scaled[i] = scaled[i].shiftLeft(more).add(whole(correction[i], exponent + more));
            residual[i] = residual[i].shiftLeft(more).subtract(whole(change[i], exponent + more));
        }
    }

    private static BigInteger whole(double value, int shift) {
        return BigInteger.valueOf((long) value).shiftLeft(shift);
    }

    /** The simplest fractions within 2^errorBits of the scaled solution, if it is long enough to tell them. */
    private @Nullable Solution guess(int errorBits) {
        BigInteger common = BigInteger.ONE;
        for (BigInteger value : scaled) {
            common = common.multiply(denominator(value.multiply(common), common.shiftLeft(errorBits)));
            if (2 * common.bitLength() + errorBits + 8 > places) {
                return null;
            }
        }
        BigInteger denominator = common;
        BigInteger half = BigInteger.ONE.shiftLeft(places - 1);
        BigInteger[] numerators = new BigInteger[size];
        Arrays.setAll(numerators, k -> scaled[k].multiply(denominator).add(half).shiftRight(places));
        return new Solution(numerators, denominator);
    }

    /** The denominator of the first convergent that is within the error of value / 2^places. */
    private BigInteger denominator(BigInteger value, BigInteger error) {
        BigInteger dividend = BigInteger.ONE.shiftLeft(places);
        BigInteger rest = value.mod(dividend);
        BigInteger earlier = BigInteger.ZERO;
        BigInteger denominator = BigInteger.ONE;
        while (rest.compareTo(denominator.multiply(error)) > 0) {
            meter.spend(4L * Meter.BIG + places);
            BigInteger[] division = dividend.divideAndRemainder(rest);
            dividend = rest;
            rest = division[1];
            BigInteger next = division[0].multiply(denominator).add(earlier);
            earlier = denominator;
            denominator = next;
        }
        return denominator;
    }

    private boolean holds(Solution guess) {
        BigInteger total = Arrays.stream(guess.numerators).reduce(BigInteger.ZERO, BigInteger::add);
        for (int i = 0; i < size; i++) {
            meter.spend(size * (Meter.BIG + places / 64L) / 2);
            BigInteger sum = BigInteger.ZERO;
            for (int k = 0; k < size; k++) {
                sum = basis.columns().get(k).has(i) ? sum.add(guess.numerators[k]) : sum;
            }
            if (!sum.shiftLeft(1).subtract(total).equals(target.get(i).multiply(guess.denominator))) {
                return false;
            }
        }
        return true;
    }
}
