package dev.stepnet.train;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.schedule.Search;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.NetworkCodec;
import dev.stepnet.problem.Termination;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one fit's checkpoint. Whatever the method, that holds the best network and the bound. They are kept beside a
 * resumed run rather than fed into it, so that the run takes the path of an uninterrupted one.
 */
public final class CheckpointKeeper {
    /**
     * Where checkpoints go.
     *
     * @param save returns whether it succeeded
     */
    public record Store(String name, Predicate<byte[]> save, Duration every, Consumer<String> notices) {}

    private final Store store;
    private final Request request;
    private final ProblemFingerprint identity;
    private final @Nullable Checkpoint earlier;

    /** The gap that the search discards by, which for a continued one may be below that asked for now. */
    private final double gap;

    private @Nullable Bounds best;
    private @Nullable Search search;
    private long savedAt = System.nanoTime();

    /**
     * Reads the last checkpoint, if there is one.
     *
     * @throws BadCheckpointException if this fit cannot continue it; so may the fit itself, but always before it has saved anything
     */
    public CheckpointKeeper(Dataset data, Request request, byte @Nullable [] saved, Store store) {
        this.store = store;
        this.request = request;
        earlier = saved == null ? null : Checkpoint.of(saved);
        identity = ProblemFingerprint.of(data, request);
        if (earlier != null) {
            earlier.identity().require(identity);
        }
        gap = earlier != null && earlier.search() != null ? earlier.gap() : request.gap();
        if (gap > request.gap()) {
            String used = text(gap);
            throw new BadCheckpointException(
                    "was made with a gap of " + used + ", and has discarded networks that a smaller gap"
                            + " needs. Let it finish with a gap of " + used + " first, or use another checkpoint");
        }
    }

    boolean hasTasks() {
        return earlier != null && earlier.search() != null;
    }

    /**
     * Runs a method from a start, unless the checkpoint has the answer, and saves where it ends. The class is the one
     * that the method searches, which need not be the request's.
     */
    Training.Result run(
            Problem problem,
            List<Integer> widths,
            int minRows,
            Bounds start,
            Function<Bounds, Training.Result> method) {
        if (earlier == null) {
            return finish(problem, method, start);
        }
        Bounds kept = new Bounds(
                NetworkCodec.audit(earlier.best(), problem, widths, minRows), earlier.lower(), earlier.nodes());
        best = kept;
        if (earlier.isFinished() && earlier.gap() <= request.gap()) {
            tell("The checkpoint " + store.name + " holds a finished search.");
            return new Training.Result(problem, kept, earlier.termination());
        }
        tell(
                hasTasks()
                        ? "Continuing the search in " + store.name + "."
                        : "Keeping the network and the bound in " + store.name + "; the proof begins again.");
        return finish(problem, method, earlier.isFinished() ? kept : start);
    }

    private Training.Result finish(Problem problem, Function<Bounds, Training.Result> method, Bounds start) {
        Training.Result result;
        try {
            result = method.apply(start);
        } catch (BadInputException e) {
            // A cluster has failed, which leaves the search whole.
            if (search != null) {
                pause(improve(search.bounds()));
            }
            throw e;
        }
        Bounds end = improve(result.bounds());
        // A search that has only met a wider gap than its own keeps its tasks.
        if (result.termination() == Termination.DEADLINE || gap < request.gap()) {
            pause(end);
        } else {
            save(end, result.termination());
        }
        return new Training.Result(problem, end, result.termination());
    }

    /** Saves a run that has more to do, and says how to go on. */
    private void pause(Bounds end) {
        if (!save(end, Termination.DEADLINE)) {
            return;
        }
        String how = gap < request.gap() ? "run the fit with a gap of " + text(gap) : "run the same fit again";
        tell(
                search != null || hasTasks()
                        ? "Saved the search in " + store.name + "; " + how + " to continue it."
                        : "Saved the best network and the bound in " + store.name + ".");
    }

    private static String text(double gap) {
        return Fractions.shortestDecimal(gap).toPlainString();
    }

    /** Continues the saved search, if there is one, and from now on saves this one. */
    void follow(Search next, DoubleFunction<Cutoff> cutoffAtGap) {
        byte[] snapshot = earlier == null ? null : earlier.search();
        if (snapshot != null) {
            next.resume(snapshot, cutoffAtGap.apply(gap));
        }
        search = next;
    }

    /** Takes note of the run's standing, saves if that is due, and returns the best of this run and the earlier ones. */
    Bounds note(Bounds now) {
        Bounds known = improve(now);
        boolean beforeResuming = search == null && hasTasks();
        if (!beforeResuming && Duration.ofNanos(System.nanoTime() - savedAt).compareTo(store.every) >= 0) {
            save(known, Termination.DEADLINE);
        }
        return known;
    }

    private Bounds improve(Bounds now) {
        best = best == null
                ? now
                : new Bounds(
                        best.incumbent().loss().compareTo(now.incumbent().loss()) < 0
                                ? best.incumbent()
                                : now.incumbent(),
                        Fractions.max(best.lower(), now.lower()),
                        Math.max(best.nodes(), now.nodes()));
        return best;
    }

    private boolean save(Bounds bounds, Termination termination) {
        byte[] tasks = termination != Termination.DEADLINE
                ? null
                : search != null ? search.snapshot() : earlier != null ? earlier.search() : null;
        double savedGap = gap;
        Termination savedEnding = termination;
        if (termination == Termination.DEADLINE && tasks == null && earlier != null && earlier.isFinished()) {
            // Until a finer proof has tasks to continue, the one that finished at a wider gap stands.
            savedGap = earlier.gap();
            savedEnding = earlier.termination();
        }
        NetworkWeights network = bounds.incumbent().network();
        boolean saved = store.save.test(
                new Checkpoint(identity, savedGap, savedEnding, network, bounds.lower(), bounds.nodes(), tasks)
                        .toBytes());
        savedAt = System.nanoTime();
        return saved;
    }

    private void tell(String notice) {
        store.notices.accept(notice);
    }
}
