package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;

/** A sum of doubles that carries its rounding errors along (Knuth's two-sum), and bounds what is left of them. */
final class CompensatedSum {
    private double sum;
    private double carry;
    private double magnitude;

    void add(double term) {
        double next = sum + term;
        double taken = next - sum;
        carry += (sum - (next - taken)) + (term - taken);
        sum = next;
        magnitude += Math.abs(term);
    }

    double value() {
        return sum + carry;
    }

    /** Bounds the error, if each term came from so many roundings. It holds for up to 2^26 terms. */
    double error(int roundings) {
        return (roundings + 2) * Rounding.EPSILON * magnitude + Rounding.TINY;
    }

    double atLeast(int roundings) {
        return value() - error(roundings);
    }
}
