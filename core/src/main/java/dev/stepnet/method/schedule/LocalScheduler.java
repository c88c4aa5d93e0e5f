package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.Heuristic;
import dev.stepnet.method.tree.Subproblem;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The jobs under way on this machine's threads. They are merged in the order in which they were handed out, and a job
 * that a stop may have cut short is never merged. So the proof only passes through the states of an uninterrupted run.
 */
final class LocalScheduler {
    /** How long after a stop a network that was already found may still be evaluated. */
    private static final Duration GRACE = Duration.ofMillis(250);

    /** The cost of handing out a task and merging it. */
    private static final long JOB_WORK = 20_000;

    /** What a job gives back. */
    private record Report(
            @Nullable Evaluation found,
            @Nullable BigFraction floor,
            List<KeptNode> left,
            long nodes,
            long work,
            boolean overflowed) {}

    /** A task or a trial, with the loss to beat and the work that it was given. */
    private record Job(
            Callable<Report> body,
            Future<Report> future,
            @Nullable Task task,
            Heuristic.@Nullable Trial trial,
            BigFraction loss,
            long work,
            boolean onLadder) {}

    private final SearchState state;
    private final Ladder ladder;
    private final Heuristic heuristic;
    private final Workers workers;
    private final Deadline deadline;
    private final List<Job> running = new ArrayList<>();
    private final ThreadLocal<Workspace> workspaces = ThreadLocal.withInitial(Workspace::new);
    private boolean outOfMemory;

    LocalScheduler(SearchState state, Heuristic heuristic, Workers workers, Deadline deadline) {
        this.state = state;
        ladder = new Ladder(state);
        this.heuristic = heuristic;
        this.workers = workers;
        this.deadline = deadline;
    }

    int size() {
        return running.size();
    }

    /** The least bound of the proof's tasks under way. */
    double lower() {
        double lower = Double.POSITIVE_INFINITY;
        for (Job job : running) {
            lower = job.task == null || job.onLadder ? lower : Math.min(lower, job.task.lower());
        }
        return lower;
    }

    void startTrial() {
        long work = state.policy.trialWork();
        start(heuristic.next(work, workers.meter()), work);
        state.policy.tried(work);
    }

    void startTask() {
        start(state.queue.take(), state.cutoff(), state.policy.taskWork(), false);
    }

    /** Hands out a task of the ladder, and tells whether there was one. */
    boolean startOnLadder(BigFraction lower) {
        if (!ladder.hasTask(lower)) {
            return false;
        }
        long work = state.policy.taskWork();
        start(ladder.take(), ladder.cutoff(), work, true);
        state.policy.ladderWork += work;
        return true;
    }

    private void start(Heuristic.Trial trial, long work) {
        Callable<Report> body = () -> attempt(trial);
        running.add(new Job(body, workers.submit(body), null, trial, BigFraction.ZERO, work, false));
    }

    private void start(KeptNode kept, Cutoff cutoff, long work, boolean onLadder) {
        Callable<Report> body = () -> explore(kept.task(), kept.node(), cutoff, work);
        running.add(new Job(body, workers.submit(body), kept.task(), null, cutoff.incumbent(), work, onLadder));
    }

    private Report attempt(Heuristic.Trial trial) {
        Meter meter = workers.meter();
        meter.poll();
        return new Report(evaluate(trial.run(meter)), null, List.of(), 0, meter.used(), false);
    }

    private Report explore(Task task, @Nullable Subproblem node, Cutoff cutoff, long work) {
        Workspace workspace = workspaces.get();
        workspace.reset(workers.meter());
        TaskRunner worker = Objects.requireNonNull(state.tree).runner(cutoff, workspace);
        worker.run(task, node, work);
        SubtreeResult.Found best = worker.best();
        return new Report(
                evaluate(best == null ? null : best.network()),
                worker.floor(),
                worker.waiting().stream().map(KeptNode::of).toList(),
                workspace.nodes,
                workspace.meter.used(),
                workspace.overflowed);
    }

    private @Nullable Evaluation evaluate(@Nullable NetworkWeights network) {
        return state.evaluate(network, new Meter(() -> deadline.isPassedBy(GRACE)));
    }

    /** Whether {@link #merge} would not have to wait. */
    boolean isReady() {
        return !running.isEmpty() && running.get(0).future.isDone();
    }

