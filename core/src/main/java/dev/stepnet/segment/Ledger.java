package dev.stepnet.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.search.Cutoff;
import dev.stepnet.search.Standing;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Feature;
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
final class Ledger {
    private final Series series;
    private final Objective objective;
    private final Consumer<Standing> listener;
    private final BigFraction tolerance;
    private Evaluation incumbent;
    private Cutoff cutoff;
    private BigFraction lower;
    private BigFraction shown;
    private long nodes;
    private int[] lastOffered = {};

    Ledger(Series series, Standing start, Cutoff cutoff, Consumer<Standing> listener) {
        this.series = series;
        this.cutoff = cutoff;
        this.listener = listener;
        objective = series.objective();
        incumbent = start.incumbent();
        lower = start.lower();
        shown = lower;
        tolerance = objective.absoluteTolerance();
    }

    Standing standing() {
        return new Standing(incumbent, shown, nodes);
    }

    /** A loss that is evaluated in doubles can come out a rounding below a true bound. Any more is left to be seen. */
    private void reconcile() {
        boolean meets = lower.subtract(incumbent.loss()).compareTo(tolerance) <= 0;
        shown = meets ? Fractions.min(lower, incumbent.loss()) : lower;
    }

    void report() {
        listener.accept(standing());
    }

    boolean isClosed() {
        return lower.compareTo(cutoff.value()) >= 0;
    }

    /** The cutoff in the objective's unit. Rounding up makes a bound that reaches this close the gap. */
    double cutoff() {
        return Fractions.roundUp(cutoff.value().divide(objective.unit()));
    }

    /** An error per piece so small that a few of them on every piece still leave the gap closed. */
    double slack() {
        return incumbent
                        .loss()
                        .subtract(cutoff.value())
                        .divide(objective.unit())
                        .doubleValue()
                / (4 * series.pieces());
    }

    void count(long bounded) {
        nodes += bounded;
    }

    /** Records a bound on every path, in the objective's unit. */
    void prove(double bound) {
        prove(BigFraction.from(bound).multiply(objective.unit()));
    }

    void prove(BigFraction bound) {
        lower = Fractions.max(lower, bound);
        reconcile();
    }

    /** Fits a path's pieces, and keeps the network if it is the best so far, which the result tells. */
    boolean offer(int[] path, Crew crew) {
        if (Arrays.equals(path, lastOffered)) {
            return false;
        }
        lastOffered = path;
        Affine[] laws = new Affine[path.length - 1];
        crew.forEach(laws.length, 100L * series.offset(series.end()), (meter, i) -> {
            laws[i] = law(series.cell(path[i], path[i + 1]), meter);
        });
        Feature input = objective.table().inputs().get(0);
        List<Affine> neurons = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int i = 1; i < laws.length; i++) {
            BigFraction lastSilent = input.value(series.row(series.offset(path[i]) - 1));
            neurons.add(Affine.of(Map.of(input.index(), BigFraction.ONE), lastSilent.negate()));
            terms.add(laws[i].plus(laws[i - 1].times(BigFraction.of(-1))));
        }
        Draft draft = new Draft(neurons.isEmpty() ? List.of() : List.of(neurons), laws[0], terms);
        Evaluation found = Evaluation.of(objective, draft, regions(path), crew.meter());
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

    private Affine law(Cells piece, Meter meter) {
        if (objective.loss().kind() != Loss.Kind.ZERO_ONE) {
            return new ConvexOutput(objective).fit(piece, meter).draft().base();
        }
        BigFraction[] errors = Stream.of(-1, 1)
                .map(sign -> Draft.withoutNeurons(Affine.constant(BigFraction.of(sign.intValue()))))
                .map(draft -> Evaluation.of(objective, draft, piece, meter).loss())
                .toArray(BigFraction[]::new);
        return Affine.constant(BigFraction.of(errors[1].compareTo(errors[0]) < 0 ? 1 : -1));
    }

    /** In each piece, the neurons of all breaks to its left fire. */
    private Cells regions(int[] path) {
        int[][] rows = new int[path.length - 1][];
        List<BitSet> patterns = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            rows[i] = series.rows(path[i], path[i + 1]);
            patterns.add(new BitSet());
            patterns.get(i).set(0, i);
        }
        return new Cells(rows.length - 1, patterns, rows);
    }
}
