package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.network.Affine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts a cell, one step at a time, until a circuit has one affine law on each part. */
final class Walk {
    /** A cell with the function's law on it. */
    record Leaf(ProductPolyhedron cell, Affine law) {}

    /** A cell, a circuit that gives the function on it, and the step that cuts it. */
    record Fork(ProductPolyhedron cell, Circuit circuit, Hyperplane form) {}

    /** Makes a fork's result from those of its two sides. */
    interface Join<T> {
        T apply(Fork fork, T silent, T firing);
    }

    /** A fork whose sides are under way. */
    private static final class Pending<T> {
        final Fork fork;

        @Nullable
        T firing;

        Pending(Fork fork) {
            this.fork = fork;
        }
    }

    private final boolean open;
    private final Set<Hyperplane> preferred;
    private final CellLimit cellLimit;

    private Walk(boolean open, Set<Hyperplane> preferred, CellLimit cellLimit) {
        this.open = open;
        this.preferred = preferred;
        this.cellLimit = cellLimit;
    }

    /** A walk whose leaves hold every point of the cell. */
    static Walk everywhere(CellLimit cellLimit) {
        return new Walk(false, Set.of(), cellLimit);
    }

    /** A walk of a relatively open cell that leaves out the cuts themselves: its leaves have the cell's dimension. */
    static Walk offWalls(CellLimit cellLimit) {
        return new Walk(true, Set.of(), cellLimit);
    }

    /** The same walk, cutting along these hyperplanes before any other. */
    Walk preferring(Set<Hyperplane> hyperplanes) {
        return new Walk(open, hyperplanes, cellLimit);
    }

    /**
     * A fork shares the circuit of the one before it unless its own is an eighth smaller. The circuits on a path then
     * shrink geometrically, so a path across hundreds of walls does not hold hundreds of large ones.
     */
    private Fork fork(ProductPolyhedron cell, Circuit rest, @Nullable Fork before) {
        cellLimit.cut();
        Circuit kept = before != null && 8 * rest.size() > 7 * before.circuit.size() ? before.circuit : rest;
        return new Fork(cell, kept, rest.busiest(preferred));
    }

    private ProductPolyhedron side(Fork fork, boolean fires) {
        Halfspace half = open && !fires ? Halfspace.below(fork.form) : new Halfspace(fork.form, fires);
        return Objects.requireNonNull(fork.cell.within(half, cellLimit.meter()));
    }

    /** The first leaf that passes a test. Open sides come first, so that leaves with inner points tend to. */
    Optional<Leaf> find(Circuit circuit, ProductPolyhedron start, Predicate<Leaf> test) {
        Deque<Fork> waiting = new ArrayDeque<>();
        ProductPolyhedron cell = start;
        Circuit rest = circuit;
        while (true) {
            rest = rest.on(cell, cellLimit.meter());
            if (!rest.isAffine()) {
                waiting.push(fork(cell, rest, waiting.peek()));
                cell = side(waiting.element(), true);
                continue;
            }
            Leaf leaf = new Leaf(cell, rest.output().base());
            if (test.test(leaf)) {
                return Optional.of(leaf);
            }
            if (waiting.isEmpty()) {
                return Optional.empty();
            }
            rest = waiting.element().circuit;
            cell = side(waiting.pop(), false);
        }
    }

    Leaf first(Circuit circuit, ProductPolyhedron start) {
        return find(circuit, start, leaf -> true).orElseThrow();
    }

    /** A leaf on which the function is not 0 throughout. */
    Optional<Leaf> findNonZero(Circuit circuit, ProductPolyhedron start) {
        return find(circuit, start, leaf -> !leaf.cell.zeroes(leaf.law, cellLimit.meter()));
    }

    /** A leaf whose law is not this one, even if the two agree on the leaf itself. */
    Optional<Leaf> findOtherThan(Affine law, Circuit circuit, ProductPolyhedron start) {
        return find(circuit, start, leaf -> !leaf.law.equals(law));
    }

    /** Combines all leaves, from the bottom up. The stack is explicit, as a path may cross thousands of walls. */
    <T> T fold(Circuit circuit, ProductPolyhedron start, Function<Leaf, T> atLeaf, Join<T> join) {
        Deque<Pending<T>> path = new ArrayDeque<>();
        ProductPolyhedron cell = start;
        Circuit rest = circuit;
        while (true) {
            rest = rest.on(cell, cellLimit.meter());
            if (!rest.isAffine()) {
                path.push(new Pending<>(fork(cell, rest, path.isEmpty() ? null : path.element().fork)));
                cell = side(path.element().fork, true);
                continue;
            }
            T result = atLeaf.apply(new Leaf(cell, rest.output().base()));
            while (!path.isEmpty() && path.element().firing != null) {
                Pending<T> done = path.pop();
                result = join.apply(done.fork, result, Objects.requireNonNull(done.firing));
            }
            if (path.isEmpty()) {
                return result;
            }
            path.element().firing = result;
            rest = path.element().fork.circuit;
            cell = side(path.element().fork, false);
        }
    }
}
