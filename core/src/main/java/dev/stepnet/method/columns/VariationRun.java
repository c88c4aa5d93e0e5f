package dev.stepnet.method.columns;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.geometry.cone.Subsets;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.network.Network;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.Steps;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** Computes a function's variation with respect to perceptrons, from start to end. */
public final class VariationRun {
    /** The gap within which the variation counts as proved. */
    public static final Tolerance TOLERANCE = Tolerance.COARSE;

    /** Limits on the variation, and the nodes that were searched for them. */
    public record Bounds(BigFraction lower, BigFraction upper, long nodes) {}

    /**
     * All that a run found.
     *
     * @param network equals the function, and costs the upper bound
     * @param perceptrons at least the number of perceptrons on the points
     */
    public record Result(
            Network network,
            Bounds bounds,
            BigFraction correlationAtLeast,
            BigFraction correlationAtMost,
            BigFraction correlationBound,
            int points,
            BigInteger perceptrons,
            Termination termination) {}

    /** How long after a stop the last solution may still be worked out. Shortening its neurons may take as long again. */
    private static final Duration GRACE = Duration.ofMillis(700);

    private static final long FIRST_LOOK = 100_000_000;

    /** On many points the network has a step for nearly each, and making and saving one takes about this long. */
    private static final Duration STEP_TIME = Duration.ofNanos(30_000);

    // With more inputs than this an exact pricing rarely ends, so a long run solves a face of this size.
    private static final int FACE_INPUTS = 6;
    private static final int FACE_POINTS = 64;
    private static final long FACE_WORK = 150_000_000;

    /** Enough for a function of six bits. A face in general position may never be solved, and the run must go on. */
    private static final long FACE_NODES = 400_000;

    private final FiniteFunction function;
    private final int threads;
    private final Deadline deadline;
    private final Consumer<Bounds> listener;

    /** How long before the time limit the search ends, though it has at least half of the time. */
    private final Duration reserve;

    private final Meter meter;
    private final Meter grace;
    private final Steps steps;
    private final Correlation correlation;
    private final Incumbent<Representation> incumbent;
    private boolean faceIsDue;

    private VariationRun(FiniteFunction function, int threads, Deadline deadline, Consumer<Bounds> listener) {
        this.function = function;
        this.threads = threads;
        this.deadline = deadline;
        this.listener = listener;
        reserve = STEP_TIME.multipliedBy(function.size());
        meter = new Meter(this::isOver);
        grace = new Meter(() -> deadline.isPassedBy(GRACE));
        steps = new Steps(function.table().inputs());
        correlation = new Correlation(function);
        incumbent = new Incumbent<>(
                Representation.of(new WideLayer(BigFraction.ZERO, List.of()), function.values()),
                Representation::cost,
                TOLERANCE.forSearch(0));
        incumbent.prove(function.largest());
        faceIsDue = function.table().inputs().size() > FACE_INPUTS;
    }

    /** Runs until the bounds meet or the deadline comes. The first network is made whatever the deadline. */
    public static Result run(
            Dataset data, IntFunction<String> rowName, int threads, Deadline deadline, Consumer<Bounds> listener) {
        VariationRun run = new VariationRun(FiniteFunction.of(data, rowName), threads, deadline, listener);
        Termination termination = run.search();
        NetworkWeights network = run.incumbent.best().network(run.steps);
        return new Result(
                Network.of(
                        run.function.table().names(), network.layers(), network.base(), network.terms(), data.labels()),
                run.bounds(),
                run.correlation.atLeast(),
                run.correlation.atMost(),
                run.correlation.bound(),
                run.function.size(),
                Subsets.generalPosition(run.function.size(), run.rank()),
                termination);
    }

    private boolean isOver() {
        return isOverBy(Duration.ZERO);
    }

    private boolean isOverBy(Duration time) {
        Duration elapsed = deadline.elapsed();
        return deadline.isPassedBy(time.minus(reserve.compareTo(elapsed) < 0 ? reserve : elapsed));
    }

    private Bounds bounds() {
        incumbent.prove(correlation.bound());
        return new Bounds(incumbent.lower(), incumbent.upper(), incumbent.nodes());
    }

    private boolean isOpen() {
        return !TOLERANCE.isMet(incumbent.upper(), bounds().lower);
    }

    private void report(ExactPricing pricing) {
        incumbent.countUpTo(pricing.nodes());
        listener.accept(bounds());
    }

