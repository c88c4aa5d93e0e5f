package dev.stepnet.method.schedule;

import dev.stepnet.method.Heuristic;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.box.BoxSpace;
import dev.stepnet.method.cover.CoverSpace;
import dev.stepnet.method.cover.ExchangeSearch;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import org.jspecify.annotations.Nullable;

/**
 * How one classifying neuron is searched, where cones are not the fastest way. The work of boxes grows some fifteenfold
 * with each input, and hardly with the errors. That of a cover doubles with every few errors, and hardly with the inputs.
 */
record NeuronPlan(Division division, LabelledPoints points) {
    /** With fewer inputs than this, cones are as fast and take tables of any length. */
    private static final int FEWEST_INPUTS = 3;

    /** Between these numbers of inputs, a cover is the faster if it has no more than so many errors for each. */
    private static final int ALWAYS_BOXES = 3;

    private static final int ALWAYS_COVER = 10;
    private static final int ERRORS_PER_INPUT = 5;

    /** With this many inputs, a cover bounds better than cones do, whatever the errors. */
    private static final int BEYOND_CONES = 8;

    /** With many inputs, cones can only finish on a table this short. */
    private static final int SHORT_TABLE = 500;

    /** Each step of a cover's linear program passes over the whole table. */
    private static final long MAX_ENTRIES = 2_000_000;

    /** Finding the dependent columns of a wide table may take longer than this, which the local search should have. */
    private static final long MAX_PREPARATION = 3_000_000_000L;

    /** Null if cones are to search the problem. The choice depends on the problem alone. */
    static @Nullable NeuronPlan choose(RunContext run) {
        Problem problem = run.problem();
        int inputs = problem.table().inputs().size();
        if (!LabelledPoints.describe(problem)
                || inputs < FEWEST_INPUTS
                || inputs >= run.points().count()
                || (long) inputs * run.points().count() > MAX_ENTRIES) {
            return null;
        }
        try {
            Meter meter = run.meter().limitedTo(MAX_PREPARATION);
            LabelledPoints points = new LabelledPoints(problem, run.points(), meter);
            Division division = fastest(points, meter);
            return division == Division.CONES ? null : new NeuronPlan(division, points);
        } catch (Stopped e) {
            run.meter().poll();
            return null;
        }
    }

    /** The plan that a saved state was made by. */
    static @Nullable NeuronPlan resume(RunContext run, String format) {
        Division division = Division.of(format);
        return division == Division.CONES
                ? null
                : new NeuronPlan(division, Division.points(run.problem(), run.points(), run.meter()));
    }

    private static Division fastest(LabelledPoints points, Meter meter) {
        int inputs = points.columns().size();
        if (inputs >= ALWAYS_COVER
                || (inputs > ALWAYS_BOXES
                        && new CoverSpace(points, meter).hasFewErrors(ERRORS_PER_INPUT * inputs, meter))) {
            return Division.COVER;
        }
        return BoxSpace.canHold(points) ? Division.BOXES : inputs >= BEYOND_CONES ? Division.COVER : Division.CONES;
    }

    /** Whether cones are worth trying if this division has to give up. */
    boolean yieldsToCones() {
        return points.columns().size() < ALWAYS_COVER || points.size() <= SHORT_TABLE;
    }

    SearchSpace space(Roots roots, Meter meter) {
        return division.space(points, roots, meter);
    }

    Heuristic heuristic(RunContext run) {
        LocalSearch local = LocalSearch.onLargeSample(run.problem(), run.shape(), run.meter());
        return division == Division.COVER
                ? new Alternation(new ExchangeSearch(new CoverSpace(points, run.meter())), local)
                : local;
    }
}
