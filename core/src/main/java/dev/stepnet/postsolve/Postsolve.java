package dev.stepnet.postsolve;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Turns the best network into the one to show: the best output layer, no useless neuron, centred neurons in a fixed
 * order, and short numbers. Each stage ends in a fresh evaluation, and a stop keeps the last stage that did.
 */
public final class Postsolve {
    /** How long the best network may still be polished once the run is stopped. */
    private static final Duration GRACE = Duration.ofMillis(700);

    /** A law whose numbers are no longer than this is left exact. */
    private static final int SHORT_TEXT = 18;

    /** About the most products of big integers for the laws of a wide sum. */
    private static final long MOST_REFITTED = 500_000;

    /** The order in which a layer's neurons are shown. */
    public static final Comparator<Affine> READING_ORDER = Comparator.comparing(
                    (Affine neuron) -> neuron.weights().size())
            .thenComparing(
                    neuron -> neuron.weights().isEmpty() ? -1 : neuron.weights().firstKey())
            .thenComparing(neuron -> neuron.bias().negate());

    private final Problem problem;
    private final Meter meter;

    /** Stops sooner, so that a solve that cannot finish leaves time for the cheap steps. */
    private final Meter optional;

    private final boolean zeroOne;

    private Postsolve(Problem problem, Deadline deadline) {
        this.problem = problem;
        Duration late = deadline.overrun();
        meter = new Meter(() -> deadline.isPassedBy(late.plus(GRACE)));
        optional = new Meter(() -> deadline.isPassedBy(late.plus(GRACE.dividedBy(3))));
        zeroOne = problem.loss().countsErrors();
    }

    /** A class with an option that polishing does not know keeps its network as it is. */
    public static Evaluation of(Problem problem, Evaluation best, Deadline deadline) {
        boolean isContinuous = problem.modelClass().isContinuous();
        boolean hasBreakCost = problem.modelClass().uses(ModelClass.BREAK_COST);
        if (!isContinuous && !hasBreakCost && !problem.modelClass().usesOnly(ModelClass.TIED_FORM)) {
            return best;
        }
        Postsolve polish = new Postsolve(problem, deadline);
        Evaluation current = best;
        try {
            if (hasBreakCost && !best.network().terms().isEmpty()) {
                return BreakCentring.of(problem, best, polish.meter);
            }
            // Centring a knot, or fitting the laws afresh, would pull a broken line's pieces apart.
            List<UnaryOperator<Evaluation>> stages =
                    isContinuous ? List.of(polish::shorten) : List.of(polish::neurons, polish::output, polish::shorten);
            for (UnaryOperator<Evaluation> stage : stages) {
                current = stage.apply(current);
            }
            return current;
        } catch (Stopped | OutOfMemoryError e) {
            return current;
        }
    }

    private Evaluation neurons(Evaluation from) {
        if (from.network().layers().isEmpty()) {
            return from;
        }
        NetworkWeights network = Rewiring.withoutUnread(from.network());
        if (network.layers().isEmpty()) {
            return Evaluation.of(problem, network, meter);
        }
        List<IntegerColumn> features = problem.table().inputs();
        DistinctPoints points = DistinctPoints.singles(problem.table().rows());
        for (int depth = 0; depth < network.layers().size(); depth++) {
            network = layer(network, depth, features, points.count());
            RowPartition cells = RowPartition.of(network.layers().get(depth), features, points, meter);
            features = cells.features();
            points = DistinctPoints.of(cells.rows());
        }
        if (zeroOne && problem.lawSize() == 1) {
            Affine gate = network.gate();
            BitSet positive = new LinearForm(gate, features).positiveRows(points.count(), meter);
            network = NetworkWeights.ofGate(
                            Centring.centre(gate, features, points.count(), positive, meter, optional), features.size())
                    .above(network.layers());
        }
        Evaluation tidy = Evaluation.of(problem, Rewiring.withoutUnread(network), meter);
        // A neuron that is dropped no longer pays a ridge.
        int change = tidy.loss().compareTo(from.loss());
        if ((problem.ridge() == null ? change != 0 : change > 0)
                && problem.tolerance().absolute().signum() == 0) {
            throw new IllegalStateException("tidying the neurons changed the loss");
        }
        return tidy;
    }

