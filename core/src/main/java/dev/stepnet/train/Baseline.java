package dev.stepnet.train;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.Rewiring;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.table.Standardised;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import dev.stepnet.work.Stopped;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The networks that anyone could fit in a moment: one law and, for a classifier, a linear rule by logistic regression.
 * A stopped fit returns nothing worse. They are kept beside the methods, whose paths they do not change.
 */
final class Baseline {
    /** How long after a stop the table may still be prepared and the fits improved. Scoring them gets as long again. */
    static final Duration GRACE = Duration.ofMillis(1500);

    /** Up to this much work is not noticed after a stop, and so is not spent on a run that may never be stopped. */
    private static final long SLIGHT = 30_000_000;

    /** Up to this much fits into the grace. Plain least squares takes hardly longer, and so goes first. */
    private static final long WITHIN_GRACE = 100 * SLIGHT;

    /** The most work for an exact solve, which the rough one usually makes needless. */
    private static final long EXACT_WORK = 60_000_000;

    private final Problem problem;
    private final Meter fitting;
    private final Meter scoring;
    private final Incumbent<Evaluation> incumbent;

    private Baseline(Problem problem, Evaluation start, Deadline deadline) {
        this.problem = problem;
        Duration grace = GRACE.plus(deadline.overrun());
        fitting = new Meter(() -> deadline.isPassedBy(grace));
        scoring = new Meter(() -> deadline.isPassedBy(grace.plus(GRACE)));
        incumbent = new Incumbent<>(start, Evaluation::loss, Tolerance.NONE);
    }

    /** Whether it takes long enough to be worked out before the search, within the time limit. */
    static boolean comesFirst(Problem problem) {
        if (problem.modelClass().uses(ModelClass.BREAK_COST) && problem.lawSize() == 1) {
            return false; // The search itself takes little longer, and one constant fits into the grace.
        }
        long columns = (long) problem.lawSize()
                + (classifies(problem) ? problem.table().inputs().size() : 0);
        return problem.table().rows() * (500 + 10 * columns * columns)
                > (isLeastSquares(problem) ? WITHIN_GRACE : SLIGHT);
    }

    private static boolean isLeastSquares(Problem problem) {
        ModelClass modelClass = problem.modelClass();
        return problem.loss().isQuadratic()
                && modelClass.widths().isEmpty()
                && modelClass.usesOnly(ModelClass.TIED_FORM);
    }

    private static boolean classifies(Problem problem) {
        return !problem.labels().isEmpty();
    }

    /** The best of the quick networks that are of the class, and of one that is known. */
    static Evaluation best(Problem problem, Evaluation start, Deadline deadline) {
        Baseline baseline = new Baseline(problem, start, deadline);
        if (isLeastSquares(problem) && baseline.solvesInDoubles()) {
            return baseline.incumbent.best();
        }
        for (Runnable attempt :
                List.<Runnable>of(baseline::oneLaw, baseline::linearRule, () -> baseline.exactLaw(EXACT_WORK))) {
            try {
                attempt.run();
            } catch (Stopped | OutOfMemoryError e) {
                // The others may need less.
            }
        }
        return baseline.incumbent.best();
    }

    /** On very many columns the best law takes less work than a rough one, unless doubles cannot certify it. */
    private boolean solvesInDoubles() {
        long work = problem.table().rows() * (problem.lawSize() / 2 + 60L) * problem.lawSize();
        if (work > WITHIN_GRACE / 2) {
            return false;
        }
        try {
            exactLaw(work);
            return true;
        } catch (Stopped | OutOfMemoryError e) {
            return false;
        }
    }

    private void oneLaw() {
        offerLaw(
                problem.loss().countsErrors()
                        ? logOdds(problem.table().regressors())
                        : LocalSearch.lawAlone(withBase(), fitting).base());
    }

    private void exactLaw(long work) {
        if (!problem.loss().countsErrors()) {
            offerLaw(new ConvexOutput(withBase())
                    .fit(regions(List.of()), fitting.limitedTo(work))
                    .network()
                    .base());
        }
    }

    /** Without a base, a neuron that always fires stands in for it. */
    private void offerLaw(Affine law) {
        offer(
                problem.hasBase()
                        ? NetworkWeights.withoutNeurons(law)
                        : new NetworkWeights(through(Affine.constant(BigFraction.ONE)), Affine.ZERO, List.of(law)));
    }

    private void linearRule() {
        ModelClass modelClass = problem.modelClass();
        if (!classifies(problem)
                || problem.table().inputs().isEmpty()
                || (modelClass.widths().isEmpty() && !modelClass.uses(ModelClass.PENALTY))) {
            return;
        }
        List<List<Affine>> layers = through(logOdds(strongestInputs()));
        Affine base = Affine.constant(BigFraction.of(problem.hasBase() ? -1 : 0));
        offer(new NetworkWeights(layers, base, List.of(Affine.constant(BigFraction.of(2)))));
        if (!problem.loss().countsErrors()) {
            offer(new ConvexOutput(problem)
                    .fit(regions(layers), fitting.limitedTo(EXACT_WORK))
                    .network()
                    .above(layers));
        }
    }

    /** As many inputs as a neuron may read, by their say in a logistic regression on all. */
    private List<IntegerColumn> strongestInputs() {
        List<IntegerColumn> inputs = problem.table().inputs();
        if (!problem.modelClass().isSparse()) {
            return inputs;
        }
        BigFraction[] slopes = IntegerColumn.coefficients(inputs, logOdds(inputs));
        int[] rows = Sorting.identity(problem.table().rows());
        double[] says = IntStream.range(0, inputs.size())
                .mapToDouble(j -> slopes[j + 1]
                                .abs()
                                .multiply(Fractions.powerOfTwo(
                                        inputs.get(j).values().bits()))
                                .doubleValue()
                        / Math.max(
                                1,
                                Standardised.of(List.of(inputs.get(j)), rows, scoring)
                                        .factors()[1]))
                .toArray();
        return IntStream.range(0, says.length)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -says[j]))
                .limit(problem.modelClass().maxInputs())
                .map(inputs::get)
                .toList();
    }

    private Problem withBase() {
        return problem.hasBase()
                ? problem
                : new Problem(problem.table(), problem.modelClass().with(ModelClass.NO_BASE, false), problem.labels());
    }

    private Affine logOdds(List<IntegerColumn> columns) {
        IntegerTable table = problem.table();
        IntegerTable regression = new IntegerTable(table.names(), List.of(), columns, table.target(), table.weights());
        return LocalSearch.lawAlone(
                        new Problem(
                                regression, ModelClass.USUAL.with(ModelClass.LOSS, Loss.logistic()), problem.labels()),
                        fitting)
                .base();
    }

    /** One neuron, passed on through all the class's layers. */
    private List<List<Affine>> through(Affine neuron) {
        return Rewiring.passedOn(List.of(neuron), problem.modelClass().widths().size());
    }

    private RowPartition regions(List<List<Affine>> layers) {
        return RowPartition.through(
                layers,
                problem.table().inputs(),
                DistinctPoints.singles(problem.table().rows()),
                scoring);
    }

    private void offer(NetworkWeights network) {
        Evaluation found = Evaluation.of(problem, network, scoring);
        if (problem.contains(found)) {
            incumbent.offer(found);
        }
    }
}
