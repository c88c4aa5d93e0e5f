package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.Termination;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Column generation: solve the master, look for halfspaces that correlate too well with its duals, add them, and repeat.
 * Heuristic pricing looks first. The exact search runs when that fails, and on a budget now and then so that a stopped run has a
 * bound. Every choice reads counted work, never a clock.
 */
final class ColumnGeneration {
    /** The relative gap at which a proof ends. */
    private static final double GAP = Tolerance.COARSE.forSearch(0).relative().doubleValue();

    /** A halfspace is a new column if its correlation is this share above the level. */
    private static final double VIOLATION = 2e-8;

    /** After so many rounds without a gain, doubles can do no more. */
    private static final int PATIENCE = 200;

    private static final long LEAST_INTERVAL = 200_000_000;
    private static final int PASSES = 4;

    private final Master master;
    private final HeuristicPricing heuristic;
    private final ExactPricing pricing;
    private final Meter meter;
    private final double gap;
    private final Incumbent<?> incumbent;
    private long certifyAt = LEAST_INTERVAL / 4;
    private long probeAt = LEAST_INTERVAL;
    private Runnable listener = () -> {};
    private LongConsumer alongside = work -> {};

    /** Ends when the incumbent, to which the master offers its solutions, is closed. */
    ColumnGeneration(
            Master master, HeuristicPricing heuristic, ExactPricing pricing, Incumbent<?> incumbent, Meter meter) {
        this.master = master;
        this.heuristic = heuristic;
        this.pricing = pricing;
        this.incumbent = incumbent;
        this.meter = meter;
        gap = incumbent.cutoff().tolerance().relative().doubleValue();
    }

    /** Sets what hears that the bounds may have changed. */
    void onProgress(Runnable listener) {
        this.listener = listener;
    }

    /** Sets another task, which is given some work to spend now and then. */
    void shareWith(LongConsumer task) {
        alongside = task;
    }

    /** Runs to the end. The master's last solution may not be certified yet. */
    Termination run(List<HalfspaceColumn> first) {
        try {
            List<HalfspaceColumn> columns = first;
            BigFraction best = master.estimate();
            for (int idle = 0; !incumbent.isClosed(); idle++) {
                meter.poll();
                boolean solvedInFull = columns.isEmpty();
                boolean hasRoom = master.improve(columns, meter);
                BigFraction value = master.estimate();
                idle = value.compareTo(best) < 0 ? 0 : idle;
                best = Fractions.min(best, value);
                columns = review();
                listener.run();
                if (!hasRoom || idle >= PATIENCE) {
                    // Heuristic pricing may be busy with noise, and blind to a halfspace that only the exact search can
                    // see.
                    master.certify(meter);
                    columns.addAll(probe(meter.used()));
                    if (!hasRoom || idle > PATIENCE + 1) {
                        return hasRoom ? Termination.EXHAUSTED : Termination.TOO_LARGE;
                    }
                }
                columns.addAll(ascend(PASSES));
                if (columns.isEmpty() && solvedInFull && !incumbent.isClosed()) {
                    Termination termination = prove(columns);
                    if (columns.isEmpty()) {
                        return termination;
                    }
                }
            }
            return Termination.EXHAUSTED;
        } catch (Stopped e) {
            return Termination.DEADLINE;
        }
    }

    private double threshold() {
        return master.level() * (1 + (gap > GAP ? gap / 2 : VIOLATION));
    }

    private List<HalfspaceColumn> ascend(int passes) {
        return heuristic.find(master.duals(), threshold(), master.support(), passes);
    }

    /** Gives a small share of the work to the two bounds, and returns the columns that this turns up. */
    private List<HalfspaceColumn> review() {
        long before = meter.used();
        if (before >= certifyAt || incumbent.cutoff().tolerance().isMet(master.estimate(), incumbent.lower())) {
            master.certify(meter);
            certifyAt = meter.used() + Math.max(LEAST_INTERVAL, 12 * (meter.used() - before));
        }
        if (before < probeAt) {
            return new ArrayList<>();
        }
        long interval = Math.max(LEAST_INTERVAL, before / 2);
        alongside.accept(interval / 10);
        long start = meter.used();
        List<HalfspaceColumn> found = probe(interval / 6);
        probeAt = meter.used() + Math.max(interval, 5 * (meter.used() - start));
        return new ArrayList<>(found);
    }

    private List<HalfspaceColumn> probe(long work) {
        if (!pricing.canBoundWith(work)) {
            return List.of();
        }
        Duals duals = master.exactDuals();
        Price price = pricing.price(duals.column(), now -> now.work() > work).price();
        incumbent.prove(master.bound(duals, price));
        meter.spend(price.work());
        return price.found();
    }

    /** Searches until it has a new column to add, or has shown that none would gain much. */
    private Termination prove(List<HalfspaceColumn> columns) {
        master.certify(meter);
        FullPricing full = new FullPricing(columns);
        ExactPricing.Result result = pricing.price(full.duals.column(), full::isOver);
        incumbent.prove(master.bound(full.duals, result.price()));
        if (full.hasColumn(result.price())) {
            columns.addAll(result.price().found());
        }
        meter.spend(result.price().work());
        return result.termination();
    }

    /** An exact pricing without a budget. The longer it takes, the more heuristic pricing tries beside it. */
    private final class FullPricing {
        private final List<HalfspaceColumn> columns;
        private final Duals duals = master.exactDuals();
        private long ascended;
        private long boundAt = LEAST_INTERVAL;
        private long shareAt = LEAST_INTERVAL;

        FullPricing(List<HalfspaceColumn> columns) {
            this.columns = columns;
        }

        private double unscaled(BigFraction correlation) {
            return Math.scalb(correlation.doubleValue(), -duals.exponent());
        }

        boolean hasColumn(Price price) {
            return unscaled(price.attained()) > threshold();
        }

        boolean isOver(Price price) {
            double excess = unscaled(price.atMost()) / master.level() - 1;
            if (hasColumn(price) || excess < 0.9 * gap) {
                return true;
            }
            if (price.work() >= boundAt) {
                boundAt = price.work() + price.work() / 8;
                incumbent.prove(master.bound(duals, price));
            }
            if (price.work() >= shareAt) {
                shareAt = 3 * price.work();
                alongside.accept(price.work() / 2);
            }
            listener.run();
            // A search that is still far from its end after much work may never reach it.
            double share = Math.max(0.1, Math.min(4, excess * excess * price.work() / 2e9));
            while (columns.isEmpty() && ascended < share * (price.work() - LEAST_INTERVAL / 10)) {
                long before = meter.used();
                columns.addAll(ascend(PASSES));
                ascended += meter.used() - before;
            }
            return !columns.isEmpty();
        }
    }
}
