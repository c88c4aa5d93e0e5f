package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.lp.Vectors;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A loss plus a penalty on the terms. Take duals u that sum to 0, and to at most the penalty either way on every
 * halfspace. Any network's outputs o then have u.o at most its penalty, so the least of loss(o) + u.o is a lower bound.
 */
final class PenalisedMaster implements Master {
    /** The share of the objective that shortening the terms may cost. */
    private static final double ROUNDING = 1e-8;

    private static final int MOST_DIGITS = 24;

    private final Problem problem;
    private final PointSet pointSet;
    private final PointLoss loss;
    private final BigFraction penalty;
    private final double scaledPenalty;
    private final Lasso lasso;
    private final Incumbent<Evaluation> incumbent;
    private WideLayer layer;

    private boolean certified;

    /** Starts from an incumbent without neurons. */
    PenalisedMaster(Problem problem, PointSet pointSet, PointLoss loss, Incumbent<Evaluation> incumbent) {
        this.problem = problem;
        this.pointSet = pointSet;
        this.loss = loss;
        this.incumbent = incumbent;
        penalty = Fractions.of(problem.modelClass().get(ModelClass.PENALTY));
        double scaled =
                penalty.multiply(loss.outputUnit()).divide(problem.unit()).doubleValue();
        scaledPenalty = Math.max(1e-100, Math.min(1e100, scaled));
        lasso = new Lasso(loss, pointSet);
        layer = new WideLayer(incumbent.best().network().base().bias(), List.of());
    }

    @Override
    public boolean improve(List<HalfspaceColumn> columns, Meter meter) {
        certified = false;
        return lasso.solve(columns, scaledPenalty, meter);
    }

    @Override
    public BigFraction estimate() {
        return BigFraction.from(lasso.value(scaledPenalty)).multiply(problem.unit());
    }

    @Override
    public List<HalfspaceColumn> support() {
        return lasso.support();
    }

    @Override
    public double[] duals() {
        return lasso.residuals();
    }

    /** Halfspaces that pass the penalty by noise alone would keep heuristic pricing busy, and hide those that matter. */
    @Override
    public double level() {
        return 2 * (scaledPenalty + Math.min(8 * lasso.noise(), scaledPenalty / 1000));
    }

    @Override
    public Duals exactDuals() {
        return Duals.of(duals()).balanced();
    }

    /** As the duals sum to 0, their sum on a halfspace is half of its correlation. */
    @Override
    public BigFraction bound(Duals duals, Price price) {
        if (Arrays.stream(duals.values()).sum() != 0) {
            throw new IllegalStateException("a free base needs duals that sum to 0");
        }
        BigFraction correlation = price.atMost();
        BigFraction own = problem.unit().divide(loss.outputUnit()).divide(Fractions.powerOfTwo(duals.exponent()));
        return loss.bound(
                duals.values(),
                correlation.signum() == 0
                        ? own
                        : Fractions.min(own, penalty.multiply(2).divide(correlation)));
    }

    @Override
    public void certify(Meter meter) {
        if (!certified) {
            WideLayer present = present(meter);
            if (incumbent.offer(evaluate(present, meter))) {
                layer = present;
            }
            certified = true;
        }
    }

    /** The incumbent's layer. */
    WideLayer layer() {
        return layer;
    }

    Evaluation evaluate(WideLayer network, Meter meter) {
        return Evaluation.of(problem, network.network(), network.regions(pointSet, meter), meter);
    }

    /** The present solution, to the fewest decimal places that keep its value. Near the optimum these are few. */
    WideLayer present(Meter meter) {
        List<HalfspaceColumn> support = lasso.support();
        BigDecimal unit = Fractions.round(loss.outputUnit(), MathContext.UNLIMITED);
        BigDecimal offset = Fractions.round(loss.outputOffset(), MathContext.UNLIMITED);
        BigDecimal[] exact = lasso.decimals();
        double allowed = lasso.value(scaledPenalty) * (1 + ROUNDING);
        BigDecimal[] rounded = new BigDecimal[exact.length];
        double[] scaled = new double[exact.length];
        for (int digits = 0; digits <= MOST_DIGITS; digits++) {
            meter.spend(BitColumn.work(pointSet.size, exact.length) + 30L * pointSet.size + 1000L * exact.length);
            for (int k = 0; k < exact.length; k++) {
                rounded[k] = exact[k].setScale(digits + unit.scale() - unit.precision(), RoundingMode.HALF_EVEN);
                scaled[k] = (k == 0 ? rounded[k].subtract(offset) : rounded[k])
                        .divide(unit, MathContext.DECIMAL128)
                        .doubleValue();
            }
            if (value(scaled, support) <= allowed) {
                break;
            }
        }
        return new WideLayer(
                Fractions.of(rounded[0]),
                IntStream.range(0, support.size())
                        .mapToObj(k -> WideLayer.unit(support.get(k), Fractions.of(rounded[k + 1])))
                        .toList());
    }

    private double value(double[] baseAndTerms, List<HalfspaceColumn> support) {
        double[] terms = Arrays.copyOfRange(baseAndTerms, 1, baseAndTerms.length);
        double[] outputs = BitColumn.combine(terms, support, pointSet.size);
        Arrays.setAll(outputs, i -> outputs[i] + baseAndTerms[0]);
        return loss.value(outputs) + scaledPenalty * Vectors.norm(terms);
    }
}