    /** Waits for the oldest job and merges it. After a stop it throws {@link Stopped} instead, and the job stays. */
    void merge(Runnable tick) {
        Job job = running.get(0);
        Report report = finish(job, tick);
        workers.meter().poll();
        running.remove(0);
        boolean gain = state.offer(report.found);
        if (job.onLadder) {
            state.add(null, report.nodes, false);
            ladder.merge(report.floor, report.left, report.work + JOB_WORK);
            state.policy.ladderWork += report.work + JOB_WORK - job.work;
            return;
        }
        state.add(report.floor, report.nodes, report.overflowed);
        report.left.forEach(state.queue::add);
        if (job.trial == null) {
            state.policy.proved(report.work + JOB_WORK);
            return;
        }
        job.trial.commit();
        state.policy.tried(Math.max(0, report.work - job.work));
        if (gain) {
            state.policy.gained();
        }
    }

    /** A job that runs out of memory gets one more try, alone and with the caches emptied. */
    private Report finish(Job job, Runnable tick) {
        Report report = outcome(job.future, tick);
        if (report == null) {
            if (state.tree != null) {
                state.tree.shed();
            }
            running.forEach(other -> outcome(other.future, tick));
            report = outcome(workers.submit(job.body), tick);
        }
        if (report == null) {
            outOfMemory = true;
            throw new Stopped();
        }
        return report;
    }

    /** Null if memory ran out. Waiting changes nothing, so it does not matter on which thread. */
    private @Nullable Report outcome(Future<Report> future, Runnable tick) {
        try {
            return workers.await(future, tick);
        } catch (OutOfMemoryError e) {
            return null;
        }
    }

    /** Why {@link #merge} stopped. */
    Termination stop() {
        return outOfMemory ? Termination.OUT_OF_MEMORY : Termination.DEADLINE;
    }

    /** After a stop, the networks that the jobs under way had found. */
    List<Evaluation> salvage() {
        List<Evaluation> found = new ArrayList<>();
        for (Job job : running) {
            try {
                Report report = outcome(job.future, () -> {});
                if (report != null && report.found != null) {
                    found.add(report.found);
                }
            } catch (Stopped e) {
                // It had found nothing yet.
            }
        }
        return found;
    }

    /** The proof's tasks under way, in order. */
    List<Task> tasks() {
        return tasks(false);
    }

    private List<Task> tasks(boolean onLadder) {
        return jobs(onLadder).stream().map(Job::task).filter(Objects::nonNull).toList();
    }

    private List<Job> jobs(boolean onLadder) {
        return running.stream().filter(job -> job.onLadder == onLadder).toList();
    }

    /** Writes how each job but the ladder's was handed out. Its task or trial is saved elsewhere. */
    void saveJobs(Encoder out) {
        out.list(jobs(false), job -> {
            out.whole(job.work);
            out.optional(job.task, task -> out.fraction(job.loss));
        });
    }

    /** Writes the ladder, and for each of its jobs the place and the work. */
    void saveLadder(Encoder out) {
        out.whole(state.policy.ladderWork);
        ladder.save(out, tasks(true));
        int place = 0;
        for (Job job : running) {
            if (job.onLadder) {
                out.whole(place);
                out.whole(job.work);
            }
            place++;
        }
    }

    /** After {@link #restore}, hands the ladder's jobs out again, and moves each to its place. */
    void restoreLadder(Decoder in) {
        state.policy.ladderWork = in.whole();
        for (Task task : ladder.restore(in)) {
            int place = Math.min(in.natural(), running.size());
            start(KeptNode.gone(task, 0), ladder.cutoff(), in.whole(), true);
            running.add(place, running.remove(running.size() - 1));
        }
    }

    /** Writes the heuristic's state, and its trials under way. */
    void saveHeuristic(Encoder out) {
        out.bytes(Encoder.bytesOf(heuristic::save));
        out.list(
                running.stream().map(Job::trial).filter(Objects::nonNull).toList(),
                trial -> out.bytes(Encoder.bytesOf(trial::save)));
    }

    /** Hands the saved jobs out again, taking tasks as it needs them. Trials are lost if the heuristic is another. */
    void restore(Decoder jobs, Iterator<Task> tasks, @Nullable Decoder savedHeuristic) {
        Iterator<byte[]> trials = Collections.emptyIterator();
        if (savedHeuristic != null) {
            heuristic.restore(new Decoder(savedHeuristic.bytes()));
            trials = savedHeuristic.list(savedHeuristic::bytes).iterator();
        }
        for (int left = jobs.count(); left > 0; left--) {
            long work = jobs.whole();
            BigFraction loss = jobs.optional(jobs::fraction);
            if (loss != null && tasks.hasNext()) {
                start(KeptNode.gone(tasks.next(), 0), state.cutoff().at(loss), work, false);
            } else if (loss == null && trials.hasNext()) {
                start(heuristic.restoreTrial(new Decoder(trials.next()), work), work);
            }
        }
    }
}
