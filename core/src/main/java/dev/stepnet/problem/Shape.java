package dev.stepnet.problem;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The class of networks that one search covers.
 *
 * @param widths the hidden layers, at least one
 * @param isGated whether the output is one more Boolean gate, as it is for a plain network under zero-one loss
 */
public record Shape(List<Integer> widths, boolean hasBase, boolean isGated, int minRows, Terms terms) {
    /** What the output's terms cost. That decides which changes of the last layer leave the objective as it is. */
    public enum Terms {
        FREE,
        /** Constants under a ridge. Two copies of a neuron can share a term, and pay half as much. */
        RIDGED,
        /** Also, complementing a neuron would move its term's slopes into the base, and change what that pays. */
        RIDGED_SLOPES
    }

    public Shape(List<Integer> widths, boolean hasBase, boolean isGated, int minRows) {
        this(widths, hasBase, isGated, minRows, Terms.FREE);
    }

    /** Whether a neuron of the last layer can be replaced by its complement. The base must take up its term. */
    public boolean canComplementLast() {
        return hasBase && terms != Terms.RIDGED_SLOPES;
    }

    /** Whether a second copy of a neuron of the last layer can lower the objective. */
    public boolean gainsByCopies() {
        return terms != Terms.FREE;
    }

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
        return new Shape(widths.subList(1, depth()), hasBase, isGated, minRows, terms);
    }

    /**
     * The same class on so many distinct points, with no layer wider than it can use. One neuron for each point gives
     * any function of them, by steps along a generic direction; the first step is not needed beside a free term.
     */
    public Shape on(int points) {
        int enough = Math.max(1, hasBase ? points - 1 : points);
        List<Integer> usable = IntStream.range(0, depth())
                .mapToObj(layer ->
                        gainsByCopies() && layer == depth() - 1 ? width(layer) : Math.min(width(layer), enough))
                .toList();
        return new Shape(usable, hasBase, isGated, minRows, terms);
    }
}
