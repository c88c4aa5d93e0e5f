package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.method.columns.VariationRun;
import dev.stepnet.network.Network;
import dev.stepnet.work.Deadline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a function's variation: the least sum of absolute weights with which perceptrons add up to it. A
 * perceptron is +1 on one side of a hyperplane and -1 on the other, and the constant counts as one.
 */
public final class Variation {
    private final VariationRun.Result result;
    private final Progress end;
    private final @Nullable StopReason stoppedBy;

    Variation(VariationRun.Result result, Deadline deadline) {
        this.result = result;
        VariationRun.Bounds bounds = result.bounds();
        if (bounds.lower().compareTo(bounds.upper()) > 0) {
            throw new IllegalStateException("the lower bound is above the cost of a network");
        }
        end = new Progress(bounds.upper(), bounds.lower(), bounds.nodes(), deadline.elapsed(), false);
        stoppedBy = VariationRun.TOLERANCE.isMet(bounds.upper(), bounds.lower())
                ? null
                : Fit.reason(result.termination(), false, deadline);
    }

    /** Whether the two bounds are within a relative 1e-6. */
    public boolean isOptimal() {
        return stoppedBy == null;
    }

    /** Why there is no proof, if there is none. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }

    /** A network with at most one hidden layer that equals the function exactly at every point. */
    public Network network() {
        return result.network();
    }

    /** The cost of {@link #network()}: with base b and terms c, the sum of abs(c) / 2, plus abs(b + sum of c / 2). */
    public double upperBound() {
        return Fractions.roundUp(exactUpperBound());
    }

    /** No network that equals the function costs less. */
    public double lowerBound() {
        return end.lowerBound();
    }

    public BigFraction exactUpperBound() {
        return end.exactObjective();
    }

    public BigFraction exactLowerBound() {
        return end.exactLowerBound();
    }

    /** The difference of the two over the upper bound, or 0 if both are 0. */
    public double gap() {
        return end.gap();
    }

    /** The largest abs(sum of f g) that was found for a perceptron g. */
    public BigFraction correlationAtLeast() {
        return result.correlationAtLeast();
    }

    /** No perceptron has a larger correlation. This equals {@link #correlationAtLeast()} once that search has ended. */
    public BigFraction correlationAtMost() {
        return result.correlationAtMost();
    }

    /** The lower bound of Kurkova's Theorem 2: the sum of f^2 over {@link #correlationAtMost()}, or 0 if f is 0. */
    public BigFraction correlationBound() {
        return result.correlationBound();
    }

    /**
     * The number of perceptrons that the function needs at least, if no weight's size is above a limit.
     *
     * @throws BadInputException unless the limit is above 0
     */
    public BigInteger leastPerceptrons(BigDecimal maxWeight) {
        Checks.require(maxWeight.signum() > 0, "the largest weight must be above 0");
        BigFraction needed = exactLowerBound().divide(Fractions.of(maxWeight));
        return new BigDecimal(needed.getNumerator())
                .divide(new BigDecimal(needed.getDenominator()), 0, RoundingMode.CEILING)
                .toBigInteger();
    }

    /** The distinct points. */
    public int points() {
        return result.points();
    }

    /** Cover's bound on the number of different perceptrons on these points. */
    public BigInteger perceptronsAtMost() {
        return result.perceptrons();
    }

    /**
     * Kurkova's Corollary 1, with Cover's bound: a variation that a random function on these points, of mean square 1,
     * reaches with at least this probability. Every such function reaches 1, so a smaller result says nothing.
     *
     * @throws BadInputException unless the probability is at least 0 and below 1
     */
    public double reachedWithProbability(double probability) {
        Checks.require(probability >= 0 && probability < 1, "the probability must be at least 0 and below 1");
        return Math.sqrt(points() / (2 * (logOfTwiceThePerceptrons() - StrictMath.log1p(-probability)))) * (1 - 1e-11);
    }

    /** Rounded up. */
    private double logOfTwiceThePerceptrons() {
        int bits = perceptronsAtMost().bitLength();
        double log = StrictMath.log(Rounding.toDouble(perceptronsAtMost(), bits - 1)) + bits * StrictMath.log(2);
        return log * (1 + 1e-12);
    }

    /** The nodes of all exact searches. */
    public long nodes() {
        return end.nodes();
    }

    public Duration elapsed() {
        return end.elapsed();
    }
}
