package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.LabelWeights;
import dev.stepnet.table.IntegerTable;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Weighs sets of rows in the whole numbers of {@link LabelWeights}. Equal weights need only a count. */
final class RowWeights {
    final long[] each;

    /** The weight of every row, or 0 if they differ. */
    private final long uniform;

    RowWeights(IntegerTable table) {
        each = IntStream.range(0, table.rows())
                .mapToLong(new LabelWeights(table)::of)
                .toArray();
        uniform = Arrays.stream(each).allMatch(weight -> weight == each[0]) ? each[0] : 0;
    }

    /** The weight of the rows that are in both sets. */
    long common(long[] a, long[] b) {
        if (uniform > 0) {
            return uniform * Bits.common(a, b);
        }
        long sum = 0;
        for (int word = 0; word < a.length; word++) {
            for (long bits = a[word] & b[word]; bits != 0; bits &= bits - 1) {
                sum += each[word << 6 | Long.numberOfTrailingZeros(bits)];
            }
        }
        return sum;
    }

    /** The work of that. */
    long work() {
        return 4L + (uniform > 0 ? each.length / 128 : each.length / 8);
    }
}
