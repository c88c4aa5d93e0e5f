package dev.stepnet.report.shape;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The point (x / w, y / w), in lowest terms with w above 0, so that equal points are equal records. */
public record Point(BigInteger x, BigInteger y, BigInteger w) {
    static Point of(int x, int y) {
        return new Point(BigInteger.valueOf(x), BigInteger.valueOf(y), BigInteger.ONE);
    }

    static Point reduced(BigInteger x, BigInteger y, BigInteger w) {
        BigInteger divisor = w.gcd(x).gcd(y).multiply(BigInteger.valueOf(w.signum()));
        return new Point(x.divide(divisor), y.divide(divisor), w.divide(divisor));
    }

    /** A third of the way to another point. */
    Point towards(Point other) {
        BigInteger twice = other.w.shiftLeft(1);
        return reduced(
                x.multiply(twice).add(other.x.multiply(w)),
                y.multiply(twice).add(other.y.multiply(w)),
                w.multiply(twice.add(other.w)));
    }

    public BigDecimal across() {
        return Quotient.of(new BigDecimal(x), new BigDecimal(w));
    }

    public BigDecimal up() {
        return Quotient.of(new BigDecimal(y), new BigDecimal(w));
    }

    /** The nearest whole coordinates, for a point of a picture. */
    public int column() {
        return nearest(x);
    }

    public int row() {
        return nearest(y);
    }

    private int nearest(BigInteger coordinate) {
        return coordinate.shiftLeft(1).add(w).divide(w.shiftLeft(1)).intValue();
    }
}
