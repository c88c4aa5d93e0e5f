package dev.stepnet.select;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.stepwise.SortedColumns;
import dev.stepnet.method.stepwise.StepSum;
import dev.stepnet.method.stepwise.Stepwise;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.Postsolve;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Termination;
import dev.stepnet.train.Training;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.time.Duration;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Fits a chosen recipe to all rows, by the same forward selection that the folds measured. The network is scored exactly
 * and gets a bound. Only a class that is quick to prove is searched further, since the clock would end any other search.
 */
public final class ChosenFit {
    /** How long after a stop the forward selection may go on, so that a stopped selection still has a model. */
    private static final Duration GRACE = Duration.ofMillis(1500);

    /** The exact search may have to fit this many choices of neurons, times their rows and squared coefficients. */
    private static final double MOST_PROVED = 2e7;

    private final SizeTask task;
    private final RunSettings settings;
    private final long boundWork;

    public ChosenFit(SizeTask task, long boundWork, RunSettings settings) {
        this.task = task;
        this.boundWork = boundWork;
        this.settings = settings;
    }

    /** The recipe's widest network within a size. */
    public Training.Result of(Recipe recipe, int size) {
        Meter meter = new Meter(() -> settings.deadline().isPassedBy(GRACE));
        try {
            ModelClass widest = new SizePaths(task, task.data(), meter).widest(recipe, meter);
            Problem whole = Problem.of(task.data(), widest, meter);
            Stepwise search = new Stepwise(new SortedColumns(whole, meter), widest, meter);
            List<StepSum> path = SizePaths.upTo(search, size);
            for (int i = path.size() - 1; i >= 0; i--) {
                Training.Result result = finish(whole, search, path.get(i));
                // The exact search and the polish may give a neuron a second input.
                if (result.bounds().incumbent().network().size() <= task.maxSize()) {
                    return result;
                }
            }
        } catch (Stopped e) {
            // There was no time even to prepare the table.
        }
        return Training.run(task.data(), SizePaths.withWidth(task.asked(), 0), settings, null);
    }

    private Training.Result finish(Problem whole, Stepwise search, StepSum sum) {
        ModelClass chosen = SizePaths.withWidth(whole.modelClass(), sum.width());
        Problem problem = new Problem(whole.table(), chosen, whole.labels());
        if (isQuickToProve(problem, sum.width())) {
            return Training.runFrom(sum.network(), task.data(), chosen, settings);
        }
        Evaluation found =
                Postsolve.of(problem, Evaluation.of(problem, sum.network(), Meter.unlimited()), settings.deadline());
        Incumbent<Evaluation> incumbent = new Bounds(found, BigFraction.ZERO, 0).toIncumbent(problem.tolerance());
        Termination end = Termination.TOO_LARGE;
        try {
            if (problem.ridge() != null) {
                search.bound(problem, boundWork, bound -> incumbent.prove(bound, problem.unit()));
            }
        } catch (Stopped e) {
            end = Termination.DEADLINE;
        }
        return Training.checked(problem, new Method.Outcome(Bounds.of(incumbent), end));
    }

    private static boolean isQuickToProve(Problem problem, int width) {
        ModelClass chosen = problem.modelClass();
        double rows = problem.table().rows();
        double neurons = StrictMath.pow(rows * chosen.inputs().size(), chosen.maxInputs());
        double coefficients = problem.lawSize() + (double) width * problem.termSize();
        return width == 0 || StrictMath.pow(neurons, width) * rows * coefficients * coefficients <= MOST_PROVED;
    }
}
