package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.LogisticLoss;
import dev.stepnet.objective.PoissonLoss;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A data set in doubles, to rank columns and to score networks that are only being compared. Nothing is proved with it. */
final class FloatRows {
    private final Map<String, double[]> columns = new HashMap<>();
    private final double[] targets;
    private final double[] weights;

    FloatRows(Dataset data) {
        this(data, Sorting.identity(data.rows()));
    }

    FloatRows(Dataset data, int[] order) {
        data.columns().forEach((name, column) -> columns.put(name, doubles(column, order)));
        targets = doubles(data.target(), order);
        weights = new double[data.rows()];
        Arrays.setAll(weights, row -> Rows.weight(data, order[row]).doubleValue());
    }

    private static double[] doubles(Column column, int[] order) {
        double[] values = new double[column.size()];
        Arrays.setAll(values, row -> column.get(order[row]).doubleValue());
        return values;
    }

    int rows() {
        return targets.length;
    }

    double[] column(String name) {
        return Objects.requireNonNull(columns.get(name));
    }

    double[] targets() {
        return targets;
    }

    double[] weights() {
        return weights;
    }

    /** The weighted squared, logistic or Poisson loss of these outputs. It is infinite where doubles cannot hold it. */
    double loss(double[] outputs, Loss function) {
        double sum = 0;
        for (int row = 0; row < outputs.length; row++) {
            double output = outputs[row];
            double residual = output - targets[row];
            double loss = switch (function.kind()) {
                case LOGISTIC -> LogisticLoss.atMargin(targets[row] > 0 ? output : -output, LogisticLoss.odds(output));
                case POISSON -> PoissonLoss.at(targets[row], output);
                default -> residual * residual;
            };
            sum += weights[row] == 0 ? 0 : Double.isFinite(output) ? weights[row] * loss : Double.NaN;
        }
        return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum;
    }
}
