package dev.stepnet.geometry.polyhedron;

/** What a neuron does on the points of a cell. */
public enum Side {
    SILENT,
    FIRES,
    BOTH
}
