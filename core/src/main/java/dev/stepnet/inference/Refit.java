package dev.stepnet.inference;

import dev.stepnet.exact.Fractions;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.segment.ShortSeries;
import dev.stepnet.network.Network;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Termination;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.select.ValueGaps;
import dev.stepnet.train.Training;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What the bootstrap and the test for a break need of a fit to a drawn table. Its network is never polished or shown.
 *
 * @param lower no network of the class has a smaller objective
 * @param places for a class on one input, the gaps in which the breaks lie
 */
public record Refit(
        BigFraction objective,
        BigFraction lower,
        boolean isOptimal,
        Termination termination,
        Function<ValueGaps, List<Integer>> places) {
    /** Solves a problem. A deadline that comes before there is a network throws {@link Stopped}. */
    public static Refit of(Problem problem, RunSettings settings) {
        return ShortSeries.solve(new RunContext(problem, settings, null))
                .map(found -> new Refit(
                        found.loss(),
                        found.lower(),
                        true,
                        Termination.EXHAUSTED,
                        gaps -> found.lastValues().stream()
                                .map(value -> gapAfter(value, gaps))
                                .toList()))
                .orElseGet(() -> bySearch(problem, settings));
    }

    private static Refit bySearch(Problem problem, RunSettings settings) {
        Training.Result result = Training.unpolished(problem, settings);
        Evaluation best = result.bounds().incumbent();
        BigFraction lower = result.bounds().lower();
        return new Refit(
                best.loss(),
                lower,
                problem.tolerance().isMet(best.loss(), lower),
                result.termination(),
                gaps -> places(
                        best.network().named(problem.table().names(), List.of()),
                        problem.modelClass().isContinuous(),
                        gaps));
    }

    /** The gap of each break of a network, or of each knot. */
    public static List<Integer> places(Network network, boolean isContinuous, ValueGaps gaps) {
        return isContinuous
                ? gaps.knots(network).stream().map(ValueGaps.Knot::gap).toList()
                : gaps.breaks(network);
    }

    /** Whether it is optimal, or within a relative gap that was accepted for the fit itself. */
    public boolean isWithin(double gap) {
        return isOptimal
                || (termination == Termination.EXHAUSTED
                        && new Tolerance(BigFraction.from(gap), BigFraction.ZERO).isMet(objective, lower));
    }

    private static int gapAfter(BigFraction value, ValueGaps gaps) {
        int low = 0;
        int high = gaps.count();
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (Fractions.of(gaps.start(middle)).subtract(value).signum() <= 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
