package dev.stepnet.method.columns;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.geometry.cone.Subsets;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.network.Network;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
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
    /** The relative gap within which the variation counts as proved. */
    public static final BigFraction TOLERANCE = BigFraction.of(1, 1_000_000);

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
    private Representation best;
    private BigFraction lower;
    private long nodes;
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
        best = Representation.of(new WideLayer(BigFraction.ZERO, List.of()), function.values());
        lower = function.largest();
        faceIsDue = function.table().inputs().size() > FACE_INPUTS;
    }

    /** Runs until the bounds meet or the deadline comes. The first network is made whatever the deadline. */
    public static Result run(
            Dataset data, IntFunction<String> rowName, int threads, Deadline deadline, Consumer<Bounds> listener) {
        VariationRun norm = new VariationRun(FiniteFunction.of(data, rowName), threads, deadline, listener);
        Termination termination = norm.search();
        NetworkWeights network = norm.best.network(norm.steps);
        return new Result(
                Network.of(
                        norm.function.table().names(),
                        network.layers(),
                        network.base(),
                        network.terms(),
                        data.labels()),
                norm.bounds(),
                norm.correlation.atLeast(),
                norm.correlation.atMost(),
                norm.correlation.bound(),
                norm.function.size(),
                Subsets.generalPosition(norm.function.size(), norm.rank()),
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
        return new Bounds(Fractions.max(lower, correlation.bound()), best.cost(), nodes);
    }

    private boolean isOpen() {
        return best.cost().subtract(bounds().lower).compareTo(best.cost().multiply(TOLERANCE)) > 0;
    }

    private void report(ExactPricing pricing) {
        nodes = pricing.nodes();
        listener.accept(bounds());
    }

    private Termination search() {
        listener.accept(bounds());
        try (Workers workers = new Workers(threads, this::isOver)) {
            meter.poll();
            PointSet pointSet = new PointSet(function.table(), DistinctPoints.singles(function.size()), meter);
            HeuristicPricing heuristic = new HeuristicPricing(pointSet, workers, threads, meter);
            ExactPricing pricing = new ExactPricing(pointSet, threads, this::isOver);
            List<HalfspaceColumn> first = correlation.explore(heuristic, pricing, FIRST_LOOK);
            Termination termination = pointSet.size <= VariationMaster.MAX_POINTS
                    ? generate(pointSet, heuristic, pricing, first)
                    : approximate(new Approximation(function, pointSet, heuristic, first, meter), pricing);
            WideLayer tidy = best.layer().tidy(pointSet, () -> isOverBy(GRACE), () -> isOverBy(GRACE.multipliedBy(2)));
            best = Representation.of(tidy, best.rest());
            correlation.search(pricing, price -> {
                report(pricing);
                return false;
            });
            report(pricing);
            return termination;
        } catch (Stopped e) {
            return Termination.DEADLINE;
        }
    }

    private Termination generate(
            PointSet pointSet, HeuristicPricing heuristic, ExactPricing pricing, List<HalfspaceColumn> first) {
        VariationMaster master = new VariationMaster(function, pointSet, steps, best, meter);
        ColumnGeneration generation = new ColumnGeneration(master, heuristic, pricing, 0, BigFraction.ZERO, meter);
        Runnable exchange = () -> {
            generation.raise(bounds().lower);
            lower = generation.lower();
            best = master.best();
            report(pricing);
        };
        generation.onProgress(exchange);
        generation.shareWith(work -> spendOnOtherBounds(work, pricing));
        exchange.run();
        Termination termination = generation.run(first);
        try {
            master.certify(grace);
        } catch (Stopped e) {
            termination = Termination.DEADLINE;
        }
        exchange.run();
        return termination;
    }

    private void spendOnOtherBounds(long work, ExactPricing pricing) {
        correlation.advance(pricing, work);
        if (faceIsDue && work >= FACE_WORK) {
            faceIsDue = false;
            boundByFace(function.face(FACE_INPUTS, FACE_POINTS, meter), FACE_NODES, threads, deadline, bound -> {
                lower = Fractions.max(lower, bound);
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
                best = best.or(fits.representation(meter));
                price(fits.duals(), pricing);
            }
            return Termination.TOO_LARGE;
        } catch (Stopped stopped) {
            try {
                best = best.or(fits.representation(grace));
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
                    pricing.price(duals.decimals(), now -> now.work() > work).price();
            lower = Fractions.max(lower, function.bound(duals, price));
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
