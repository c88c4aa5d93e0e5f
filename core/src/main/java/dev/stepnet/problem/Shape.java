package dev.stepnet.problem;

import java.util.List;

/**
 * The class of networks that one search covers.
 *
 * @param widths the hidden layers, at least one
 * @param isGated whether the output is one more Boolean gate, as it is for a plain network under zero-one loss
 */
public record Shape(List<Integer> widths, boolean hasBase, boolean isGated, int minRows) {
    /** The widest first layer that is searched. */
    public static final int MAX_WIDTH = 16;

    public int depth() {
        return widths.size();
    }

    public int width(int layer) {
        return widths.get(layer);
    }

    /** Whether the first layer is narrow enough for the exact search. */
    public boolean isSearchable() {
        return width(0) <= MAX_WIDTH;
    }

    /** The shape of what reads the first layer. */
    public Shape above() {
        return new Shape(widths.subList(1, depth()), hasBase, isGated, minRows);
    }

    /**
     * The same class on so many distinct points, with no layer wider than it can use. One neuron for each point gives
     * any function of them, by steps along a generic direction; the first step is not needed beside a free term.
     */
    public Shape on(int points) {
        int enough = Math.max(1, hasBase ? points - 1 : points);
        return new Shape(widths.stream().map(width -> Math.min(width, enough)).toList(), hasBase, isGated, minRows);
    }
}
