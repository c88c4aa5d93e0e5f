package dev.stepnet.appraise;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.train.Request;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Schwarz's criterion, -2 ln(likelihood) + parameters x ln(rows), for the noise whose likelihood each loss maximises.
 * The noise's scale is fitted, so other units for the target or the weights add one constant to every width's value.
 */
public final class Bic {
    private final Request request;
    private final int rows;
    private final BigFraction weight;

    public Bic(Dataset data, Request request) {
        this.request = request;
        this.rows = Rows.weighty(data);
        this.weight = Rows.totalWeight(data);
    }

    /** For a network of at most one hidden layer: its walls, its laws, and the scale of a regression's noise. */
    public int parameters(Network network) {
        int neurons = network.terms().size();
        int laws = neurons + (request.hasBase() ? 1 : 0);
        return neurons * request.inputs().size()
                + laws * (request.regressors().size() + 1)
                + (request.loss().needsLabels() ? 0 : 1);
    }

    /** Minus infinity for a perfect regression. Empty where there are too few rows to tell a fit from a copy of them. */
    public OptionalDouble of(Network network, BigFraction loss) {
        int parameters = parameters(network);
        return parameters >= rows || request.loss().kind() == Loss.Kind.CUSTOM
                ? OptionalDouble.empty()
                : OptionalDouble.of(rows * deviance(loss.divide(weight)) + parameters * StrictMath.log(rows));
    }

    /** The mean over the rows of -2 ln(likelihood). */
    private double deviance(BigFraction mean) {
        Loss loss = request.loss();
        return switch (loss.kind()) {
            case SQUARED -> gaussian(mean);
            // Huber's loss is half a square where most residuals lie.
            case HUBER -> gaussian(mean.multiply(2));
            case ABSOLUTE -> 2 * (log(mean.multiply(2)) + 1);
            case QUANTILE -> {
                BigFraction q = Fractions.of(loss.parameter().orElseThrow());
                yield 2 * (log(mean.divide(q.multiply(BigFraction.ONE.subtract(q)))) + 1);
            }
            // Uniform noise. The largest error is no sum, so it is set against the mean weight.
            case MAX -> 2 * log(mean.multiply(2L * rows));
            case ZERO_ONE -> 2 * entropy(Math.min(mean.doubleValue(), 0.5));
            case LOGISTIC, CUSTOM -> 2 * mean.doubleValue();
        };
    }

    private static double gaussian(BigFraction variance) {
        return log(variance) + 1 + StrictMath.log(2 * Math.PI);
    }

    private static double entropy(double rate) {
        return rate == 0 ? 0 : -rate * StrictMath.log(rate) - (1 - rate) * StrictMath.log1p(-rate);
    }

    /** A loss may lie beyond the range of doubles. */
    private static double log(BigFraction value) {
        BigDecimal rounded = Fractions.round(value, MathContext.DECIMAL128);
        return StrictMath.log(rounded.unscaledValue().doubleValue()) - rounded.scale() * StrictMath.log(10);
    }
}
