package dev.stepnet.io.model;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.ColumnEffect.Band;
import dev.stepnet.io.model.ColumnEffect.End;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** A network's output, exactly, as a start plus an effect of each column plus the terms that join several columns. */
public final class AdditiveForm {
    private static final Comparator<BigFraction> RISING =
            (a, b) -> a.subtract(b).signum();

    /** A neuron of the last layer that depends on several columns, or whose term has slopes. */
    public record Interaction(int neuron, Affine term, List<String> columns) {}

    private final SavedModel model;
    private final Network network;
    private final List<String> columns;
    /** For each input, its place among the columns. */
    private final int[] columnOf;

    private final List<ColumnEffect> effects = new ArrayList<>();
    private final List<Interaction> interactions = new ArrayList<>();
    private BigFraction start;

    public AdditiveForm(SavedModel model) {
        this.model = model;
        this.network = model.network();
        this.columns = model.columns();
        this.columnOf = network.inputs().stream()
                .mapToInt(
                        input -> columns.indexOf(model.codings().ofInput(input).column()))
                .toArray();
        this.start = network.base().bias();
        List<List<Integer>> own = shareOutNeurons();
        for (int column = 0; column < columns.size(); column++) {
            addEffect(column, own.get(column));
        }
        effects.sort(Comparator.comparing(ColumnEffect::spread, RISING.reversed()));
    }

    public BigFraction start() {
        return start;
    }

    /** Those that are not 0 everywhere, the widest {@link ColumnEffect#spread} first. */
    public List<ColumnEffect> effects() {
        return List.copyOf(effects);
    }

    public List<Interaction> interactions() {
        return List.copyOf(interactions);
    }

    /** Finds the interactions, and returns the other neurons of the last layer by column. */
    private List<List<Integer>> shareOutNeurons() {
        List<List<Integer>> own =
                columns.stream().<List<Integer>>map(column -> new ArrayList<>()).toList();
        for (int j = 0; j < network.terms().size(); j++) {
            Affine term = network.terms().get(j);
            if (term.equals(Affine.ZERO)) {
                continue;
            }
            BitSet read = new BitSet();
            feeders(List.of(j)).forEach(neuron -> neuron.weights().keySet().forEach(i -> read.set(columnOf[i])));
            if (read.cardinality() > 1 || !term.weights().isEmpty()) {
                term.weights().keySet().forEach(i -> read.set(columnOf[i]));
                interactions.add(new Interaction(
                        j, term, read.stream().mapToObj(columns::get).toList()));
            } else if (read.isEmpty()) {
                start = start.add(steps(List.of(j), input -> BigFraction.ZERO));
            } else {
                own.get(read.nextSetBit(0)).add(j);
            }
        }
        return own;
    }

    /** The neurons of the first layer on which these of the last depend. */
    private List<Affine> feeders(List<Integer> last) {
        List<Integer> neurons = last;
        for (int layer = network.layers().size() - 1; layer > 0; layer--) {
            neurons = neurons.stream()
                    .map(network.layers().get(layer)::get)
                    .flatMap(neuron -> neuron.weights().keySet().stream())
                    .distinct()
                    .toList();
        }
        return neurons.stream().map(j -> network.layers().get(0).get(j)).toList();
    }

    /** The sum of the terms of those of these last neurons that fire. */
    private BigFraction steps(List<Integer> neurons, IntFunction<BigFraction> values) {
        return neurons.stream()
                .filter(j -> fires(network.layers().size() - 1, j, values))
                .map(j -> network.terms().get(j).bias())
                .reduce(BigFraction.ZERO, BigFraction::add);
    }

    private boolean fires(int layer, int j, IntFunction<BigFraction> values) {
        IntFunction<BigFraction> below =
                layer == 0 ? values : k -> fires(layer - 1, k, values) ? BigFraction.ONE : BigFraction.ZERO;
        return network.layers().get(layer).get(j).apply(below).signum() > 0;
    }

