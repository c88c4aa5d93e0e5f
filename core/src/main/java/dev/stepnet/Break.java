package dev.stepnet;

import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a network of one input changes its law. Anywhere between the two values, it would fit the rows equally well,
 * unless the fit is continuous: its knot is then {@link #at} one place.
 */
public final class Break {
    private final BigDecimal below;
    private final BigDecimal above;
    private final @Nullable BigDecimal at;
    private final @Nullable BigDecimal lowest;
    private final @Nullable BigDecimal highest;

    Break(
            BigDecimal below,
            BigDecimal above,
            @Nullable BigDecimal at,
            @Nullable BigDecimal lowest,
            @Nullable BigDecimal highest) {
        this.below = below;
        this.above = above;
        this.at = at;
        this.lowest = lowest;
        this.highest = highest;
    }

    /** The last value before the break, among the training rows that have weight. */
    public BigDecimal below() {
        return below;
    }

    /** The first such value after the break. */
    public BigDecimal above() {
        return above;
    }

    /** The knot of a continuous fit. One that is no decimal is rounded to 34 digits. */
    public Optional<BigDecimal> at() {
        return Optional.ofNullable(at);
    }

    /** The lower end of the bootstrap interval, if there is one. */
    public Optional<BigDecimal> lowest() {
        return Optional.ofNullable(lowest);
    }

    /** The upper end of the bootstrap interval, if there is one. */
    public Optional<BigDecimal> highest() {
        return Optional.ofNullable(highest);
    }
}
