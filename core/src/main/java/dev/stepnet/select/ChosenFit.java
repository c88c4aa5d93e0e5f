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
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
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
    /** The least time that the forward selection gets, so that a stopped selection still has a model. */
    private static final Duration GRACE = Duration.ofMillis(1500);

    /** About the time for each row and number that it takes to score, polish and record a network exactly. */
    private static final long NANOS_TO_FINISH = 600;

    /** The exact search may have to fit this many choices of neurons, times their rows and squared coefficients. */
    private static final double MOST_PROVED = 2e7;

    private final SizeTask task;
    private final RunSettings settings;
    private final long boundWork;
    private boolean hasPath;
    private boolean cutShort;

    public ChosenFit(SizeTask task, long boundWork, RunSettings settings) {
        this.task = task;
        this.boundWork = boundWork;
        this.settings = settings;
    }

    /** The recipe's widest network within a size. Call it once. */
    public Training.Result of(Recipe recipe, int size) {
        Deadline deadline = settings.deadline();
        Duration earliest = deadline.elapsed().plus(GRACE);
        Duration early = Duration.ofNanos(-NANOS_TO_FINISH * task.data().rows() * (20L + size));
        Meter meter = new Meter(() -> {
            boolean late = deadline.isPassedBy(early) && deadline.elapsed().compareTo(earliest) > 0;
            cutShort |= late && !hasPath;
            return late;
        });
        try {
            ModelClass widest = new SizePaths(task, task.data(), meter).widest(recipe, meter);
            Problem whole = Problem.of(task.data(), widest, meter);
            Stepwise search = new Stepwise(new SortedColumns(whole, meter), widest, meter);
            List<StepSum> path = SizePaths.upTo(search, size);
            hasPath = true;
            for (int i = path.size() - 1; i >= 0; i--) {
                Training.Result result = finish(whole, search, path.get(i));
                // The exact search and the polish may give a neuron a second input.
                NetworkWeights found = result.bounds().incumbent().network();
                if (found.named(result.problem().table().names(), whole.labels())
                                .size()
                        <= task.maxSize()) {
                    return result;
                }
            }
        } catch (Stopped e) {
            // There was no time even to prepare the table.
        }
        return Training.run(task.data(), SizePaths.withWidth(task.asked(), 0), settings, null);
    }

    /** Whether a stop left the network narrower than it would have been. */
    public boolean wasCutShort() {
        return cutShort;
    }

    private Training.Result finish(Problem whole, Stepwise search, StepSum sum) {
        // The narrowest class that holds the network has the best bound.
        boolean hasPair = sum.network().layers().stream()
                .flatMap(List::stream)
                .anyMatch(neuron -> neuron.weights().size() > 1);
        ModelClass chosen =
                SizePaths.withWidth(whole.modelClass().with(ModelClass.MAX_INPUTS, hasPair ? 2 : 1), sum.width());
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
