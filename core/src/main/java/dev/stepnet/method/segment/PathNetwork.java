package dev.stepnet.method.segment;

import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.NestedRegions;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** The network of a path: the best law on each piece, and a neuron for each break. */
final class PathNetwork {
    private static final int FEWEST_DIGITS = 15;

    /** Among hundreds of laws, numbers that fit an int make the model smaller and its fractions quicker. */
    private static final int FEWEST_OF_MANY = 9;

    private static final int MOST_DIGITS = 2000;

    private final Series series;
    private final Problem problem;
    private final int[] path;

    private PathNetwork(Series series, int[] path) {
        this.series = series;
        this.path = path;
        problem = series.problem();
    }

    static Evaluation of(Series series, int[] path, ForkJoin jobs) {
        PieceLaw[] laws = new PieceLaw[path.length - 1];
        jobs.forEach(laws.length, 100L * series.offset(series.end()), (meter, i) -> {
            laws[i] = PieceLaw.of(series, path[i], path[i + 1], meter);
        });
        PathNetwork network = new PathNetwork(series, path);
        return path.length > 2 && series.problem().modelClass().uses(ModelClass.BREAK_COST)
                ? network.rounded(laws, jobs.meter())
                : network.evaluate(Arrays.stream(laws).map(PieceLaw::exact).toList(), jobs.meter());
    }

    /**
     * Each exact law has a denominator of its own, and sums over thousands of them would have thousands of digits. So
     * the laws are rounded, as far as a hundredth of the tolerance allows.
     */
    private Evaluation rounded(PieceLaw[] laws, Meter meter) {
        double best = Arrays.stream(laws).mapToDouble(PieceLaw::loss).sum();
        double share = problem.tolerance().relative().doubleValue() / 100;
        for (int digits = laws.length > Shape.MAX_WIDTH ? FEWEST_OF_MANY : FEWEST_DIGITS; ; digits *= 2) {
            int kept = digits;
            Evaluation found =
                    evaluate(Arrays.stream(laws).map(law -> law.rounded(kept)).toList(), meter);
            double objective = found.loss().divide(problem.unit()).doubleValue();
            double charge =
                    problem.charge(found.network()).divide(problem.unit()).doubleValue();
            if (share == 0 || objective * (1 - share) <= best + charge || 2 * digits > MOST_DIGITS) {
                return found;
            }
        }
    }

    private Evaluation evaluate(List<Affine> laws, Meter meter) {
        IntegerColumn input = problem.table().inputs().get(0);
        List<Affine> neurons = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int i = 1; i < laws.size(); i++) {
            BigFraction lastSilent = input.value(series.row(series.offset(path[i]) - 1));
            neurons.add(Affine.of(Map.of(input.index(), BigFraction.ONE), lastSilent.negate()));
            terms.add(laws.get(i).minus(laws.get(i - 1)));
        }
        int[][] rows = new int[laws.size()][];
        Arrays.setAll(rows, i -> series.rows(path[i], path[i + 1]));
        return Evaluation.of(
                problem,
                new NetworkWeights(neurons.isEmpty() ? List.of() : List.of(neurons), laws.get(0), terms),
                NestedRegions.of(rows),
                meter);
    }
}
