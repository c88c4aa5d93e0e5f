package dev.stepnet.method.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.work.ForkJoin;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/** Turns paths into networks and bounds on paths into bounds on networks, for the incumbent. */
final class PathFitter {
    private final Series series;
    private final Problem problem;
    private final Incumbent<Evaluation> incumbent;
    private final Consumer<Bounds> listener;
    private final BigFraction rounding;
    private int[] lastOffered = {};

    PathFitter(Series series, Incumbent<Evaluation> incumbent, Consumer<Bounds> listener) {
        this.series = series;
        this.incumbent = incumbent;
        this.listener = listener;
        problem = series.problem();
        rounding = problem.tolerance().absolute();
    }

    /** A loss that is evaluated in doubles can come out a rounding below a true bound. Any more is left to be seen. */
    Bounds bounds() {
        BigFraction excess = incumbent.lower().subtract(incumbent.upper());
        return excess.signum() > 0 && excess.compareTo(rounding) <= 0
                ? new Bounds(incumbent.best(), incumbent.upper(), incumbent.nodes())
                : Bounds.of(incumbent);
    }

    void report() {
        listener.accept(bounds());
    }

    boolean isClosed() {
        return incumbent.isClosed();
    }

    /** The cutoff in the problem's unit. Rounding up makes a bound that reaches this close the gap. */
    double cutoff() {
        return Fractions.roundUp(incumbent.cutoff().value().divide(problem.unit()));
    }

    /** An error per piece so small that a few of them on every piece still leave the gap closed. */
    double slack() {
        return incumbent
                        .upper()
                        .subtract(incumbent.cutoff().value())
                        .divide(problem.unit())
                        .doubleValue()
                / (4 * series.pieces());
    }

    /** The share of the objective that may be left open. */
    double relativeGap() {
        return incumbent.cutoff().tolerance().relative().doubleValue();
    }

    void count(long bounded) {
        incumbent.count(bounded);
    }

    /** Records a bound on every path, in the problem's unit. */
    void prove(double bound) {
        incumbent.prove(bound, problem.unit());
    }

    void prove(BigFraction bound) {
        incumbent.prove(bound);
    }

    /** Fits a path's pieces, and keeps the network if it is the best so far, which the result tells. */
    boolean offer(int[] path, ForkJoin jobs) {
        if (Arrays.equals(path, lastOffered)) {
            return false;
        }
        lastOffered = path;
        Evaluation found = PathNetwork.of(series, path, jobs);
        if (!problem.contains(found)) {
            throw new IllegalStateException("a path is outside the class");
        }
        if (!incumbent.offer(found)) {
            return false;
        }

        report();
        return true;
    }
}
