package dev.stepnet.method.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.List;

/** Sums of several terms over the rows before each position, with an error that does not grow with the rows. */
final class PrefixSums {
    /**
     * Twice what a piece's sum can err by, as a share of the sizes of all terms before its end. A term of three scaled
     * factors errs by 31 u^2, each of the two stored sums by 3 u^2 more, and their difference by 8 u^2.
     */
    static final double ERROR = 0x1p-99;

    /** The points between two looks at the meter. */
    private static final int POINTS_AT_ONCE = 256;

    /** Writes the terms of one row of the table. */
    interface Terms {
        void write(int row, DoubleDouble[] into);
    }

    private final int count;
    private final double[] highs;

    /** What the doubles in {@link #highs} leave out. Empty for as long as that is nothing, as on most tables. */
    private double[] lows = {};

    PrefixSums(Series series, int count, Terms terms, Meter meter) {
        this.count = count;
        highs = new double[count * (series.end() + 1)];
        DoubleDouble[] row = new DoubleDouble[count];
        // Three doubles for each running sum: only the third is ever rounded, and it is below rows x u^2 of the sum.
        double[] running = new double[3 * count];
        for (int position = 0; position < series.end(); position++) {
            for (int i = series.offset(position); i < series.offset(position + 1); i++) {
                meter.spend(30L * count);
                terms.write(series.row(i), row);
                for (int k = 0; k < count; k++) {
                    add(running, 3 * k, row[k]);
                }
            }
            for (int k = 0; k < count; k++) {
                record(position + 1, k, running[3 * k], running[3 * k + 1] + running[3 * k + 2]);
            }
        }
    }

    /**
     * The sums of products of columns, where {@link #fitLongs} holds. They are exact, and far quicker to make.
     *
     * @param products for each term, the columns whose {@link IntegerColumn#scaled} values are multiplied
     */
    PrefixSums(Series series, List<List<Integers>> products, Meter meter) {
        count = products.size();
        highs = new double[count * (series.end() + 1)];
        for (int k = 0; k < count; k++) {
            Integers[] factors = products.get(k).toArray(Integers[]::new);
            double unit = Math.scalb(1.0, -bits(products.get(k)));
            long running = 0;
            for (int from = 0; from < series.end(); from += POINTS_AT_ONCE) {
                int to = Math.min(series.end(), from + POINTS_AT_ONCE);
                meter.spend(8L * (series.offset(to) - series.offset(from)));
                running = accumulate(series.points(), from, to, factors, running, unit, k);
            }
        }
    }

    /** Carries one term's running sum over some points, and records it after each. */
    private long accumulate(
            DistinctPoints points, int from, int to, Integers[] factors, long before, double unit, int term) {
        int[] start = points.start();
        int[] rows = points.rows();
        long running = before;
        for (int point = from; point < to; point++) {
            for (int i = start[point]; i < start[point + 1]; i++) {
                long product = 1;
                for (Integers factor : factors) {
                    product *= factor.low(rows[i]);
                }
                running += product;
            }
            double high = (double) running;
            record(point + 1, term, high * unit, (double) (running - (long) high) * unit);
        }
        return running;
    }

    /** Whether no sum of any of these products can pass 62 bits. */
    static boolean fitLongs(Series series, List<List<Integers>> products) {
        int rows = Integer.SIZE - Integer.numberOfLeadingZeros(series.offset(series.end()));
        return products.stream().allMatch(factors -> bits(factors) + rows <= 62);
    }

    private static int bits(List<Integers> factors) {
        return factors.stream().mapToInt(Integers::bits).sum();
    }

    private static void add(double[] running, int at, DoubleDouble term) {
        DoubleDouble top = DoubleDouble.sum(running[at], term.high());
        DoubleDouble lows = DoubleDouble.sum(running[at + 1], term.low());
        DoubleDouble middle = DoubleDouble.sum(top.low(), lows.high());
        DoubleDouble next = DoubleDouble.sum(top.high(), middle.high());
        running[at] = next.high();
        running[at + 1] = next.low();
        running[at + 2] += lows.low() + middle.low();
    }

    private void record(int position, int term, double high, double low) {
        highs[at(position, term)] = high;
        if (low != 0) {
            lows = lows.length == 0 ? new double[highs.length] : lows;
            lows[at(position, term)] = low;
        }
    }

    private double low(int at) {
        return lows.length == 0 ? 0 : lows[at];
    }

    private int at(int position, int term) {
        return position * count + term;
    }

    /** About the sum before a position. */
    double before(int position, int term) {
        return highs[at(position, term)];
    }

    /** A piece's sum, within {@link #ERROR} and two roundings. */
    double between(int from, int to, int term) {
        return difference(at(from, term), at(to, term));
    }

    private double difference(int a, int b) {
        return lows.length == 0 ? highs[b] - highs[a] : (highs[b] - highs[a]) + (lows[b] - lows[a]);
    }

    /** A piece's sum, within {@link #ERROR}. */
    DoubleDouble wide(int from, int to, int term) {
        int a = at(from, term);
        int b = at(to, term);
        return new DoubleDouble(highs[b], low(b)).minus(new DoubleDouble(highs[a], low(a)));
    }

    /** A lower bound on a piece's sum of non-negative terms. */
    double atLeast(int from, int to, int term) {
        return Rounding.down(between(from, to, term) - ERROR * before(to, term), 4);
    }
}
