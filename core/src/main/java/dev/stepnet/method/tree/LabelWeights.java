package dev.stepnet.method.tree;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.table.IntegerTable;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Row weights as whole numbers whose every sum a double holds exactly. Weights with too many digits for that are rounded
 * down, which keeps bounds true.
 */
public final class LabelWeights {
    private final IntegerTable table;
    private final Integers weights;
    private final int shift;

    public LabelWeights(IntegerTable table) {
        this.table = table;
        weights = table.weights().values();
        shift = Math.max(0, weights.bits() + Integer.SIZE - Integer.numberOfLeadingZeros(table.rows()) - 52);
    }

    public BigFraction unit() {
        return table.weights().unit().multiply(Fractions.powerOfTwo(shift));
    }

    /** The most that rounding takes from any sum. */
    public long slack() {
        return shift == 0 ? 0 : table.rows();
    }

    public long of(int row) {
        return weights.isSmall()
                ? weights.low(row) >> shift
                : weights.get(row).shiftRight(shift).longValue();
    }

    /** The weight of the first and of the second label among a range of some rows. */
    public long[] rounded(int[] rows, int from, int to) {
        long[] sums = new long[2];
        for (int i = from; i < to; i++) {
            sums[table.isPositive(rows[i]) ? 1 : 0] += of(rows[i]);
        }
        return sums;
    }

    /** The exact weight of the rows that a label gets wrong, or the better label if it is undecided. */
    public BigInteger wrong(int[] rows, int from, int to, int label) {
        ProductSum[] sums = {new ProductSum(), new ProductSum()};
        for (int i = from; i < to; i++) {
            weights.addTo(sums[table.isPositive(rows[i]) ? 1 : 0], rows[i]);
        }
        return label == Head.UNDECIDED ? sums[0].value().min(sums[1].value()) : sums[1 - label].value();
    }

    public BigFraction inDataUnits(BigInteger weight) {
        return table.weights().unit().multiply(weight);
    }
}
