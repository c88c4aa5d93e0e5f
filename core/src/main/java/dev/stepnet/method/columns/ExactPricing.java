package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.schedule.Search;
import dev.stepnet.method.segment.OneInput;
import dev.stepnet.method.tree.NeuronSearch;
import dev.stepnet.method.tree.SearchCaches;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Exact pricing: the largest correlation of a vector with a perceptron. Give each point the sign of its entry as a label
 * and the size as a weight; then a classifier's correlation is the total weight less twice its errors. So this is
 * one-neuron training, and that search's lower bound limits the correlation whenever it is stopped.
 */
final class ExactPricing {
    /**
     * What a search has shown so far.
     *
     * @param found ever better halfspaces
     * @param attained the absolute correlation of some perceptron
     * @param atMost no perceptron's is larger
     * @param work an estimate from the nodes, in a meter's units
     */
    record Price(List<HalfspaceColumn> found, BigFraction attained, BigFraction atMost, long work) {
        /** What needs no search: the constant's correlation, and that of a perceptron with every sign right. */
        static Price trivial(IntegerColumn vector) {
            Integers values = vector.values();
            return new Price(
                    List.of(),
                    vector.unit().multiply(values.sum().abs()),
                    vector.unit().multiply(sizes(values).sum()),
                    0);
        }

        boolean isExact() {
            return attained.compareTo(atMost) >= 0;
        }
    }

    /** A price, and why it is the last. A search that its caller ended counts as exhausted. */
    record Result(Price price, Termination termination) {}

    private static final int FEWEST_USEFUL_NODES = 200;

    private final PointSet pointSet;
    private final int threads;
    private final BooleanSupplier stop;
    private final long nodeWork;
    private final DistinctPoints points;
    private @Nullable List<IntegerColumn> features;
    private @Nullable NeuronSearch neurons;
    private long nodes;

    ExactPricing(PointSet pointSet, int threads, BooleanSupplier stop) {
        this.pointSet = pointSet;
        this.threads = threads;
        this.stop = stop;
        points = DistinctPoints.singles(pointSet.size);
        // A cone's rays, and so a node's cost, grow about twofold with each input.
        nodeWork = pointSet.isSparse()
                ? 2_000 + 5L * pointSet.size
                : (10_000 + 25L * pointSet.size * pointSet.inputs())
                        << Math.max(0, Math.min(16, pointSet.inputs() - 6));
    }

    /** The nodes of all searches so far. */
    long nodes() {
        return nodes;
    }

    /** Whether a search counts nodes, and so can be held to a budget of work. */
    boolean canBranch() {
        return pointSet.maxInputs < Points.MAX_DIMENSION;
    }

    /** Whether so much work buys enough nodes for a bound that could be of use. */
    boolean canBoundWith(long work) {
        return canBranch() && work >= work(FEWEST_USEFUL_NODES);
    }

    private long work(long searched) {
        long setUp = 1_000_000 + 300L * pointSet.size * (pointSet.inputs() + 4);
        // The dynamic program for one input counts a node for each point, at next to no cost.
        return pointSet.inputs() == 1 ? setUp : setUp + searched * nodeWork;
    }

    /**
     * Searches until the price is exact, or enough for the caller, who is asked after each piece of work.
     *
     * @param vector with an entry for each point, and no offset
     */
    Result price(IntegerColumn vector, Predicate<Price> enough) {
        Watch watch = new Watch(vector);
        Termination termination = Termination.EXHAUSTED;
        try {
            if (!watch.price.isExact() && !stop.getAsBoolean()) {
                termination = search(problem(vector), watch, enough);
            }
        } catch (Stopped e) {
            termination = Termination.DEADLINE;
        }
        return new Result(watch.price, stop.getAsBoolean() ? Termination.DEADLINE : termination);
    }

    private Termination search(Problem problem, Watch watch, Predicate<Price> enough) {
        RunSettings settings = RunSettings.quiet(0, threads, new Deadline(null, stop));
        RunContext run = new RunContext(problem, settings, null);
        Bounds start = new Bounds(Evaluation.ofConstant(problem), BigFraction.ZERO, 0);
        Method sweep = new OneInput();
        if (sweep.applies(run)) {
            // A single sweep is not worth leaving.
            Method.Outcome outcome = sweep.solve(run, start);
            watch.see(outcome.bounds());
            return outcome.termination();
        }
        Search search = new Search(problem, start, Tolerance.NONE, settings);
        search.endWhen(() -> {
            watch.see(search.bounds());
            return enough.test(watch.price);
        });
        Termination termination = pointSet.isSparse()
                ? search.run(run)
                : search.run(
                        problem.shape(),
                        (roots, meter) -> neurons(meter).tree(new SearchCaches(problem), points, meter),
                        new LocalSearch(problem, problem.shape(), run.meter()));
        watch.see(search.bounds());
        return termination;
    }

    private Problem problem(IntegerColumn vector) {
        Integers values = vector.values();
        long[] labels = IntStream.range(0, values.size())
                .mapToLong(point -> values.signum(point) > 0 ? 1 : 0)
                .toArray();
        IntegerTable table = new IntegerTable(
                pointSet.names,
                features(),
                List.of(),
                IntegerColumn.of(IntegerTable.UNREAD, Integers.of(labels), BigFraction.ONE),
                IntegerColumn.of(IntegerTable.UNREAD, sizes(values), vector.unit()));
        return new Problem(
                table,
                NeuronSearch.classifiers(pointSet.names).with(ModelClass.MAX_INPUTS, pointSet.maxInputs),
                List.of("0", "1"));
    }

    private static Integers sizes(Integers values) {
        return Integers.of(values.size(), point -> values.get(point).abs());
    }

    private List<IntegerColumn> features() {
        if (features == null) {
            features = pointSet.features.stream().map(IntegerColumn::centred).toList();
        }
        return features;
    }

    private NeuronSearch neurons(Meter meter) {
        if (neurons == null) {
            neurons = NeuronSearch.on(features(), points, false, meter);
        }
        return neurons;
    }

    /** Follows one search, and restates its errors as correlations. */
    private final class Watch {
        private final BigFraction total;
        private final List<HalfspaceColumn> found = new ArrayList<>();
        private Price price;
        private long counted;

        Watch(IntegerColumn vector) {
            price = Price.trivial(vector);
            total = price.atMost;
        }

        void see(Bounds bounds) {
            BigFraction attained = total.subtract(bounds.incumbent().loss().multiply(2));
            NetworkWeights network = bounds.incumbent().network();
            if (attained.compareTo(price.attained) > 0 && !network.layers().isEmpty()) {
                found.add(pointSet.halfspace(network.layers().get(0).get(0), Meter.unlimited()));
            }
            nodes += bounds.nodes() - counted;
            counted = bounds.nodes();
            price = new Price(
                    List.copyOf(found),
                    Fractions.max(attained, price.attained),
                    Fractions.min(total.subtract(bounds.lower().multiply(2)), price.atMost),
                    work(counted));
        }
    }
}
