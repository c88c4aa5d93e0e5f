package dev.stepnet.method;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A checkpoint, as a method with tasks sees it. */
public interface StateKeeper {
    /** The state to continue, if there is one. */
    @Nullable
    MethodState saved();

    /** The gap that the saved state discarded networks by. It may be below the one that is asked for now. */
    double gap();

    /** From now on, saves what this gives. It is asked on the run's own thread, and null means nothing yet. */
    void follow(Supplier<@Nullable MethodState> state);
}
