package dev.stepnet;

import dev.stepnet.data.Dataset;
import dev.stepnet.train.Request;
import dev.stepnet.work.Deadline;
import java.time.Duration;
import java.util.Optional;

/** Many fits with one trainer's options, under its one time limit. */
final class Refits {
    private final Trainer trainer;
    private final Request request;
    private final int rows;
    private final Deadline deadline;

    Refits(Trainer trainer, Dataset data) {
        this.trainer = trainer;
        this.deadline = new Deadline(trainer.timeLimit(), trainer.stop());
        this.request = trainer.request(data);
        this.rows = data.rows();
    }

    Request request() {
        return request;
    }

    /** Why no further fit should start, if so. */
    Optional<StopReason> stop() {
        return deadline.isReached()
                ? Optional.of(deadline.isCancelled() ? StopReason.INTERRUPTED : StopReason.TIME_LIMIT)
                : Optional.empty();
    }

    /** The options, less the shape, for a fit of these rows that may take a share of the time left. */
    Trainer.Builder builder(Dataset data, double share) {
        Trainer.Builder builder = Trainer.builder()
                .inputs(request.inputs())
                .regressors(request.regressors())
                .loss(request.loss())
                // The same share of the rows, rounded up.
                .minRows((int) (((long) request.minRows() * data.rows() + rows - 1) / rows))
                .gap(request.gap())
                .threads(request.threads())
                .stopWhen(trainer.stop());
        if (!request.hasBase()) {
            builder.noBase();
        }
        Duration limit = trainer.timeLimit();
        if (limit == null) {
            return builder.noTimeLimit();
        }
        Duration left = limit.minus(deadline.elapsed());
        double nanos = 1e9 * left.getSeconds() + left.getNano();
        return builder.timeLimit(Duration.ofNanos((long) Math.max(0, share * nanos)));
    }
}
