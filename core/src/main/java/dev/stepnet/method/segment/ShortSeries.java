package dev.stepnet.method.segment;

import dev.stepnet.method.RunContext;
import dev.stepnet.objective.ExactMoments;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Shape;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The best breaks of a short series under squared loss, and their loss, without a network. On such a series the exact
 * laws cost a {@link Segmentation} several times as much as its search does, and a refit has no use for them.
 */
public final class ShortSeries {
    /** Beyond this work for a whole sweep, narrowing the places first gains more than the laws cost. */
    private static final double MOST_WORK = 20_000_000;

    /** The error allowed in a piece's cost, as a share of the cost of no break. */
    private static final double SLACK = 1e-12;

    /**
     * A proven optimum.
     *
     * @param lastValues the input's last value before each break
     */
    public record Solution(List<BigFraction> lastValues, BigFraction loss, BigFraction lower) {}

    private ShortSeries() {}

    /** Empty if the problem is another kind, or the proof does not close. */
    public static Optional<Solution> solve(RunContext run) {
        Problem problem = run.problem();
        if (!problem.loss().isQuadratic()
                || !problem.modelClass().usesOnly(ModelClass.FORM)
                || !new OneInput().suits(run)) {
            return Optional.empty();
        }
        Shape shape = run.shape();
        int pieces = Math.min(shape.width(0) + 1, problem.table().totalCount() / shape.minRows());
        Series series = new Series(problem, run.points(), shape.minRows(), pieces);
        double order = problem.lawSize() + 1;
        double piecesTried = series.end() * (2 + Math.max(0, pieces - 2) * series.end() / 8.0);
        if (pieces < 2 || 5 * order * order * order * piecesTried > MOST_WORK) {
            return Optional.empty();
        }
        Deadline deadline = run.settings().deadline();
        try (Workers workers = new Workers(1, deadline::isReached)) {
            return solve(series, new ForkJoin(workers, deadline, () -> {}));
        }
    }

    private static Optional<Solution> solve(Series series, ForkJoin jobs) {
        Problem problem = series.problem();
        Meter meter = jobs.meter();
        Costs costs = SquaredCosts.of(series, meter);
        double slack =
                SLACK * costs.estimate(0, series.end(), Double.MAX_VALUE, meter).upper();
        BitSet[] places = new BitSet[series.pieces() + 1];
        for (int k = 0; k < places.length; k++) {
            places[k] = new BitSet();
            places[k].set(1, series.end(), k < series.pieces());
        }
        Sweep sweep = new Sweep(series, costs, places, slack, jobs);
        int[] path = sweep.bestPath(series.end(), series.pieces(), series.pieces());
        if (!Double.isFinite(sweep.lower())) {
            return Optional.empty();
        }
        List<BigFraction> losses = IntStream.range(1, path.length)
                .mapToObj(i -> ExactMoments.leastLoss(problem, series.rows(path[i - 1], path[i]), meter))
                .toList();
        List<BigFraction> lastValues = new ArrayList<>();
        for (int i = 1; i < losses.size(); i++) {
            // A break that gains nothing is none, and only the laws could tell whether this one does.
            double joined =
                    costs.estimate(path[i - 1], path[i + 1], slack, meter).lower();
            if (inUnits(joined, problem).compareTo(losses.get(i - 1).add(losses.get(i))) <= 0) {
                return Optional.empty();
            }
            lastValues.add(problem.table().inputs().get(0).value(series.row(series.offset(path[i]) - 1)));
        }
        Solution found = new Solution(lastValues, problem.loss().total(losses), inUnits(sweep.lower(), problem));
        return problem.tolerance().isMet(found.loss(), found.lower()) ? Optional.of(found) : Optional.empty();
    }

    private static BigFraction inUnits(double cost, Problem problem) {
        return BigFraction.from(cost).multiply(problem.unit());
    }
}
