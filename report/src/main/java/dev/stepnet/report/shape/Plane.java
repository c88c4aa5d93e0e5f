package dev.stepnet.report.shape;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** The function (a x + b y + c) / denominator of a picture's coordinates. */
public record Plane(BigDecimal a, BigDecimal b, BigDecimal c, BigDecimal denominator) {
    public boolean isFlat() {
        return a.signum() == 0 && b.signum() == 0;
    }

    public BigDecimal value(Point point) {
        return isFlat()
                ? Quotient.of(c, denominator)
                : Quotient.of(numerator(point), denominator.multiply(new BigDecimal(point.w())));
    }

    public boolean isPositive(Point point) {
        return numerator(point).signum() > 0;
    }

    /** Whether two laws of one evaluator predict the same at a point. */
    boolean agrees(Plane other, Point point, boolean labelled) {
        return labelled
                ? isPositive(point) == other.isPositive(point)
                : numerator(point).compareTo(other.numerator(point)) == 0;
    }

    private BigDecimal numerator(Point point) {
        return a.multiply(new BigDecimal(point.x()))
                .add(b.multiply(new BigDecimal(point.y())))
                .add(c.multiply(new BigDecimal(point.w())));
    }

    /** The unit vector along which a plane that is not flat rises fastest. */
    public double[] uphill() {
        BigDecimal size = a.abs().max(b.abs());
        double x = a.divide(size, MathContext.DECIMAL32).doubleValue();
        double y = b.divide(size, MathContext.DECIMAL32).doubleValue();
        double length = Math.sqrt(x * x + y * y);
        return new double[] {x / length, y / length};
    }

    /** The side of {@link #zeros} on which the function is above 0. */
    int positiveSide() {
        return a.signum() == 0 ? b.signum() : a.signum();
    }

    /** Where a plane that is not flat is 0. */
    Line zeros() {
        int scale = Math.max(a.scale(), Math.max(b.scale(), c.scale()));
        BigInteger x = a.setScale(scale).unscaledValue();
        BigInteger y = b.setScale(scale).unscaledValue();
        BigInteger z = c.setScale(scale).unscaledValue();
        BigInteger divisor = x.gcd(y).gcd(z).multiply(BigInteger.valueOf(positiveSide()));
        return new Line(x.divide(divisor), y.divide(divisor), z.divide(divisor));
    }
}
