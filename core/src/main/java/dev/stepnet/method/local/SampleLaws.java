package dev.stepnet.method.local;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.Ridge;
import java.util.List;

/**
 * What ties the laws together, on a sample's whitened regressors. Whitening is triangular and the common columns come
 * last, so a term that has no weight on the last whitened columns reads no common one.
 */
final class SampleLaws {
    final int termSize;
    private final int lawSize;

    /** The ridge on the base and on one term, as packed quadratic forms, in the sample's share; empty without one. */
    private final double[][] forms;

    SampleLaws(Problem problem, Sample.Whitened regressors, int rows) {
        termSize = problem.termSize();
        lawSize = problem.lawSize();
        Ridge ridge = problem.ridge();
        forms = new double[ridge == null ? 0 : 2][Cholesky.size(lawSize)];
        int first = problem.hasBase() ? 0 : 1;
        LawLayout layout = problem.layout(2 - first);
        for (Ridge.ScaledRow row : ridge == null ? List.<Ridge.ScaledRow>of() : ridge.scaledRows(layout)) {
            double[] entries = new double[lawSize];
            int law = first;
            for (int column = 0; column < layout.columns(); column++) {
                if (row.design()[column] != 0) {
                    entries[layout.entry(column)] = row.design()[column];
                    law = layout.entry(column) < termSize ? first + column / termSize : 0;
                }
            }
            Cholesky.forward(regressors.factor(), lawSize, entries);
            Cholesky.addOuter(
                    forms[law],
                    0,
                    entries,
                    0,
                    lawSize,
                    row.weight() * rows / problem.table().rows());
        }
    }

    /** The coefficients of a law, 0 being the base. */
    int size(int law) {
        return law == 0 ? lawSize : termSize;
    }

    boolean hasRidge() {
        return forms.length > 0;
    }

    /** One entry of the ridge's quadratic form on a law. */
    double form(int law, int i, int j) {
        return forms[Math.min(law, 1)][Cholesky.at(Math.max(i, j), Math.min(i, j))];
    }

    /** What the ridge adds for a base and its terms. */
    double charge(double[][] laws) {
        double sum = 0;
        for (int law = 0; law < laws.length && hasRidge(); law++) {
            for (int i = 0; i < size(law); i++) {
                for (int j = 0; j < size(law); j++) {
                    sum += form(law, i, j) * laws[law][i] * laws[law][j];
                }
            }
        }
        return sum;
    }
}