    private void addEffect(int column, List<Integer> neurons) {
        String name = columns.get(column);
        Codings codings = model.codings();
        boolean category = !codings.levels(name).isEmpty();
        int input = category ? ColumnEffect.NO_INPUT : network.inputs().indexOf(name);
        List<Band> bands = category ? levelBands(column, neurons) : numberBands(input, neurons);
        BigFraction slope = network.base().weights().getOrDefault(input, BigFraction.ZERO);
        BigDecimal origin = model.origin(name);
        // The lowest numbers, or the largest group of levels, get 0 points.
        BigFraction reference = bands.stream()
                .reduce((a, b) -> b.levels().size() > a.levels().size() ? b : a)
                .orElseThrow()
                .points();
        BigFraction offset = reference.add(slope.multiply(Fractions.of(origin)));
        start = start.add(offset);
        BigFraction missing =
                codings.hasFills() ? total(column, neurons, this::whenMissing).subtract(offset) : null;
        if (bands.size() > 1 || slope.signum() != 0 || (missing != null && missing.signum() != 0)) {
            List<Band> shifted = bands.stream()
                    .map(band -> new Band(
                            band.lower(),
                            band.upper(),
                            band.levels(),
                            band.points().subtract(reference)))
                    .toList();
            effects.add(new ColumnEffect(
                    name, input, shifted, slope, origin, model.range(name).orElse(null), missing));
        }
    }

    private BigFraction whenMissing(int input) {
        return Fractions.of(
                model.codings().whenMissing(network.inputs().get(input)).orElseThrow());
    }

    /** The steps of a column, with its part of the base. */
    private BigFraction total(int column, List<Integer> neurons, IntFunction<BigFraction> values) {
        Affine base = network.base();
        return base.apply(input -> columnOf[input] == column ? values.apply(input) : BigFraction.ZERO)
                .subtract(base.bias())
                .add(steps(neurons, values));
    }

    private List<Band> levelBands(int column, List<Integer> neurons) {
        Coding.Category category = (Coding.Category) model.codings().ofColumn(columns.get(column));
        Map<BigFraction, List<String>> groups = new LinkedHashMap<>();
        for (String level : category.levels()) {
            int own = network.inputs().indexOf(category.input(level));
            BigFraction points = total(column, neurons, input -> input == own ? BigFraction.ONE : BigFraction.ZERO);
            groups.computeIfAbsent(points, absent -> new ArrayList<>()).add(level);
        }
        return groups.entrySet().stream()
                .map(group -> new Band(null, null, List.copyOf(group.getValue()), group.getKey()))
                .toList();
    }

    /** The steps are constant at each threshold and between two, so one value of each such piece tells its points. */
    private List<Band> numberBands(int input, List<Integer> neurons) {
        SortedSet<BigFraction> thresholds = new TreeSet<>(RISING);
        feeders(neurons).stream()
                .filter(neuron -> neuron.weights().containsKey(input))
                .forEach(neuron -> thresholds.add(
                        neuron.bias().negate().divide(neuron.weights().get(input))));
        List<BigFraction> cuts = List.copyOf(thresholds);
        List<Band> bands = new ArrayList<>();
        End lower = null;
        BigFraction points = stepsAt(
                neurons, input, cuts.isEmpty() ? BigFraction.ZERO : cuts.get(0).subtract(1));
        for (int k = 0; k < cuts.size(); k++) {
            BigFraction cut = cuts.get(k);
            BigFraction beyond = k + 1 < cuts.size() ? cut.add(cuts.get(k + 1)).divide(2) : cut.add(1);
            for (boolean atCut : List.of(true, false)) {
                BigFraction next = stepsAt(neurons, input, atCut ? cut : beyond);
                if (!next.equals(points)) {
                    bands.add(new Band(lower, new End(cut, atCut), List.of(), points));
                    lower = new End(cut, !atCut);
                    points = next;
                }
            }
        }
        bands.add(new Band(lower, null, List.of(), points));
        return bands;
    }

    private BigFraction stepsAt(List<Integer> neurons, int input, BigFraction value) {
        return steps(neurons, other -> other == input ? value : BigFraction.ZERO);
    }
}