    private Termination search() {
        listener.accept(bounds());
        try (Workers workers = new Workers(threads, this::isOver)) {
            meter.poll();
            PointSet pointSet = new PointSet(function.table(), DistinctPoints.singles(function.size()), meter);
            HeuristicPricing heuristic = new HeuristicPricing(pointSet, workers, meter);
            ExactPricing pricing = new ExactPricing(pointSet, threads, this::isOver);
            List<HalfspaceColumn> first = correlation.explore(heuristic, pricing, FIRST_LOOK);
            Termination termination = pointSet.size <= VariationMaster.MAX_POINTS
                    ? generate(pointSet, heuristic, pricing, first)
                    : approximate(new Approximation(function, pointSet, heuristic, first, meter), pricing);
            WideLayer tidy = incumbent
                    .best()
                    .layer()
                    .tidy(pointSet, () -> isOverBy(GRACE), () -> isOverBy(GRACE.multipliedBy(2)));
            incumbent.restate(Representation.of(tidy, incumbent.best().rest()));
            correlation.search(pricing, price -> {
                report(pricing);
                return false;
            });
            report(pricing);
            return termination;
        } catch (Stopped e) {
            return Termination.DEADLINE;
        } catch (OutOfMemoryError e) {
            return Termination.OUT_OF_MEMORY;
        }
    }

    private Termination generate(
            PointSet pointSet, HeuristicPricing heuristic, ExactPricing pricing, List<HalfspaceColumn> first) {
        VariationMaster master = new VariationMaster(function, pointSet, steps, incumbent, meter);
        ColumnGeneration generation = new ColumnGeneration(master, heuristic, pricing, incumbent, meter);
        generation.onProgress(() -> report(pricing));
        generation.shareWith(work -> spendOnOtherBounds(work, pricing));
        report(pricing);
        Termination termination = generation.run(first);
        try {
            master.certify(grace);
        } catch (Stopped e) {
            termination = Termination.DEADLINE;
        }
        report(pricing);
        return termination;
    }

    private void spendOnOtherBounds(long work, ExactPricing pricing) {
        correlation.advance(pricing, work);
        if (faceIsDue && work >= FACE_WORK) {
            faceIsDue = false;
            boundByFace(function.face(FACE_INPUTS, FACE_POINTS, meter), FACE_NODES, threads, deadline, bound -> {
                incumbent.prove(bound);
                report(pricing);
            });
        }
    }

    /** Passes on a face's lower bounds until it is solved, or has taken so many nodes. */
    static void boundByFace(
            FiniteFunction face, long nodes, int threads, Deadline deadline, Consumer<BigFraction> bounds) {
        new VariationRun(face, threads, deadline, onFace -> {
                    bounds.accept(onFace.lower);
                    new Meter(() -> onFace.nodes > nodes).poll();
                })
                .search();
    }

    private Termination approximate(Approximation fits, ExactPricing pricing) {
        try {
            price(Approximation.dualsOfSteps(function), pricing);
            for (boolean more = true; more && isOpen(); ) {
                more = fits.advance();
                incumbent.offer(fits.representation(meter));
                price(fits.duals(), pricing);
            }
            return Termination.TOO_LARGE;
        } catch (Stopped stopped) {
            try {
                incumbent.offer(fits.representation(grace));
                return Termination.DEADLINE;
            } catch (Stopped again) {
                return Termination.DEADLINE;
            }
        }
    }

    /** Raises the lower bound by a pricing that takes a share of the work so far. */
    private void price(Duals duals, ExactPricing pricing) {
        if (pricing.canBranch()) {
            long work = 20 * FIRST_LOOK + meter.used() / 4;
            spendOnOtherBounds(work, pricing);
            Price price =
                    pricing.price(duals.column(), now -> now.work() > work).price();
            incumbent.prove(function.bound(duals, price));
        }
        report(pricing);
    }

    /** The rank of the points (1, x), or more than that where it would take long to find. */
    private int rank() {
        List<IntegerColumn> inputs = function.table().inputs();
        int most = Math.min(function.size(), inputs.size() + 1);
        if (inputs.size() >= Points.MAX_DIMENSION) {
            return most;
        }
        try {
            Span span = new Span(inputs.size() + 1, grace);
            for (int point = 0; point < function.size() && span.rank() < most; point++) {
                span.add(IntegerColumn.row(inputs, point));
            }
            return span.rank();
        } catch (Stopped e) {
            return most;
        }
    }
}
