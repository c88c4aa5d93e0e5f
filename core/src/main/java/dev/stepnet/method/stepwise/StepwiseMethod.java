package dev.stepnet.method.stepwise;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.PointBound;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.time.Duration;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One hidden layer by {@link Stepwise}, with the {@link DualBound} under a ridge. Where a proof is within reach this only
 * gives the next method its start. Otherwise it has the last word.
 */
public final class StepwiseMethod implements Method {
    /** Up to this width, the next method always gets its turn. Without tied laws it then needs no help either. */
    private static final int NARROW = 6;

    /** No search of a wider sum has a hope among more than this many choices of neurons. */
    private static final double MOST_CHOICES = 1e11;

    /** A column with so many values is enough to pass that. */
    private static final int MANY_VALUES = 200;

    private static final long START_WORK = 60_000_000;
    private static final long BOUND_WORK = 1_000_000_000;
    private static final long SEARCH_WORK = 4_000_000_000L;

    /** About the time for each row and coefficient that it takes to score and polish a network exactly. */
    private static final long NANOS_TO_FINISH = 400;

    /** How long after a stop a network may still be scored. */
    private static final Duration GRACE = Duration.ofMillis(1500);

    @Override
    public String name() {
        return "Stepwise selection";
    }

    @Override
    public Set<Option<?>> options() {
        return ModelClass.TIED_FORM;
    }

    @Override
    public boolean suits(RunContext run) {
        Problem problem = run.problem();
        ModelClass asked = problem.modelClass();
        return run.hasLayers()
                && !asked.inputs().isEmpty()
                && Stepwise.takes(asked)
                && (problem.tiesLaws()
                        || (asked.isSparse()
                                && asked.widths().get(0) > NARROW
                                && run.shape().width(0) < run.points().count() - 1));
    }

    @Override
    public boolean onlyPrepares(RunContext run) {
        return !isLast(run);
    }

    @Override
    public boolean isLast(RunContext run) {
        ModelClass asked = run.problem().modelClass();
        int width = run.shape().width(0);
        if (width <= NARROW || asked.maxInputs() > 2) {
            return false;
        }
        if (!run.shape().isSearchable() || asked.inputs().size() == 1) {
            return !run.shape().isSearchable();
        }
        double thresholds = run.problem().table().inputs().stream()
                .mapToDouble(input -> thresholds(input, asked.maxInputs(), run))
                .sum();
        double neurons = StrictMath.pow(thresholds, asked.maxInputs());
        double choices = 1;
        for (int k = 1; k <= width && choices <= MOST_CHOICES; k++) {
            choices *= (neurons + k - 1) / k;
        }
        return choices > MOST_CHOICES;
    }

    /** About how many places a wall has along one input, or along its mix with another like it. */
    private static double thresholds(IntegerColumn input, int inputsRead, RunContext run) {
        long values = IntStream.range(0, run.problem().table().rows())
                .mapToDouble(input::scaled)
                .distinct()
                .limit(MANY_VALUES)
                .count();
        return Math.min(
                        StrictMath.pow((double) values, inputsRead),
                        run.points().count())
                - 1;
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        return new Attempt(run, start, isLast(run)).run();
    }

    private static final class Attempt {
        private final Problem problem;
        private final RunSettings settings;
        private final Incumbent<Evaluation> incumbent;
        private final Meter searching;
        private final Meter scoring;
        private final int width;
        private final boolean isLast;

        /** The next method will seldom finish a sum that is not narrow, and its heuristic is the weaker one. */
        private final boolean isThorough;

        private final RunContext run;
        private double scored = Double.POSITIVE_INFINITY;

        Attempt(RunContext run, Bounds start, boolean isLast) {
            this.isLast = isLast;
            this.run = run;
            problem = run.problem();
            settings = run.settings();
            incumbent = start.toIncumbent(run.tolerance());
            width = problem.shape().width(0);
            isThorough = width > NARROW && problem.modelClass().maxInputs() <= 2;
            Deadline deadline = settings.deadline();
            long finishing = !isThorough
                    ? 0
                    : NANOS_TO_FINISH
                            * problem.table().rows()
                            * (20L + (long) width * problem.termSize() + problem.lawSize());
            searching = new Meter(() -> deadline.isPassedBy(
                    Duration.ofNanos(-Math.min(finishing, deadline.elapsed().toNanos() / 2))));
            scoring = new Meter(() -> deadline.isPassedBy(GRACE));
        }

        Outcome run() {
            Stepwise search = new Stepwise(new SortedColumns(problem, searching), problem.modelClass(), searching);
            try {
                search.path(sum -> {});
                score(search);
                if (problem.ridge() != null) {
                    search.bound(problem, isThorough ? BOUND_WORK : START_WORK / 3, this::prove);
                }
                if (isLast) {
                    incumbent.prove(PointBound.of(problem, run.points(), searching));
                }
                if (!incumbent.isClosed()) {
                    search.improve(isThorough ? 20 * width : 2 * width, isThorough ? SEARCH_WORK : START_WORK);
                }
            } catch (Stopped e) {
                return end(search, Termination.DEADLINE);
            }
            return end(search, Termination.TOO_LARGE);
        }

        private void prove(double bound) {
            incumbent.prove(bound, problem.unit());
            settings.listener().accept(Bounds.of(incumbent));
        }

        private void score(Stepwise search) {
            StepSum sum = search.best(scoring);
            if (sum.scaledObjective() < scored * (1 - Neighbourhood.NOISE)) {
                Evaluation found = Evaluation.of(problem, sum.network(), scoring);
                scored = sum.scaledObjective();
                if (problem.contains(found) && incumbent.offer(found)) {
                    settings.listener().accept(Bounds.of(incumbent));
                }
            }
        }

        private Outcome end(Stepwise search, Termination termination) {
            try {
                score(search);
            } catch (Stopped e) {
                return new Outcome(Bounds.of(incumbent), Termination.DEADLINE);
            }
            return new Outcome(Bounds.of(incumbent), incumbent.isClosed() ? Termination.EXHAUSTED : termination);
        }
    }
}
