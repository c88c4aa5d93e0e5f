package dev.stepnet.method.local;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.Surrogate;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowCounts;
import dev.stepnet.table.Standardised;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evenly spaced rows of the table, in doubles, with the inputs and the regressors each whitened. */
final class Sample {
    private static final int MAX_VALUES = 4_000_000;

    /** Columns (1, x) of unit covariance, and the factor that takes weights on them back to the scaled columns. */
    record Whitened(double[][] columns, double[] factor) {
        static Whitened of(List<IntegerColumn> features, int[] rows, Meter meter) {
            int order = features.size() + 1;
            double[][] vectors = new double[rows.length][order];
            double[] gram = new double[Cholesky.size(order)];
            for (int i = 0; i < rows.length; i++) {
                meter.spend(gram.length + 5L * order);
                int row = rows[i];
                Arrays.setAll(vectors[i], j -> j == 0 ? 1 : features.get(j - 1).scaled(row));
                Cholesky.addOuter(gram, 0, vectors[i], 0, order, 1.0 / rows.length);
            }
            for (int j = 0; j < order; j++) {
                gram[Cholesky.at(j, j)] += 1e-60; // A constant column stays zero, and gets no wild weight.
            }
            double[] factor = Cholesky.factorWithRidge(gram, order, 1e-11);
            double[][] columns = new double[order][rows.length];
            for (int i = 0; i < rows.length; i++) {
                meter.spend(gram.length);
                Cholesky.forward(factor, order, vectors[i]);
                for (int j = 0; j < order; j++) {
                    columns[j][i] = vectors[i][j];
                }
            }
            return new Whitened(columns, factor);
        }

        /** Columns that are only standardised, so that weights on few of them read few features. */
        static Whitened unmixed(List<IntegerColumn> features, int[] rows, Meter meter) {
            Standardised standardised = Standardised.of(features, rows, meter);
            double[] factor = new double[Cholesky.size(standardised.columns())];
            factor[0] = 1;
            for (int j = 1; j < standardised.columns(); j++) {
                factor[Cholesky.at(j, 0)] = standardised.means()[j];
                factor[Cholesky.at(j, j)] = standardised.factors()[j] == 0
                        ? 1e-30
                        : 1 / standardised.factors()[j];
            }
            return new Whitened(
                    IntStream.range(0, standardised.columns())
                            .mapToObj(standardised::column)
                            .toArray(double[][]::new),
                    factor);
        }

        double[] unwhiten(double[] weights) {
            double[] scaled = weights.clone();
            for (int j = 0; j < scaled.length; j++) {
                scaled[j] = factor[Cholesky.at(j, j)] < 1e-29 ? 0 : scaled[j];
            }
            Cholesky.backward(factor, scaled.length, scaled);
            return scaled;
        }

        /** The inverse of {@link #unwhiten}. */
        double[] whiten(double[] scaled) {
            double[] weights = new double[scaled.length];
            for (int i = 0; i < scaled.length; i++) {
                for (int j = 0; j <= i; j++) {
                    weights[j] += factor[Cholesky.at(i, j)] * scaled[i];
                }
            }
            return weights;
        }
    }

    final int size;
    final int[] rows;
    final Whitened inputs;
    final Whitened regressors;

    /** Null if a first-layer neuron may read all the inputs. */
    final @Nullable SparseNeurons sparse;

    final double[] targets;
    final double[] weights;
    final RowCounts counts;
    final int minRows;
    final Surrogate loss;
    final boolean countsErrors;
    final SampleLaws laws;

    Sample(Problem problem, Shape shape, int most, Meter meter) {
        IntegerTable table = problem.table();
        int values = table.inputs().size()
                + problem.lawSize() * (1 + shape.width(shape.depth() - 1))
                + shape.widths().stream().mapToInt(Integer::intValue).sum();
        size = Math.min(table.rows(), Math.max(1000, Math.min(most, MAX_VALUES / values)));
        rows = new int[size];
        Arrays.setAll(rows, i -> (int) ((2L * i + 1) * table.rows() / (2L * size)));
        boolean isSparse = problem.modelClass().isSparse();
        inputs = isSparse ? Whitened.unmixed(table.inputs(), rows, meter) : Whitened.of(table.inputs(), rows, meter);
        sparse = isSparse
                ? new SparseNeurons(inputs.columns, problem.modelClass().maxInputs(), meter)
                : null;
        regressors = Whitened.of(table.regressors(), rows, meter);
        loss = problem.loss().surrogate(problem);
        countsErrors = problem.loss().countsErrors();
        laws = new SampleLaws(problem, regressors, size);
        targets = Arrays.stream(rows)
                .mapToDouble(row -> loss.classifies()
                        ? (table.isPositive(row) ? 1 : -1)
                        : problem.target().scaled(row))
                .toArray();
        weights = Arrays.stream(rows).mapToDouble(table.weights()::scaled).toArray();
        counts = table.counts().select(rows);
        minRows = shape.minRows() == 1
                ? 1
                : size == table.rows()
                        ? shape.minRows()
                        : (int) ((long) shape.minRows() * counts.total(size) / table.totalCount()) + 2;
    }

    double cost(int row, double output) {
        return weights[row] * loss.value(targets[row], output);
    }
}
