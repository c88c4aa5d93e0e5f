package dev.stepnet.method.columns;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.train.Request;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;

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
        static Price trivial(BigDecimal[] vector) {
            BigDecimal sum = Arrays.stream(vector).reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal total = Arrays.stream(vector).map(BigDecimal::abs).reduce(BigDecimal.ZERO, BigDecimal::add);
            return new Price(List.of(), Fractions.of(sum.abs()), Fractions.of(total), 0);
        }

        boolean isExact() {
            return attained.compareTo(atMost) >= 0;
        }
    }

    /** A price, and why it is the last. A search that its caller ended counts as exhausted. */
    record Result(Price price, Termination termination) {}

    /** Leaves the search from its listener. That happens at a fixed place in its order of jobs, so runs still repeat. */
    private static final class Leave extends RuntimeException {
        private static final long serialVersionUID = 1;

        Leave() {
            super(null, null, false, false);
        }
    }

    private static final int FEWEST_USEFUL_NODES = 200;

    private final PointSet pointSet;
    private final BooleanSupplier stop;
    private final Request request;
    private final long nodeWork;
    private final Dataset.Builder table = Dataset.builder();
    private int columns;
    private long nodes;

    ExactPricing(PointSet pointSet, int threads, BooleanSupplier stop) {
        this.pointSet = pointSet;
        this.stop = stop;
        request = new Request(
                pointSet.names, List.of(), List.of(1), true, Loss.zeroOne(), List.of("0", "1"), 1, 0, threads, false);
        // A cone's rays, and so a node's cost, grow about twofold with each input.
        nodeWork =
                (10_000 + 25L * pointSet.size * pointSet.inputs()) << Math.max(0, Math.min(16, pointSet.inputs() - 6));
    }

    /** The nodes of all searches so far. */
    long nodes() {
        return nodes;
    }

    /** Whether a search counts nodes, and so can be held to a budget of work. */
    boolean canBranch() {
        return pointSet.inputs() < Points.MAX_DIMENSION;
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

    /** Searches until the price is exact, or enough for the caller, who is asked after each piece of work. */
    Result price(BigDecimal[] vector, Predicate<Price> enough) {
        Watch watch = new Watch(vector);
        try {
            watch.leaveIf(price -> false);
            Training.Result result = Training.run(dataset(vector, watch), request, new Deadline(null, stop), bounds -> {
                // On one input the search is a single sweep, which is not worth leaving.
                if (pointSet.inputs() > 1) {
                    watch.see(bounds);
                    watch.leaveIf(enough);
                }
            });
            watch.see(result.bounds());
            return new Result(watch.price, result.termination());
        } catch (Leave e) {
            return new Result(watch.price, stop.getAsBoolean() ? Termination.DEADLINE : Termination.EXHAUSTED);
        }
    }

    private Dataset dataset(BigDecimal[] vector, Watch watch) {
        for (; columns < pointSet.inputs(); columns++) {
            watch.leaveIf(price -> false);
            table.column(pointSet.names.get(columns), column(pointSet.features.get(columns)));
        }
        Column.Builder labels = Column.builder();
        Column.Builder weights = Column.builder();
        for (BigDecimal entry : vector) {
            labels.add(entry.signum() > 0 ? BigDecimal.ONE : BigDecimal.ZERO);
            weights.add(entry.abs());
        }
        return table.target(labels.build()).weights(weights.build()).build();
    }

    private static Column column(IntegerColumn feature) {
        Column.Builder column = Column.builder();
        Arrays.stream(feature.decimals()).forEach(column::add);
        return column.build();
    }

    /** Follows one search, and restates its errors as correlations. */
    private final class Watch {
        private final BigFraction total;
        private final List<HalfspaceColumn> found = new ArrayList<>();
        private Price price;
        private long counted;

        Watch(BigDecimal[] vector) {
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

        void leaveIf(Predicate<Price> enough) {
            if (price.isExact() || stop.getAsBoolean() || enough.test(price)) {
                throw new Leave();
            }
        }
    }
}
