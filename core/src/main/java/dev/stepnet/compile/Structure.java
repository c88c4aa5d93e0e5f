package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Where a network's function breaks, and what that forces on every network that computes it. A classifier's function
 * is 1 for its second label and otherwise 0.
 */
public final class Structure {
    /** A hyperplane on which the function breaks, and the first-layer neurons that it needs. */
    public record Wall(Affine hyperplane, int neurons) {}

    /** Why one hidden layer cannot give a function: two points of a wall that it crosses differently, or one point. */
    public record Obstacle(@Nullable Affine wall, List<List<BigFraction>> points) {}

    private final Circuit function;
    private final int inputs;
    private final CellLimit cellLimit;
    private final Meter meter;
    private final Walk walk;
    private final Probes probes;
    private final Map<Hyperplane, Integer> walls = new LinkedHashMap<>();

    /** One layer changes in one way along a whole hyperplane, so one sample of each wall fixes all its terms. */
    private final OneLayer candidate;

    // After the examination, just one of these is null.
    private @Nullable Circuit oneLayer;
    private @Nullable Obstacle obstacle;

    private Structure(Circuit function, int inputs, CellLimit cellLimit) {
        this.function = function;
        this.inputs = inputs;
        this.cellLimit = cellLimit;
        meter = cellLimit.meter();
        walk = Walk.offWalls(cellLimit);
        probes = new Probes(inputs, meter);
        candidate = new OneLayer(Affine.ZERO, meter);
    }

    public static Structure of(Network network, CellLimit cellLimit) {
        return of(function(network, cellLimit), network.inputs().size(), cellLimit);
    }

    /** The structure of a circuit of steps and gates. */
    static Structure of(Circuit function, int inputs, CellLimit cellLimit) {
        Structure structure =
                new Structure(OneLayer.ifPossible(function, inputs, cellLimit.meter()), inputs, cellLimit);
        structure.examine();
        return structure;
    }

    private static Circuit function(Network network, CellLimit cellLimit) {
        int inputs = network.inputs().size();
        CircuitBuilder builder = new CircuitBuilder(cellLimit.meter());
        Sum output = builder.output(network, same -> same);
        Circuit function = builder.finish(
                network.labels().isEmpty() ? output : Sum.indicator(builder.sign(output, builder::step)));
        // A shortcut classifier's label also changes where a law passes 0. A partition makes steps of those walls.
        boolean hidden = !network.labels().isEmpty() && !output.isPlain();
        return hidden ? Partition.of(function, Set.of(), inputs, cellLimit) : function;
    }

    private void examine() {
        if (function.depth() < 2) {
            // The normal form has just the neurons that its walls need.
            function.forms().forEach(form -> walls.merge(form.rising(), 1, Integer::sum));
            oneLayer = function;
            return;
        }
        ProductPolyhedron whole = function.whole(inputs);
        Jumps jumps = new Jumps(function, meter);
        for (Hyperplane hyperplane : function.hyperplanes()) {
            examine(hyperplane, jumps.across(hyperplane), Objects.requireNonNull(whole.on(hyperplane, meter)));
        }
        if (obstacle == null) {
            // What the candidate leaves has no wall, and so is affine but for a set of codimension 2.
            Circuit rest = function.minus(candidate.circuit(), meter);
            Affine base = walk.first(rest, whole).law();
            candidate.addEverywhere(base);
            Witness.ofNonZero(rest.minus(base), inputs, cellLimit)
                    .ifPresentOrElse(
                            point -> obstacle = new Obstacle(null, List.of(point)),
                            () -> oneLayer = candidate.circuit());
        }
    }

