package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Costs of constant pieces under Poisson loss. For the counts z, scaled to at most 1, let W, S and T be the sums of w, of
 * w z and of -w z ln(z). The cost is S ln(W / S) - T in units of that scale.
 *
 * <p>The two terms grow with the counts and their difference does not. Where doubles leave too little of it, it is taken
 * again with twice the digits.
 */
final class PoissonCosts implements Costs {
    private static final long PRICE = 120;
    private static final long FINE_PRICE = 900;

    /** So many distinct counts keep their logarithms. */
    private static final int MOST_KEPT = 1 << 16;

    /** Far more than {@link #log} errs by, as a share of 1 + its size, with the products and sums around it. */
    private static final double FINE_ERROR = 0x1p-92;

    private static final DoubleDouble ZERO = new DoubleDouble(0, 0);
    private static final DoubleDouble LOG_TWO = new DoubleDouble(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);

    /** 2 / 41, 2 / 39, and so on down to 2 / 1. */
    private static final DoubleDouble[] SERIES = IntStream.rangeClosed(0, 20)
            .mapToObj(k -> new DoubleDouble(2, 0).over(new DoubleDouble(41 - 2 * k, 0)))
            .toArray(DoubleDouble[]::new);

    private final PrefixSums sums;
    private final double unit;

    PoissonCosts(Series series, Meter meter) {
        Problem problem = series.problem();
        unit = problem.target().scaledUnit().doubleValue();
        Map<DoubleDouble, DoubleDouble> known = new HashMap<>();
        sums = new PrefixSums(
                series,
                3,
                (row, into) -> {
                    DoubleDouble count = DoubleDouble.scaled(problem.target(), row);
                    DoubleDouble depth = known.get(count);
                    if (depth == null) {
                        meter.spend(FINE_PRICE);
                        depth = count.high() == 0 ? ZERO : ZERO.minus(log(count));
                        if (known.size() < MOST_KEPT) {
                            known.put(count, depth);
                        }
                    }
                    into[0] = DoubleDouble.scaled(problem.table().weights(), row);
                    into[1] = into[0].times(count);
                    into[2] = into[1].times(depth);
                },
                meter);
    }

    /** For x = 2^k f with f near 1, it is k ln(2) + 2 atanh(v), where v = (f - 1) / (f + 1) is below 0.172 in size. */
    static DoubleDouble log(DoubleDouble x) {
        int exponent = Math.getExponent(x.high() * Math.sqrt(2));
        DoubleDouble near = new DoubleDouble(Rounding.scale(x.high(), -exponent), Rounding.scale(x.low(), -exponent));
        DoubleDouble v = near.minus(DoubleDouble.ONE).over(near.plus(DoubleDouble.ONE));
        DoubleDouble square = v.times(v);
        DoubleDouble series = ZERO;
        for (DoubleDouble coefficient : SERIES) {
            series = series.times(square).plus(coefficient);
        }
        return series.times(v).plus(LOG_TWO.times(new DoubleDouble(exponent, 0)));
    }

    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(PRICE);
        double weight = sums.between(from, to, 0);
        double count = sums.between(from, to, 1);
        double weightError = error(to, 0);
        double countError = error(to, 1);
        if (!(count > 1e3 * countError && weight > 1e3 * weightError)) {
            // As x ln(1 / x) is at most the root of x, this is above the cost.
            return new Estimate(0, unit * Math.sqrt(Math.abs(count) + countError) * Math.sqrt(Math.abs(weight)));
        }
        double depth = StrictMath.log(weight / count);
        double logs = sums.between(from, to, 2);
        // The cost's slopes are depth - 1 in S, and S / W in W. Neither moves much within errors of a thousandth.
        double lost = countError * (Math.abs(depth) + 2) + 2 * weightError * (count / weight) + error(to, 2);
        double size = count * (1 + Math.abs(depth)) + Math.abs(logs);
        double cost = count * depth - logs;
        double error = 8 * Rounding.EPSILON * size + lost;
        if (2 * unit * error > slack && error > 1e-11 * cost) {
            meter.spend(FINE_PRICE);
            DoubleDouble counts = sums.wide(from, to, 1);
            cost = counts.times(log(sums.wide(from, to, 0).over(counts)))
                    .minus(sums.wide(from, to, 2))
                    .high();
            error = FINE_ERROR * size + lost;
        }
        return new Estimate(Rounding.down(unit * (cost - error), 4), unit * Math.max(0, cost + error));
    }

    private double error(int to, int term) {
        return PrefixSums.ERROR * Math.abs(sums.before(to, term)) + Rounding.TINY;
    }

    @Override
    public long price(int from, int to) {
        return PRICE;
    }
}
