package dev.stepnet;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.select.HeldOut;
import dev.stepnet.table.RowPartition;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A trained network, with what is proved about it. */
public final class Fit {
    private final Network network;
    private final ModelClass modelClass;
    private final Progress end;
    private final List<Region> regions;
    private final @Nullable StopReason stoppedBy;

    Fit(Training.Result result, double askedGap, Deadline deadline) {
        Problem problem = result.problem();
        Evaluation best = result.bounds().incumbent();
        NetworkWeights weights = best.network();
        network = weights.named(problem.table().names(), problem.labels());
        modelClass = problem.modelClass();
        end = new Progress(best.loss(), result.bounds().lower(), result.bounds().nodes(), deadline.elapsed(), false);
        RowPartition cells = best.regions();
        Function<BitSet, Affine> laws = weights.laws();
        List<BitSet> patterns = cells.patterns();
        regions = IntStream.range(0, cells.count())
                .mapToObj(i -> new Region(
                        () -> patterns.get(i),
                        problem.table().counts().of(cells.rows()[i]),
                        laws,
                        best.losses().get(i)))
                .toList();
        Tolerance tolerance = problem.tolerance();
        if (tolerance.isContradicted(best.loss(), result.bounds().lower())) {
            throw new IllegalStateException("the lower bound is above the loss of a network"
                    + (loss().function().isPresent() ? "; is the loss convex, and its subgradient right?" : ""));
        }
        boolean optimal = tolerance.isMet(best.loss(), result.bounds().lower());
        stoppedBy = optimal ? null : reason(result.termination(), end.gap() <= askedGap, deadline);
    }

    static StopReason reason(Termination termination, boolean withinGap, Deadline deadline) {
        if (termination == Termination.EXHAUSTED && withinGap) {
            return StopReason.GAP;
        }
        if (termination == Termination.OUT_OF_MEMORY) {
            return StopReason.MEMORY;
        }
        if (termination == Termination.DEADLINE || deadline.isReached()) {
            return deadline.isCancelled() ? StopReason.INTERRUPTED : StopReason.TIME_LIMIT;
        }
        return termination == Termination.TOO_LARGE ? StopReason.SIZE : StopReason.PRECISION;
    }

    /** The best network found. It reads the inputs, and then the regressors that are no inputs. */
    public Network network() {
        return network;
    }

    ModelClass modelClass() {
        return modelClass;
    }

    boolean isContinuous() {
        return modelClass.isContinuous();
    }

    public Loss loss() {
        return modelClass.loss();
    }

    /**
     * The class that was searched, by the names that a model file gives its options, such as {@code layers} or {@code
     * min_rows}. Each value is a number, a string, a Boolean or a list of such. Those that go without saying are left out:
     * one layer of one neuron, squared loss, and whatever else was not asked for.
     */
    public Map<String, Object> options() {
        return modelClass.named();
    }

    /**
     * Whether the objective meets the lower bound: exactly for zero-one loss, within a relative 1e-6 under a penalty
     * and for Huber, logistic, Poisson and a caller's own loss (the last three also within 1e-9 x the total weight), and within 1e-9
     * for the others.
     */
    public boolean isOptimal() {
        return stoppedBy == null;
    }

    /** Why there is no proof, if there is none. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }

    /** The loss of {@link #network()} on the training rows, plus any penalty or ridge. */
    public double objective() {
        return end.objective();
    }

    /** No network of the class has a smaller objective. */
    public double lowerBound() {
        return end.lowerBound();
    }

    /** The difference of the two over the objective, or 0 if both are 0. */
    public double gap() {
        return end.gap();
    }

    /** The objective without rounding, except that logistic, Poisson and a caller's own loss are summed in doubles. */
    public BigFraction exactObjective() {
        return end.exactObjective();
    }

    /** The loss on the training rows, without any penalty or ridge. */
    BigFraction lossWithoutCharges() {
        return LossFunction.of(loss())
                .total(regions.stream().map(Region::exactLoss).toList());
    }

    public BigFraction exactLowerBound() {
        return end.exactLowerBound();
    }

    /** The network's loss on other rows, without any penalty or ridge. */
    public BigFraction lossOn(Dataset data) {
        return HeldOut.loss(network, loss(), data);
    }

    public int rows() {
        return regions.stream().mapToInt(Region::rows).sum();
    }

    /** The nodes of the search tree that were bounded. */
    public long nodes() {
        return end.nodes();
    }

    public Duration elapsed() {
        return end.elapsed();
    }

    /** The regions that hold training rows. With one input and one layer they run from left to right. */
    public List<Region> regions() {
        return regions;
    }
}
