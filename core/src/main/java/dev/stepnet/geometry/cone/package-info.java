/**
 * Cones of neurons over a table's points. {@code Ray} answers every question of side: in doubles where an error bound
 * decides it, and otherwise in integers.
 */
package dev.stepnet.geometry.cone;
