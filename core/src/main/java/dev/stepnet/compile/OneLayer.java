package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The normal form of a function of one hidden layer: on each hyperplane, the fewest neurons that any network can have
 * there. Two such functions are equal just when the normal form of their difference is empty.
 */
final class OneLayer {
    /** The terms of the neurons that fire above and below one rising form. */
    private record Pair(Affine above, Affine below) {
        Pair plus(Pair other) {
            return new Pair(above.plus(other.above), below.plus(other.below));
        }
    }

    private final Map<Hyperplane, Pair> pairs = new LinkedHashMap<>();
    private final Meter meter;
    private Affine base;

    OneLayer(Affine base, Meter meter) {
        this.base = base;
        this.meter = meter;
    }

    /** The normal form, if each term counts on a halfspace or between two parallel walls; otherwise the circuit. */
    static Circuit ifPossible(Circuit circuit, int inputs, Meter meter) {
        OneLayer layer = new OneLayer(circuit.output().base(), meter);
        ProductPolyhedron whole = circuit.whole(inputs);
        for (Map.Entry<Integer, Affine> term : circuit.output().terms().entrySet()) {
            CircuitNode node = circuit.node(term.getKey());
            if (node instanceof CircuitNode.Step step) {
                layer.add(step.form(), term.getValue());
                continue;
            }
            Optional<List<Halfspace>> outside = outsideOfSlab(node, circuit, whole, meter);
            if (outside.isEmpty()) {
                return circuit;
            }
            layer.addEverywhere(term.getValue());
            outside.get().forEach(side -> layer.add(side, Sum.negated(term.getValue())));
        }
        return layer.circuit();
    }

    /** Two halfspaces that do not meet, and together are the complement of a node. */
    private static Optional<List<Halfspace>> outsideOfSlab(
            CircuitNode node, Circuit circuit, ProductPolyhedron whole, Meter meter) {
        List<Halfspace> outside = new ArrayList<>();
        if (node instanceof CircuitNode.Gate gate && gate.isConjunction() && gate.literals.length == 2) {
            for (int literal : gate.literals) {
                if (circuit.node(literal >> 1) instanceof CircuitNode.Step step) {
                    outside.add(new Halfspace(step.form(), CircuitNode.isNegated(literal)));
                }
            }
        }
        // Halfspaces that are not parallel always meet, which takes no cell to see.
        boolean slab = outside.size() == 2
                && outside.get(0).form().isParallelTo(outside.get(1).form())
                && whole.within(outside, meter) == null;
        return slab ? Optional.of(outside) : Optional.empty();
    }

    private void add(Halfspace side, Affine term) {
        if (!side.fires()) {
            addEverywhere(term);
        }
        add(side.form(), side.fires() ? term : Sum.negated(term));
    }

    void addEverywhere(Affine term) {
        base = base.plus(term);
    }

    /** Adds a term where a form is above 0. */
    void add(Hyperplane form, Affine term) {
        meter.spend(50L * Meter.BIG * (1 + term.weights().size()));
        pairs.merge(
                form.rising(), form.isRising() ? new Pair(term, Affine.ZERO) : new Pair(Affine.ZERO, term), Pair::plus);
    }

    /** A multiple of h that counts on both sides of h = 0 counts everywhere, so it moves freely into the base. */
    Circuit circuit() {
        Terms terms = new Terms(meter);
        terms.add(List.of(), base);
        pairs.forEach((form, pair) -> {
            // A side whose term is such a multiple needs no neuron. If both are, the rising neuron is the one kept.
            Affine moved = multipleIn(pair.below, form);
            if (!moved.equals(pair.below) && multipleIn(pair.above, form).equals(pair.above)) {
                moved = pair.above;
            }
            terms.add(List.of(), moved);
            terms.add(List.of(Halfspace.above(form)), Sum.difference(pair.above, moved));
            terms.add(List.of(Halfspace.below(form)), Sum.difference(pair.below, moved));
        });
        return terms.circuit();
    }

    /** The multiple of a form that has a term's weight on the form's first input. */
    private static Affine multipleIn(Affine term, Hyperplane form) {
        BigFraction weight = term.weights().get(form.leadingVariable());
        return weight == null ? Affine.ZERO : form.affine().times(weight.divide(form.leadingWeight()));
    }
}
