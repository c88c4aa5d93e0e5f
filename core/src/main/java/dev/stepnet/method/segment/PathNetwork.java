package dev.stepnet.method.segment;

import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.Centring;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.NestedRegions;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The network of a path: the best law on each piece, and a neuron for each break. */
final class PathNetwork {
    private static final int FEWEST_DIGITS = 15;
    private static final int MOST_DIGITS = 2000;

    private final Series series;
    private final Problem problem;
    private final int[] path;
    private final Affine[] laws;

    /** About the loss of each piece under its law, in the problem's unit. */
    private final double[] losses;

    private PathNetwork(Series series, int[] path) {
        this.series = series;
        this.path = path;
        problem = series.problem();
        laws = new Affine[path.length - 1];
        losses = new double[laws.length];
    }

    static Evaluation of(Series series, int[] path, ForkJoin jobs) {
        PathNetwork network = new PathNetwork(series, path);
        jobs.forEach(path.length - 1, 100L * series.offset(series.end()), network::fit);
        return path.length > 2 && series.problem().modelClass().uses(ModelClass.BREAK_COST)
                ? network.rounded(jobs.meter())
                : network.evaluate(network.laws, jobs.meter());
    }

    private void fit(Meter meter, int i) {
        RowPartition piece = series.cell(path[i], path[i + 1]);
        BigFraction loss;
        if (problem.loss().countsErrors()) {
            BigFraction[] errors = Stream.of(-1, 1)
                    .map(sign -> NetworkWeights.withoutNeurons(Affine.constant(BigFraction.of(sign.intValue()))))
                    .map(network ->
                            Evaluation.of(problem, network, piece, meter).loss())
                    .toArray(BigFraction[]::new);
            int label = errors[1].compareTo(errors[0]) < 0 ? 1 : 0;
            laws[i] = Affine.constant(BigFraction.of(2 * label - 1));
            loss = errors[label];
        } else {
            OutputFit fit = new ConvexOutput(problem).fit(piece, meter);
            laws[i] = fit.network().base();
            loss = fit.upper();
        }
        losses[i] = loss.divide(problem.unit()).doubleValue();
    }

    /**
     * Each exact law has a denominator of its own, and sums over thousands of them would have thousands of digits. So
     * the laws are rounded, as far as a hundredth of the tolerance allows.
     */
    private Evaluation rounded(Meter meter) {
        double best = Arrays.stream(losses).sum();
        double share = problem.tolerance().relative().doubleValue() / 100;
        for (int digits = FEWEST_DIGITS; ; digits *= 2) {
            int kept = digits;
            Evaluation found = evaluate(
                    Arrays.stream(laws).map(law -> Centring.round(law, kept)).toArray(Affine[]::new), meter);
            double objective = found.loss().divide(problem.unit()).doubleValue();
            double charge =
                    problem.charge(found.network()).divide(problem.unit()).doubleValue();
            if (share == 0 || objective * (1 - share) <= best + charge || 2 * digits > MOST_DIGITS) {
                return found;
            }
        }
    }

    private Evaluation evaluate(Affine[] chosen, Meter meter) {
        IntegerColumn input = problem.table().inputs().get(0);
        List<Affine> neurons = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int i = 1; i < chosen.length; i++) {
            BigFraction lastSilent = input.value(series.row(series.offset(path[i]) - 1));
            neurons.add(Affine.of(Map.of(input.index(), BigFraction.ONE), lastSilent.negate()));
            terms.add(chosen[i].minus(chosen[i - 1]));
        }
        int[][] rows = new int[chosen.length][];
        Arrays.setAll(rows, i -> series.rows(path[i], path[i + 1]));
        return Evaluation.of(
                problem,
                new NetworkWeights(neurons.isEmpty() ? List.of() : List.of(neurons), chosen[0], terms),
                NestedRegions.of(rows),
                meter);
    }
}
