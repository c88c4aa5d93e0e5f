package dev.stepnet.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Weights under which the labels 0 and 1 have equal totals. */
final class Balance {
    /** Short weights keep exact sums short. */
    private static final MathContext SCALE_DIGITS = new MathContext(4);

    /** Leaves room to multiply by a count. */
    private static final MathContext PRODUCT_DIGITS = new MathContext(Limits.digits() - 10);

    private Balance() {}

    /**
     * Multiplies each row's weight by the other label's total, which makes the totals exactly equal, and by one rounded
     * scale, which keeps their sum about as it was. If a label has no weight, nothing changes.
     */
    static Column of(Column target, @Nullable Column weights, IntUnaryOperator counts) {
        IntFunction<BigDecimal> weight = row -> weights == null ? BigDecimal.ONE : weights.get(row);
        BigDecimal[] totals = {BigDecimal.ZERO, BigDecimal.ZERO};
        for (int row = 0; row < target.size(); row++) {
            int label = label(target, row);
            totals[label] = totals[label].add(weight.apply(row).multiply(BigDecimal.valueOf(counts.applyAsInt(row))));
        }
        BigDecimal[] factors = {BigDecimal.ONE, BigDecimal.ONE};
        BigDecimal product = totals[0].multiply(totals[1]);
        if (product.signum() > 0 && totals[0].compareTo(totals[1]) != 0) {
            BigDecimal scale = totals[0].add(totals[1]).divide(product.add(product), SCALE_DIGITS);
            Arrays.setAll(factors, label -> totals[1 - label].multiply(scale));
        }
        Column.Builder balanced = Column.builder();
        for (int row = 0; row < target.size(); row++) {
            balanced.add(weight.apply(row).multiply(factors[label(target, row)], PRODUCT_DIGITS));
        }
        return balanced.build();
    }

    /** A caller's own loss has the first label as -1. */
    private static int label(Column target, int row) {
        BigDecimal value = target.get(row);
        if (value.signum() != 0 && value.abs().compareTo(BigDecimal.ONE) != 0) {
            throw new BadInputException("only a target of two labels can be balanced, not one of numbers");
        }
        return value.signum() > 0 ? 1 : 0;
    }
}
