package dev.stepnet;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How many subsets of some rows one neuron can pick out, the empty and the full one included. */
public final class SubsetCount {
    private final BigInteger atLeast;
    private final BigInteger generalPosition;
    private final int points;
    private final int dimension;
    private final @Nullable StopReason stoppedBy;
    private final Duration elapsed;

    SubsetCount(
            BigInteger atLeast,
            BigInteger generalPosition,
            int points,
            int dimension,
            @Nullable StopReason stoppedBy,
            Duration elapsed) {
        this.atLeast = atLeast;
        this.generalPosition = generalPosition;
        this.points = points;
        this.dimension = dimension;
        this.stoppedBy = atLeast.equals(generalPosition) ? null : stoppedBy;
        this.elapsed = elapsed;
    }

    /** The count, if it is exact. */
    public BigInteger atLeast() {
        return atLeast;
    }

    public BigInteger atMost() {
        return isExact() ? atLeast : generalPosition;
    }

    public boolean isExact() {
        return stoppedBy == null;
    }

    /** Why the count is not exact, if it is not. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }

    /** The distinct rows; all rows, if the count was stopped before they were compared. */
    public int points() {
        return points;
    }

    /** The dimension of the points' affine hull; an upper limit on it, if the count was stopped before it was found. */
    public int dimension() {
        return dimension;
    }

    /** Cover's count, for as many points in general position in that dimension. */
    public BigInteger generalPosition() {
        return generalPosition;
    }

    public Duration elapsed() {
        return elapsed;
    }
}
