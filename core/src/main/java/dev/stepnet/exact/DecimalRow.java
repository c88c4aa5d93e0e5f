package dev.stepnet.exact;

import java.math.BigDecimal;
import java.util.AbstractList;
import org.jspecify.annotations.Nullable;

/** Exact values, of which some are given as doubles. The shortest decimal of one is worked out only if it is asked for. */
public final class DecimalRow extends AbstractList<BigDecimal> {
    private final double[] doubles;
    private final @Nullable BigDecimal[] known;

    public DecimalRow(int size) {
        this.doubles = new double[size];
        this.known = new BigDecimal[size];
    }

    /** The value must be finite. */
    public void put(int index, double value) {
        doubles[index] = value;
        known[index] = null;
    }

    public void put(int index, BigDecimal value) {
        known[index] = value;
    }

    /** As near as {@link Rounding#toDouble(BigDecimal)} is. */
    public double near(int index) {
        BigDecimal value = known[index];
        return value == null ? doubles[index] : Rounding.toDouble(value);
    }

    @Override
    public BigDecimal get(int index) {
        BigDecimal value = known[index];
        if (value == null) {
            value = Fractions.shortestDecimal(doubles[index]);
            known[index] = value;
        }
        return value;
    }

    @Override
    public int size() {
        return known.length;
    }
}
