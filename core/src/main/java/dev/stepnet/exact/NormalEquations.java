package dev.stepnet.exact;

import dev.stepnet.exact.FixedPointCholesky.Approximation;
import dev.stepnet.exact.FixedPointCholesky.Projection;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Least squares from the exact Gram matrix of some columns, the last of which is the target. A column that depends on
 * earlier ones gets a coefficient of 0.
 *
 * <p>The exact solution has numbers as long as the determinant, so its cost grows as the fifth power of the columns. Large
 * systems are therefore solved by a {@link FixedPointCholesky} factor, which also bounds the least sum from below.
 */
public final class NormalEquations {
    /**
     * Coefficients for all columns but the target.
     *
     * @param lower no coefficients have a smaller sum of squares
     * @param upper the exact sum of squares of these
     */
    public record Solution(BigFraction[] coefficients, BigFraction lower, BigFraction upper) {}

    /** The bounds of a rounded solution agree in this many bits, which is more than any result shows. */
    private static final int AGREED_BITS = 64;

    private static final int FEW_COLUMNS = 12;

    /** Up to this many products of 256-bit numbers, elimination takes milliseconds. */
    private static final double SLIGHT = 100_000;

    private static final int FIRST_LIMBS = 5;

    /** Enough for any near dependence among numbers of 17 digits. */
    private static final int USUAL_LIMBS = 20;

    private final BigInteger[][] gram;
    private final int target;
    private final Meter meter;

    public NormalEquations(BigInteger[][] gram, Meter meter) {
        this.gram = gram;
        this.target = gram.length - 1;
        this.meter = meter;
    }

    /** Exact if that is quick or nothing else can be certified. */
    public Solution solve() {
        Solution rounded = isSmall() ? null : certified();
        return rounded == null ? exact() : rounded;
    }

    /** Bounds on the least sum of squares. */
    public record Least(BigFraction lower, BigFraction upper) {}

    /** As {@link #solve}, but spares reducing the coefficients' fractions, which is most of a small system's cost. */
    public Least least() {
        Solution rounded = isSmall() ? null : certified();
        if (rounded != null) {
            return new Least(rounded.lower(), rounded.upper());
        }
        BigFraction least = least(eliminated());
        return new Least(least, least);
    }

    private boolean isSmall() {
        double length = 1 + determinantBits() / 256.0;
        return target <= FEW_COLUMNS || length * length * target * target * target <= SLIGHT;
    }

    /** Hadamard's bound. */
    private long determinantBits() {
        long bits = 0;
        for (int j = 0; j < target; j++) {
            bits += gram[j][j].bitLength();
        }
        return bits;
    }

    Solution exact() {
        Span span = eliminated();
        BigFraction least = least(span);
        return new Solution(span.solve(target, target), least, least);
    }

    private Span eliminated() {
        Span span = new Span(gram.length, meter);
        for (int j = 0; j < target; j++) {
            span.add(gram[j]);
        }
        return span;
    }

    private BigFraction least(Span span) {
        return BigFraction.of(Integers.dot(span.normal(target), gram[target]), span.determinant());
    }

    @Nullable
    Solution certified() {
        return withEnoughPlaces(this::certified);
    }

    /** The columns, target aside, that depend on no earlier ones. Null if that would take elimination. */
    public int @Nullable [] independentColumns() {
        return withEnoughPlaces(factor -> keepsBasis(factor) ? factor.columns() : null);
    }

    /** Doubles the precision for as long as that costs far less than elimination. Null if none was enough. */
    private <T> @Nullable T withEnoughPlaces(Function<FixedPointCholesky, @Nullable T> attempt) {
        long most = Math.max(USUAL_LIMBS, determinantBits() / Limbs.BITS / 8);
        T result = null;
        for (int limbs = FIRST_LIMBS; result == null && limbs <= most; limbs *= 2) {
            result = attempt.apply(new FixedPointCholesky(gram, limbs, meter));
        }
        return result;
    }

    /** A column that is only nearly dependent can still lower the sum by any amount, so none is dropped on a guess. */
    private boolean keepsBasis(FixedPointCholesky factor) {
        for (int column = 0; column < target; column++) {
            Projection projection = factor.project(column);
            if (projection == null || !(projection.keep() || isDependent(column, projection, factor.places()))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Solution certified(FixedPointCholesky factor) {
        Projection fit = keepsBasis(factor) ? factor.project(target) : null;
        if (fit == null) {
            return null;
        }
        Approximation[] rough = fit.coefficients();
        BigFraction[] simple = simplest(rough, factor.places());
        if (simple != null && solvesExactly(simple)) {
            BigFraction least = sumOfSquares(simple, target);
            return new Solution(simple, least, least);
        }
        BigFraction[] coefficients =
                Arrays.stream(rough, 0, target).map(Approximation::value).toArray(BigFraction[]::new);
        BigFraction lower = fit.squaredDistance();
        BigFraction upper = sumOfSquares(coefficients, target);
        return upper.subtract(lower).compareTo(upper.multiply(Fractions.powerOfTwo(-AGREED_BITS))) <= 0
                ? new Solution(coefficients, lower, upper)
                : null;
    }

    private boolean isDependent(int column, Projection projection, int places) {
        BigFraction[] simple = simplest(projection.coefficients(), places);
        return simple != null && sumOfSquares(simple, column).signum() == 0;
    }

    /** The fractions that the coefficients may stand for, or null if their denominators look like chance. */
    private BigFraction @Nullable [] simplest(Approximation[] rough, int places) {
        BigFraction[] simple = new BigFraction[target];
        BigInteger common = BigInteger.ONE;
        for (int j = 0; j < target; j++) {
            meter.spend((long) Meter.BIG * (4 + rough[j].digits().bitLength()));
            simple[j] = rough[j].simplest();
            common = common.multiply(simple[j].multiply(common).getDenominator().abs());
            if (common.bitLength() > places) {
                return null;
            }
        }
        return simple;
    }

    /** Whether the residual is orthogonal to every column, which makes it the least. */
    private boolean solvesExactly(BigFraction[] coefficients) {
        BigInteger[] residual = residual(coefficients, target);
        return Arrays.stream(gram, 0, target).allMatch(row -> dot(row, residual).signum() == 0);
    }

    /** Of a column less a combination of others. */
    private BigFraction sumOfSquares(BigFraction[] coefficients, int column) {
        BigInteger[] residual = residual(coefficients, column);
        BigInteger sum = BigInteger.ZERO;
        for (int j = 0; j < residual.length; j++) {
            if (residual[j].signum() != 0) {
                sum = sum.add(residual[j].multiply(dot(gram[j], residual)));
            }
        }
        return BigFraction.of(sum, residual[column].pow(2));
    }

    /** The weights of a multiple of that difference, in integers. */
    private BigInteger[] residual(BigFraction[] coefficients, int column) {
        BigFraction[] weights = Arrays.copyOf(coefficients, gram.length);
        weights[target] = BigFraction.ZERO;
        weights[column] = BigFraction.of(-1);
        return Fractions.numerators(Fractions.commonDenominator(weights), weights);
    }

    private BigInteger dot(BigInteger[] a, BigInteger[] b) {
        meter.spend(2L * Meter.BIG * a.length);
        return Integers.dot(a, b);
    }
}
