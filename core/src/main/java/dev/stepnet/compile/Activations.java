package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.ProductSpace;
import dev.stepnet.geometry.polyhedron.Side;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Enumerates the cells on which the units of a ReLU network's first layers are each active or not. */
final class Activations {
    /** A unit's argument on a cell. The form is null if that is constant. */
    record Argument(Affine affine, @Nullable Hyperplane form) {}

    /** One layer on a cell where all the layers below it are decided. */
    record Layer(int index, BigInteger[][] rows, List<Argument> arguments) {}

    /** A cell on which the units before {@code unit} are decided. */
    private record State(ProductPolyhedron cell, Layer layer, int unit, BitSet active) {
        State next(ProductPolyhedron part, boolean isActive) {
            BitSet more = (BitSet) active.clone();
            more.set(unit, isActive);
            return new State(part, layer, unit + 1, more);
        }
    }

    /** A cell, with the first layer that is not decided on it. */
    record Region(ProductPolyhedron cell, Layer layer) {}

    private final ReluLayers network;
    private final boolean allFaces;
    private final CellLimit cellLimit;
    private final Meter meter;
    private final Deque<State> waiting = new ArrayDeque<>();

    private Activations(ReluLayers network, boolean allFaces, CellLimit cellLimit) {
        this.network = network;
        this.allFaces = allFaces;
        this.cellLimit = cellLimit;
        meter = cellLimit.meter();
    }

    /**
     * Visits cells of full dimension that hold each point once. A unit is 0 on its own wall whether it counts as active
     * or not, so each wall can go to the side from which its form rises, and needs one neuron.
     */
    static void regions(ReluLayers network, int layers, CellLimit cellLimit, Consumer<Region> visitor) {
        new Activations(network, false, cellLimit).visit(layers, visitor);
    }

    /** Visits the relatively open faces of every dimension, on which each unit's argument has one sign. */
    static void faces(ReluLayers network, CellLimit cellLimit, Consumer<Region> visitor) {
        new Activations(network, true, cellLimit).visit(network.depth(), visitor);
    }

    private void visit(int layers, Consumer<Region> visitor) {
        List<Integer> all = IntStream.range(0, network.inputs()).boxed().toList();
        ProductPolyhedron whole = new ProductSpace(all.size(), List.of(all)).whole();
        waiting.push(new State(whole, layer(0, new BigInteger[0][], new BitSet()), 0, new BitSet()));
        while (!waiting.isEmpty()) {
            State state = waiting.pop();
            Layer layer = state.layer;
            if (layer.index == layers) {
                visitor.accept(new Region(state.cell, layer));
            } else if (state.unit == layer.rows.length) {
                waiting.push(new State(state.cell, layer(layer.index + 1, layer.rows, state.active), 0, new BitSet()));
            } else {
                decide(state, layer.arguments.get(state.unit));
            }
        }
    }

    private Layer layer(int index, BigInteger[][] below, BitSet active) {
        if (index == network.depth() && allFaces) {
            return new Layer(index, new BigInteger[0][], List.of());
        }
        BigInteger[][] rows = network.rows(index, below, active, meter);
        return new Layer(
                index,
                rows,
                Arrays.stream(rows)
                        .map(row -> network.affine(index, row, meter))
                        .map(affine -> new Argument(affine, affine.weights().isEmpty() ? null : Hyperplane.of(affine)))
                        .toList());
    }

    private void decide(State state, Argument argument) {
        meter.spend(100);
        Hyperplane form = argument.form;
        if (form == null) {
            waiting.push(state.next(state.cell, argument.affine.bias().signum() > 0));
            return;
        }
        Halfspace active =
                allFaces ? Halfspace.above(form) : Halfspace.above(form).rising();
        Side side = state.cell.side(active.form(), meter);
        if (side != Side.BOTH) {
            waiting.push(state.next(state.cell, (side == Side.FIRES) == active.fires()));
            return;
        }
        cellLimit.cut();
        push(state, state.cell.within(active, meter), true);
        push(state, state.cell.within(allFaces ? Halfspace.below(form) : active.complement(), meter), false);
        if (allFaces) {
            push(state, state.cell.on(form, meter), false);
        }
    }

    private void push(State state, @Nullable ProductPolyhedron part, boolean active) {
        waiting.push(state.next(Objects.requireNonNull(part), active));
    }
}
