package dev.stepnet.method;

import dev.stepnet.objective.Bounds;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import java.util.Set;

/** One way to find and prove the best network of a class. */
public interface Method {
    /** Where a method ended, and why. After {@link Termination#TOO_LARGE} the next that applies takes over. */
    record Outcome(Bounds bounds, Termination termination) {}

    /** What to call it at the start of a sentence. */
    String name();

    /** The options that it takes into account. */
    Set<Option<?>> options();

    /** Whether it can solve a problem that uses only its {@link #options}. */
    boolean suits(RunContext run);

    /** A method that ignored an option would prove the optimum of another class, so it is refused such a problem. */
    default boolean applies(RunContext run) {
        return run.problem().modelClass().usesOnly(options()) && suits(run);
    }

    /**
     * Runs until the gap is closed or the deadline comes.
     *
     * @param start a network of the class, and a bound on them all
     * @throws Stopped only if it has nothing better than the start to show
     */
    Outcome solve(RunContext run, Bounds start);

    /** Whether it is only meant to give the next method a network and a bound to start from. */
    default boolean onlyPrepares(RunContext run) {
        return false;
    }

    /** Whether no other method is worth trying after it, even if it ends as {@link Termination#TOO_LARGE}. */
    default boolean isLast(RunContext run) {
        return false;
    }

    /** The formats of {@link MethodState} that it continues. A method with none has no tasks to save or to share. */
    default Set<String> stateFormats() {
        return Set.of();
    }
}
