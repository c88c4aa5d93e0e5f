package dev.stepnet.compile;

import dev.stepnet.exact.Rounding;
import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.ProductSpace;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A piecewise affine function as a {@link Sum} over a graph of nodes. Networks, pieces and differences of these all
 * take this shape, and on a smaller cell a circuit shrinks to what is still undecided there.
 */
final class Circuit {
    private final List<CircuitNode> nodes;
    private final Sum output;
    private final int[] live;
    private final long size;

    Circuit(List<CircuitNode> nodes, Sum output) {
        this.nodes = nodes;
        this.output = output;
        BitSet read = new BitSet();
        output.terms().keySet().forEach(read::set);
        long wires = 0;
        for (int index = read.length() - 1; index >= 0; index = read.previousSetBit(index - 1)) {
            nodes.get(index).forEachInput(read::set);
            wires += nodes.get(index) instanceof CircuitNode.Gate gate ? gate.literals.length : 0;
        }
        live = read.stream().toArray();
        size = live.length + wires;
    }

    /** A network's output, which for a classifier is not yet its label. */
    static Circuit of(Network network, Meter meter) {
        CircuitBuilder builder = new CircuitBuilder(meter);
        return builder.finish(builder.output(network, UnaryOperator.identity()));
    }

    Sum output() {
        return output;
    }

    /** Another sum over the same nodes. */
    Circuit withOutput(Sum other) {
        return new Circuit(nodes, other);
    }

    CircuitNode node(int index) {
        return nodes.get(index);
    }

    /** The nodes on which the output depends, each after those that it reads. Not to be changed. */
    int[] live() {
        return live;
    }

    /** Above the index of every live node. */
    int extent() {
        return live.length == 0 ? 0 : live[live.length - 1] + 1;
    }

    /** The live nodes, and the wires into their gates. */
    long size() {
        return size;
    }

    boolean isAffine() {
        return live.length == 0;
    }

    /** The forms of the live steps. */
    List<Hyperplane> forms() {
        List<Hyperplane> forms = new ArrayList<>();
        for (int index : live) {
            if (node(index) instanceof CircuitNode.Step step) {
                forms.add(step.form());
            }
        }
        return forms;
    }

    /** The rising form of each hyperplane that has a live step. */
    List<Hyperplane> hyperplanes() {
        return forms().stream().map(Hyperplane::rising).distinct().toList();
    }

    /** The number of nodes on the longest path. */
    int depth() {
        int[] depths = new int[extent()];
        for (int index : live) {
            node(index).forEachInput(input -> depths[index] = Math.max(depths[index], depths[input]));
            depths[index]++;
        }
        return Arrays.stream(depths).max().orElse(0);
    }

    /** All of R^n, as a cell that this circuit's walls can cut. */
    ProductPolyhedron whole(int inputs) {
        List<Collection<Integer>> groups = new ArrayList<>();
        for (int index : live) {
            if (node(index) instanceof CircuitNode.Step step) {
                groups.add(step.form().affine().weights().keySet());
            } else if (node(index) instanceof CircuitNode.Sign sign) {
                Set<Integer> read = new TreeSet<>(sign.sum().base().weights().keySet());
                sign.sum()
                        .terms()
                        .values()
                        .forEach(term -> read.addAll(term.weights().keySet()));
                groups.add(read);
            }
        }
        return new ProductSpace(inputs, groups).whole();
    }

    private Circuit replacing(ToIntBiFunction<CircuitBuilder, Hyperplane> steps, Meter meter) {
        CircuitBuilder builder = new CircuitBuilder(meter);
        return builder.finish(builder.copy(this, form -> steps.applyAsInt(builder, form)));
    }

    /** A circuit that agrees with this one on a cell, and whose every step takes both values there. */
    Circuit on(ProductPolyhedron cell, Meter meter) {
        return replacing(
                (builder, form) -> switch (cell.side(form, meter)) {
                    case SILENT -> CircuitNode.NEVER;
                    case FIRES -> CircuitNode.ALWAYS;
                    case BOTH -> builder.step(form);
                },
                meter);
    }

    BigFraction at(IntFunction<BigFraction> point, Meter meter) {
        Circuit decided = replacing(
                (builder, form) -> {
                    meter.spend(10L * Meter.BIG * form.affine().weights().size());
                    return CircuitNode.constant(form.affine().apply(point).signum() > 0);
                },
                meter);
        return decided.output.base().apply(point);
    }

    /** The function that differs only on the chosen hyperplanes, whose points join the side where they rise from. */
    Circuit rising(Predicate<Hyperplane> chosen, Meter meter) {
        return replacing(
                (builder, form) -> chosen.test(form.rising())
                        ? builder.inside(Halfspace.above(form).rising())
                        : builder.step(form),
                meter);
    }

    Circuit minus(Circuit other, Meter meter) {
        CircuitBuilder builder = new CircuitBuilder(meter);
        return builder.finish(builder.copy(this, builder::step).minus(builder.copy(other, builder::step)));
    }

    Circuit minus(Affine law) {
        return withOutput(output.minus(new Sum(law, Map.of())));
    }

    /** The step to decide next: on a preferred hyperplane, with most say in the gates, and of several the middle one. */
    Hyperplane busiest(Set<Hyperplane> preferred) {
        double[] say = new double[extent()];
        for (int index : live) {
            if (node(index) instanceof CircuitNode.Step step && !preferred.isEmpty()) {
                say[index] = preferred.contains(step.form().rising()) ? live.length : 0;
            } else if (node(index) instanceof CircuitNode.Gate gate) {
                for (int i = 0; i < gate.literals.length; i++) {
                    say[gate.literals[i] >> 1] +=
                            gate.isConjunction() ? 1 : Rounding.ratio(gate.weight(i), gate.threshold);
                }
            }
        }
        List<Hyperplane> best = new ArrayList<>();
        double most = 0;
        for (int index : live) {
            if (node(index) instanceof CircuitNode.Step step && say[index] >= most) {
                if (say[index] > most) {
                    best.clear();
                    most = say[index];
                }
                best.add(step.form());
            }
        }
        return best.get(best.size() / 2);
    }
}
