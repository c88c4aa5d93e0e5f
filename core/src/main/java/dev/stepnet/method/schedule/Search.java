package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.Heuristic;
import dev.stepnet.method.tree.SearchCaches;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks and heuristic trials on several threads. Each job is handed out and merged at a fixed place in one order,
 * so the result does not depend on threads, on timing, or on where the search was saved and resumed. With a cluster,
 * the tasks move there after a first stretch of work, and only the trials stay.
 *
 * <p>The global bound is the least of the waiting and running tasks' bounds, the floor of all that was discarded, and
 * the incumbent's loss.
 */
public final class Search {
    private final Problem problem;
    private final Shape shape;
    private final Bounds start;
    private final Cutoff goal;
    private final Deadline deadline;
    private final Consumer<Bounds> listener;
    private Cutoff pruning;
    private byte @Nullable [] saved;
    private @Nullable Cluster cluster;
    private @Nullable Run run;

    /**
     * Prepares a search.
     *
     * @param start a network of the class, and a bound on them all
     * @param cutoff at that network's loss
     * @param listener hears of each better network, and otherwise of the standing now and then
     */
    public Search(
            Problem problem, Shape shape, Bounds start, Cutoff cutoff, Deadline deadline, Consumer<Bounds> listener) {
        this.problem = problem;
        this.shape = shape;
        this.start = start;
        this.deadline = deadline;
        this.listener = listener;
        goal = cutoff;
        pruning = cutoff;
    }

    /**
     * Makes the run continue from a {@link #snapshot} of the same problem.
     *
     * @param cutoff the one that the saved search discarded by. It goes on doing so, even if it may now end sooner
     */
    public void resume(byte[] snapshot, Cutoff cutoff) {
        saved = snapshot;
        pruning = cutoff;
    }

    public void use(Cluster workers) {
        cluster = workers;
    }

    /** Searches the networks on the table's distinct points. {@link #bounds} then tells the result. */
    public Termination run(DistinctPoints points, Heuristic heuristic, int threads) {
        try (Workers workers = new Workers(threads, deadline::isReached)) {
            SearchState state = new SearchState(problem, shape, tree(points, workers.meter()), start, pruning);
            Run begun = new Run(state, new LocalScheduler(state, heuristic, workers, deadline), threads);
            if (saved == null) {
                state.plant();
            } else {
                begun.restore(new Decoder(saved));
            }
            run = begun;
            return begun.toEnd(workers.meter());
        } catch (Stopped e) {
            return Termination.DEADLINE;
        }
    }

    private @Nullable Tree tree(DistinctPoints points, Meter meter) {
        try {
            return new SearchCaches(problem).tree(points, shape, meter);
        } catch (TooLarge e) {
            return null;
        }
    }

    public Bounds bounds() {
        return run == null ? start : run.bounds();
    }

    /** The whole state, for the listener or after the run; null if the search has none yet. */
    public byte @Nullable [] snapshot() {
        return run == null ? saved : run.save();
    }

    /** The search once its tree stands. */
    private final class Run {
        private final SearchState state;
        private final LocalScheduler window;
        private final @Nullable ClusterScheduler remote;
        private final int threads;
        private List<Evaluation> salvaged = List.of();

        Run(SearchState state, LocalScheduler window, int threads) {
            this.state = state;
            this.window = window;
            this.threads = threads;
            remote = cluster == null || state.tree == null ? null : new ClusterScheduler(state, state.tree, cluster);
        }

        Termination toEnd(Meter meter) {
            try {
                while (lower().compareTo(goal.at(state.incumbent().loss()).value()) < 0) {
                    meter.poll();
                    boolean busy = (remote != null && remote.areDue()) ? stepOn(remote, meter) : stepHere(meter);
                    if (!busy) {
                        return state.overflowed() ? Termination.TOO_LARGE : Termination.EXHAUSTED;
                    }
                    report();
                }
                return Termination.EXHAUSTED;
            } catch (Stopped e) {
                salvaged = window.salvage();
                return Termination.DEADLINE;
            }
        }

        /** Fills the window and merges one job. Returns false if there is nothing left to do. */
        private boolean stepHere(Meter meter) {
            while (window.size() < state.policy.window()) {
                meter.poll();
                if (wantsTrial()) {
                    window.startTrial();
                } else if (!state.queue.isEmpty()) {
                    window.startTask();
                } else {
                    break;
                }
            }
            if (window.size() == 0) {
                return false;
            }
            window.merge(this::report);
            return true;
        }

        private boolean stepOn(ClusterScheduler remote, Meter meter) {
            while (window.size() < threads && wantsTrial()) {
                window.startTrial();
            }
            if (window.size() == 0 && !hasTasks()) {
                return false;
            }
            remote.exchange(meter);
            while (window.isReady()) {
                window.merge(this::report);
            }
            return true;
        }

        private boolean hasTasks() {
            return !state.queue.isEmpty() || (remote != null && !remote.isIdle());
        }

        private boolean wantsTrial() {
            if (!hasTasks()) {
                return state.isHopeless() && state.policy.hasPatience();
            }
            double gap = 1 - lower().divide(state.incumbent().loss()).doubleValue();
            return state.policy.wantsTrial(gap, !state.isHopeless());
        }

        private BigFraction lower() {
            return state.lower(remote == null ? window.lower() : Math.min(window.lower(), remote.lower()));
        }

        private void report() {
            listener.accept(bounds());
        }

        Bounds bounds() {
            Evaluation best = state.incumbent();
            for (Evaluation found : salvaged) {
                best = found.loss().compareTo(best.loss()) < 0 ? found : best;
            }
            return new Bounds(best, lower(), state.nodes());
        }

        byte[] save() {
            Encoder out = new Encoder();
            out.whole(layout());
            state.save(out);
            state.queue.save(out, remote == null ? List.of() : remote.tasks());
            window.save(out);
            return out.toBytes();
        }

        void restore(Decoder in) {
            if (in.whole() != layout()) {
                throw new BadCheckpointException(
                        "was made by a release of stepnet that divides this search differently. Finish it"
                                + " with that release, or use another checkpoint");
            }
            state.restore(in);
            state.queue.restore(in, () -> Objects.requireNonNull(state.tree));
            window.restore(in);
        }

        private long layout() {
            return state.tree == null ? 0 : state.tree.layout();
        }
    }
}
