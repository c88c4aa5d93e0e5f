package dev.stepnet.method.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The best network and the best bound so far. The bound is only ever told, and never derived from the network. */
final class PathFitter {
    private final Series series;
    private final Problem problem;
    private final Consumer<Bounds> listener;
    private final BigFraction tolerance;
    private Evaluation incumbent;
    private Cutoff cutoff;
    private BigFraction lower;
    private BigFraction shown;
    private long nodes;
    private int[] lastOffered = {};

    PathFitter(Series series, Bounds start, Cutoff cutoff, Consumer<Bounds> listener) {
        this.series = series;
        this.cutoff = cutoff;
        this.listener = listener;
        problem = series.problem();
        incumbent = start.incumbent();
        lower = start.lower();
        shown = lower;
        tolerance = problem.absoluteTolerance();
    }

    Bounds bounds() {
        return new Bounds(incumbent, shown, nodes);
    }

    /** A loss that is evaluated in doubles can come out a rounding below a true bound. Any more is left to be seen. */
    private void reconcile() {
        boolean meets = lower.subtract(incumbent.loss()).compareTo(tolerance) <= 0;
        shown = meets ? Fractions.min(lower, incumbent.loss()) : lower;
    }

    void report() {
        listener.accept(bounds());
    }

    boolean isClosed() {
        return lower.compareTo(cutoff.value()) >= 0;
    }

    /** The cutoff in the objective's unit. Rounding up makes a bound that reaches this close the gap. */
    double cutoff() {
        return Fractions.roundUp(cutoff.value().divide(problem.unit()));
    }

    /** An error per piece so small that a few of them on every piece still leave the gap closed. */
    double slack() {
        return incumbent.loss().subtract(cutoff.value()).divide(problem.unit()).doubleValue() / (4 * series.pieces());
    }

    void count(long bounded) {
        nodes += bounded;
    }

    /** Records a bound on every path, in the objective's unit. */
    void prove(double bound) {
        prove(BigFraction.from(bound).multiply(problem.unit()));
    }

    void prove(BigFraction bound) {
        lower = Fractions.max(lower, bound);
        reconcile();
    }

    /** Fits a path's pieces, and keeps the network if it is the best so far, which the result tells. */
    boolean offer(int[] path, ForkJoin jobs) {
        if (Arrays.equals(path, lastOffered)) {
            return false;
        }
        lastOffered = path;
        Affine[] laws = new Affine[path.length - 1];
        jobs.forEach(laws.length, 100L * series.offset(series.end()), (meter, i) -> {
            laws[i] = law(series.cell(path[i], path[i + 1]), meter);
        });
        IntegerColumn input = problem.table().inputs().get(0);
        List<Affine> neurons = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int i = 1; i < laws.length; i++) {
            BigFraction lastSilent = input.value(series.row(series.offset(path[i]) - 1));
            neurons.add(Affine.of(Map.of(input.index(), BigFraction.ONE), lastSilent.negate()));
            terms.add(laws[i].minus(laws[i - 1]));
        }
        NetworkWeights network = new NetworkWeights(neurons.isEmpty() ? List.of() : List.of(neurons), laws[0], terms);
        Evaluation found = Evaluation.of(problem, network, regions(path), jobs.meter());
        if (found.regions().smallest() < series.minRows() || laws.length > series.pieces()) {
            throw new IllegalStateException("a path is outside the class");
        }
        if (found.loss().compareTo(incumbent.loss()) >= 0) {
            return false;
        }
        incumbent = found;
        cutoff = cutoff.at(found.loss());
        reconcile();
        report();
        return true;
    }

    private Affine law(RowPartition piece, Meter meter) {
        if (problem.loss().kind() != Loss.Kind.ZERO_ONE) {
            return new ConvexOutput(problem).fit(piece, meter).network().base();
        }
        BigFraction[] errors = Stream.of(-1, 1)
                .map(sign -> NetworkWeights.withoutNeurons(Affine.constant(BigFraction.of(sign.intValue()))))
                .map(network -> Evaluation.of(problem, network, piece, meter).loss())
                .toArray(BigFraction[]::new);
        return Affine.constant(BigFraction.of(errors[1].compareTo(errors[0]) < 0 ? 1 : -1));
    }

    /** In each piece, the neurons of all breaks to its left fire. */
    private RowPartition regions(int[] path) {
        int[][] rows = new int[path.length - 1][];
        List<BitSet> patterns = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            rows[i] = series.rows(path[i], path[i + 1]);
            patterns.add(new BitSet());
            patterns.get(i).set(0, i);
        }
        return new RowPartition(rows.length - 1, patterns, rows);
    }
}
