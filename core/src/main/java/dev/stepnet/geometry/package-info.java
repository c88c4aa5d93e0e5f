/**
 * The double description method, which cones and polyhedra share. It is combinatorial: its callers decide every side.
 */
package dev.stepnet.geometry;
