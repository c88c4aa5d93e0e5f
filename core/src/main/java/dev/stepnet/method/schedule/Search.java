package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.Heuristic;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Termination;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks and heuristic trials on several threads. Each job is handed out and merged at a fixed place in one order,
 * so the result does not depend on threads, on timing, or on where the search was saved and resumed. With a cluster,
 * the tasks move there after a first stretch of work, and only the trials and the {@link Ladder} stay.
 *
 * <p>The global bound is the least of the waiting and running tasks' bounds, the floor of all that was discarded, and
 * the incumbent's loss.
 */
public final class Search {
    /** Builds a search's tree, and throws {@link TooLarge} if it cannot. */
    public interface Trees {
        SearchSpace on(Roots roots, Meter meter);
    }

    private final Problem problem;
    private final Bounds start;
    private final Tolerance goal;
    private final RunSettings settings;
    private Tolerance pruning;
    private BooleanSupplier enough = () -> false;
    private Division division = Division.CONES;
    private boolean yields;
    private long shortProof = WorkPolicy.SHORT_PROOF;
    private @Nullable MethodState saved;
    private @Nullable Run run;

    /**
     * Prepares a search.
     *
     * @param start a network of the class, and a bound on them all
     */
    public Search(Problem problem, Bounds start, Tolerance goal, RunSettings settings) {
        this.problem = problem;
        this.start = start;
        this.goal = goal;
        this.settings = settings;
        pruning = goal;
    }

    /**
     * Makes the run continue from a {@link #snapshot} of the same problem, if there is one.
     *
     * @param tolerance the one that the saved search discarded by. It goes on doing so, even if it may now end sooner
     */
    void resume(@Nullable MethodState snapshot, Tolerance tolerance) {
        saved = snapshot;
        pruning = tolerance;
    }

    /** Ends the run, as exhausted, once this holds. It is asked at fixed places in the order of jobs, so runs repeat. */
    public void endWhen(BooleanSupplier condition) {
        enough = condition;
    }

    /** Lets the ladder begin after so much work on the proof. */
    void climbAfter(long work) {
        shortProof = work;
    }

    /** Searches a run's own class on its own points, by cones, with the local search beside it. */
    public Termination run(RunContext context) {
        return run(
                context.shape(),
                (roots, meter) -> Division.CONES.space(problem, context.points(), roots, meter),
                new LocalSearch(problem, context.shape(), context.meter()));
    }

    /** Searches one neuron by a plan. If cones can take over, it ends as soon as it gives up a part that matters. */
    Termination run(RunContext context, NeuronPlan plan) {
        division = plan.division();
        yields = plan.yieldsToCones();
        return run(context.shape(), plan::space, plan.heuristic(context));
    }

    /** Searches the networks of a shape. {@link #bounds} then tells the result. */
    public Termination run(Shape shape, Trees trees, Heuristic heuristic) {
        Deadline deadline = settings.deadline();
        try (Workers workers = new Workers(settings.threads(), deadline::isReached)) {
            Function<Roots, @Nullable SearchSpace> onRoots = roots -> tree(trees, roots, workers.meter());
            SavedSearch earlier = saved == null
                    ? null
                    : saved.format().equals(TreeSearch.VERSION_1)
                            ? Version1Search.read(saved.bytes(), problem, shape, onRoots)
                            : SavedSearch.of(saved.bytes());
            SearchState state = new SearchState(
                    problem, onRoots.apply(earlier == null ? Roots.NONE : earlier.roots()), start.toIncumbent(pruning));
            Run begun = new Run(state, new LocalScheduler(state, heuristic, workers, deadline), heuristic.format());
            if (earlier == null) {
                state.plant();
            } else {
                begun.restore(earlier);
            }
            run = begun;
            return begun.toEnd(workers.meter());
        } catch (Stopped e) {
            return Termination.DEADLINE;
        } catch (OutOfMemoryError e) {
            // A task may have been in this thread's hands, so neither the bound nor the state can be trusted any more.
            run = null;
            throw e;
        }
    }

    private static @Nullable SearchSpace tree(Trees trees, Roots roots, Meter meter) {
        try {
            return trees.on(roots, meter);
        } catch (TooLarge e) {
            return null;
        }
    }

    /** Whether it has sent any batch, whose reply may then still come. */
    boolean hasUsedCluster() {
        return run != null && run.remote != null && run.remote.hasBegun();
    }

    public Bounds bounds() {
        return run == null ? start : run.bounds();
    }

    /** The whole state, for the listener or after the run, or else the last whole one; null if there is none. */
    @Nullable
    MethodState snapshot() {
        if (run != null) {
            saved = new MethodState(division.format, run.save().toBytes());
        }
        return saved;
    }

    /** The search once its tree stands. */
    private final class Run {
        private final SearchState state;
        private final LocalScheduler local;
        private final @Nullable ClusterScheduler remote;
        private final String heuristicFormat;
        private List<Evaluation> salvaged = List.of();

