package dev.stepnet.method.segment;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Estimate;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** A piece's least squared loss in integers, from exact moments that are kept at every few rows. */
final class ExactSquares {
    /** About the most integers to keep. */
    private static final int MAX_KEPT = 1 << 20;

    private final Series series;
    private final List<IntegerColumn> columns;
    private final Integers weights;
    private final int order;
    private final int stride;
    private final BigInteger[][] kept;

    /** The columns are the regressors and then the target. */
    ExactSquares(Series series, List<IntegerColumn> columns, Meter meter) {
        this.series = series;
        this.columns = columns;
        weights = series.problem().table().weights().values();
        order = columns.size() + 1;
        int rows = series.offset(series.end());
        stride = 1 + (int) ((long) rows * Cholesky.size(order) / MAX_KEPT);
        kept = new BigInteger[rows / stride + 1][];
        kept[0] = new BigInteger[Cholesky.size(order)];
        Arrays.fill(kept[0], BigInteger.ZERO);
        for (int k = 1; k < kept.length; k++) {
            kept[k] = extended(k - 1, k * stride, meter);
        }
    }

    /** The moments of the first so many rows, from a kept set of fewer. */
    private BigInteger[] extended(int start, int rows, Meter meter) {
        BigInteger[] moments = kept[start].clone();
        for (int r = start * stride; r < rows; r++) {
            meter.spend(2L * Meter.BIG * moments.length);
            BigInteger[] vector = IntegerColumn.row(columns, series.row(r));
            for (int i = 0, at = 0; i < order; i++) {
                BigInteger weighted = weights.get(series.row(r)).multiply(vector[i]);
                for (int j = 0; j <= i; j++, at++) {
                    moments[at] = moments[at].add(weighted.multiply(vector[j]));
                }
            }
        }
        return moments;
    }

    /** Both ends of the estimate are proven. */
    Estimate estimate(int from, int to, Meter meter) {
        BigInteger[] before = extended(series.offset(from) / stride, series.offset(from), meter);
        BigInteger[] gram = extended(series.offset(to) / stride, series.offset(to), meter);
        Arrays.setAll(gram, k -> gram[k].subtract(before[k]));
        // Bareiss's elimination. In a Gram matrix a zero pivot has a zero row, so a dependent column is just skipped.
        BigInteger divisor = BigInteger.ONE;
        for (int k = 0; k < order - 1; k++) {
            BigInteger pivot = gram[Cholesky.at(k, k)];
            if (pivot.signum() == 0) {
                continue;
            }
            meter.spend(4L * Meter.BIG * gram.length);
            for (int i = k + 1; i < order; i++) {
                for (int j = k + 1; j <= i; j++) {
                    gram[Cholesky.at(i, j)] = gram[Cholesky.at(i, j)]
                            .multiply(pivot)
                            .subtract(gram[Cholesky.at(i, k)].multiply(gram[Cholesky.at(j, k)]))
                            .divide(divisor);
                }
            }
            divisor = pivot;
        }
        int scale = weights.bits() + 2 * columns.get(order - 2).values().bits();
        double cost = Rounding.ratio(gram[gram.length - 1], divisor.shiftLeft(scale));
        return new Estimate(Rounding.down(cost, 4), cost * (1 + 5 * Rounding.EPSILON) + Rounding.TINY);
    }
}