    private void examine(Hyperplane hyperplane, Jumps.Across jump, ProductPolyhedron plane) {
        int neurons = neurons(hyperplane, jump, plane);
        if (neurons == 0) {
            return;
        }
        walls.put(hyperplane, neurons);
        if (obstacle != null) {
            return;
        }
        Walk.Leaf above = walk.first(jump.above(), plane);
        Walk.Leaf below = walk.first(jump.below(), above.cell());
        candidate.add(hyperplane, above.law());
        candidate.add(hyperplane.negated(), below.law());
        // The laws on the two sides must differ by one law, and the wall's own values from those above by one function.
        walk.findOtherThan(Sum.difference(above.law(), below.law()), jump.whole(), plane)
                .or(() -> walk.findNonZero(jump.above().minus(above.law()), plane))
                .ifPresent(other -> obstacle = new Obstacle(
                        CircuitToNetwork.readable(hyperplane),
                        List.of(
                                Witness.in(below.cell(), List.of(), meter),
                                Witness.in(other.cell(), List.of(), meter))));
    }

    /**
     * The neurons that any network needs on a hyperplane. At a point of it that lies on no other, a network without the
     * neuron that fires just above has the same pattern as just above. So that neuron is needed if the value differs
     * anywhere from the limit from above, and likewise below; and one of the two is needed if the laws on the two sides
     * differ.
     */
    private int neurons(Hyperplane hyperplane, Jumps.Across jump, ProductPolyhedron plane) {
        int sides = (isNonZero(jump.above(), hyperplane, plane) ? 1 : 0)
                + (isNonZero(jump.below(), hyperplane, plane) ? 1 : 0);
        return sides == 0
                        && walk.findOtherThan(Affine.ZERO, jump.whole(), plane).isPresent()
                ? 1
                : sides;
    }

    private boolean isNonZero(Circuit jump, Hyperplane hyperplane, ProductPolyhedron plane) {
        return (!jump.isAffine() && probes.showNonZero(jump, hyperplane))
                || walk.findNonZero(jump, plane).isPresent();
    }

    /** Parallel walls come together, in ascending order. */
    public List<Wall> walls() {
        return walls.keySet().stream()
                .sorted(Hyperplane::compare)
                .map(form -> new Wall(CircuitToNetwork.readable(form), walls.getOrDefault(form, 0)))
                .toList();
    }

    Set<Hyperplane> hyperplanes() {
        return walls.keySet();
    }

    /** The function in one hidden layer, if that is possible. No network for it has fewer neurons. */
    Optional<Circuit> inOneLayer() {
        return Optional.ofNullable(oneLayer);
    }

    /** Nothing if one hidden layer, with a linear output, gives the function. */
    public Optional<Obstacle> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    /** Whether the function shows as one gate on steps, which a classifier's output can take over. */
    public boolean isOneGate() {
        return function.depth() <= 2 && function.output().terms().size() == 1;
    }

    /** A point off all walls where the function breaks, if a short search finds one. */
    public Optional<List<BigFraction>> strayBreak() {
        // One layer breaks only on its walls, and any circuit only on its own hyperplanes.
        if (obstacle == null || walls.size() == function.hyperplanes().size()) {
            return Optional.empty();
        }
        return cellLimit.attempt(4 * CellLimit.BRIEF, this::strayBreak).flatMap(found -> found);
    }

    /** Off the walls, the rising function at a point is the limit from a region, which a regular point would share. */
    private Optional<List<BigFraction>> strayBreak(CellLimit brief) {
        Meter own = brief.meter();
        Circuit exceptions = function.minus(function.rising(form -> !walls.containsKey(form), own), own);
        return Walk.everywhere(brief)
                .find(
                        exceptions,
                        function.whole(inputs),
                        leaf -> avoided(leaf).stream()
                                .noneMatch(avoided -> leaf.cell().zeroes(avoided, own)))
                .map(leaf -> Witness.in(leaf.cell(), avoided(leaf), own));
    }

    private List<Affine> avoided(Walk.Leaf leaf) {
        List<Affine> avoided = new ArrayList<>(List.of(leaf.law()));
        walls.keySet().forEach(wall -> avoided.add(wall.affine()));
        return avoided;
    }

    /** A function of one layer breaks along the whole of each wall, so its regions are their arrangement's. */
    public BigInteger regions() {
        return obstacle == null
                ? Arrangement.regions(List.copyOf(walls.keySet()), inputs, cellLimit)
                : BigInteger.valueOf(Regions.count(function, inputs, cellLimit));
    }
}
