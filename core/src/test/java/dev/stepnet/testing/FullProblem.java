package dev.stepnet.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;

/** The problems that column generation solves, written out over every separable subset. Subsets are bit masks. */
public final class FullProblem {
    private FullProblem() {}

    public static List<Integer> subsets(Case problem) {
        return Oracle.subsets(problem, problem.inputs().size());
    }

    /** The least sum of abs(w) for which the subsets' signs add up to f, by ojAlgo on the dual program. */
    public static double variation(double[] f, List<Integer> subsets) {
        System.setProperty("shut.up.ojAlgo", "true");
        ExpressionsBasedModel model = new ExpressionsBasedModel();
        model.options.linear().primal();
        Arrays.stream(f).forEach(value -> model.addVariable().lower(-2).upper(2).weight(value));
        for (int subset : subsets) {
            Expression correlation = model.addExpression().lower(-1).upper(1);
            IntStream.range(0, f.length).forEach(i -> correlation.set(i, 2 * (subset >> i & 1) - 1));
        }
        Optimisation.Result result = model.maximise();
        assertTrue(result.getState().isOptimal() && model.validate(result));
        return result.getValue();
    }

    /** The objective of a good network under a penalty, by coordinate descent. It is never below the optimum. */
    public static double penalised(Case problem, double penalty) {
        return penalised(problem, penalty, subsets(problem));
    }

    public static double penalised(Case problem, double penalty, List<Integer> subsets) {
        int size = problem.rows().size();
        boolean squared = problem.loss().kind() == Loss.Kind.SQUARED;
        double[] w = problem.rows().stream()
                .mapToDouble(row -> row.weight().doubleValue())
                .toArray();
        double[] y = problem.rows().stream()
                .mapToDouble(
                        row -> (squared ? row.y().subtract(problem.rows().get(0).y()) : row.y()).doubleValue())
                .toArray();
        double[] terms = new double[subsets.size()];
        double[] outputs = new double[size];
        int all = (1 << size) - 1;
        for (int sweep = 0; sweep < 400; sweep++) {
            for (int j = 0; j < terms.length; j++) {
                int subset = subsets.get(j);
                double pull = 0;
                double bend = 1e-12;
                for (int i = 0; i < size; i++) {
                    if ((subset >> i & 1) != 0) {
                        pull += w[i] * (squared ? 2 * (y[i] - outputs[i]) : y[i] - 1 / (1 + Math.exp(-outputs[i])));
                        bend += w[i] * (squared ? 2 : 0.25);
                    }
                }
                double free = terms[j] + pull / bend;
                double next = subset == all ? free : Math.signum(free) * Math.max(0, Math.abs(free) - penalty / bend);
                for (int i = 0; i < size; i++) {
                    outputs[i] += (subset >> i & 1) * (next - terms[j]);
                }
                terms[j] = next;
            }
        }
        terms[subsets.indexOf(all)] = 0;
        return penalty * Arrays.stream(terms).map(Math::abs).sum()
                + IntStream.range(0, size)
                        .mapToDouble(i -> w[i] * loss(squared, y[i], outputs[i]))
                        .sum();
    }

    public static double loss(boolean squared, double target, double output) {
        return squared ? Math.pow(target - output, 2) : Math.log1p(Math.exp(target > 0 ? -output : output));
    }
}
