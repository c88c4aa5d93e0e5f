package dev.stepnet.method.segment;

import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Constant pieces under zero-one loss, in integers and in linear time for each piece. With E(p) a label's errors before
 * p, a piece of that label costs E(to) - E(from), so its best start is the one with the least total less E so far.
 */
final class LabelRecurrence implements Recurrence {
    private final Series series;
    private final IntegerTable table;
    private final Meter meter;
    private @Nullable BigInteger[] totals = {};
    private @Nullable BigInteger least;

    /** The totals count the weights' integers so many times, which makes a break's price an integer too. */
    private BigInteger scale = BigInteger.ONE;

    LabelRecurrence(Series series, Meter meter) {
        this.series = series;
        this.meter = meter;
        table = series.problem().table();
    }

    /** The least loss of any path of the whole series, once the recurrence has run. */
    BigFraction optimum() {
        return table.weights().unit().multiply(Objects.requireNonNull(least)).divide(scale);
    }

    @Override
    public void restart(int end) {
        totals = new BigInteger[end + 1];
        totals[0] = BigInteger.ZERO;
    }

    @Override
    public boolean advance(int[] starts) {
        int end = totals.length - 1;
        @Nullable BigInteger[] next = new BigInteger[end + 1];
        addPiece(next, BigInteger.ZERO, starts);
        totals = next;
        BigInteger total = next[end];
        boolean better = end == series.end() && total != null && (least == null || total.compareTo(least) < 0);
        least = better ? total : least;
        return better;
    }

    /** The best path of any number of pieces, where each break adds a price to the {@link #optimum}. */
    int[] bestPathAt(BigFraction price) {
        BigFraction inWeights = price.divide(table.weights().unit());
        scale = inWeights.getDenominator().abs();
        BigInteger charge = inWeights.getNumerator().abs();
        int[] starts = new int[series.end() + 1];
        restart(series.end());
        // Each total that is found is at once a start, so one pass adds any number of pieces.
        addPiece(totals, charge, starts);
        least = Objects.requireNonNull(totals[series.end()]).subtract(charge);
        return Series.pathTo(series.end(), starts);
    }

    private void addPiece(@Nullable BigInteger[] next, BigInteger charge, int[] starts) {
        int end = totals.length - 1;
        BigInteger[] atStart = {BigInteger.ZERO, BigInteger.ZERO};
        BigInteger[] atEnd = atStart.clone();
        BigInteger[] lead = atStart.clone();
        int[] leader = {-1, -1};
        for (int to = 1, from = 0; to <= end; to++) {
            addErrors(to - 1, atEnd);
            for (; series.allows(from, to); from++) {
                BigInteger total = totals[from];
                totals[from] = null;
                for (int label = 0; total != null && label < 2; label++) {
                    BigInteger value = total.subtract(atStart[label]);
                    if (leader[label] < 0 || value.compareTo(lead[label]) < 0) {
                        lead[label] = value;
                        leader[label] = from;
                    }
                }
                addErrors(from, atStart);
            }
            if (leader[0] >= 0) {
                BigInteger first = lead[0].add(atEnd[0]);
                BigInteger second = lead[1].add(atEnd[1]);
                starts[to] = leader[second.compareTo(first) < 0 ? 1 : 0];
                BigInteger total = first.min(second).add(charge);
                // Sharing equal neighbours keeps most of a layer from outliving a garbage collection.
                next[to] = total.equals(next[to - 1]) ? next[to - 1] : total;
            }
        }
    }

    private void addErrors(int point, BigInteger[] errors) {
        for (int i = series.offset(point); i < series.offset(point + 1); i++) {
            meter.spend(3L * Meter.BIG);
            int row = series.row(i);
            int wrong = table.isPositive(row) ? 0 : 1;
            errors[wrong] = errors[wrong].add(table.weights().values().get(row).multiply(scale));
        }
    }
}
