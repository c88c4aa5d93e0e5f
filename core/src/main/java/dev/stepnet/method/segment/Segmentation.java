package dev.stepnet.method.segment;

import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.LogisticLoss;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.ForkJoin;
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
final class Segmentation {
    /** The most starts of pieces that a recurrence keeps at once. */
    private static final int MAX_STARTS = 1 << 24;

    /** Under max loss, refinement first gets about the work of a few trials of the bisection. */
    private static final int PASSES_BEFORE_BISECTION = 100;

    /** Doubling the work on a smooth trend leaves about 0.7 of the places, and on noise all of them. */
    private static final double MARKEDLY_FEWER = 0.85;

    private final Series series;
    private final PathFitter fitter;
    private final Deadline deadline;

    /**
     * Prepares a run on a class that suits {@link OneInput}.
     *
     * @param points the rows by their input, ascending
     * @param listener hears of each better network, and otherwise of the bounds now and then
     */
    Segmentation(
            Problem problem,
            Shape shape,
            DistinctPoints points,
            Incumbent<Evaluation> incumbent,
            Deadline deadline,
            Consumer<Bounds> listener) {
        this.deadline = deadline;
        int pieces = Math.min(shape.width(0) + 1, problem.table().totalCount() / shape.minRows());
        series = new Series(problem, points, shape.minRows(), pieces);
        fitter = new PathFitter(series, incumbent, listener);
    }

    /** Ends as {@link Termination#TOO_LARGE} if memory or the range of doubles left a gap, for another method to close. */
    Termination run(int threads) {
        try (Workers workers = new Workers(threads, deadline::isReached)) {
            solve(new ForkJoin(workers, deadline, fitter::report));
            return fitter.isClosed() ? Termination.EXHAUSTED : Termination.TOO_LARGE;
        } catch (Stopped e) {
            return Termination.DEADLINE;
        }
    }

    Bounds bounds() {
        return fitter.bounds();
    }

    private void solve(ForkJoin jobs) {
        Meter meter = jobs.meter();
        meter.poll();
        if (fitter.isClosed()) {
            return;
        }
        if (series.problem().loss().countsErrors()) {
            offerBySquares(jobs);
            solveLabels(jobs);
            return;
        }
        if (series.firstEnd(0) > series.lastStart(series.end())) {
            fitter.offer(series.whole(), jobs);
            fitter.prove(new SolvedCosts(series).finest(0, series.end(), meter));
            return;
        }
        if (!series.problem().loss().isQuadratic() || !SquaredCosts.fits(series)) {
            offerBySquares(jobs);
        }
        Costs costs = costs(series, meter);
        boolean cheap = !(costs instanceof SolvedCosts);
        long price = costs.price(0, series.end());
        BinarySegmentation splitter =
                cheap && !series.takesLargest() ? new BinarySegmentation(series, costs, meter) : null;
        RangeRefinement refinement = new RangeRefinement(series, costs, splitter, fitter, jobs);
        if (splitter != null) {
            fitter.offer(splitter.improve(series.whole()), jobs);
            narrow(refinement, price);
        } else if (series.takesLargest()) {
            refinement.run(cheap ? 0 : PASSES_BEFORE_BISECTION * price);
            new MinimaxBisection(series, costs, fitter, jobs).run();
        }
        if (cheap) {
            sweep(refinement, costs, jobs);
        }
        refinement.run(Long.MAX_VALUE);
    }

    /** The quickest costs that suit a convex loss. */
    static Costs costs(Series series, Meter meter) {
        LossFunction loss = series.problem().loss();
        if (loss.isQuadratic() && SquaredCosts.fits(series)) {
            return SquaredCosts.of(series, meter);
        }
        if (loss instanceof LogisticLoss && series.problem().lawSize() == 1) {
            return new LogisticCosts(series, meter);
        }
        if (loss.givesLogMean() && series.problem().lawSize() == 1) {
            return new PoissonCosts(series, meter);
        }
        if (QuantileCosts.applies(series)) {
            return new QuantileCosts(series, meter);
        }
        return RangeCosts.applies(series) ? new RangeCosts(series, meter) : new SolvedCosts(series);
    }

    /** Breaks that suit squared loss are found at once, and are a fair start under any other. */
    private void offerBySquares(ForkJoin jobs) {
        Meter meter = jobs.meter();
        Costs squares =
                SquaredCosts.fits(series) ? SquaredCosts.of(series, meter) : new SquaredCosts(series, List.of(), meter);
        fitter.offer(new BinarySegmentation(series, squares, meter).improve(series.whole()), jobs);
    }

    private void solveLabels(ForkJoin jobs) {
        if (!fitter.isClosed()) {
            LabelRecurrence labels = new LabelRecurrence(series, jobs.meter());
            int[] path = bestPath(labels);
            fitter.count((long) series.end() * series.pieces());
            fitter.prove(labels.optimum());
            fitter.offer(path, jobs);
        }
    }

    /**
     * Refinement settles clear breaks at once, and on noise settles nothing. Its work is doubled for as long as that
     * leaves markedly fewer places, and is less than a sweep of those places might need.
     */
    private void narrow(RangeRefinement refinement, long price) {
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

    private void sweep(RangeRefinement refinement, Costs costs, ForkJoin jobs) {
        // The slack is a share of the incumbent's loss, so a far better network may call for a finer sweep.
        boolean improved = true;
        while (improved && !fitter.isClosed()) {
            Sweep sweep = new Sweep(series, costs, refinement.places(), fitter.slack(), jobs);
            int[] path = bestPath(sweep);
            fitter.count(sweep.states());
            fitter.prove(Math.min(refinement.floor(), sweep.lower()));
            improved = fitter.offer(path, jobs);
        }
    }

    private int[] bestPath(Recurrence recurrence) {
        return recurrence.bestPath(series.end(), series.pieces(), Math.max(1, MAX_STARTS / series.end()));
    }
}
