package dev.stepnet.train;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.Method.Outcome;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.StateKeeper;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one fit's checkpoint. Whatever the method, that holds the best network and the bound. They are kept beside a
 * resumed run rather than fed into it, so that the run takes the path of an uninterrupted one.
 */
public final class CheckpointKeeper implements StateKeeper {
    /**
     * Where checkpoints go.
     *
     * @param save returns whether it succeeded
     */
    public record Store(String name, Predicate<byte[]> save, Duration every, Consumer<String> notices) {}

    private final Store store;
    private final double askedGap;
    private final ProblemFingerprint fingerprint;
    private final @Nullable Checkpoint earlier;

    /** The earlier state, unless no method reads its format. The network and the bound hold without it. */
    private final @Nullable MethodState saved;

    private final double gap;
    private @Nullable Bounds best;
    private @Nullable Supplier<@Nullable MethodState> state;
    private long savedAt = System.nanoTime();

    /**
     * Reads the last checkpoint, if there is one.
     *
     * @throws BadCheckpointException if this fit cannot continue it; so may the fit itself, but always before it has saved anything
     */
    public CheckpointKeeper(Dataset data, ModelClass modelClass, double askedGap, byte @Nullable [] file, Store store) {
        this.store = store;
        this.askedGap = askedGap;
        earlier = file == null ? null : Checkpoint.of(file);
        fingerprint = ProblemFingerprint.of(data, modelClass);
        if (earlier != null) {
            earlier.problem().require(fingerprint);
        }
        MethodState found = earlier == null ? null : earlier.state();
        saved = found != null
                        && MethodRun.METHODS.stream()
                                .anyMatch(method -> method.stateFormats().contains(found.format()))
                ? found
                : null;
        gap = earlier != null && saved != null ? earlier.gap() : askedGap;
        if (gap > askedGap) {
            String used = text(gap);
            throw new BadCheckpointException(
                    "was made with a gap of " + used + ", and has discarded networks that a smaller gap"
                            + " needs. Let it finish with a gap of " + used + " first, or use another checkpoint");
        }
    }

    @Override
    public @Nullable MethodState saved() {
        return saved;
    }

    @Override
    public double gap() {
        return gap;
    }

    @Override
    public void follow(Supplier<@Nullable MethodState> source) {
        state = source;
    }

    /**
     * Runs a method from a start, unless the checkpoint has the answer, and saves where it ends. The problem is the one
     * that the method solves, which may be a reduction of the one that was asked.
     */
    Outcome run(Problem problem, Bounds start, Function<Bounds, Outcome> method) {
        if (earlier == null) {
            return finish(method, start);
        }
        Bounds kept = new Bounds(NetworkCodec.audit(earlier.best(), problem), earlier.lower(), earlier.nodes());
        best = kept;
        if (earlier.isFinished() && earlier.gap() <= askedGap) {
            tell("The checkpoint " + store.name + " holds a finished search.");
            return new Outcome(kept, earlier.termination());
        }
        tell(
                saved != null
                        ? "Continuing the search in " + store.name + "."
                        : "Keeping the network and the bound in " + store.name + "; the proof begins again.");
        return finish(method, earlier.isFinished() ? kept : start);
    }

    private Outcome finish(Function<Bounds, Outcome> method, Bounds start) {
        Outcome result;
        try {
            result = method.apply(start);
        } catch (BadInputException e) {
            // A cluster has failed, which leaves the search whole.
            if (state != null && best != null) {
                pause(best);
            }
            throw e;
        }
        Bounds end = improve(result.bounds());
        // A search that has only met a wider gap than its own keeps its tasks.
        if (result.termination().isPause() || gap < askedGap) {
            pause(end);
        } else {
            save(end, result.termination());
        }
        return new Outcome(end, result.termination());
    }

    /** Saves a run that has more to do, and says how to go on. */
    private void pause(Bounds end) {
        if (!save(end, Termination.DEADLINE)) {
            return;
        }
        String how = gap < askedGap ? "run the fit with a gap of " + text(gap) : "run the same fit again";
        tell(
                state != null || saved != null
                        ? "Saved the search in " + store.name + "; " + how + " to continue it."
                        : "Saved the best network and the bound in " + store.name + ".");
    }

    private static String text(double gap) {
        return Fractions.shortestDecimal(gap).toPlainString();
    }

    /** Takes note of the run's bounds, saves if that is due, and returns the best of this run and the earlier ones. */
    Bounds note(Bounds now) {
        Bounds known = improve(now);
        boolean beforeResuming = state == null && saved != null;
        if (!beforeResuming && Duration.ofNanos(System.nanoTime() - savedAt).compareTo(store.every) >= 0) {
            save(known, Termination.DEADLINE);
        }
        return known;
    }

    private Bounds improve(Bounds now) {
        best = best == null ? now : best.merge(now);
        return best;
    }

    private boolean save(Bounds bounds, Termination termination) {
        MethodState tasks = termination != Termination.DEADLINE ? null : state != null ? state.get() : saved;
        double savedGap = gap;
        Termination savedTermination = termination;
        if (termination == Termination.DEADLINE && tasks == null && earlier != null && earlier.isFinished()) {
            // Until a finer proof has tasks to continue, the one that finished at a wider gap stands.
            savedGap = earlier.gap();
            savedTermination = earlier.termination();
        }
        NetworkWeights network = bounds.incumbent().network();
        boolean done = store.save.test(
                new Checkpoint(fingerprint, savedGap, savedTermination, network, bounds.lower(), bounds.nodes(), tasks)
                        .toBytes());
        savedAt = System.nanoTime();
        return done;
    }

    private void tell(String notice) {
        store.notices.accept(notice);
    }
}
