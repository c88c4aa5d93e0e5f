package dev.stepnet.method.tree;

import dev.stepnet.exact.Rounding;

/**
 * A part of the search, as plain data: any process whose tree has the same {@link Roots} can run it.
 *
 * @param head the index of its head
 * @param steps what leads to it. In a {@link Tree} these are cuts, as triples: a neuron, a point, and how many of that
 *     neuron's twins fire there
 * @param lower a bound on its networks, in the search's unit
 * @param attempts how often it was a leaf whose own search ran out of work
 * @param memo what its {@link NodeBound} knew beyond the cuts, or nothing; it changes the work, but not the networks
 */
public record Task(int head, int[] steps, double lower, int attempts, double[] memo) {
    public Task {
        Rounding.requireNumber(lower);
    }

    public static Task root(int head) {
        return new Task(head, new int[0], 0, 0, new double[0]);
    }
}
