package dev.stepnet.method;

import dev.stepnet.data.BadInputException;
import java.util.List;

/**
 * Other machines, for the length of one fit. They pass each batch to a {@code RemoteWorker} and return its reply. Running a
 * batch has no side effect, so it can be retried. Only the thread that runs the fit calls these methods.
 */
public interface Cluster extends AutoCloseable {
    /** The usual {@link #batchWork}: about two seconds. */
    long BATCH_WORK = 2_000_000_000L;

    /** How long {@link #replies} waits. Replies gather meanwhile, so that rounds are few and large. */
    long TICK_MILLIS = 20;

    /** Makes the bytes that a remote worker is built from available everywhere. It is called once, before any round. */
    void share(byte[] problem);

    /** How many batches can run at once just now. */
    int slots();

    /** The counted work of a long batch, from which the other budgets follow. */
    long batchWork();

    /** Starts a round, without waiting for it or for earlier ones. */
    void start(List<byte[]> batches);

    /**
     * Waits a moment, and returns the replies that have come since the last call.
     *
     * @throws BadInputException if the cluster has given up on a batch
     */
    List<byte[]> replies();

    /** Cancels whatever still runs. */
    @Override
    void close();
}
