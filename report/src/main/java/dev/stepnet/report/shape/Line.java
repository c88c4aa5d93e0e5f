package dev.stepnet.report.shape;

import java.math.BigInteger;

/** The line a x + b y + c = 0, in lowest terms with the first of a and b that is not 0 above 0. */
record Line(BigInteger a, BigInteger b, BigInteger c) {
    static Line upright(int x) {
        return new Line(BigInteger.ONE, BigInteger.ZERO, BigInteger.valueOf(-x));
    }

    static Line level(int y) {
        return new Line(BigInteger.ZERO, BigInteger.ONE, BigInteger.valueOf(-y));
    }

    int side(Point point) {
        return a.multiply(point.x())
                .add(b.multiply(point.y()))
                .add(c.multiply(point.w()))
                .signum();
    }

    boolean isParallel(Line other) {
        return a.multiply(other.b).equals(b.multiply(other.a));
    }

    /** Where this line meets one that is not parallel. */
    Point meet(Line other) {
        return Point.reduced(
                b.multiply(other.c).subtract(c.multiply(other.b)),
                c.multiply(other.a).subtract(a.multiply(other.c)),
                a.multiply(other.b).subtract(b.multiply(other.a)));
    }

    /** The coefficients, scaled together into the range of doubles. */
    double[] rounded() {
        int shift = Math.max(0, Math.max(a.bitLength(), Math.max(b.bitLength(), c.bitLength())) - Long.SIZE);
        return new double[] {
            a.shiftRight(shift).doubleValue(),
            b.shiftRight(shift).doubleValue(),
            c.shiftRight(shift).doubleValue()
        };
    }
}
