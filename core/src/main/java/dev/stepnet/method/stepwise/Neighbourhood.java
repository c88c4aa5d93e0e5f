package dev.stepnet.method.stepwise;

import dev.stepnet.work.Meter;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The moves of {@link Stepwise} on some directions: add a neuron, swap one, or shift one. A move counts only if a refit gains. */
final class Neighbourhood {
    /** The angles of a pair that are ranked lie this far apart. */
    static final double ANGLE_STEP = Math.PI / 8;

    /** The least share of the objective that counts as a gain, and that a solve may leave. */
    static final double NOISE = 1e-9;

    private static final double SOLVED = 1e-7;
    private static final int TRIES = 3;
    private static final int MAX_TABLE_ENTRIES = 8_000_000;

    /** By size, a pair's gain counts this much: it takes three numbers for two, and is the best of more candidates. */
    private static final double PAIR_DISCOUNT = 0.5;

    /** By size, a neuron is shifted only if it gains this much log-likelihood, and the shift that much more, over the resolution. */
    private static final double STRONG = 5;

    private static final double CLEARLY = 2;

    private final Proposer proposer;
    private final boolean bySize;
    private final double drift;
    private final int halvings;
    private final Meter meter;

    /**
     * Prepares the moves.
     *
     * @param candidates about how many thresholds are ranked at once; the others are reached by shifts
     * @param drift how far the curvatures may move before the Hessian is made again
     * @param halvings how often the step between a pair's angles is halved in a shift
     */
    Neighbourhood(
            SumDesign design,
            List<SortedDirection> directions,
            int width,
            int candidates,
            double drift,
            int halvings,
            Meter meter) {
        this(proposer(design, directions, width, candidates, false, meter), false, drift, halvings, meter);
    }

    private Neighbourhood(Proposer proposer, boolean bySize, double drift, int halvings, Meter meter) {
        this.proposer = proposer;
        this.bySize = bySize;
        this.drift = drift;
        this.halvings = halvings;
        this.meter = meter;
    }

    /** Moves that spend few numbers: a pair is added only if it gains far more, a swap makes no pair, and neither makes a copy. */
    static Neighbourhood bySize(
            SumDesign design, List<SortedDirection> directions, int width, int halvings, Meter meter) {
        return new Neighbourhood(proposer(design, directions, width, 4096, true, meter), true, 0.2, halvings, meter);
    }

    private static Proposer proposer(
            SumDesign design,
            List<SortedDirection> directions,
            int width,
            int candidates,
            boolean bySize,
            Meter meter) {
        return design.isSymmetric() && design.minRows == 1
                ? new GainTable(
                        directions,
                        Math.min(candidates, MAX_TABLE_ENTRIES / (design.base.size() + width)),
                        bySize ? design.resolution() : 0,
                        meter)
                : new ScanProposer(directions, meter);
    }

    SumFit solved(SumFit fit) {
        return fit.solved(SOLVED, Double.POSITIVE_INFINITY, meter).refreshed(drift, meter);
    }

    List<Proposal> additions(SumFit fit) {
        List<Proposal> found = proposer.additions(fit);
        return !bySize
                ? found
                : found.stream()
                        .filter(proposal -> !fit.neurons.contains(proposal.neuron()))
                        .sorted(Comparator.comparingDouble(proposal -> -proposal.gain()
                                * (proposal.neuron().direction().isPair() ? PAIR_DISCOUNT : 1)))
                        .toList();
    }

    /** The fit with the best neuron added, or null if none gains. By size, it may have a neuron shifted instead. */
    @Nullable
    SumFit grown(SumFit fit) {
        List<Proposal> proposals = additions(fit);
        SumFit aligned = bySize && !proposals.isEmpty() ? aligned(fit, proposals.get(0)) : null;
        return aligned != null ? aligned : first(fit, proposals, 0);
    }

    /** A step right beside another may only be making up for its place on the grid. Null unless a shift does about as well. */
    private @Nullable SumFit aligned(SumFit fit, Proposal proposal) {
        SortedDirection direction = proposal.neuron().direction();
        int cut = direction.cutAt(proposal.neuron().position());
        for (int j = 0; j < fit.width() && !direction.isPair(); j++) {
            FloatNeuron own = fit.neurons.get(j);
            if (own.direction().equals(direction)
                    && Math.abs(direction.cutAt(own.position()) - cut) <= proposer.spacing(direction)) {
                SumFit moved = shifted(fit, j);
                if (moved != null && fit.objective() - moved.objective() > proposal.gain() / 2) {
                    return moved;
                }
            }
        }
        return null;
    }

