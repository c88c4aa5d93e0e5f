package dev.stepnet.io.export;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** What the lowering needs to know of exact numbers and of doubles. */
final class Numerics {
    /** Whole numbers whose sizes add up to no more than this are added exactly, in any order. */
    static final BigFraction EXACT_TOTAL = Fractions.powerOfTwo(52);

    /** No weight and no product may pass 10 to this power, which leaves room to add up all that a file can hold. */
    static final int MAX_EXPONENT = 300;

    private static final int ORDINARY_EXPONENT = 100;
    private static final int MOST_TERMS_TRIED = 16;
    private static final MathContext LEADING_DIGIT = new MathContext(1, RoundingMode.DOWN);

    private Numerics() {}

    /** The nearest double, if that has full precision. */
    static double round(BigFraction value) {
        if (value.signum() != 0 && Math.abs(exponent(value)) >= MAX_EXPONENT) {
            throw new BadInputException("the model needs a number near 1e" + exponent(value)
                    + ", which is out of range for an export in doubles; change the columns' units and fit again,"
                    + " or use 'stepnet predict', which is exact");
        }
        return value.doubleValue();
    }

    /** The power of ten of the leading digit. */
    static int exponent(BigFraction value) {
        return Decimals.exponent(Fractions.round(value, LEADING_DIGIT));
    }

    static BigFraction powerOfTen(int exponent) {
        return Fractions.of(BigDecimal.ONE.scaleByPowerOfTen(exponent));
    }

    static BigFraction floor(BigFraction value) {
        return Fractions.of(new BigDecimal(value.getNumerator())
                .divide(new BigDecimal(value.getDenominator()), 0, RoundingMode.FLOOR));
    }

    /** The number that a double stands for. */
    static BigFraction decimal(double value) {
        return Fractions.of(Fractions.shortestDecimal(value));
    }

    /** The weights and the bias, less zeros. */
    static List<BigFraction> numbers(Affine function) {
        return Stream.concat(function.weights().values().stream(), Stream.of(function.bias()))
                .filter(number -> number.signum() != 0)
                .toList();
    }

    static BigFraction size(Collection<BigFraction> numbers) {
        return numbers.stream().map(BigFraction::abs).reduce(BigFraction.ZERO, BigFraction::add);
    }

    /** The greatest number of which each is a whole multiple. Empty numbers have the grain 1. */
    static BigFraction grain(Collection<BigFraction> numbers) {
        BigInteger above = numbers.stream().map(BigFraction::getNumerator).reduce(BigInteger.ZERO, BigInteger::gcd);
        return BigFraction.of(
                above.max(BigInteger.ONE), Fractions.commonDenominator(numbers.toArray(BigFraction[]::new)));
    }

    /** A positive factor that brings very large or small numbers to the middle of the doubles' range. */
    static BigFraction balance(Collection<BigFraction> numbers) {
        IntSummaryStatistics exponents =
                numbers.stream().mapToInt(Numerics::exponent).summaryStatistics();
        boolean ordinary = exponents.getMin() >= -ORDINARY_EXPONENT && exponents.getMax() <= ORDINARY_EXPONENT;
        return ordinary ? BigFraction.ONE : powerOfTen(-(exponents.getMin() + exponents.getMax()) / 2);
    }

    /**
     * False only if, whichever values are 1 and not 0, the sum keeps this share of its summands' sizes. The share must
     * be far above the rounding of a short sum.
     */
    static boolean mayCancel(DoubleAffine sum, double share) {
        List<DoubleAffine.Term> terms = sum.terms();
        if ((sum.bias() >= 0 && terms.stream().allMatch(term -> term.weight() > 0))
                || (sum.bias() <= 0 && terms.stream().allMatch(term -> term.weight() < 0))) {
            return false;
        }
        return terms.size() > MOST_TERMS_TRIED || cancels(terms, 0, sum.bias(), Math.abs(sum.bias()), share);
    }

    private static boolean cancels(List<DoubleAffine.Term> terms, int next, double sum, double size, double share) {
        if (next == terms.size()) {
            return Math.abs(sum) < share * size;
        }
        double weight = terms.get(next).weight();
        return cancels(terms, next + 1, sum, size, share)
                || cancels(terms, next + 1, sum + weight, size + Math.abs(weight), share);
    }

    /** Text that C, Python and SQL all read as this double, and never as an integer. */
    static String literal(double value) {
        BigDecimal decimal = Fractions.shortestDecimal(value);
        int exponent = Decimals.exponent(decimal);
        if (exponent < -5 || exponent > 15 || decimal.scale() < -6) {
            return Decimals.plain(decimal.scaleByPowerOfTen(-exponent)) + "e" + exponent;
        }
        return decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
    }
}
