package dev.stepnet.variation;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.Points;
import dev.stepnet.geometry.Subsets;
import dev.stepnet.network.Network;
import dev.stepnet.output.Draft;
import dev.stepnet.search.Ending;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.variation.Pricing.Price;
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
public final class Norm {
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
            Ending ending) {}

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

    private final Mapping function;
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

    private Norm(Mapping function, int threads, Deadline deadline, Consumer<Bounds> listener) {
        this.function = function;
        this.threads = threads;
        this.deadline = deadline;
        this.listener = listener;
        reserve = STEP_TIME.multipliedBy(function.size());
        meter = new Meter(this::isOver);
        grace = new Meter(() -> deadline.isPassedBy(GRACE));
        steps = new Steps(function.table().inputs());
        correlation = new Correlation(function);
        best = Representation.of(new Layer(BigFraction.ZERO, List.of()), function.values());
        lower = function.largest();
        faceIsDue = function.table().inputs().size() > FACE_INPUTS;
    }

    /** Runs until the bounds meet or the deadline comes. The first network is made whatever the deadline. */
    public static Result run(
            Dataset data, IntFunction<String> rowName, int threads, Deadline deadline, Consumer<Bounds> listener) {
        Norm norm = new Norm(Mapping.of(data, rowName), threads, deadline, listener);
        Ending ending = norm.search();
        Draft draft = norm.best.draft(norm.steps);
        return new Result(
                Network.of(norm.function.table().names(), draft.layers(), draft.base(), draft.terms(), data.labels()),
                norm.bounds(),
                norm.correlation.atLeast(),
                norm.correlation.atMost(),
                norm.correlation.bound(),
                norm.function.size(),
                Subsets.generalPosition(norm.function.size(), norm.rank()),
                ending);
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

    private void report(Pricing pricing) {
        nodes = pricing.nodes();
        listener.accept(bounds());
    }

    private Ending search() {
        listener.accept(bounds());
        try (Workers workers = new Workers(threads, this::isOver)) {
            meter.poll();
            Domain domain = new Domain(function.table(), Groups.singles(function.size()), meter);
            Scouts scouts = new Scouts(domain, workers, threads, meter);
            Pricing pricing = new Pricing(domain, threads, this::isOver);
            List<Halfspace> first = correlation.explore(scouts, pricing, FIRST_LOOK);
            Ending ending = domain.size <= VariationMaster.MAX_POINTS
                    ? generate(domain, scouts, pricing, first)
                    : approximate(new Approximation(function, domain, scouts, first, meter), pricing);
            Layer tidy = best.layer().tidy(domain, () -> isOverBy(GRACE), () -> isOverBy(GRACE.multipliedBy(2)));
            best = Representation.of(tidy, best.rest());
            correlation.search(pricing, price -> {
                report(pricing);
                return false;
            });
            report(pricing);
            return ending;
        } catch (Stopped e) {
            return Ending.DEADLINE;
        }
    }

    private Ending generate(Domain domain, Scouts scouts, Pricing pricing, List<Halfspace> first) {
        VariationMaster master = new VariationMaster(function, domain, steps, best, meter);
        Generation generation = new Generation(master, scouts, pricing, 0, BigFraction.ZERO, meter);
        Runnable exchange = () -> {
            generation.raise(bounds().lower);
            lower = generation.lower();
            best = master.best();
            report(pricing);
        };
        generation.onProgress(exchange);
        generation.shareWith(work -> spendOnOtherBounds(work, pricing));
        exchange.run();
        Ending ending = generation.run(first);
        try {
            master.certify(grace);
        } catch (Stopped e) {
            ending = Ending.DEADLINE;
        }
        exchange.run();
        return ending;
    }

    private void spendOnOtherBounds(long work, Pricing pricing) {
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
    static void boundByFace(Mapping face, long nodes, int threads, Deadline deadline, Consumer<BigFraction> bounds) {
        new Norm(face, threads, deadline, onFace -> {
                    bounds.accept(onFace.lower);
                    new Meter(() -> onFace.nodes > nodes).poll();
                })
                .search();
    }

    private Ending approximate(Approximation fits, Pricing pricing) {
        try {
            price(Approximation.dualsOfSteps(function), pricing);
            for (boolean more = true; more && isOpen(); ) {
                more = fits.advance();
                best = best.or(fits.representation(meter));
                price(fits.duals(), pricing);
            }
            return Ending.TOO_LARGE;
        } catch (Stopped stopped) {
            try {
                best = best.or(fits.representation(grace));
                return Ending.DEADLINE;
            } catch (Stopped again) {
                return Ending.DEADLINE;
            }
        }
    }

    /** Raises the lower bound by a pricing that takes a share of the work so far. */
    private void price(Duals duals, Pricing pricing) {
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
        List<Feature> inputs = function.table().inputs();
        int most = Math.min(function.size(), inputs.size() + 1);
        if (inputs.size() >= Points.MAX_DIMENSION) {
            return most;
        }
        try {
            Span span = new Span(inputs.size() + 1, grace);
            for (int point = 0; point < function.size() && span.rank() < most; point++) {
                span.add(Feature.row(inputs, point));
            }
            return span.rank();
        } catch (Stopped e) {
            return most;
        }
    }
}
