package dev.stepnet.method.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.NetworkWeights;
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

/** Turns paths into networks and bounds on paths into bounds on networks, for the incumbent. */
final class PathFitter {
    private final Series series;
    private final Problem problem;
    private final Incumbent<Evaluation> incumbent;
    private final Consumer<Bounds> listener;
    private final BigFraction rounding;
    private int[] lastOffered = {};

    PathFitter(Series series, Incumbent<Evaluation> incumbent, Consumer<Bounds> listener) {
        this.series = series;
        this.incumbent = incumbent;
        this.listener = listener;
        problem = series.problem();
        rounding = problem.tolerance().absolute();
    }

    /** A loss that is evaluated in doubles can come out a rounding below a true bound. Any more is left to be seen. */
    Bounds bounds() {
        BigFraction excess = incumbent.lower().subtract(incumbent.upper());
        return excess.signum() > 0 && excess.compareTo(rounding) <= 0
                ? new Bounds(incumbent.best(), incumbent.upper(), incumbent.nodes())
                : Bounds.of(incumbent);
    }

    void report() {
        listener.accept(bounds());
    }

    boolean isClosed() {
        return incumbent.isClosed();
    }

    /** The cutoff in the problem's unit. Rounding up makes a bound that reaches this close the gap. */
    double cutoff() {
        return Fractions.roundUp(incumbent.cutoff().value().divide(problem.unit()));
    }

    /** An error per piece so small that a few of them on every piece still leave the gap closed. */
    double slack() {
        return incumbent
                        .upper()
                        .subtract(incumbent.cutoff().value())
                        .divide(problem.unit())
                        .doubleValue()
                / (4 * series.pieces());
    }

    void count(long bounded) {
        incumbent.count(bounded);
    }

    /** Records a bound on every path, in the problem's unit. */
    void prove(double bound) {
        incumbent.prove(bound, problem.unit());
    }

    void prove(BigFraction bound) {
        incumbent.prove(bound);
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
        if (!problem.contains(found)) {
            throw new IllegalStateException("a path is outside the class");
        }
        if (!incumbent.offer(found)) {
            return false;
        }

        report();
        return true;
    }

    private Affine law(RowPartition piece, Meter meter) {
        if (!problem.loss().countsErrors()) {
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
