package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.lp.Vectors;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Bounds the variation on too many points for the linear program. Least squares under ever smaller penalties tends to
 * that program's solution, and needs memory only for the neurons in use. Steps make up what a fit leaves over, and its
 * residuals serve as duals.
 */
final class Approximation {
    /** Below this share of the first penalty, doubles have nothing to add. */
    private static final double LAST_PENALTY = 1e-10;

    private static final int MOST_DIGITS = 12;

    private final FiniteFunction function;
    private final PointSet pointSet;
    private final HeuristicPricing heuristic;
    private final Meter meter;
    private final PointLoss loss;
    private final Lasso lasso;
    private final double first;
    private double penalty;
    private List<HalfspaceColumn> columns;

    Approximation(
            FiniteFunction function,
            PointSet pointSet,
            HeuristicPricing heuristic,
            List<HalfspaceColumn> columns,
            Meter meter) {
        this.function = function;
        this.pointSet = pointSet;
        this.heuristic = heuristic;
        this.columns = columns;
        this.meter = meter;
        loss = new Squares(new Problem(function.table(), ModelClass.USUAL, List.of()), pointSet.groups, meter);
        lasso = new Lasso(loss, pointSet);
        first = Vectors.norm(lasso.residuals());
        penalty = first;
    }

    /** The duals of the steps alone: each step's sign at its end, less that at its start. On a line they are optimal. */
    static Duals dualsOfSteps(FiniteFunction function) {
        Integers f = function.values().values();
        long[] duals = new long[f.size()];
        int last = duals.length - 1;
        duals[0] = f.get(0).add(f.get(last)).signum();
        duals[last] = duals[0];
        for (int point = 1; point <= last; point++) {
            int sign = Integer.signum(f.compare(point, point - 1));
            duals[point] += sign;
            duals[point - 1] -= sign;
        }
        return new Duals(duals, 1);
    }

    /** Fits under a smaller penalty. Returns false if no further fit would gain. */
    boolean advance() {
        penalty /= 4;
        do {
            if (!lasso.solve(columns, penalty, meter)) {
                return false;
            }
            columns = heuristic.find(lasso.residuals(), 2 * penalty * 1.02, lasso.support(), 2);
        } while (!columns.isEmpty());
        return penalty > first * LAST_PENALTY;
    }

    Duals duals() {
        return Duals.of(lasso.residuals());
    }

    /** The present fit, rounded to the decimal place at which it and the steps cost least. That may leave no steps. */
    Representation representation(Meter allowed) {
        BigDecimal[] exact = lasso.decimals();
        BigDecimal unit = Fractions.round(loss.outputUnit(), MathContext.UNLIMITED);
        int coarsest = unit.scale() - unit.precision();
        int best = coarsest;
        double least = Double.POSITIVE_INFINITY;
        for (int places = coarsest; places <= coarsest + MOST_DIGITS; places++) {
            allowed.spend(BitColumn.work(pointSet.size, exact.length) + 1000L * exact.length);
            double cost = roughCost(exact, places);
            if (cost < least * (1 - 1e-9)) {
                least = cost;
                best = places;
            }
        }
        return exactly(exact, best, allowed);
    }

    private double roughCost(BigDecimal[] exact, int places) {
        BigDecimal unit = Fractions.round(function.values().scaledUnit(), MathContext.UNLIMITED);
        double[] terms = Arrays.stream(exact, 1, exact.length)
                .mapToDouble(term -> term.setScale(places, RoundingMode.HALF_EVEN)
                        .divide(unit, MathContext.DECIMAL128)
                        .doubleValue())
                .toArray();
        double[] outputs = BitColumn.combine(terms, lasso.support(), pointSet.size);
        double cost = Vectors.norm(terms);
        for (int i = 1; i < outputs.length; i++) {
            cost += Math.abs(
                    function.values().scaled(i) - function.values().scaled(i - 1) - outputs[i] + outputs[i - 1]);
        }
        return cost;
    }

    /** The base is left to the steps, which carry a constant of their own. */
    private Representation exactly(BigDecimal[] exact, int places, Meter allowed) {
        BigDecimal[] rest = function.values().decimals();
        List<HalfspaceColumn> support = lasso.support();
        List<WideLayer.Unit> units = new ArrayList<>();
        for (int k = 0; k < support.size(); k++) {
            BigDecimal term = exact[k + 1].setScale(places, RoundingMode.HALF_EVEN);
            if (term.signum() != 0) {
                allowed.spend(10L * pointSet.size);
                units.add(WideLayer.unit(support.get(k), Fractions.of(term)));
                BitSet fires = units.get(units.size() - 1).fires();
                fires.stream().forEach(point -> rest[point] = rest[point].subtract(term));
            }
        }
        int scale = Arrays.stream(rest).mapToInt(BigDecimal::scale).max().orElseThrow();
        IntegerColumn left = IntegerColumn.of(
                IntegerTable.UNREAD,
                Integers.of(rest.length, point -> rest[point].setScale(scale).unscaledValue()),
                Fractions.of(new BigDecimal(BigInteger.ONE, scale)));
        return Representation.of(new WideLayer(BigFraction.ZERO, units), left);
    }
}