    /** Centres and sorts one layer, folding each constant or repeated neuron into what reads it. */
    private NetworkWeights layer(NetworkWeights network, int depth, List<IntegerColumn> features, int size) {
        boolean isLast = depth == network.layers().size() - 1;
        // A complement, or a neuron that always fires, hands something to a bias or to the base. It must be free there.
        boolean hasFreeTerm = !isLast || problem.shape().canComplementLast();
        boolean keepsCopies = isLast && problem.shape().gainsByCopies();
        Map<BitSet, Affine> centred = new HashMap<>();
        List<Affine> distinct = new ArrayList<>();
        List<Affine> each = new ArrayList<>();
        for (Affine neuron : network.layers().get(depth)) {
            BitSet fires = new LinearForm(neuron, features).positiveRows(size, meter);
            if (!centred.containsKey(fires)) {
                // Under a limit on inputs, a wider margin must not be bought with more of them.
                List<IntegerColumn> allowed = depth == 0 && problem.modelClass().isSparse()
                        ? IntegerColumn.readBy(neuron, features)
                        : features;
                Affine tidy = Centring.centre(neuron, allowed, size, fires, meter, optional);
                centred.put(fires, tidy);
                if (hasFreeTerm) {
                    BitSet others = (BitSet) fires.clone();
                    others.flip(0, size);
                    centred.put(others, Rewiring.complement(tidy));
                }
                if (!tidy.weights().isEmpty() || (!hasFreeTerm && !fires.isEmpty())) {
                    boolean backwards = hasFreeTerm
                            && tidy.weights().values().iterator().next().signum() < 0;
                    distinct.add(backwards ? Rewiring.complement(tidy) : tidy);
                }
            }
            each.add(centred.get(fires));
        }
        distinct.sort(READING_ORDER);
        if (keepsCopies) {
            return withCopies(network, depth, distinct, each, hasFreeTerm);
        }
        return Rewiring.replace(
                network,
                depth,
                distinct,
                each.stream()
                        .map(neuron -> value(neuron, distinct, hasFreeTerm))
                        .toList());
    }

    /** Under a ridge, copies of a neuron share its term for less than one would pay. Each therefore keeps a place. */
    private static NetworkWeights withCopies(
            NetworkWeights network, int depth, List<Affine> distinct, List<Affine> each, boolean hasFreeTerm) {
        List<Affine> old = new ArrayList<>(each.stream()
                .map(neuron -> value(neuron, distinct, hasFreeTerm))
                .toList());
        List<Affine> neurons = new ArrayList<>();
        List<Affine> merged = List.copyOf(old);
        for (int place = 0; place < distinct.size(); place++) {
            for (int j = 0; j < old.size(); j++) {
                BigFraction sign = merged.get(j).weights().get(place);
                if (sign != null) {
                    old.set(j, Rewiring.neuron(neurons.size(), sign.signum() < 0));
                    neurons.add(distinct.get(place));
                }
            }
        }
        return Rewiring.replace(network, depth, neurons, old);
    }

    private static Affine value(Affine neuron, List<Affine> layer, boolean hasFreeTerm) {
        int same = layer.indexOf(neuron);
        int opposite = hasFreeTerm ? layer.indexOf(Rewiring.complement(neuron)) : -1;
        if (same >= 0 || opposite >= 0) {
            return Rewiring.neuron(Math.max(same, opposite), same < 0);
        }
        return Affine.constant(neuron.bias().signum() > 0 ? BigFraction.ONE : BigFraction.ZERO);
    }

    /** Whether the laws of a wide sum would take long to solve exactly. The search that found it solved them in doubles. */
    private boolean isCostlyToRefit(Evaluation network) {
        long columns = problem.layout(network.regions().width() + 1).columns();
        boolean isWideSum = problem.tiesLaws() || problem.modelClass().isSparse();
        return isWideSum
                && problem.modelClass().widths().size() == 1
                && columns * columns * (network.regions().count() + 4 * columns * columns) > MOST_REFITTED
                && ModelClass.RIDGE_LOSSES.contains(problem.modelClass().loss());
    }

