package dev.stepnet.io.prose;

import dev.stepnet.io.model.Model;
import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.model.Training;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A model's regions in words: those that held training rows or, for an untrained model, those that are plain to see. */
public final class RegionTable {
    /** One region. */
    public record Line(BigInteger number, String rule, String law, Training.@Nullable Region training) {}

    private final Rules rules;
    private final Laws laws;
    private final List<Line> lines;

    public RegionTable(Model model) {
        this.rules = new Rules(model);
        this.laws = new Laws(model);
        Training training = model.training();
        this.lines = training == null
                ? evidentPatterns(model.network()).stream()
                        .map(pattern -> line(pattern, null))
                        .filter(line -> !line.rule().equals(Condition.NEVER))
                        .toList()
                : training.regions().stream()
                        .map(region -> line(region.pattern(), region))
                        .toList();
    }

    /** Any region, listed or not. */
    public Line line(BitSet pattern) {
        return line(pattern, null);
    }

    private Line line(BitSet pattern, Training.@Nullable Region region) {
        return new Line(RegionNumber.of(pattern), rules.rule(pattern), laws.of(pattern), region);
    }

    /** Empty if listing the regions would take a search. */
    public List<Line> lines() {
        return lines;
    }

    /** The neurons, unless the rules stand by themselves. */
    public List<String> definitions() {
        return rules.isInline() && !lines.isEmpty() ? List.of() : rules.definitions();
    }

    private static List<BitSet> evidentPatterns(Network network) {
        if (network.layers().size() != 1) {
            return network.layers().isEmpty() ? List.of(new BitSet()) : List.of();
        }
        List<Affine> layer = network.layers().get(0);
        long columns = layer.stream()
                .flatMap(neuron -> neuron.weights().keySet().stream())
                .distinct()
                .count();
        if (columns <= 1) {
            return patternsAlongAxis(layer);
        }
        return layer.size() == 1 ? List.of(new BitSet(), BitSet.valueOf(new long[] {1})) : List.of();
    }

    /** Probes each threshold, and a point in each gap around them. */
    private static List<BitSet> patternsAlongAxis(List<Affine> layer) {
        TreeSet<BigFraction> thresholds = new TreeSet<>(List.of(BigFraction.ZERO));
        layer.stream()
                .filter(neuron -> !neuron.weights().isEmpty())
                .forEach(neuron -> thresholds.add(Formulas.threshold(neuron)));
        List<BigFraction> probes = new ArrayList<>(List.of(thresholds.first().subtract(1)));
        for (BigFraction threshold : thresholds) {
            BigFraction next = thresholds.higher(threshold);
            probes.add(threshold);
            probes.add(next == null ? threshold.add(1) : threshold.add(next).divide(2));
        }
        Set<BitSet> patterns = new LinkedHashSet<>();
        for (BigFraction probe : probes) {
            BitSet pattern = new BitSet();
            for (int j = 0; j < layer.size(); j++) {
                pattern.set(j, layer.get(j).apply(column -> probe).signum() > 0);
            }
            patterns.add(pattern);
        }
        return List.copyOf(patterns);
    }
}
