package dev.stepnet.testing;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Poisson loss to far more digits than any count in the tests has, and tables on which doubles lose most of it. */
public final class ExactPoisson {
    private static final MathContext DIGITS = new MathContext(70);

    private ExactPoisson() {}

    public static BigDecimal exp(BigDecimal x) {
        BigDecimal small = x.divide(BigDecimal.valueOf(1 << 20), DIGITS);
        BigDecimal sum = ONE;
        for (int k = 16; k > 0; k--) {
            sum = sum.multiply(small).divide(BigDecimal.valueOf(k), DIGITS).add(ONE, DIGITS);
        }
        return sum.pow(1 << 20, DIGITS);
    }

    /** Two steps of Halley's method from the double's 15 digits. */
    public static BigDecimal log(BigDecimal x) {
        BigDecimal log = new BigDecimal(Math.log(x.doubleValue()));
        for (int step = 0; step < 2; step++) {
            BigDecimal power = exp(log);
            log = log.add(x.subtract(power).multiply(BigDecimal.valueOf(2)).divide(x.add(power), DIGITS), DIGITS);
        }
        return log;
    }

    public static BigDecimal loss(BigDecimal count, BigDecimal mean) {
        return count.signum() == 0
                ? mean
                : count.multiply(log(count.divide(mean, DIGITS))).add(mean).subtract(count);
    }

    /** The least loss of one mean for these rows. */
    public static BigDecimal least(List<Case.Row> rows) {
        BigDecimal weight = rows.stream().map(Case.Row::weight).reduce(ZERO, BigDecimal::add);
        BigDecimal count =
                rows.stream().map(row -> row.weight().multiply(row.y())).reduce(ZERO, BigDecimal::add);
        if (count.signum() == 0) {
            return ZERO;
        }
        BigDecimal mean = count.divide(weight, DIGITS);
        return rows.stream()
                .map(row -> row.weight().multiply(loss(row.y(), mean)))
                .reduce(ZERO, BigDecimal::add)
                .max(ZERO);
    }

    /** Rows at x = 0, 1, ... in runs of one mean, which is 0, tiny, or up to 10^digits, with noise of about its root. */
    public static List<Case.Row> series(Random random, int size, int digits) {
        List<String> weights =
                Case.pick(random, List.of(List.of("1"), List.of("1", "0.1", "3", "0"), List.of("1", "1e-7", "0.7")));
        double[] means = IntStream.range(0, 3)
                .mapToDouble(run ->
                        Case.pick(random, List.of(0.0, 1e-6, 2.0, 0.3 * Math.pow(10, digits), Math.pow(10, digits))))
                .toArray();
        return IntStream.range(0, size)
                .mapToObj(i -> {
                    double mean = means[3 * i / size];
                    return new Case.Row(
                            List.of(BigDecimal.valueOf(i)),
                            BigDecimal.valueOf(mean)
                                    .add(BigDecimal.valueOf(Math.rint(Math.sqrt(mean) * random.nextGaussian())))
                                    .max(ZERO),
                            new BigDecimal(i == 0 ? "1" : Case.pick(random, weights)));
                })
                .toList();
    }
}
