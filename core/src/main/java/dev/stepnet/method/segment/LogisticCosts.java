package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.LogisticLoss;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;

/**
 * Costs of constant pieces under logistic loss. With label weights a and b the cost is a ln(1 + b/a) + b ln(1 + a/b),
 * which rises with each, so lower bounds on the weights give one on the cost.
 */
final class LogisticCosts implements Costs {
    private static final long PRICE = 120;

    private final PrefixSums sums;

    LogisticCosts(Series series, Meter meter) {
        IntegerTable table = series.problem().table();
        DoubleDouble zero = new DoubleDouble(0, 0);
        sums = new PrefixSums(
                series,
                2,
                (row, into) -> {
                    int label = table.isPositive(row) ? 1 : 0;
                    into[label] = DoubleDouble.scaled(table.weights(), row);
                    into[1 - label] = zero;
                },
                meter);
    }

    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(PRICE);
        double a = sums.atLeast(from, to, 0);
        double b = sums.atLeast(from, to, 1);
        double cost = a > 0 && b > 0 ? LogisticLoss.entropy(a, b / a) + LogisticLoss.entropy(b, a / b) : 0;
        return new Estimate(Rounding.down(cost, 6), cost);
    }

    @Override
    public long price(int from, int to) {
        return PRICE;
    }
}
