package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes any circuit in two layers, from the tree of cells that a {@link Walk} cuts. Each cell of the tree gets a law,
 * and needs a neuron only if that differs from its parent's. The laws are chosen as in Fitch's parsimony, so one child
 * at least keeps its parent's law. There are then fewer such neurons than leaves, and each leaf holds a face of the
 * arrangement: this is the bound of 3|P|.
 */
final class Partition {
    /** Keeping more candidates for a law would cost memory and save few neurons. */
    private static final int MOST_LAWS = 16;

    /**
     * A cell with the laws that would suit it best. Without children, each of these is right on the whole cell.
     */
    private record Subtree(ProductPolyhedron cell, List<Affine> laws, List<Child> children) {}

    private record Child(List<Halfspace> walls, List<Affine> laws, List<Child> children) {}

    private record Visit(Child child, Affine inherited) {}

    private final Meter meter;

    private Partition(Meter meter) {
        this.meter = meter;
    }

    /** Cutting first along the function's real walls, if they are known, lets the cells between other cuts merge. */
    static Circuit of(Circuit circuit, Set<Hyperplane> walls, int inputs, CellLimit cellLimit) {
        Partition partition = new Partition(cellLimit.meter());
        Walk walk = Walk.everywhere(cellLimit).preferring(walls);
        return partition.terms(walk.fold(circuit, circuit.whole(inputs), partition::leaf, partition::join));
    }

    private Subtree leaf(Walk.Leaf leaf) {
        return new Subtree(leaf.cell(), List.of(leaf.cell().simplest(leaf.law(), meter)), List.of());
    }

    private Subtree join(Walk.Fork fork, Subtree silent, Subtree firing) {
        // The firing side is open in the fork's cell, so only the silent one can have a lower dimension.
        List<Affine> shared =
                firing.laws.stream().filter(law -> suits(law, silent)).toList();
        if (!shared.isEmpty() && silent.children.isEmpty() && firing.children.isEmpty()) {
            return new Subtree(fork.cell(), shared, List.of());
        }
        List<Affine> laws = shared.isEmpty()
                ? Stream.concat(silent.laws.stream(), firing.laws.stream())
                        .limit(MOST_LAWS)
                        .toList()
                : shared;
        List<Affine> silentLaws = shared.isEmpty() ? silent.laws : shared;
        return new Subtree(fork.cell(), laws, List.of(child(silent, silentLaws), child(firing, firing.laws)));
    }

    /** A flat leaf can take any law that agrees with its own there. A subtree cannot, as its children would not know it. */
    private boolean suits(Affine law, Subtree subtree) {
        return subtree.laws.contains(law)
                || (subtree.children.isEmpty()
                        && !subtree.cell.isFull()
                        && subtree.cell.zeroes(Sum.difference(law, subtree.laws.get(0)), meter));
    }

    private Child child(Subtree subtree, List<Affine> laws) {
        return new Child(subtree.cell.walls(meter), laws, subtree.children);
    }

    private Circuit terms(Subtree root) {
        Terms terms = new Terms(meter);
        Deque<Visit> waiting = new ArrayDeque<>();
        waiting.push(new Visit(child(root, root.laws), Affine.ZERO));
        while (!waiting.isEmpty()) {
            Visit visit = waiting.pop();
            Child child = visit.child;
            Affine law = child.laws.contains(visit.inherited) ? visit.inherited : child.laws.get(0);
            terms.add(child.walls, Sum.difference(law, visit.inherited));
            child.children.forEach(next -> waiting.push(new Visit(next, law)));
        }
        return terms.circuit();
    }
}
