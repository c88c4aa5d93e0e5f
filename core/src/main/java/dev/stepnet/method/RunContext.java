package dev.stepnet.method;

import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import org.jspecify.annotations.Nullable;

/** One problem, with the settings and the preparations that all methods share. */
public final class RunContext {
    private final Problem problem;
    private final RunSettings settings;
    private final @Nullable StateKeeper keeper;
    private final Meter meter;
    private @Nullable DistinctPoints points;

    public RunContext(Problem problem, RunSettings settings, @Nullable StateKeeper keeper) {
        this.problem = problem;
        this.settings = settings;
        this.keeper = keeper;
        meter = new Meter(settings.deadline()::isReached);
    }

    public Problem problem() {
        return problem;
    }

    public RunSettings settings() {
        return settings;
    }

    public @Nullable StateKeeper keeper() {
        return keeper;
    }

    /** The meter of the run's own thread. */
    public Meter meter() {
        return meter;
    }

    /** The gap that a method may leave open. */
    public Tolerance tolerance() {
        return problem.tolerance().forSearch(settings.gap());
    }

    public boolean hasLayers() {
        return !problem.modelClass().widths().isEmpty();
    }

    /** The rows, gathered by their inputs. */
    public DistinctPoints points() {
        if (points == null) {
            points = DistinctPoints.by(problem.table().inputs(), problem.table().rows(), meter);
        }
        return points;
    }

    /** The class's form, with no layer wider than the points can use. */
    public Shape shape() {
        return problem.shape().on(points().count());
    }
}
