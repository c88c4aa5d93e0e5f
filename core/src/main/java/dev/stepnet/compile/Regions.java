package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.DisjointSets;
import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.Side;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Counts a function's regions: the connected parts of the set where it is locally affine. A set of codimension 2
 * separates nothing, so two open cells are joined just when their common law also holds on part of a facet between them.
 */
final class Regions {
    private sealed interface Tree {}

    private record Room(int number, Affine law) implements Tree {}

    private record Split(Hyperplane form, Tree below, Tree above) implements Tree {}

    private record Visit(Tree tree, ProductPolyhedron cell) {}

    private final DisjointSets rooms = new DisjointSets();
    private final Walk walk;
    private final Meter meter;

    private Regions(CellLimit cellLimit) {
        walk = Walk.offWalls(cellLimit);
        meter = cellLimit.meter();
    }

    static int count(Circuit circuit, int inputs, CellLimit cellLimit) {
        Regions regions = new Regions(cellLimit);
        regions.walk.<Tree>fold(
                circuit, circuit.whole(inputs), leaf -> new Room(regions.rooms.add(), leaf.law()), regions::join);
        return regions.rooms.count();
    }

    private Tree join(Walk.Fork fork, Tree below, Tree above) {
        ProductPolyhedron wall = Objects.requireNonNull(fork.cell().on(fork.form(), meter));
        along(
                below,
                wall,
                (one, part) -> along(above, part, (other, facet) -> {
                    if (one.law.equals(other.law)
                            && rooms.least(one.number) != rooms.least(other.number)
                            && holdsSomewhere(one.law, fork.circuit(), facet)) {
                        rooms.join(one.number, other.number);
                    }
                }));
        return new Split(fork.form(), below, above);
    }

    /** A facet may have values of its own, and then parts two rooms that have one law. */
    private boolean holdsSomewhere(Affine law, Circuit circuit, ProductPolyhedron facet) {
        return walk.find(circuit, facet, leaf -> leaf.cell().zeroes(Sum.difference(leaf.law(), law), meter))
                .isPresent();
    }

    /** Visits each room that has a facet in an open part of a wall, with that facet. */
    private void along(Tree tree, ProductPolyhedron wall, BiConsumer<Room, ProductPolyhedron> visitor) {
        Deque<Visit> waiting = new ArrayDeque<>();
        waiting.push(new Visit(tree, wall));
        while (!waiting.isEmpty()) {
            Visit visit = waiting.pop();
            if (visit.tree instanceof Room room) {
                visitor.accept(room, visit.cell);
            } else if (visit.tree instanceof Split split) {
                Side side = visit.cell.side(split.form, meter);
                if (side == Side.BOTH) {
                    waiting.push(within(split.above, visit.cell, Halfspace.above(split.form)));
                    waiting.push(within(split.below, visit.cell, Halfspace.below(split.form)));
                } else {
                    waiting.push(new Visit(side == Side.FIRES ? split.above : split.below, visit.cell));
                }
            }
        }
    }

    private Visit within(Tree tree, ProductPolyhedron cell, Halfspace side) {
        return new Visit(tree, Objects.requireNonNull(cell.within(side, meter)));
    }
}
