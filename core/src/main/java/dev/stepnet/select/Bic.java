package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.train.Request;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Schwarz's criterion, -2 ln(likelihood) + parameters x ln(rows), for the noise whose likelihood each loss maximises.
 * The noise's scale is fitted, so other units for the target or the weights add one constant to every width's value.
 */
public final class Bic {
    /** A mean Huber loss below this share of delta squared puts delta ten deviations out, where no tail is left. */
    private static final double NORMAL_SHARE = 0.005;

    private final Request request;
    private final int rows;
    private final BigFraction weight;

    public Bic(Dataset data, Request request) {
        this.request = request;
        this.rows = (int) Rows.weighty(data).count();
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
            case HUBER -> huber(mean, Fractions.of(loss.parameter().orElseThrow()));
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

    /**
     * Noise of density exp(-loss / s) / Z, with the likeliest s. It is normal if delta is large and Laplace's if delta
     * is small, so mean / s lies between their 1/2 and 1; the deviance is convex in it.
     */
    private static double huber(BigFraction mean, BigFraction delta) {
        double logShare = log(mean) - 2 * log(delta);
        if (logShare < StrictMath.log(NORMAL_SHARE)) {
            return gaussian(mean.multiply(2));
        }
        DoubleUnaryOperator half = ratio -> ratio + logHuberMass(StrictMath.log(ratio) - logShare);
        double low = 0.5;
        double high = 1;
        while (high - low > 1e-9) {
            double third = (high - low) / 3;
            if (half.applyAsDouble(low + third) < half.applyAsDouble(high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        return 2 * (half.applyAsDouble(low) + log(delta));
    }

    /** With t = delta^2 / s, Z / delta is 2 exp(-t / 2) / t times the sum of 1, t, t^2 / 3, t^3 / (3 x 5) and so on. */
    private static double logHuberMass(double logT) {
        double t = StrictMath.exp(logT);
        double sum = 1;
        double term = t;
        for (int odd = 3; sum + term > sum; odd += 2) {
            sum += term;
            term *= t / odd;
        }
        return StrictMath.log(2 * sum) - t / 2 - logT;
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
