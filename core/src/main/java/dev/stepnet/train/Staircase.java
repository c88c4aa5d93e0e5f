package dev.stepnet.train;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.schedule.Search;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.Rewiring;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.table.Steps;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The optimum of layers so wide that each distinct point can have a law of its own, which no network can beat: one step
 * between each two points, along a direction that keeps their lexicographic order.
 */
final class Staircase implements Method {
    /** The length of the search for a smaller network. */
    private static final int JOBS = 40;

    @Override
    public String name() {
        return "A layer with a neuron for each point";
    }

    @Override
    public Set<Option<?>> options() {
        return ModelClass.FORM;
    }

    @Override
    public boolean suits(RunContext run) {
        if (!run.hasLayers()) {
            return false;
        }
        Shape shape = run.shape();
        int steps = run.points().count() - (shape.hasBase() ? 1 : 0);
        return steps > 0
                && shape.minRows() == 1
                && shape.widths().stream().allMatch(width -> width >= steps)
                && (shape.isGated() || !run.problem().loss().countsErrors());
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        Bounds steps = solve(run.problem(), run.shape(), run.points(), run.meter());
        if (!run.shape().isSearchable()) {
            return new Outcome(steps, Termination.EXHAUSTED);
        }
        // Fewer neurons may do as well, and a short search that knows the optimum often finds them.
        RunSettings settings = RunSettings.quiet(
                run.settings().gap(), run.settings().threads(), run.settings().deadline());
        Search search =
                new Search(run.problem(), new Bounds(start.incumbent(), steps.lower(), 0), run.tolerance(), settings);
        AtomicInteger jobs = new AtomicInteger();
        search.endWhen(() -> jobs.incrementAndGet() > JOBS);
        search.run(run);
        Bounds found = search.bounds();
        return new Outcome(
                run.tolerance().isMet(found.incumbent().loss(), steps.lower()) ? found : steps.merge(found),
                Termination.EXHAUSTED);
    }

    private static Bounds solve(Problem problem, Shape shape, DistinctPoints points, Meter meter) {
        IntegerTable table = problem.table();
        List<List<Affine>> layers = Rewiring.passedOn(
                steps(points.atPoints(table.inputs()), points.count(), shape.hasBase()), shape.depth());
        RowPartition cells = RowPartition.through(layers, table.inputs(), DistinctPoints.singles(table.rows()), meter);
        if (!shape.isGated()) {
            OutputFit fit = new ConvexOutput(problem).fit(cells, meter);
            return new Bounds(Evaluation.of(problem, fit.network().above(layers), cells, meter), fit.lower(), 0);
        }
        List<BigFraction[]> laws = Arrays.stream(cells.rows())
                .map(rows -> new BigFraction[] {majority(table, rows)})
                .toList();
        NetworkWeights network =
                ConvexOutput.withLaws(problem, cells, laws, meter).above(layers);
        Evaluation best = Evaluation.of(problem, network, cells, meter);
        return new Bounds(best, best.loss(), 0);
    }

    /** A neuron for each point, which fires on it and on all later ones. A base stands in for the first. */
    private static List<Affine> steps(List<IntegerColumn> inputs, int count, boolean hasBase) {
        Steps steps = new Steps(inputs);
        return IntStream.range(hasBase ? 1 : 0, count)
                .mapToObj(point -> point == 0 ? Affine.constant(BigFraction.ONE) : steps.neuron(point))
                .toList();
    }

    private static BigFraction majority(IntegerTable table, int[] rows) {
        BigInteger surplus = Arrays.stream(rows)
                .mapToObj(row -> table.isPositive(row)
                        ? table.weights().values().get(row)
                        : table.weights().values().get(row).negate())
                .reduce(BigInteger.ZERO, BigInteger::add);
        return BigFraction.of(surplus.signum() > 0 ? 1 : -1);
    }
}
