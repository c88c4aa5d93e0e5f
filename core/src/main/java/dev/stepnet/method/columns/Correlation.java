package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.table.IntegerColumn;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Limits on a function's largest absolute correlation with a perceptron, which close in as they are given work. */
final class Correlation {
    private final FiniteFunction function;
    private final IntegerColumn values;
    private final BigFraction squares;
    private BigFraction atLeast;
    private BigFraction atMost;
    private long tried;

    Correlation(FiniteFunction function) {
        this.function = function;
        values = function.values();
        squares = function.sumOfSquares();
        Price trivial = Price.trivial(values);
        atLeast = trivial.attained();
        atMost = trivial.atMost();
    }

    BigFraction atLeast() {
        return atLeast;
    }

    BigFraction atMost() {
        return atMost;
    }

    /** Kurkova's Theorem 2, which is the dual bound with the function itself as the duals. */
    BigFraction bound() {
        return atMost.signum() == 0 ? BigFraction.ZERO : squares.divide(atMost);
    }

    /** Takes a first look, and returns the halfspaces that it met. */
    List<HalfspaceColumn> explore(HeuristicPricing heuristic, ExactPricing pricing, long work) {
        double[] scaled = new double[function.size()];
        Arrays.setAll(scaled, function.values()::scaled);
        List<HalfspaceColumn> found = new ArrayList<>(heuristic.find(scaled, 0, List.of(), 1));
        found.forEach(halfspace -> atLeast = Fractions.max(atLeast, with(halfspace)));
        found.addAll(advance(pricing, work));
        return found;
    }

    private BigFraction with(HalfspaceColumn halfspace) {
        BigInteger sum = IntStream.range(0, function.size())
                .mapToObj(point -> halfspace.has(point)
                        ? function.values().values().get(point)
                        : function.values().values().get(point).negate())
                .reduce(BigInteger.ZERO, BigInteger::add);
        return function.values().unit().multiply(sum.abs());
    }

    /** Searches for about so much work. Each search starts afresh, so one not twice as long as the last is skipped. */
    List<HalfspaceColumn> advance(ExactPricing pricing, long work) {
        if (work < 2 * tried || !pricing.canBranch()) {
            return List.of();
        }
        tried = work;
        return search(pricing, price -> price.work() > work);
    }

    /** Searches until the limits meet, or the caller has had enough. */
    List<HalfspaceColumn> search(ExactPricing pricing, Predicate<Price> enough) {
        if (atLeast.compareTo(atMost) >= 0) {
            return List.of();
        }
        Price last = pricing.price(values, price -> take(price) || enough.test(price))
                .price();
        take(last);
        return last.found();
    }

    private boolean take(Price price) {
        atLeast = Fractions.max(atLeast, price.attained());
        atMost = Fractions.min(atMost, price.atMost());
        return atLeast.compareTo(atMost) >= 0;
    }
}
