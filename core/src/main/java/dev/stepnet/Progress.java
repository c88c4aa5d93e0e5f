package dev.stepnet;

import dev.stepnet.exact.Fractions;
import java.time.Duration;
import org.apache.commons.numbers.fraction.BigFraction;

/** Where a running fit stands. */
public final class Progress {
    private final BigFraction objective;
    private final BigFraction lower;
    private final long nodes;
    private final Duration elapsed;
    private final boolean improved;

    Progress(BigFraction objective, BigFraction lower, long nodes, Duration elapsed, boolean improved) {
        this.objective = objective;
        this.lower = Fractions.min(lower, objective);
        this.nodes = nodes;
        this.elapsed = elapsed;
        this.improved = improved;
    }

    /** The loss of the best network so far, plus any penalty; for a variation, that network's cost. */
    public double objective() {
        return objective.doubleValue();
    }

    /** No network of the class has a smaller objective. */
    public double lowerBound() {
        return Fractions.roundDown(lower);
    }

    /** The difference of the two over the objective, or 0 if both are 0. */
    public double gap() {
        return exactGap().doubleValue();
    }

    public long nodes() {
        return nodes;
    }

    public Duration elapsed() {
        return elapsed;
    }

    /** Whether the best network is new since the last report. */
    public boolean improved() {
        return improved;
    }

    BigFraction exactObjective() {
        return objective;
    }

    BigFraction exactLowerBound() {
        return lower;
    }

    BigFraction exactGap() {
        return objective.signum() == 0
                ? BigFraction.ZERO
                : objective.subtract(lower).divide(objective);
    }
}
