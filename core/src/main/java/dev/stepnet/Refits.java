package dev.stepnet;

import dev.stepnet.data.Dataset;
import dev.stepnet.inference.Replicates;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Many fits with one trainer's options, under its one time limit. */
final class Refits {
    private final Trainer trainer;
    private final ModelClass modelClass;
    private final Deadline deadline;

    Refits(Trainer trainer, Dataset data) {
        this(trainer, trainer.resolve(data));
    }

    Refits(Trainer trainer, ModelClass resolved) {
        this.trainer = trainer;
        this.deadline = new Deadline(trainer.timeLimit(), trainer.stop());
        this.modelClass = resolved;
    }

    ModelClass modelClass() {
        return modelClass;
    }

    /** Why no further fit should start, if so. */
    Optional<StopReason> stop() {
        return deadline.isReached()
                ? Optional.of(deadline.isCancelled() ? StopReason.INTERRUPTED : StopReason.TIME_LIMIT)
                : Optional.empty();
    }

    /**
     * Fits a variant of the class, in a share of the time left.
     *
     * @param start a fit of the same rows whose network is of that variant too
     */
    Fit fit(ModelClass variant, Dataset rows, @Nullable Fit start, double share) {
        Duration limit = trainer.timeLimit();
        if (limit == null) {
            return trainer.refit(variant, rows, start, null);
        }
        Duration left = limit.minus(deadline.elapsed());
        double nanos = 1e9 * left.getSeconds() + left.getNano();
        return trainer.refit(variant, rows, start, Duration.ofNanos((long) Math.max(0, share * nanos)));
    }

    /** For fits of a variant to many tables that are drawn from the training rows. */
    Replicates replicates(ModelClass variant, Dataset training) {
        return new Replicates(variant, training.rows(), trainer.gap(), trainer.threads(), deadline);
    }

    /** Why a search that ended so has no proof. */
    StopReason reason(Termination termination) {
        return Fit.reason(termination, false, deadline);
    }

    /** The class with one hidden layer, or with none for a width of 0. */
    ModelClass withWidth(int width) {
        return modelClass.with(ModelClass.LAYERS, width == 0 ? List.of() : List.of(width));
    }
}
