/**
 * The branch-and-bound tree over the first layer's neurons: roots, branching and the bounds of nodes. A bound in
 * doubles is always rounded down, and the bound of all that is discarded is kept.
 */
package dev.stepnet.method.tree;
