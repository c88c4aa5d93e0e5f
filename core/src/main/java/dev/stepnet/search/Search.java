package dev.stepnet.search;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.codec.Unusable;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Groups;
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
    private final Objective objective;
    private final Shape shape;
    private final Standing start;
    private final Cutoff goal;
    private final Deadline deadline;
    private final Consumer<Standing> listener;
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
            Objective objective,
            Shape shape,
            Standing start,
            Cutoff cutoff,
            Deadline deadline,
            Consumer<Standing> listener) {
        this.objective = objective;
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

    /** Searches the networks on the table's distinct points. {@link #standing} then tells the result. */
    public Ending run(Groups points, Heuristic heuristic, int threads) {
        try (Workers workers = new Workers(threads, deadline::isReached)) {
            Proof proof = new Proof(objective, shape, tree(points, workers.meter()), start, pruning);
            Run begun = new Run(proof, new Window(proof, heuristic, workers, deadline), threads);
            if (saved == null) {
                proof.plant();
            } else {
                begun.restore(new Decoder(saved));
            }
            run = begun;
            return begun.toEnd(workers.meter());
        } catch (Stopped e) {
            return Ending.DEADLINE;
        }
    }

    private @Nullable Tree tree(Groups points, Meter meter) {
        try {
            return new Context(objective).tree(points, shape, meter);
        } catch (TooLarge e) {
            return null;
        }
    }

    public Standing standing() {
        return run == null ? start : run.standing();
    }

    /** The whole state, for the listener or after the run; null if the search has none yet. */
    public byte @Nullable [] snapshot() {
        return run == null ? saved : run.save();
    }

    /** The search once its tree stands. */
    private final class Run {
        private final Proof proof;
        private final Window window;
        private final @Nullable Rounds rounds;
        private final int threads;
        private List<Evaluation> salvaged = List.of();

        Run(Proof proof, Window window, int threads) {
            this.proof = proof;
            this.window = window;
            this.threads = threads;
            rounds = cluster == null || proof.tree == null ? null : new Rounds(proof, proof.tree, cluster);
        }

        Ending toEnd(Meter meter) {
            try {
                while (lower().compareTo(goal.at(proof.incumbent().loss()).value()) < 0) {
                    meter.poll();
                    boolean busy = (rounds != null && rounds.areDue()) ? stepOn(rounds, meter) : stepHere(meter);
                    if (!busy) {
                        return proof.overflowed() ? Ending.TOO_LARGE : Ending.EXHAUSTED;
                    }
                    report();
                }
                return Ending.EXHAUSTED;
            } catch (Stopped e) {
                salvaged = window.salvage();
                return Ending.DEADLINE;
            }
        }

        /** Fills the window and merges one job. Returns false if there is nothing left to do. */
        private boolean stepHere(Meter meter) {
            while (window.size() < proof.effort.window()) {
                meter.poll();
                if (wantsTrial()) {
                    window.startTrial();
                } else if (!proof.frontier.isEmpty()) {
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

        private boolean stepOn(Rounds remote, Meter meter) {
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
            return !proof.frontier.isEmpty() || (rounds != null && !rounds.isIdle());
        }

        private boolean wantsTrial() {
            if (!hasTasks()) {
                return proof.isHopeless() && proof.effort.hasPatience();
            }
            double gap = 1 - lower().divide(proof.incumbent().loss()).doubleValue();
            return proof.effort.wantsTrial(gap, !proof.isHopeless());
        }

        private BigFraction lower() {
            return proof.lower(rounds == null ? window.lower() : Math.min(window.lower(), rounds.lower()));
        }

        private void report() {
            listener.accept(standing());
        }

        Standing standing() {
            Evaluation best = proof.incumbent();
            for (Evaluation found : salvaged) {
                best = found.loss().compareTo(best.loss()) < 0 ? found : best;
            }
            return new Standing(best, lower(), proof.nodes());
        }

        byte[] save() {
            Encoder out = new Encoder();
            out.whole(layout());
            proof.save(out);
            proof.frontier.save(out, rounds == null ? List.of() : rounds.tasks());
            window.save(out);
            return out.toBytes();
        }

        void restore(Decoder in) {
            if (in.whole() != layout()) {
                throw new Unusable("was made by a release of stepnet that divides this search differently. Finish it"
                        + " with that release, or use another checkpoint");
            }
            proof.restore(in);
            proof.frontier.restore(in, () -> Objects.requireNonNull(proof.tree));
            window.restore(in);
        }

        private long layout() {
            return proof.tree == null ? 0 : proof.tree.layout();
        }
    }
}