    private Evaluation output(Evaluation from) {
        // For a class without neurons, this very solve was the method.
        if (zeroOne || problem.modelClass().widths().isEmpty() || isCostlyToRefit(from)) {
            return from;
        }
        NetworkWeights refitted;
        try {
            refitted = new ConvexOutput(problem)
                    .fit(from.regions(), optional)
                    .network()
                    .above(from.network().layers());
        } catch (Stopped e) {
            return from;
        }
        NetworkWeights lean = Rewiring.withoutUnread(refitted);
        Evaluation fitted =
                lean.terms().size() == refitted.terms().size() && !lean.layers().isEmpty()
                        ? Evaluation.of(problem, lean, from.regions(), meter)
                        : Evaluation.of(problem, lean, meter);
        return fitted.loss().compareTo(from.loss()) <= 0 ? fitted : from;
    }

    /** Rounds long laws as far as a thousandth of the tolerance allows. A loss of 0 allows nothing. */
    private Evaluation shorten(Evaluation from) {
        NetworkWeights network = from.network();
        boolean isShort = Stream.concat(Stream.of(network.base()), network.terms().stream())
                .flatMap(law -> Stream.concat(Stream.of(law.bias()), law.weights().values().stream()))
                .allMatch(number -> Fractions.text(number).length() <= SHORT_TEXT);
        // A knot is read as a place on the input's scale, which even a short fraction hides.
        if (isShort && !problem.modelClass().isContinuous() && (!zeroOne || problem.lawSize() == 1)) {
            return from;
        }
        BigFraction allowed = from.loss()
                .add(from.loss().multiply(problem.tolerance().relative()).divide(1000));
        NetworkWeights scaled = zeroOne ? normalised(network) : network;
        for (int digits : zeroOne ? List.of(2, 3, 4, 6, 9, 15, 30, 60) : List.of(15, 25, 50)) {
            Evaluation evaluation = problem.modelClass().isContinuous()
                    ? Evaluation.of(problem, roundedJoined(network, digits), meter)
                    : Evaluation.of(problem, rounded(scaled, digits), from.regions(), meter);
            if (evaluation.loss().compareTo(allowed) <= 0
                    && keepsClass(evaluation)
                    && !(zeroOne && touchesRow(evaluation))) {
                return evaluation;
            }
        }
        return from;
    }

    /** A knot that is rounded may pass a row, and leave its region too small. */
    private boolean keepsClass(Evaluation rounded) {
        return !problem.modelClass().isContinuous() || problem.contains(rounded);
    }

    private static NetworkWeights rounded(NetworkWeights network, int digits) {
        return new NetworkWeights(
                network.layers(),
                Centring.round(network.base(), digits),
                network.terms().stream()
                        .map(term -> Centring.round(term, digits))
                        .toList());
    }

    /** Rounds each knot and each change of slope. A term is then their exact product, and so still 0 on its wall. */
    private static NetworkWeights roundedJoined(NetworkWeights network, int digits) {
        List<Affine> neurons = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int j = 0; j < network.terms().size(); j++) {
            Affine neuron = Centring.round(network.layers().get(0).get(j), digits);
            int input = neuron.weights().firstKey();
            BigFraction slope =
                    Centring.round(network.terms().get(j), digits).weights().getOrDefault(input, BigFraction.ZERO);
            neurons.add(neuron);
            terms.add(neuron.times(slope.divide(neuron.weights().getOrDefault(input, BigFraction.ONE))));
        }
        return new NetworkWeights(
                neurons.isEmpty() ? List.of() : List.of(neurons), Centring.round(network.base(), digits), terms);
    }

    /** Only the sign of a classifier's output counts, so its first weight can be made 1 or -1. */
    private static NetworkWeights normalised(NetworkWeights network) {
        BigFraction factor = Stream.concat(Stream.of(network.base()), network.terms().stream())
                .flatMap(law -> law.weights().values().stream())
                .findFirst()
                .map(weight -> weight.abs().reciprocal())
                .orElse(BigFraction.ONE);
        return new NetworkWeights(
                network.layers(),
                network.base().times(factor),
                network.terms().stream().map(term -> term.times(factor)).toList());
    }

    /** Whether a sloping law is exactly 0 on some row, where doubles could give that row either label. */
    private boolean touchesRow(Evaluation evaluation) {
        RowPartition regions = evaluation.regions();
        for (int region = 0; region < regions.count(); region++) {
            Affine law = evaluation.network().law(regions.patterns().get(region));
            LinearForm form = new LinearForm(law, problem.table().regressors());
            if (!law.equals(Affine.ZERO)
                    && Arrays.stream(regions.rows()[region]).anyMatch(row -> form.signum(row) == 0)) {
                return true;
            }
        }
        return false;
    }
}
