package dev.stepnet.objective;

import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.Tolerance;
import org.apache.commons.numbers.fraction.BigFraction;

/** An incumbent at one moment: the best network so far, and a bound that holds for every network of the class. */
public record Bounds(Evaluation incumbent, BigFraction lower, long nodes) {
    public static Bounds of(Incumbent<Evaluation> incumbent) {
        return new Bounds(incumbent.best(), incumbent.lower(), incumbent.nodes());
    }

    /** An incumbent that goes on from here. */
    public Incumbent<Evaluation> toIncumbent(Tolerance tolerance) {
        Incumbent<Evaluation> kept = new Incumbent<>(incumbent, Evaluation::loss, tolerance);
        kept.prove(lower);
        kept.count(nodes);
        return kept;
    }

    public Bounds with(Evaluation network) {
        return new Bounds(network, lower, nodes);
    }

    /** The better network and the better bound of the two. The other's network wins a tie. */
    public Bounds merge(Bounds other) {
        Incumbent<Evaluation> merged = other.toIncumbent(Tolerance.NONE);
        merged.offer(incumbent);
        merged.prove(lower);
        merged.countUpTo(nodes);
        return of(merged);
    }
}
