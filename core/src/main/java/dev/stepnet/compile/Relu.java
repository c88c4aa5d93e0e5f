package dev.stepnet.compile;

import dev.stepnet.exact.Span;
import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.Side;
import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.ReluNetwork;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Writes a ReLU network in two layers. On a linear region of all layers but the last, the function is affine plus one
 * hinge for each last unit whose wall crosses that region. The hinges add up, so their walls need not cut each other:
 * a region takes one neuron, and each hinge one more. With one ReLU layer the only region is the whole space.
 */
final class Relu {
    private final ReluNetwork network;
    private final ReluLayers layers;
    private final CellLimit cellLimit;
    private final Meter meter;
    private final Terms terms;
    private @Nullable Affine base;

    Relu(ReluNetwork network, CellLimit cellLimit) {
        this.network = network;
        this.cellLimit = cellLimit;
        meter = cellLimit.meter();
        layers = new ReluLayers(network, meter);
        terms = new Terms(meter);
    }

    Circuit circuit() {
        if (layers.depth() == 0) {
            terms.add(List.of(), network.output());
        } else {
            if (layers.depth() > 1) {
                requireRoom();
            }
            Activations.regions(layers, layers.depth() - 1, cellLimit, this::add);
        }
        return terms.circuit();
    }

    /** Independent walls cut each other in all ways, so a wide first layer can be refused before any work. */
    private void requireRoom() {
        BigInteger[][] rows = layers.rows(0, new BigInteger[0][], new BitSet(), meter);
        // Leaving out inputs can only lower the rank.
        int columns = Math.min(layers.inputs(), 1024);
        Span span = new Span(columns, meter);
        for (int j = 0; j < rows.length && span.rank() < Long.SIZE - 2; j++) {
            span.add(Arrays.copyOf(rows[j], columns));
            cellLimit.require(1L << span.rank());
        }
    }

    private void add(Activations.Region region) {
        ProductPolyhedron cell = region.cell();
        BitSet linear = new BitSet();
        for (Map.Entry<Integer, BigFraction> weight : network.output().weights().entrySet()) {
            Activations.Argument argument = region.layer().arguments().get(weight.getKey());
            Hyperplane form = argument.form();
            if (form == null) {
                linear.set(weight.getKey(), argument.affine().bias().signum() > 0);
                continue;
            }
            // For a falling z, max(z, 0) = z + max(-z, 0).
            Side side = cell.side(form.rising(), meter);
            linear.set(weight.getKey(), (side == Side.FIRES) == form.isRising());
            if (side == Side.BOTH) {
                cellLimit.cut();
                terms.add(above(form.rising(), cell), form.rising().affine().times(weight.getValue()));
            }
        }
        BigInteger[] row = layers.rows(layers.depth(), region.layer().rows(), linear, meter)[0];
        Affine law = layers.affine(layers.depth(), row, meter);
        if (base == null) {
            base = law;
            terms.add(List.of(), law);
        }
        terms.add(cell.walls(meter), Sum.difference(law, base));
    }

    private List<Halfspace> above(Hyperplane form, ProductPolyhedron cell) {
        Halfspace side = Halfspace.above(form);
        return layers.depth() == 1
                ? List.of(side)
                : Objects.requireNonNull(cell.within(side, meter)).walls(meter);
    }

    /** Counts, for a short while, the faces on which each unit's argument has one sign. */
    FaceCounts faceCounts() {
        List<Hyperplane> first = new ArrayList<>();
        for (BigInteger[] row : layers.rows(0, new BigInteger[0][], new BitSet(), meter)) {
            Affine unit = layers.affine(0, row, meter);
            if (layers.depth() > 0 && !unit.weights().isEmpty()) {
                first.add(Hyperplane.of(unit).rising());
            }
        }
        FaceCounts coarse = Arrangement.faceCounts(first.stream().distinct().toList(), layers.inputs(), cellLimit);
        if (layers.depth() < 2) {
            return coarse;
        }
        long[] counts = new long[2];
        boolean complete = cellLimit
                .attempt(4 * CellLimit.BRIEF, brief -> {
                    Activations.faces(layers, brief, face -> {
                        counts[0]++;
                        counts[1] += face.cell().isFull() ? 1 : 0;
                    });
                    return counts;
                })
                .isPresent();
        return new FaceCounts(
                "the ReLU network's activation regions and their faces",
                coarse.faces().max(BigInteger.valueOf(counts[0])),
                coarse.pieces().max(BigInteger.valueOf(counts[1])),
                complete);
    }
}
