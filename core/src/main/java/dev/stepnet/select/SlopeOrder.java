package dev.stepnet.select;

import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Orders the columns of a table by their worth in a linear law: forward selection under least squares, by Gram-Schmidt.
 * A column is a group of inputs, such as a category's indicators, and is ranked by its gain for each input.
 */
final class SlopeOrder {
    /** Of an input's unit length, less than this is left once the chosen ones explain it. */
    private static final double SPANNED = 1e-9;

    /** The best columns, of which the first so many clearly have a slope: BIC would keep each. */
    record Ranking(List<List<String>> columns, int clear) {}

    private final double[] roots;
    private final double[] residuals;

    /** The inputs of each column that is not yet chosen, less what the chosen ones explain. */
    private final Map<List<String>, List<double[]>> open = new LinkedHashMap<>();

    private final Meter meter;

    private SlopeOrder(FloatRows rows, List<List<String>> columns, Meter meter) {
        this.meter = meter;
        roots = Arrays.stream(rows.weights()).map(Math::sqrt).toArray();
        normalise(roots);
        residuals = centred(rows.targets());
        for (List<String> column : columns) {
            open.put(
                    column,
                    column.stream().map(input -> centred(rows.column(input))).toList());
        }
    }

    /**
     * The best columns, with at most so many inputs in all. Those that add nothing to the span are left out.
     *
     * @param count the rows' occurrences
     */
    static Ranking of(FloatRows rows, int count, List<List<String>> columns, int inputs, Meter meter) {
        SlopeOrder order = new SlopeOrder(rows, columns, meter);
        List<List<String>> chosen = new ArrayList<>();
        int left = inputs;
        int clear = 0;
        for (List<String> next = order.best(left); !next.isEmpty(); next = order.best(left)) {
            double before = Vectors.dot(order.residuals, order.residuals);
            order.take(next);
            double after = Vectors.dot(order.residuals, order.residuals);
            boolean isClear =
                    before > SPANNED && count * StrictMath.log(before / after) > next.size() * StrictMath.log(count);
            clear += isClear && clear == chosen.size() ? 1 : 0;
            chosen.add(next);
            left -= next.size();
        }
        return new Ranking(chosen, clear);
    }

    private double[] centred(double[] values) {
        double[] weighted = new double[values.length];
        Arrays.setAll(weighted, row -> (values[row] - values[0]) * roots[row]);
        normalise(weighted);
        project(weighted, roots);
        normalise(weighted);
        return weighted;
    }

    /** To unit length, or to zero if doubles cannot tell the direction. */
    private static void normalise(double[] values) {
        double largest = Vectors.largest(values);
        Arrays.setAll(values, row -> largest > 0 && Double.isFinite(largest) ? values[row] / largest : 0);
        Vectors.scale(values, 1 / Math.sqrt(Math.max(1, Vectors.dot(values, values))));
    }

    private void project(double[] values, double[] unit) {
        meter.spend(2L * values.length);
        Vectors.add(values, -Vectors.dot(values, unit), unit);
    }

    /** Empty if no column is left that has at most so many inputs. */
    private List<String> best(int inputs) {
        List<String> best = List.of();
        double most = -1;
        for (Map.Entry<List<String>, List<double[]>> column : open.entrySet()) {
            meter.spend(2L * roots.length * column.getValue().size());
            double gain = column.getValue().stream()
                            .mapToDouble(this::gain)
                            .filter(one -> one >= 0)
                            .reduce(Double::sum)
                            .orElse(-1)
                    / column.getKey().size();
            if (column.getKey().size() <= inputs && gain >= 0 && gain > most) {
                best = column.getKey();
                most = gain;
            }
        }
        return best;
    }

    /** Negative for an input that the chosen ones span. */
    private double gain(double[] input) {
        double length = Vectors.dot(input, input);
        double pull = Vectors.dot(input, residuals);
        return length > SPANNED ? pull * pull / length : -1;
    }

    private void take(List<String> column) {
        for (double[] input : Objects.requireNonNull(open.get(column))) {
            if (Vectors.dot(input, input) > SPANNED) {
                double[] unit = input.clone();
                normalise(unit);
                project(residuals, unit);
                open.values().forEach(others -> others.forEach(other -> project(other, unit)));
            }
        }
        open.remove(column);
    }
}