    /** The fit after the best swap that is expected to gain more than some amount, or null if none does gain. */
    @Nullable
    SumFit swapped(SumFit fit, double least) {
        return first(fit, proposer.swaps(fit), least);
    }

    private @Nullable SumFit first(SumFit fit, List<Proposal> proposals, double least) {
        for (Proposal proposal : proposals.subList(0, Math.min(TRIES, proposals.size()))) {
            if (!(proposal.gain() > Math.max(least, NOISE * fit.objective()))) {
                break;
            }
            SumFit rest = proposal.replaces() == Proposal.NONE ? fit : fit.without(proposal.replaces(), meter);
            SumFit next =
                    tried(fit, rest, bySize ? clearlyShifted(fit, rest, proposal) : shifted(rest, proposal.neuron()));
            if (next != null) {
                return next;
            }
        }
        return null;
    }

    /** The fit with one of its neurons at the best threshold and angle nearby, or null if that gains nothing. */
    @Nullable
    SumFit shifted(SumFit fit, int neuron) {
        FloatNeuron own = fit.neurons.get(neuron);
        if (!canShift(own)) {
            return null;
        }
        SumFit rest = fit.without(neuron, meter);
        FloatNeuron moved = shifted(rest, own);
        return moved.equals(own) ? null : tried(fit, rest, moved);
    }

    /** The proposed neuron, or a shift of it that is clearly better. Only a strong neuron can have one. */
    private FloatNeuron clearlyShifted(SumFit fit, SumFit rest, Proposal proposal) {
        FloatNeuron neuron = proposal.neuron();
        double unit = fit.design.loss == SmoothLoss.LOGISTIC
                ? 1
                : 2 * Math.max(0, fit.loss() - proposal.gain()) / fit.design.rows();
        unit = neuron.direction().isPair() && fit.design.refinesPairs() ? 0 : unit / fit.design.resolution();
        if (!canShift(neuron) || proposal.gain() < STRONG * unit) {
            return neuron;
        }
        ThresholdScan scan = new ThresholdScan(rest, meter);
        Proposal best = nearby(scan, rest.design, neuron);
        return best != null
                        && best.gain() > scan.of(neuron).gain() + CLEARLY * unit
                        && !rest.neurons.contains(best.neuron())
                ? best.neuron()
                : neuron;
    }

    private boolean canShift(FloatNeuron neuron) {
        return neuron.position() > 0
                && (proposer.spacing(neuron.direction()) > 1
                        || (neuron.direction().isPair() && halvings > 0));
    }

    private FloatNeuron shifted(SumFit rest, FloatNeuron neuron) {
        if (!canShift(neuron)) {
            return neuron;
        }
        Proposal best = nearby(new ThresholdScan(rest, meter), rest.design, neuron);
        return best == null ? neuron : best.neuron();
    }

    private @Nullable Proposal nearby(ThresholdScan scan, SumDesign design, FloatNeuron neuron) {
        Proposal best = scan.near(neuron.direction(), neuron.position(), proposer.spacing(neuron.direction()));
        for (int halving = 1;
                halving <= halvings && best != null && neuron.direction().isPair();
                halving++) {
            FloatNeuron from = best.neuron();
            SortedDirection direction = from.direction();
            for (int sign = -1; sign <= 1; sign += 2) {
                double angle = direction.angle() + sign * ANGLE_STEP / (1 << halving);
                if (Math.abs(StrictMath.sin(2 * angle)) > 1e-6) {
                    SortedDirection turned =
                            SortedDirection.of(design.table, direction.first(), direction.second(), angle, meter);
                    best = Proposal.better(
                            best, scan.near(turned, from.position(), 8 + (turned.cuts().length >> (2 + halving))));
                }
            }
        }
        return best;
    }

    /** Some neurons and one more, solved, if that beats a fit. */
    @Nullable
    SumFit tried(SumFit toBeat, SumFit rest, FloatNeuron neuron) {
        SumFit next = rest.with(neuron, meter).solved(SOLVED, toBeat.objective(), meter);
        return next.objective() < toBeat.objective() * (1 - NOISE) ? next.refreshed(drift, meter) : null;
    }
}
