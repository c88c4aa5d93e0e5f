package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.inference.LawErrors;
import dev.stepnet.inference.SupF;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Termination;
import dev.stepnet.select.WildResampler;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Tests a least-squares fit against the same class without a neuron: sup-F, with a p-value from a wild bootstrap with
 * fixed regressors, after Hansen (1996). Every refit searches the fit's whole class, so the p-value allows for the choice
 * of thresholds, slants and columns. It assumes independent rows, whose variances may differ.
 */
public final class BreakTest {
    private final Optional<BigDecimal> statistic;
    private final int replicates;
    private final long seed;
    private int above;
    private int below;
    private @Nullable StopReason stoppedBy;

    private BreakTest(Optional<BigDecimal> statistic, int replicates, long seed) {
        this.statistic = statistic;
        this.replicates = replicates;
        this.seed = seed;
    }

    /**
     * Runs the test.
     *
     * @param trainer gives the threads, and a time limit that covers all refits together
     * @param listener hears the number of refits so far after each one, on the caller's thread
     * @throws BadInputException if there is an {@link #obstacle}, or these are not the fit's training rows
     */
    public static BreakTest of(
            Fit fit, Dataset training, Trainer trainer, int replicates, long seed, IntConsumer listener) {
        Checks.require(replicates >= 1, "a test needs at least 1 replicate");
        ModelClass asked = RestoredFit.modelClass(fit);
        obstacle(asked).ifPresent(reason -> {
            throw new BadInputException(reason);
        });
        Refits refits = new Refits(trainer, asked);
        RestoredFit restored = RestoredFit.of(fit, training, false);
        Problem none = new Problem(
                restored.problem().table(),
                asked.with(ModelClass.LAYERS, List.of()).with(ModelClass.CONTINUOUS, false),
                List.of());
        Evaluation without = Training.unpolished(none, RunSettings.quiet(0, 1, new Deadline(null, () -> false)))
                .bounds()
                .incumbent();
        BigFraction loss = fit.exactObjective();
        if (fit.network().layers().isEmpty() || without.loss().compareTo(loss) <= 0) {
            // No statistic is below 0.
            BreakTest test = new BreakTest(Optional.of(BigDecimal.ZERO), replicates, seed);
            test.above = replicates;
            return test;
        }
        int degrees = new LawErrors(restored.problem(), restored.evaluation()).degreesOfFreedom();
        BreakTest test = new BreakTest(
                loss.signum() == 0 || degrees <= 0
                        ? Optional.empty()
                        : Optional.of(Fractions.round(
                                without.loss().subtract(loss).divide(loss).multiply(degrees), new MathContext(12))),
                replicates,
                seed);
        WildResampler resampler =
                new WildResampler(without.network().named(none.table().names(), List.of()), training, seed);
        test.refit(refits, asked, training, resampler, new SupF(loss.divide(without.loss())), listener);
        return test;
    }

    private void refit(
            Refits refits,
            ModelClass asked,
            Dataset training,
            WildResampler resampler,
            SupF supF,
            IntConsumer listener) {
        AtomicInteger done = new AtomicInteger();
        Termination end = refits.replicates(asked, training).run(replicates, resampler::next, supF::compare, refit -> {
            switch (refit.side()) {
                case BELOW -> below++;
                case AT_OR_ABOVE -> above++;
                case UNKNOWN -> stoppedBy = refits.reason(refit.termination());
            }
            listener.accept(done.incrementAndGet());
            return true;
        });
        if (end != Termination.EXHAUSTED) {
            stoppedBy = refits.reason(end);
        }
    }

    /** Why a fit by this trainer could not be tested, if so. This takes no search. */
    public static Optional<String> obstacle(Trainer trainer, Dataset data) {
        return obstacle(trainer.resolve(data));
    }

    private static Optional<String> obstacle(ModelClass asked) {
        if (!asked.loss().equals(Loss.squared())) {
            return Optional.of("the test for a break needs squared loss, not " + asked.loss());
        }
        if (asked.uses(ModelClass.RIDGE) || asked.hasFreeWidth()) {
            return Optional.of("the test for a break compares plain least squares in a class of fixed size, which a "
                    + (asked.uses(ModelClass.RIDGE)
                            ? "ridge"
                            : asked.uses(ModelClass.PENALTY) ? "penalty" : "break cost")
                    + " is not");
        }
        return asked.hasNeurons() && !asked.inputs().isEmpty()
                ? Optional.empty()
                : Optional.of("the test for a break needs a neuron and an input");
    }

    /**
     * (RSS0 - RSS) / (RSS / (rows - free coefficients)), where RSS0 is the loss without a neuron. Empty if the fit is
     * perfect. A fit that is not optimal gives too small a statistic, and so too large a p-value.
     */
    public Optional<BigDecimal> statistic() {
        return statistic;
    }

    /** (1 + the refits not proven to lie below the statistic) / (1 + the replicates). A stop can only raise it. */
    public double pValue() {
        return (1.0 + replicates - below) / (1.0 + replicates);
    }

    /** The refits that were asked for. */
    public int replicates() {
        return replicates;
    }

    /** The refits whose statistic is proven to reach the fit's. */
    public int atOrAbove() {
        return above;
    }

    /** The refits that were stopped before their side was known, or never begun. */
    public int undecided() {
        return replicates - above - below;
    }

    public long seed() {
        return seed;
    }

    /** Why some refits are {@link #undecided}. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }
}
