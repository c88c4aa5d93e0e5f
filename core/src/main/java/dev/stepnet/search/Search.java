package dev.stepnet.search;

import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks and heuristic trials on several threads. Jobs are merged in the order in which they were handed out, and
 * each is handed out at a fixed place in that order, so the result does not depend on threads or timing.
 *
 * <p>The global bound is the least of the waiting and running tasks' bounds, the floor of all that was discarded, and
 * the incumbent's loss.
 */
public final class Search {
    /** How long after a stop a network that was already found may still be evaluated. */
    private static final Duration GRACE = Duration.ofMillis(250);

    /** What a job gives back. */
    private record Report(
            @Nullable Evaluation found,
            @Nullable BigFraction floor,
            List<Node> left,
            long nodes,
            long work,
            boolean overflowed) {}

    /** A job under way: a task, with its bound, or a trial. */
    private record Job(Future<Report> future, double lower, Heuristic.@Nullable Trial trial, long work) {}

    private final Objective objective;
    private final Shape shape;
    private final Deadline deadline;
    private final Consumer<Standing> listener;
    private final Effort effort;
    private final Frontier frontier = new Frontier();
    private final Deque<Job> running = new ArrayDeque<>();
    private final ThreadLocal<Workspace> workspaces = ThreadLocal.withInitial(Workspace::new);
    private @Nullable Tree tree;
    private Evaluation incumbent;
    private Cutoff cutoff;
    private BigFraction known;
    private @Nullable BigFraction floor;
    private boolean overflowed;
    private long nodes;

    /**
     * Prepares a search.
     *
     * @param start a network of the class, and a bound on them all
     * @param cutoff at that network's loss
     * @param listener hears of each better network, and otherwise of the standing now and then
     */
    public Search(
            Objective objective,
            Shape shape,
            Standing start,
            Cutoff cutoff,
            Deadline deadline,
            Consumer<Standing> listener) {
        this.objective = objective;
        this.shape = shape;
        this.deadline = deadline;
        this.listener = listener;
        this.cutoff = cutoff;
        incumbent = start.incumbent();
        known = start.lower();
        nodes = start.nodes();
        effort = new Effort(objective.table().rows());
    }

    /** Searches the networks on the table's distinct points. {@link #standing} then tells the result. */
    public Ending run(Groups points, Heuristic heuristic, int threads) {
        try (Workers workers = new Workers(threads, deadline::isReached)) {
            plant(points, workers.meter());
            while (!isClosed()) {
                boolean stopped = deadline.isReached();
                while (!stopped && running.size() < effort.window() && dispatch(workers, heuristic)) {
                    stopped = deadline.isReached();
                }
                if (running.isEmpty()) {
                    return stopped ? Ending.DEADLINE : overflowed ? Ending.TOO_LARGE : Ending.EXHAUSTED;
                }
                merge(workers);
            }
            return Ending.EXHAUSTED;
        } catch (Stopped e) {
            floor = tree == null ? BigFraction.ZERO : floor;
            return Ending.DEADLINE;
        }
    }

    private void plant(Groups points, Meter meter) {
        try {
            tree = new Context(objective).tree(points.atPoints(objective.table().inputs()), points, shape, meter);
            for (int head = tree.heads.size() - 1; head >= 0; head--) {
                frontier.add(new Task(head, new int[0], 0, 0), null);
            }
        } catch (TooLarge e) {
            overflowed = true;
            floor = BigFraction.ZERO;
        }
    }

    public Standing standing() {
        return new Standing(incumbent, lower(), nodes);
    }

    private BigFraction lower() {
        double waiting = frontier.lower();
        for (Job job : running) {
            waiting = Math.min(waiting, job.lower);
        }
        BigFraction lower = floor == null ? incumbent.loss() : Fractions.min(floor, incumbent.loss());
        if (tree != null && Double.isFinite(waiting)) {
            lower = Fractions.min(lower, BigFraction.from(waiting).multiply(tree.scoring.unit()));
        }
        return Fractions.max(lower, known);
    }

    private boolean isClosed() {
        return lower().compareTo(cutoff.value()) >= 0;
    }

    /** Hands out one job, if there is any worth starting now. */
    private boolean dispatch(Workers workers, Heuristic heuristic) {
        boolean hopeless = overflowed && floor != null && floor.compareTo(cutoff.value()) < 0;
        double gap = 1 - lower().divide(incumbent.loss()).doubleValue();
        boolean trial = frontier.isEmpty() ? hopeless && effort.hasPatience() : effort.wantsTrial(gap, !hopeless);
        Cutoff current = cutoff;
        if (trial) {
            long work = effort.trialWork();
            Heuristic.Trial next = heuristic.next(work, workers.meter());
            effort.tried(work);
            running.add(new Job(
                    workers.submit(() -> attempt(next, workers.meter())), Double.POSITIVE_INFINITY, next, work));
        } else if (!frontier.isEmpty()) {
            Frontier.Entry entry = frontier.take();
            long work = effort.taskWork();
            running.add(new Job(
                    workers.submit(() -> explore(entry, current, work, workers.meter())),
                    entry.task().lower(),
                    null,
                    0));
        } else {
            return false;
        }
        return true;
    }

    private Report attempt(Heuristic.Trial trial, Meter meter) {
        Draft draft;
        try {
            meter.poll();
            draft = trial.run(meter);
        } catch (Stopped e) {
            draft = null;
        }
        return new Report(evaluate(draft), null, List.of(), 0, meter.used(), false);
    }

    private Report explore(Frontier.Entry entry, Cutoff current, long work, Meter meter) {
        Tree searched = Objects.requireNonNull(tree);
        Workspace workspace = workspaces.get();
        workspace.reset(meter);
        Explorer explorer = new Explorer(searched, current, workspace);
        explorer.run(entry.task(), entry.node(), work);
        Answer.Found best = explorer.best();
        return new Report(
                evaluate(best == null ? null : best.draft()),
                explorer.floor(),
                explorer.waiting(),
                workspace.nodes,
                meter.used(),
                workspace.overflowed);
    }

    /** Every candidate is scored again from its weights, on the table itself. */
    private @Nullable Evaluation evaluate(@Nullable Draft draft) {
        try {
            Evaluation evaluation =
                    draft == null ? null : Evaluation.of(objective, draft, new Meter(() -> deadline.isPassedBy(GRACE)));
            return evaluation != null && evaluation.regions().smallest() >= shape.minRows() ? evaluation : null;
        } catch (Stopped e) {
            return null;
        }
    }

    private void merge(Workers workers) {
        Job job = running.getFirst();
        Report report = workers.await(job.future, () -> listener.accept(standing()));
        running.removeFirst();
        if (job.trial == null) {
            effort.proved(report.work + 20_000);
        } else {
            job.trial.commit();
            effort.tried(Math.max(0, report.work - job.work));
        }
        nodes += report.nodes;
        overflowed |= report.overflowed;
        floor = Explorer.least(floor, report.floor);
        report.left.forEach(node -> frontier.add(node.task(), node));
        if (report.found != null && report.found.loss().compareTo(incumbent.loss()) < 0) {
            incumbent = report.found;
            cutoff = cutoff.at(incumbent.loss());
            if (job.trial != null) {
                effort.gained();
            }
        }
        listener.accept(standing());
    }
}
