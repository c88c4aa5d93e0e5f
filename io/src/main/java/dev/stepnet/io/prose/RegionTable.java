package dev.stepnet.io.prose;

import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model's regions in words: those that held training rows or, for an untrained model, those that are plain to see. */
public final class RegionTable {
    /** One region. */
    public record Line(
            long number, BitSet pattern, String rule, Formula law, TrainingRecord.@Nullable Region training) {}

    private static final int MOST_SHOWN = 60;
    private static final int AT_EACH_END = 10;

    private final boolean isSeries;
    private final RegionNumber numbers;
    private final Rules rules;
    private final LawText laws;
    private final List<Line> lines;

    public RegionTable(SavedModel model) {
        this.numbers = new RegionNumber(model);
        this.rules = new Rules(model);
        this.laws = new LawText(model);
        TrainingRecord training = model.training();
        this.isSeries = training != null && training.options().modelClass().uses(ModelClass.BREAK_COST);
        this.lines = training == null
                ? evidentPatterns(model.network()).stream()
                        .filter(rules::isPossible)
                        .map(pattern -> line(pattern, null))
                        .toList()
                : training.regions().stream()
                        .map(region -> line(region.pattern(), region))
                        .toList();
    }

    /** Any region, listed or not. */
    public Line line(BitSet pattern) {
        return line(pattern, null);
    }

    private Line line(BitSet pattern, TrainingRecord.@Nullable Region region) {
        return new Line(numbers.number(pattern), pattern, rules.rule(pattern), laws.of(pattern), region);
    }

    /** Empty if listing the regions would take a search. */
    public List<Line> lines() {
        return lines;
    }

    /** The lines to print. Of a long series' hundreds of pieces, those are the first and the last few. */
    public List<Line> shown() {
        return isSeries && lines.size() > MOST_SHOWN
                ? Stream.concat(
                                lines.stream().limit(AT_EACH_END),
                                lines.stream().skip(lines.size() - AT_EACH_END))
                        .toList()
                : lines;
    }

    /** Puts a note in the place of the lines that are left out into a table with a title and a line for each shown. */
    List<String> withOmission(List<String> printed) {
        int omitted = lines.size() + 1 - printed.size();
        List<String> all = new ArrayList<>(printed);
        if (omitted > 0) {
            all.add(
                    1 + AT_EACH_END,
                    "  ... and " + omitted + " more between these; --json lists all " + lines.size() + " regions and "
                            + (lines.size() - 1) + " breaks");
        }
        return all;
    }

    /** What stands above the laws: {@code law}, {@code label} or {@code log-odds}. */
    public String lawTitle() {
        return laws.title();
    }

    /** How to read the laws, if their title does not say enough. */
    public Optional<String> lawNote() {
        return laws.note();
    }

    /** The neurons, unless the rules stand by themselves. */
    public List<Formula> definitions() {
        return rules.isInline() && !lines.isEmpty() ? List.of() : rules.definitions();
    }

    /** The names of the last layer's neurons if each rule goes through them one by one, and otherwise none. */
    public List<String> neuronsInRules() {
        return rules.isInline() ? List.of() : rules.lastNeurons();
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
            return new ThresholdIndex(layer).patternsAlongAxis();
        }
        return layer.size() == 1 ? List.of(new BitSet(), BitSet.valueOf(new long[] {1})) : List.of();
    }
}
