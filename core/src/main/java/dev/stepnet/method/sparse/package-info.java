/**
 * The search under a limit on each neuron's inputs. It branches on columns above the trees of cones, and has faster ways
 * for zero-one and squared loss. Those prune in integers or with a margin for rounding, and score each leaf exactly.
 */
package dev.stepnet.method.sparse;