        Run(SearchState state, LocalScheduler local, String heuristicFormat) {
            this.state = state;
            this.local = local;
            this.heuristicFormat = heuristicFormat;
            Cluster cluster = settings.cluster();
            remote = cluster == null || state.tree == null
                    ? null
                    : new ClusterScheduler(state, division, state.tree, cluster);
        }

        Termination toEnd(Meter meter) {
            try {
                while (!goal.isMet(state.incumbent().loss(), lower()) && !enough.getAsBoolean()) {
                    meter.poll();
                    if (yields && state.isHopeless()) {
                        return Termination.TOO_LARGE;
                    }
                    boolean busy = (remote != null && remote.areDue()) ? stepOn(remote, meter) : stepHere(meter);
                    if (!busy) {
                        return state.overflowed() ? Termination.TOO_LARGE : Termination.EXHAUSTED;
                    }
                    report();
                }
                return Termination.EXHAUSTED;
            } catch (Stopped e) {
                salvaged = local.salvage();
                return local.stop();
            }
        }

        /** Fills the window and merges one job. Returns false if there is nothing left to do. */
        private boolean stepHere(Meter meter) {
            while (local.size() < window()) {
                meter.poll();
                if (wantsTrial()) {
                    local.startTrial();
                } else if (!climbs()) {
                    if (state.queue.isEmpty()) {
                        break;
                    }
                    local.startTask();
                }
            }
            if (local.size() == 0) {
                return false;
            }
            local.merge(this::report);
            return true;
        }

        /** Boxes and covers lose more to a poor cutoff than they gain by starting beside the first trial. */
        private int window() {
            return division != Division.CONES && !state.policy.hasProved() ? 1 : state.policy.window();
        }

        private boolean stepOn(ClusterScheduler remote, Meter meter) {
            while (local.size() < settings.threads() && wantsTrial()) {
                local.startTrial();
            }
            if (local.size() < settings.threads()) {
                climbs();
            }
            if (local.size() == 0 && !hasTasks()) {
                return false;
            }
            remote.exchange(meter);
            while (local.isReady()) {
                local.merge(this::report);
            }
            return true;
        }

        /** Hands out a task of the ladder if one is due, and tells whether it did. */
        private boolean climbs() {
            return state.policy.wantsPass(shortProof) && hasTasks() && local.startOnLadder(lower());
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
            return state.lower(remote == null ? local.lower() : Math.min(local.lower(), remote.lower()));
        }

        private void report() {
            settings.listener().accept(bounds());
        }

        Bounds bounds() {
            Evaluation best = state.incumbent();
            for (Evaluation found : salvaged) {
                best = found.loss().compareTo(best.loss()) < 0 ? found : best;
            }
            return new Bounds(best, lower(), state.nodes());
        }

        SavedSearch save() {
            List<KeptNode> waiting = state.queue.entries();
            List<Task> elsewhere = remote == null ? List.of() : remote.tasks();
            List<Task> tasks = Stream.of(waiting.stream().map(KeptNode::task).toList(), elsewhere, local.tasks())
                    .flatMap(List::stream)
                    .toList();
            Map<String, byte[]> hints = new LinkedHashMap<>();
            hints.put(SavedSearch.NOTES, SavedSearch.notes(tasks));
            hints.put(SavedSearch.SCHEDULE, Encoder.bytesOf(out -> {
                state.policy.save(out);
                out.list(
                        Stream.concat(
                                        waiting.stream().map(KeptNode::bytes),
                                        elsewhere.stream().map(task -> 0L))
                                .toList(),
                        out::whole);
                local.saveJobs(out);
            }));
            if (state.policy.ladderWork > 0) {
                hints.put(SavedSearch.LADDER, Encoder.bytesOf(local::saveLadder));
            }
            hints.put(heuristicFormat, Encoder.bytesOf(local::saveHeuristic));
            return state.save(tasks, hints);
        }

        void restore(SavedSearch earlier) {
            Iterator<Task> tasks = state.restore(earlier).iterator();
            Decoder schedule = earlier.hint(SavedSearch.SCHEDULE);
            if (schedule != null) {
                state.policy.restore(schedule);
                for (long size : schedule.list(schedule::whole)) {
                    if (tasks.hasNext()) {
                        state.queue.add(KeptNode.gone(tasks.next(), size));
                    }
                }
                local.restore(schedule, tasks, earlier.hint(heuristicFormat));
                Decoder ladder = earlier.hint(SavedSearch.LADDER);
                if (ladder != null
                        && state.tree != null
                        && state.tree.unit().equals(earlier.roots().unit())) {
                    local.restoreLadder(ladder);
                }
            }
            // Whatever the hints say, no task of the proof is lost.
            tasks.forEachRemaining(task -> state.queue.add(task));
        }
    }
}
