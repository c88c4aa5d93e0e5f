package dev.stepnet.inference;

import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.ExactMoments;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Compares refits with a fit by the share of the sum of squares of no neuron that they leave. The less they leave, the
 * larger their F statistic.
 */
public final class SupF {
    /** Drawn residuals are rounded, which must not turn a tie into a smaller statistic. */
    private static final BigFraction ROUNDING = BigFraction.of(1, 100_000_000_000L);

    public enum Side {
        BELOW,
        AT_OR_ABOVE,
        UNKNOWN
    }

    /** Where a refit's statistic lies, and how its search ended. */
    public record Comparison(Side side, Termination termination) {}

    private final BigFraction share;

    /** @param share what the fit leaves, from 0 to 1 */
    public SupF(BigFraction share) {
        this.share = share.add(ROUNDING.multiply(share.add(ROUNDING)));
    }

    /** Searches only until the side is proven. A good enough network proves one side, and a high enough bound the other. */
    public Comparison compare(Problem sample, RunSettings settings) {
        Meter meter = new Meter(settings.deadline()::isReached);
        BigFraction without = sample.hasBase()
                ? ExactMoments.leastLoss(sample, Sorting.identity(sample.table().rows()), meter)
                : Evaluation.ofConstant(sample).loss();
        BigFraction tie = without.multiply(share);
        AtomicBoolean known = new AtomicBoolean();
        Deadline deadline =
                new Deadline(null, () -> known.get() || settings.deadline().isReached());
        Consumer<Bounds> watch = now -> known.set(side(now.incumbent().loss(), now.lower(), tie) != Side.UNKNOWN);
        Refit refit = Refit.of(
                sample, RunSettings.quiet(0, settings.threads(), deadline).withListener(watch));
        Side side = side(refit.objective(), refit.lower(), tie);
        // What is optimal, and still not told from the fit, ties with it.
        return new Comparison(side == Side.UNKNOWN && refit.isOptimal() ? Side.AT_OR_ABOVE : side, refit.termination());
    }

    private static Side side(BigFraction objective, BigFraction lower, BigFraction tie) {
        return objective.subtract(tie).signum() <= 0
                ? Side.AT_OR_ABOVE
                : lower.subtract(tie).signum() > 0 ? Side.BELOW : Side.UNKNOWN;
    }
}
