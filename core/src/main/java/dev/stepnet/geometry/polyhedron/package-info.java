/**
 * Polyhedra in the space of the inputs, in exact integers, for the cells of piecewise functions.
 */
package dev.stepnet.geometry.polyhedron;
