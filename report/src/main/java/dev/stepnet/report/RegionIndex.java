package dev.stepnet.report;

import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.prose.Formula;
import dev.stepnet.io.prose.RegionTable;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The regions that a report knows: those that the model lists, then those met in the data or in a picture. */
final class RegionIndex {
    /** The index of every region met after the list is full. */
    static final int UNLISTED = -1;

    private static final int MOST_MET = 10_000;
    private static final int WIDEST_SPELLED_OUT = 4;

    private final RegionTable table;
    private final RegionNumber numbers;
    private final List<BitSet> patterns = new ArrayList<>();
    private final Map<BitSet, Integer> indices = new HashMap<>();
    private final List<Formula> definitions;
    private final List<String> neurons;
    private boolean full;

    RegionIndex(SavedModel model) {
        this.table = new RegionTable(model);
        this.numbers = new RegionNumber(model);
        this.definitions = table.definitions();
        this.neurons = table.neuronsInRules();
        for (RegionTable.Line line : table.lines()) {
            add(line.pattern());
        }
    }

    private int add(BitSet pattern) {
        indices.put(pattern, patterns.size());
        patterns.add(pattern);
        return patterns.size() - 1;
    }

    /** Adds the region if it is new. */
    int index(BitSet pattern) {
        Integer known = indices.get(pattern);
        if (known != null) {
            return known;
        }
        full = patterns.size() >= table.lines().size() + MOST_MET;
        return full ? UNLISTED : add(pattern);
    }

    int size() {
        return patterns.size();
    }

    boolean isFull() {
        return full;
    }

    /** Whether the model itself lists regions. */
    boolean areListed() {
        return !table.lines().isEmpty();
    }

    RegionTable.Line line(int index) {
        return index < table.lines().size() ? table.lines().get(index) : table.line(patterns.get(index));
    }

    /** Training rows, without the cost of putting the region into words. */
    int trainingRows(int index) {
        var training = index < table.lines().size() ? line(index).training() : null;
        return training == null ? 0 : training.rows();
    }

    /** The rule or, where that would go through the neurons of a wide layer one by one, only those that fire. */
    String rule(int index) {
        if (neurons.size() <= WIDEST_SPELLED_OUT) {
            return line(index).rule();
        }
        List<String> firing =
                patterns.get(index).stream().mapToObj(neurons::get).toList();
        return firing.isEmpty() ? "no neuron of the last layer" : "only " + Words.list(firing);
    }

    String law(BitSet pattern) {
        return table.line(pattern).law().toString();
    }

    RegionTable table() {
        return table;
    }

    List<Formula> definitions() {
        return definitions;
    }

    String name(int index) {
        return nameOf(patterns.get(index));
    }

    String nameOf(BitSet pattern) {
        return "region " + numbers.number(pattern);
    }
}
