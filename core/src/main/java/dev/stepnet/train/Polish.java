package dev.stepnet.train;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.table.LinearForm;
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
final class Polish {
    /** How long after a stop the best network may still be polished. */
    private static final Duration GRACE = Duration.ofMillis(700);

    /** A law whose numbers are no longer than this is left exact. */
    private static final int SHORT_TEXT = 18;

    private static final Comparator<Affine> READING_ORDER = Comparator.comparing(
                    (Affine neuron) -> neuron.weights().size())
            .thenComparing(
                    neuron -> neuron.weights().isEmpty() ? -1 : neuron.weights().firstKey())
            .thenComparing(neuron -> neuron.bias().negate());

    private final Objective objective;
    private final Meter meter;

    /** Stops sooner, so that a solve that cannot finish leaves time for the cheap steps. */
    private final Meter optional;

    private final boolean zeroOne;

    private Polish(Objective objective, Deadline deadline) {
        this.objective = objective;
        meter = new Meter(() -> deadline.isPassedBy(GRACE));
        optional = new Meter(() -> deadline.isPassedBy(GRACE.dividedBy(3)));
        zeroOne = objective.loss().kind() == Loss.Kind.ZERO_ONE;
    }

    static Evaluation of(Objective objective, Evaluation best, Deadline deadline) {
        Polish polish = new Polish(objective, deadline);
        Evaluation current = best;
        try {
            for (UnaryOperator<Evaluation> stage :
                    List.<UnaryOperator<Evaluation>>of(polish::neurons, polish::output, polish::shorten)) {
                current = stage.apply(current);
            }
            return current;
        } catch (Stopped e) {
            return current;
        }
    }

    private Evaluation neurons(Evaluation from) {
        Draft draft = Rewiring.withoutUnread(from.draft());
        if (draft.layers().isEmpty()) {
            return Evaluation.of(objective, draft, meter);
        }
        List<Feature> features = objective.table().inputs();
        Groups points = Groups.singles(objective.table().rows());
        for (int depth = 0; depth < draft.layers().size(); depth++) {
            draft = layer(draft, depth, features, points.count());
            Cells cells = Cells.of(draft.layers().get(depth), features, points, meter);
            features = cells.features();
            points = Groups.of(cells.rows());
        }
        if (zeroOne && objective.lawSize() == 1) {
            Affine gate = draft.gate();
            BitSet positive = new LinearForm(gate, features).positiveRows(points.count(), meter);
            draft = Draft.ofGate(
                            Centring.centre(gate, features, points.count(), positive, meter, optional), features.size())
                    .above(draft.layers());
        }
        Evaluation tidy = Evaluation.of(objective, Rewiring.withoutUnread(draft), meter);
        if (tidy.loss().compareTo(from.loss()) != 0
                && objective.absoluteTolerance().signum() == 0) {
            throw new IllegalStateException("tidying the neurons changed the loss");
        }
        return tidy;
    }

    /** Centres and sorts one layer, folding each constant or repeated neuron into what reads it. */
    private Draft layer(Draft draft, int depth, List<Feature> features, int size) {
        boolean hasFreeTerm = objective.hasBase() || depth < draft.layers().size() - 1;
        Map<BitSet, Affine> centred = new HashMap<>();
        List<Affine> distinct = new ArrayList<>();
        List<Affine> each = new ArrayList<>();
        for (Affine neuron : draft.layers().get(depth)) {
            BitSet fires = new LinearForm(neuron, features).positiveRows(size, meter);
            if (!centred.containsKey(fires)) {
                Affine tidy = Centring.centre(neuron, features, size, fires, meter, optional);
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
        return Rewiring.replace(
                draft,
                depth,
                distinct,
                each.stream()
                        .map(neuron -> value(neuron, distinct, hasFreeTerm))
                        .toList());
    }

    private static Affine value(Affine neuron, List<Affine> layer, boolean hasFreeTerm) {
        int same = layer.indexOf(neuron);
        int opposite = hasFreeTerm ? layer.indexOf(Rewiring.complement(neuron)) : -1;
        if (same >= 0 || opposite >= 0) {
            return Rewiring.neuron(Math.max(same, opposite), same < 0);
        }
        return Affine.constant(neuron.bias().signum() > 0 ? BigFraction.ONE : BigFraction.ZERO);
    }

    private Evaluation output(Evaluation from) {
        if (zeroOne) {
            return from;
        }
        Draft refitted;
        try {
            refitted = new ConvexOutput(objective)
                    .fit(from.regions(), optional)
                    .draft()
                    .above(from.draft().layers());
        } catch (Stopped e) {
            return from;
        }
        Draft lean = Rewiring.withoutUnread(refitted);
        Evaluation fitted =
                lean.terms().size() == refitted.terms().size() && !lean.layers().isEmpty()
                        ? Evaluation.of(objective, lean, from.regions(), meter)
                        : Evaluation.of(objective, lean, meter);
        return fitted.loss().compareTo(from.loss()) <= 0 ? fitted : from;
    }

    /** Rounds long laws as far as a thousandth of the tolerance allows. A loss of 0 allows nothing. */
    private Evaluation shorten(Evaluation from) {
        Draft draft = from.draft();
        boolean isShort = Stream.concat(Stream.of(draft.base()), draft.terms().stream())
                .flatMap(law -> Stream.concat(Stream.of(law.bias()), law.weights().values().stream()))
                .allMatch(number -> Fractions.text(number).length() <= SHORT_TEXT);
        if (isShort && (!zeroOne || objective.lawSize() == 1)) {
            return from;
        }
        BigFraction allowed = from.loss()
                .add(from.loss().multiply(objective.relativeTolerance()).divide(1000));
        Draft scaled = zeroOne ? normalised(draft) : draft;
        for (int digits : zeroOne ? List.of(2, 3, 4, 6, 9, 15, 30, 60) : List.of(15, 25, 50)) {
            Draft rounded = new Draft(
                    draft.layers(),
                    Centring.round(scaled.base(), digits),
                    scaled.terms().stream()
                            .map(term -> Centring.round(term, digits))
                            .toList());
            Evaluation evaluation = Evaluation.of(objective, rounded, from.regions(), meter);
            if (evaluation.loss().compareTo(allowed) <= 0 && !(zeroOne && touchesRow(evaluation))) {
                return evaluation;
            }
        }
        return from;
    }

    /** Only the sign of a classifier's output counts, so its first weight can be made 1 or -1. */
    private static Draft normalised(Draft draft) {
        BigFraction factor = Stream.concat(Stream.of(draft.base()), draft.terms().stream())
                .flatMap(law -> law.weights().values().stream())
                .findFirst()
                .map(weight -> weight.abs().reciprocal())
                .orElse(BigFraction.ONE);
        return new Draft(
                draft.layers(),
                draft.base().times(factor),
                draft.terms().stream().map(term -> term.times(factor)).toList());
    }

    /** Whether a sloping law is exactly 0 on some row, where doubles could give that row either label. */
    private boolean touchesRow(Evaluation evaluation) {
        Cells regions = evaluation.regions();
        for (int region = 0; region < regions.count(); region++) {
            Affine law = evaluation.draft().law(regions.patterns().get(region));
            LinearForm form = new LinearForm(law, objective.table().regressors());
            if (!law.equals(Affine.ZERO)
                    && Arrays.stream(regions.rows()[region]).anyMatch(row -> form.signum(row) == 0)) {
                return true;
            }
        }
        return false;
    }
}
