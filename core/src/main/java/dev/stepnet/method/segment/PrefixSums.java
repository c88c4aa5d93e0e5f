package dev.stepnet.method.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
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

    /** Writes the terms of one row of the table. */
    interface Terms {
        void write(int row, DoubleDouble[] into);
    }

    private final int count;
    private final double[] sums;

    PrefixSums(Series series, int count, Terms terms, Meter meter) {
        this.count = count;
        sums = new double[2 * count * (series.end() + 1)];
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
                sums[at(position + 1, k)] = running[3 * k];
                sums[at(position + 1, k) + 1] = running[3 * k + 1] + running[3 * k + 2];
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
        sums = new double[2 * count * (series.end() + 1)];
        for (int k = 0; k < count; k++) {
            Integers[] factors = products.get(k).toArray(Integers[]::new);
            double unit = Math.scalb(1.0, -bits(products.get(k)));
            long running = 0;
            for (int position = 1; position <= series.end(); position++) {
                running += product(series, position - 1, factors, meter);
                double high = (double) running;
                sums[at(position, k)] = high * unit;
                sums[at(position, k) + 1] = (double) (running - (long) high) * unit;
            }
        }
    }

    private static long product(Series series, int point, Integers[] factors, Meter meter) {
        meter.spend(8L * (series.offset(point + 1) - series.offset(point)));
        long sum = 0;
        for (int i = series.offset(point); i < series.offset(point + 1); i++) {
            long product = 1;
            for (Integers factor : factors) {
                product *= factor.low(series.row(i));
            }
            sum += product;
        }
        return sum;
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

    private int at(int position, int term) {
        return 2 * (position * count + term);
    }

    /** About the sum before a position. */
    double before(int position, int term) {
        return sums[at(position, term)];
    }

    /** A piece's sum, within {@link #ERROR} and two roundings. */
    double between(int from, int to, int term) {
        int a = at(from, term);
        int b = at(to, term);
        return (sums[b] - sums[a]) + (sums[b + 1] - sums[a + 1]);
    }

    /** A piece's sum, within {@link #ERROR}. */
    DoubleDouble wide(int from, int to, int term) {
        int a = at(from, term);
        int b = at(to, term);
        return new DoubleDouble(sums[b], sums[b + 1]).minus(new DoubleDouble(sums[a], sums[a + 1]));
    }

    /** A lower bound on a piece's sum of non-negative terms. */
    double atLeast(int from, int to, int term) {
        return Rounding.down(between(from, to, term) - ERROR * before(to, term), 4);
    }
}
