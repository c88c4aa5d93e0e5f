package dev.stepnet.method.tree;

import dev.stepnet.network.Affine;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What stands above the first layer during one search: a fixed map from its patterns to cells. Fixing it lets a point
 * be decided before all its neurons are, as one silent neuron decides an AND.
 *
 * <p>A point's <i>state</i> has a bit for each neuron that has settled it, shifted by {@link #KNOWN}, and a bit for each
 * of those that fires.
 */
public final class Head {
    static final int KNOWN = 16;
    static final int UNDECIDED = -1;

    /** Heads up to this width have a table of their states; wider ones make each pattern a cell. */
    static final int MAX_TABULATED = 6;

    /**
     * Fixed layers above the first.
     *
     * @param patterns the last hidden layer's pattern for each of the first layer's
     * @param gate for plain zero-one loss, the output as a function of that last pattern
     */
    record Upper(
            List<List<Affine>> layers,
            int[] patterns,
            @Nullable Affine gate) {}

    /**
     * Changes of the first layer that lose no network.
     *
     * @param complementable the neurons that can each be replaced by its complement
     * @param kinds equal for neurons that can be exchanged
     */
    record Symmetry(int complementable, int[] kinds) {}

    final int width;
    final int lastWidth;
    final Upper upper;
    final Symmetry symmetry;

    /** Whether layers above the first remain to be chosen, once the first is known. */
    final boolean isOpen;

    private final int[] patternOfCell;
    private final int[] cells;
    private final int[] needed;
    private final int[][] reach;
    private final int[] labels;
    private final int[] numbers;
    private final int[] states;

    /** The head of a first layer that is also the last, or whose upper layers are left open. */
    static Head plain(int width, boolean isOpen, boolean complementable) {
        int[] patterns =
                IntStream.range(0, width <= MAX_TABULATED ? 1 << width : 0).toArray();
        Symmetry symmetry = new Symmetry(complementable ? (1 << width) - 1 : 0, new int[width]);
        return new Head(width, new Upper(List.of(), patterns, null), symmetry, isOpen, patterns, null);
    }

    /**
     * Makes a head.
     *
     * @param keys equal for the patterns that share a cell
     * @param positive for a head with a gate, the patterns that get the second label
     */
    Head(int width, Upper upper, Symmetry symmetry, boolean isOpen, int[] keys, @Nullable BitSet positive) {
        this.width = width;
        this.upper = upper;
        this.symmetry = symmetry;
        this.isOpen = isOpen;
        lastWidth = upper.layers.isEmpty()
                ? width
                : upper.layers.get(upper.layers.size() - 1).size();
        int[] distinct = Arrays.stream(keys).distinct().sorted().toArray();
        int[] cellOf = Arrays.stream(keys)
                .map(key -> Arrays.binarySearch(distinct, key))
                .toArray();
        patternOfCell = new int[distinct.length];
        for (int pattern = 0; pattern < keys.length; pattern++) {
            patternOfCell[cellOf[pattern]] = upper.patterns[pattern];
        }
        int size = keys.length * keys.length;
        cells = new int[size];
        needed = new int[size];
        reach = new int[size][];
        labels = new int[size];
        numbers = new int[size];
        states = IntStream.range(0, size)
                .map(at -> (at >> width) << KNOWN | (at & (keys.length - 1)))
                .filter(state -> (state & 0xffff & ~(state >>> KNOWN)) == 0)
                .toArray();
        for (int number = 0; number < states.length; number++) {
            numbers[index(states[number])] = number;
            tabulate(states[number] >>> KNOWN, states[number] & 0xffff, cellOf, positive);
        }
    }

    private void tabulate(int known, int fire, int[] cellOf, @Nullable BitSet positive) {
        int at = known << width | fire;
        int unknown = cellOf.length - 1 - known;
        BitSet reached = new BitSet();
        int signs = 0;
        for (int rest = unknown, more = 1; more != 0; more = rest, rest = (rest - 1) & unknown) {
            reached.set(cellOf[fire | rest]);
            signs |= positive == null ? 3 : positive.get(fire | rest) ? 2 : 1;
            for (int j = 0; j < width; j++) {
                if ((unknown >> j & 1) != 0 && cellOf[fire | rest] != cellOf[(fire | rest) ^ (1 << j)]) {
                    needed[at] |= 1 << j;
                }
            }
        }
        reach[at] = reached.stream().toArray();
        cells[at] = reach[at].length == 1 ? reach[at][0] : UNDECIDED;
        labels[at] = signs == 3 ? UNDECIDED : signs - 1;
    }

    /** For plain zero-one loss, the output as a function of the last fixed layer. */
    public @Nullable Affine gate() {
        return upper.gate;
    }

    /** The last neuron before this one that can be exchanged with it, or -1. */
    public int earlierTwin(int neuron) {
        int twin = neuron - 1;
        while (twin >= 0 && symmetry.kinds[twin] != symmetry.kinds[neuron]) {
            twin--;
        }
        return twin;
    }

    static int settle(int state, int neuron, boolean fires) {
        return state | (1 << KNOWN | (fires ? 1 : 0)) << neuron;
    }

    private int index(int state) {
        return (state >>> KNOWN) << width | (state & 0xffff);
    }

    /** For a tabulated head, the states are numbered from 0 to one below this. */
    int stateCount() {
        return states.length;
    }

    int number(int state) {
        return numbers[index(state)];
    }

    int state(int number) {
        return states[number];
    }

    boolean isTabulated() {
        return width <= MAX_TABULATED;
    }

    int cellCount() {
        return isTabulated() ? patternOfCell.length : 1 << width;
    }

    /** The cell of a point, or {@link #UNDECIDED}. */
    int cell(int state) {
        return isTabulated() ? cells[index(state)] : needed(state) == 0 ? state & 0xffff : UNDECIDED;
    }

    /** The neurons that have not settled a point and on which its cell may depend. */
    int needed(int state) {
        return isTabulated() ? needed[index(state)] : ~(state >>> KNOWN) & ((1 << width) - 1);
    }

    /** The cells that a point may still fall in, for a tabulated head. */
    int[] reach(int state) {
        return reach[index(state)];
    }

    boolean mayReach(int state, int cell) {
        return isTabulated()
                ? Arrays.binarySearch(reach(state), cell) >= 0
                : (cell & state >>> KNOWN) == (state & 0xffff);
    }

    /** For a head with a gate, a point's label as 0 or 1, or {@link #UNDECIDED}. */
    int label(int state) {
        return labels[index(state)];
    }

    /** A cell's pattern in the last fixed layer. */
    BitSet pattern(int cell) {
        return BitSet.valueOf(new long[] {patternBits(cell)});
    }

    int patternBits(int cell) {
        return isTabulated() ? patternOfCell[cell] : cell;
    }
}
