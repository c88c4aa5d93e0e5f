package dev.stepnet.represent;

import dev.stepnet.exact.Span;
import dev.stepnet.geometry.Cell;
import dev.stepnet.geometry.Form;
import dev.stepnet.geometry.Halfspace;
import dev.stepnet.geometry.Side;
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
    private final Allowance allowance;
    private final Meter meter;
    private final Terms terms;
    private @Nullable Affine base;

    Relu(ReluNetwork network, Allowance allowance) {
        this.network = network;
        this.allowance = allowance;
        meter = allowance.meter();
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
            Activations.regions(layers, layers.depth() - 1, allowance, this::add);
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
            allowance.require(1L << span.rank());
        }
    }

    private void add(Activations.Region region) {
        Cell cell = region.cell();
        BitSet linear = new BitSet();
        for (Map.Entry<Integer, BigFraction> weight : network.output().weights().entrySet()) {
            Activations.Argument argument = region.layer().arguments().get(weight.getKey());
            Form form = argument.form();
            if (form == null) {
                linear.set(weight.getKey(), argument.affine().bias().signum() > 0);
                continue;
            }
            // For a falling z, max(z, 0) = z + max(-z, 0).
            Side side = cell.side(form.rising(), meter);
            linear.set(weight.getKey(), (side == Side.FIRES) == form.isRising());
            if (side == Side.BOTH) {
                allowance.cut();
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

    private List<Halfspace> above(Form form, Cell cell) {
        Halfspace side = Halfspace.above(form);
        return layers.depth() == 1
                ? List.of(side)
                : Objects.requireNonNull(cell.within(side, meter)).walls(meter);
    }

    /** Counts, for a short while, the faces on which each unit's argument has one sign. */
    Census census() {
        List<Form> first = new ArrayList<>();
        for (BigInteger[] row : layers.rows(0, new BigInteger[0][], new BitSet(), meter)) {
            Affine unit = layers.affine(0, row, meter);
            if (layers.depth() > 0 && !unit.weights().isEmpty()) {
                first.add(Form.of(unit).rising());
            }
        }
        Census coarse = Arrangement.census(first.stream().distinct().toList(), layers.inputs(), allowance);
        if (layers.depth() < 2) {
            return coarse;
        }
        long[] counts = new long[2];
        boolean complete = allowance
                .attempt(4 * Allowance.BRIEF, brief -> {
                    Activations.faces(layers, brief, face -> {
                        counts[0]++;
                        counts[1] += face.cell().isFull() ? 1 : 0;
                    });
                    return counts;
                })
                .isPresent();
        return new Census(
                "the ReLU network's activation regions and their faces",
                coarse.faces().max(BigInteger.valueOf(counts[0])),
                coarse.pieces().max(BigInteger.valueOf(counts[1])),
                complete);
    }
}
