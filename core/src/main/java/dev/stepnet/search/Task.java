package dev.stepnet.search;

/**
 * A part of the search, as plain data: any process that has the same table and shape can run it.
 *
 * @param head the index of its head
 * @param steps the cuts that lead to it, as triples: a neuron, a point, and how many of that neuron's twins fire there
 * @param lower a bound on its networks, in the search's unit
 * @param attempts how often it was a leaf whose own search ran out of work
 */
public record Task(int head, int[] steps, double lower, int attempts) {}
