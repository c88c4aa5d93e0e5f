package dev.stepnet.method.knot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Brute force over placements, which shares nothing with the search. A knot is at an end of its gap or strictly inside.
 * Inside, it is held by nothing, so the lines on its two sides are those of plain least squares and must cross there.
 */
final class KnotOracle {
    private static final double SLIGHT = 1e-8;
    private static final int INSIDE = 1;
    private static final int PLACES = 3;

    private final KnotCase table;
    private final double[] values;

    private KnotOracle(KnotCase table) {
        this.table = table;
        values = Arrays.stream(table.x()).sorted().distinct().toArray();
    }

    static double optimum(KnotCase table) {
        return new KnotOracle(table).best(new int[0]);
    }

    /** Each place is three times a gap, plus 0 for its left end, 1 for its inside or 2 for its right end. */
    private double best(int[] places) {
        double best = hasRoom(places) ? loss(places) : Double.POSITIVE_INFINITY;
        int first = places.length == 0 ? 0 : places[places.length - 1] + 1;
        for (int place = first; places.length < table.knots() && place < PLACES * (values.length - 1); place++) {
            int[] more = Arrays.copyOf(places, places.length + 1);
            more[places.length] = place;
            best = Math.min(best, best(more));
        }
        return best;
    }

    private boolean hasRoom(int[] places) {
        int[] sizes = new int[places.length + 1];
        for (double x : table.x()) {
            sizes[
                    (int) Arrays.stream(places)
                            .filter(place -> x > values[place / PLACES])
                            .count()]++;
        }
        return Arrays.stream(sizes).allMatch(size -> size == 0 || size >= table.minRows());
    }

    private double loss(int[] places) {
        List<double[]> columns = new ArrayList<>();
        for (int place : places) {
            double knot = values[place / PLACES + place % PLACES / 2];
            columns.add(column(x -> Math.max(0, x - knot)));
            columns.add(column(x -> place % PLACES == INSIDE && x > knot ? 1 : 0));
        }
        columns.addAll(List.of(column(x -> 1), column(x -> x)));
        columns.addAll(List.of(table.common()));
        columns.add(table.y());
        int last = columns.size() - 1;
        double[][] swept = eliminate(columns);
        for (int j = 0; j < places.length; j++) {
            double step = swept[2 * j + 1][last];
            double offset = -step / swept[2 * j][last];
            int gap = places[j] / PLACES;
            if (Math.abs(step) > SLIGHT && !(offset >= 0 && offset <= values[gap + 1] - values[gap])) {
                return Double.POSITIVE_INFINITY;
            }
        }
        return swept[last][last];
    }

    private double[] column(DoubleUnaryOperator function) {
        return Arrays.stream(table.x()).map(function).toArray();
    }

    /** Gauss and Jordan's method. The last column ends with the coefficients, 0 for a dependent one, and then the loss. */
    private double[][] eliminate(List<double[]> columns) {
        double[][] gram = columns.stream()
                .map(a -> columns.stream()
                        .mapToDouble(b -> IntStream.range(0, a.length)
                                .mapToDouble(row -> table.weights()[row] * a[row] * b[row])
                                .sum())
                        .toArray())
                .toArray(double[][]::new);
        for (int j = 0; j + 1 < gram.length; j++) {
            double pivot = gram[j][j];
            double[] lead = Arrays.stream(gram[j])
                    .map(entry -> pivot > SLIGHT ? entry / pivot : 0)
                    .toArray();
            for (double[] row : gram) {
                double factor = row[j];
                Arrays.setAll(row, k -> row[k] - factor * lead[k]);
            }
            gram[j] = lead;
        }
        return gram;
    }
}
