package dev.stepnet.method;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.work.Meter;
import org.jspecify.annotations.Nullable;

/** A source of candidate networks. It never supplies a bound, and each candidate is evaluated before it counts. */
public interface Heuristic {
    /** One piece of work, which depends only on the trials that were committed before it was made. */
    interface Trial {
        /** Runs on any thread, and returns a network if it has found one worth evaluating. */
        @Nullable
        NetworkWeights run(Meter meter);

        /** Lets later trials build on this one. */
        void commit();

        /** Writes the trial as it was made, even while it runs. */
        void save(Encoder out);
    }

    Trial next(long work, Meter meter);

    /** The tag of what it saves, which changes with the layout or the meaning. Another tag is left unread. */
    String format();

    /** Writes what the committed trials have left, for a checkpoint. */
    void save(Encoder out);

    /** Makes a new heuristic go on exactly as the saved one would have. */
    void restore(Decoder in);

    /** After {@link #restore}, makes a saved trial again. */
    Trial restoreTrial(Decoder in, long work);
}
