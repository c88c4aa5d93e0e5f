package dev.stepnet.method.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Finds and proves the best path when each break has a price, and their number is free. */
final class PricedSegmentation {
    /** How long after a stop the quickest sweeps go on, since they have no rough path to fall back on. */
    private static final Duration SWEEP_GRACE = Duration.ofMillis(500);

    /** How long after a stop the best path that is known may still be turned into a network. */
    private static final Duration FIT_GRACE = Duration.ofSeconds(2);

    /** The work between two reports of the bound. */
    private static final long REPORT_EVERY = 50_000_000;

    /** On more rows, a solve for each piece would use up the time without closing what rounding left open. */
    private static final int MOST_ROWS_SOLVED = 20_000;

    private final Series series;
    private final Problem problem;
    private final PathFitter fitter;
    private final Deadline deadline;
    private final BigFraction exactPrice;

    /** The price of a break in the problem's unit, from below. */
    private final double price;

    /** A path to take for the positions that a stopped sweep has not reached. */
    private int[] rough;

    private @Nullable OptimalPartitioning sweep;

    PricedSegmentation(Series series, PathFitter fitter, Deadline deadline) {
        this.series = series;
        this.fitter = fitter;
        this.deadline = deadline;
        problem = series.problem();
        exactPrice = Fractions.of(problem.modelClass().get(ModelClass.BREAK_COST));
        price = Math.min(1e200, Fractions.roundDown(exactPrice.divide(problem.unit())));
        rough = series.whole();
    }

    Termination run(int threads) {
        try (Workers workers = new Workers(threads, () -> deadline.isPassedBy(FIT_GRACE))) {
            ForkJoin fitting = new ForkJoin(workers, () -> deadline.isPassedBy(FIT_GRACE), fitter::report);
            try {
                solve(new ForkJoin(workers, deadline::isReached, fitter::report), fitting);
                return Termination.EXHAUSTED;
            } catch (Stopped e) {
                fitter.offer(completed(), fitting);
            }
        } catch (Stopped e) {
            // The bound stands without that network.
        }
        return Termination.DEADLINE;
    }

    private void solve(ForkJoin jobs, ForkJoin fitting) {
        jobs.meter().poll();
        if (fitter.isClosed()) {
            return;
        }
        Meter patient = new Meter(() -> deadline.isPassedBy(SWEEP_GRACE));
        if (problem.loss().countsErrors()) {
            LabelRecurrence labels = new LabelRecurrence(series, patient);
            rough = labels.bestPathAt(exactPrice);
            fitter.count(series.end());
            fitter.prove(labels.optimum());
            fitter.offer(rough, fitting);
            return;
        }
        Costs costs = Segmentation.costs(series, jobs.meter());
        boolean quickest = costs instanceof SquaredCosts squared && squared.isConstant();
        if (!quickest) {
            rough = RoughPath.of(series, costs, price, jobs.meter());
        }
        if (costs instanceof SolvedCosts) {
            fitter.offer(rough, fitting);
        }
        BlockBounds blocks = new BlockBounds(series, costs, price, jobs);
        fitter.prove(blocks.after(0));
        double unbroken =
                costs.estimate(0, series.end(), price / 1000, jobs.meter()).lower();
        Slack slack = slack(unbroken, blocks.after(0));
        sweep(costs, slack, blocks, quickest ? patient : jobs.meter(), fitting);
        // Only the costs of squared loss always meet the slack. Other cheap ones cut long targets and weights short.
        if (costs instanceof SolvedCosts
                || (!(costs instanceof SquaredCosts) && series.offset(series.end()) <= MOST_ROWS_SOLVED)) {
            sweep(new SolvedCosts(series).withinSlack(), slack, blocks, jobs.meter(), fitting);
        }
    }

    /**
     * Errors that leave the gap closed, however many pieces the best path has. Each piece but the first adds the price to
     * the optimum, and a single piece adds its cost.
     */
    private Slack slack(double unbroken, double bound) {
        double share = fitter.relativeGap() / 16;
        return new Slack(share * Math.min(price, unbroken), share * bound / series.end());
    }

    private void sweep(Costs costs, Slack slack, BlockBounds blocks, Meter meter, ForkJoin fitting) {
        if (fitter.isClosed()) {
            return;
        }
        OptimalPartitioning pass = new OptimalPartitioning(series, costs, price, slack, meter);
        sweep = pass;
        while (pass.reached() < series.end()) {
            int from = pass.reached();
            long until = meter.used() + REPORT_EVERY;
            try {
                while (pass.reached() < series.end() && meter.used() < until) {
                    pass.advance();
                }
            } finally {
                fitter.count(pass.reached() - from);
                fitter.prove(Rounding.down(pass.lower() + blocks.after(pass.reached()), 1));
            }
            fitter.report();
        }
        fitter.offer(pass.path(series.end()), fitting);
    }

    /** The best path up to the last break of the rough one that was reached, and from there the rough one. */
    private int[] completed() {
        OptimalPartitioning pass = sweep;
        if (pass == null) {
            return rough;
        }
        int[] known = pass.path(
                Arrays.stream(rough).filter(at -> at <= pass.reached()).max().orElseThrow());
        if (rough.length == 2 && series.allows(0, pass.reached())) {
            // There is no break to join at, so the last piece that is known runs on to the end.
            known = pass.path(pass.reached());
            known[known.length - 1] = series.end();
        }
        int joint = known[known.length - 1];
        return IntStream.concat(Arrays.stream(known), Arrays.stream(rough).filter(at -> at > joint))
                .toArray();
    }
}
