package dev.stepnet;

import dev.stepnet.data.BadInputException;
import java.util.Optional;

/**
 * A place for one fit's checkpoint. {@code dev.stepnet.io.CheckpointFile} is a file; implement this for anywhere else.
 * The bytes are the same in every store, and carry their own version and checksum. Messages name the store by its
 * {@code toString}. All methods are called on the thread that runs the fit.
 */
public interface CheckpointStore {
    /**
     * Begins a fit, and returns what was last saved, if anything was.
     *
     * @throws BadInputException if the store cannot be used, as when another fit has it open
     */
    Optional<byte[]> open();

    /**
     * Replaces the checkpoint, whole or not at all. After a failure the fit goes on, and tries again at its next save.
     *
     * @return false if it failed, which the store itself should report
     */
    boolean save(byte[] checkpoint);

    /** Ends a fit for which {@link #open} returned. */
    default void close() {}
}
