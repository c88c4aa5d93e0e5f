package dev.stepnet.select;

import dev.stepnet.exact.Fractions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Percentile intervals for the gaps in which a bootstrap's refits put each break. */
public final class Intervals {
    private final List<Integer> fitted;
    private final int gaps;
    private final double level;
    private final List<List<Integer>> refits = new ArrayList<>();

    public Intervals(List<Integer> fitted, int gaps, double level) {
        this.fitted = fitted;
        this.gaps = gaps;
        this.level = level;
    }

    /** The least B for which each tail holds one of the B + 1 spaces around B sorted values. */
    public static long fewest(double level) {
        return BigDecimal.ONE.divide(tail(level), 0, RoundingMode.CEILING).longValue() - 1;
    }

    private static BigDecimal tail(double level) {
        return BigDecimal.ONE.subtract(Fractions.shortestDecimal(level)).multiply(new BigDecimal("0.5"));
    }

    public void add(List<Integer> breaks) {
        refits.add(breaks);
    }

    public int replicates() {
        return refits.size();
    }

    /** A refit with fewer or more breaks cannot say which. Each is then given the widest position that it might have. */
    public int lowest(int index) {
        return Math.min(fitted.get(index), quantile(rank() - 1, refit -> {
            int at = index - Math.max(0, fitted.size() - refit.size());
            return at < 0 ? 0 : refit.get(at);
        }));
    }

    public int highest(int index) {
        return Math.max(
                fitted.get(index),
                quantile(
                        refits.size() - rank(),
                        refit -> index < refit.size()
                                ? refit.get(index + Math.max(0, refit.size() - fitted.size()))
                                : gaps - 1));
    }

    private int rank() {
        return tail(level).multiply(BigDecimal.valueOf(refits.size() + 1L)).intValue();
    }

    private int quantile(int rank, ToIntFunction<List<Integer>> position) {
        return refits.stream().mapToInt(position).sorted().toArray()[rank];
    }
}
