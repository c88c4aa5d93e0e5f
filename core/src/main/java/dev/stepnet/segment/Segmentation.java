package dev.stepnet.segment;

import dev.stepnet.loss.Loss;
import dev.stepnet.output.Objective;
import dev.stepnet.search.Cutoff;
import dev.stepnet.search.Ending;
import dev.stepnet.search.Shape;
import dev.stepnet.search.Standing;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Trains one hidden layer on one input by dynamic programming. With a base, K neurons give just the functions that have
 * a free law on each of at most K + 1 intervals, so the best network is the cheapest way to cut the sorted rows.
 */
public final class Segmentation {
    /** The most starts of pieces that a recurrence keeps at once. */
    private static final int MAX_STARTS = 1 << 24;

    /** Under max loss, refinement first gets about the work of a few trials of the bisection. */
    private static final int PASSES_BEFORE_BISECTION = 100;

    /** Doubling the work on a smooth trend leaves about 0.7 of the places, and on noise all of them. */
    private static final double MARKEDLY_FEWER = 0.85;

    private final Series series;
    private final Ledger ledger;
    private final Deadline deadline;

    /**
     * Prepares a run on a class to which the method {@link #applies}.
     *
     * @param points the rows by their input, ascending
     * @param start a network of the class, and a bound on them all
     * @param cutoff at that network's loss
     * @param listener hears of each better network, and otherwise of the standing now and then
     */
    public Segmentation(
            Objective objective,
            Shape shape,
            Groups points,
            Standing start,
            Cutoff cutoff,
            Deadline deadline,
            Consumer<Standing> listener) {
        this.deadline = deadline;
        int pieces = Math.min(shape.width(0) + 1, objective.table().rows() / shape.minRows());
        series = new Series(objective, points, shape.minRows(), pieces);
        ledger = new Ledger(series, start, cutoff, listener);
    }

    /** Sloping pieces under zero-one loss are left out, as each would be a search of its own. */
    public static boolean applies(Objective objective, Shape shape) {
        return objective.table().inputs().size() == 1
                && shape.depth() == 1
                && shape.hasBase()
                && (objective.loss().kind() != Loss.Kind.ZERO_ONE || objective.lawSize() == 1);
    }

    /** Ends as {@link Ending#TOO_LARGE} if memory or the range of doubles left a gap, for another method to close. */
    public Ending run(int threads) {
        try (Workers workers = new Workers(threads, deadline::isReached)) {
            solve(new Crew(workers, deadline, ledger::report));
            return ledger.isClosed() ? Ending.EXHAUSTED : Ending.TOO_LARGE;
        } catch (Stopped e) {
            return Ending.DEADLINE;
        }
    }

    public Standing standing() {
        return ledger.standing();
    }

    private void solve(Crew crew) {
        Meter meter = crew.meter();
        meter.poll();
        if (ledger.isClosed()) {
            return;
        }
        if (series.objective().loss().kind() == Loss.Kind.ZERO_ONE) {
            offerBySquares(crew);
            solveLabels(crew);
            return;
        }
        if (series.firstEnd(0) > series.lastStart(series.end())) {
            ledger.offer(whole(), crew);
            ledger.prove(new SolvedCosts(series).finest(0, series.end(), meter));
            return;
        }
        if (series.objective().loss().kind() != Loss.Kind.SQUARED || !SquaredCosts.fits(series)) {
            offerBySquares(crew);
        }
        Costs costs = costs(series, meter);
        boolean cheap = !(costs instanceof SolvedCosts);
        long price = costs.price(0, series.end());
        Greedy greedy = cheap && !series.takesLargest() ? new Greedy(series, costs, meter) : null;
        Refinement refinement = new Refinement(series, costs, greedy, ledger, crew);
        if (greedy != null) {
            ledger.offer(greedy.improve(whole()), crew);
            narrow(refinement, price);
        } else if (series.takesLargest()) {
            refinement.run(cheap ? 0 : PASSES_BEFORE_BISECTION * price);
            new Bottleneck(series, costs, ledger, crew).run();
        }
        if (cheap) {
            sweep(refinement, costs, crew);
        }
        refinement.run(Long.MAX_VALUE);
    }

    /** The quickest costs that suit a convex loss. */
    static Costs costs(Series series, Meter meter) {
        Loss.Kind kind = series.objective().loss().kind();
        if (kind == Loss.Kind.SQUARED && SquaredCosts.fits(series)) {
            return SquaredCosts.of(series, meter);
        }
        if (kind == Loss.Kind.LOGISTIC && series.objective().lawSize() == 1) {
            return new LogisticCosts(series, meter);
        }
        if (QuantileCosts.applies(series)) {
            return new QuantileCosts(series, meter);
        }
        return RangeCosts.applies(series) ? new RangeCosts(series, meter) : new SolvedCosts(series);
    }

    private int[] whole() {
        return new int[] {0, series.end()};
    }

    /** Breaks that suit squared loss are found at once, and are a fair start under any other. */
    private void offerBySquares(Crew crew) {
        Meter meter = crew.meter();
        Costs squares =
                SquaredCosts.fits(series) ? SquaredCosts.of(series, meter) : new SquaredCosts(series, List.of(), meter);
        ledger.offer(new Greedy(series, squares, meter).improve(whole()), crew);
    }

    private void solveLabels(Crew crew) {
        if (!ledger.isClosed()) {
            LabelRecurrence labels = new LabelRecurrence(series, crew.meter());
            int[] path = bestPath(labels);
            ledger.count((long) series.end() * series.pieces());
            ledger.prove(labels.optimum());
            ledger.offer(path, crew);
        }
    }

    /**
     * Refinement settles clear breaks at once, and on noise settles nothing. Its work is doubled for as long as that
     * leaves markedly fewer places, and is less than a sweep of those places might need.
     */
    private void narrow(Refinement refinement, long price) {
        int breaks = series.pieces() - 1;
        double left = (double) series.end() * breaks;
        for (long work = price * series.end() * breaks; refinement.run(work); work *= 2) {
            double before = left;
            left = Arrays.stream(refinement.places())
                    .mapToLong(BitSet::cardinality)
                    .sum();
            if (left > MARKEDLY_FEWER * before || price * left * left / breaks < 2.0 * work) {
                return;
            }
        }
    }

    private void sweep(Refinement refinement, Costs costs, Crew crew) {
        // The slack is a share of the incumbent's loss, so a far better network may call for a finer sweep.
        boolean improved = true;
        while (improved && !ledger.isClosed()) {
            Sweep sweep = new Sweep(series, costs, refinement.places(), ledger.slack(), crew);
            int[] path = bestPath(sweep);
            ledger.count(sweep.states());
            ledger.prove(Math.min(refinement.floor(), sweep.lower()));
            improved = ledger.offer(path, crew);
        }
    }

    private int[] bestPath(Recurrence recurrence) {
        return recurrence.bestPath(series.end(), series.pieces(), Math.max(1, MAX_STARTS / series.end()));
    }
}
