package dev.stepnet.geometry.polyhedron;

import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The infimum and the supremum of a function on a cell, each null if it is infinite. */
public record Range(@Nullable BigFraction low, @Nullable BigFraction high) {
    static final Range ALL = new Range(null, null);

    /** The function's value, if it has only one. */
    public @Nullable BigFraction only() {
        return low != null && low.equals(high) ? low : null;
    }
}
