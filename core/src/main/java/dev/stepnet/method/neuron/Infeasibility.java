package dev.stepnet.method.neuron;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Proves that no neuron satisfies a set of {@link Literal}s. Give each the vector (1, x), negated if the neuron is to be
 * silent. On finite data a neuron can be moved off every point, so it would need a positive product with them all. That is
 * impossible if some sum of them with factors of one sign is 0 (Gordan's theorem).
 */
public final class Infeasibility {
    private Infeasibility() {}

    /** False if the set is feasible, and perhaps also if a smaller part of it is infeasible. */
    public static boolean isProved(int[] literals, LabelledPoints points, Meter meter) {
        // A column on which all the points agree only repeats the equation of the ones.
        List<Integers> varying = new ArrayList<>();
        for (IntegerColumn column : points.columns()) {
            if (varies(column.values(), literals)) {
                varying.add(column.values());
            }
        }
        int[] signs = new int[literals.length];
        for (int i = 0; i < signs.length; i++) {
            signs[i] = points.isPositive(Literal.point(literals[i])) == Literal.isWrong(literals[i]) ? -1 : 1;
        }
        return (literals.length == varying.size() + 2 && inDoubles(equations(varying, literals, signs), meter))
                || exactly(varying, literals, signs, meter);
    }

    private static boolean varies(Integers column, int[] literals) {
        for (int literal : literals) {
            if (column.compare(Literal.point(literal), Literal.point(literals[0])) != 0) {
                return true;
            }
        }
        return false;
    }

    /** One row for the ones and for each column, scaled to at most 1. An entry errs by a relative EPSILON, or underflows. */
    private static double[][] equations(List<Integers> columns, int[] literals, int[] signs) {
        double[][] rows = new double[columns.size() + 1][literals.length];
        for (int i = 0; i < literals.length; i++) {
            rows[0][i] = signs[i];
        }
        for (int j = 1; j < rows.length; j++) {
            Integers column = columns.get(j - 1);
            int bits = 0;
            for (int literal : literals) {
                bits = Math.max(bits, column.bitLength(Literal.point(literal)));
            }
            for (int i = 0; i < literals.length; i++) {
                rows[j][i] = signs[i] * column.toDouble(Literal.point(literals[i]), bits);
            }
        }
        return rows;
    }

    /**
     * Shows that [M b] (x, 1) = 0 has a positive solution. For any R, let R [M b] = [I + E, -z]. Then x = z - E x, so if
     * every row of |E| sums to at most a below 1, x is within a / (1 - a) max |z| of z.
     */
    static boolean inDoubles(double[][] rows, Meter meter) {
        int order = rows.length;
        meter.spend(200 + (long) order * order * (order + 30));
        double[][] inverse = inverse(rows);
        double[] product = new double[order + 1];
        double contraction = 0;
        double least = Double.POSITIVE_INFINITY;
        double largest = 0;
        for (int i = 0; i < order; i++) {
            Arrays.fill(product, 0);
            double length = 0;
            for (int j = 0; j < order; j++) {
                length += Math.abs(inverse[i][j]);
                addScaled(product, rows[j], inverse[i][j]);
            }
            // No entry of the rows exceeds 1, so this covers their errors and those of each product.
            double error = (order + 4) * Rounding.EPSILON * length + Rounding.TINY;
            product[i] -= 1;
            double sum = order * error;
            for (int j = 0; j < order; j++) {
                sum += Math.abs(product[j]);
            }
            contraction = Math.max(contraction, sum);
            least = Math.min(least, -product[order] - error);
            largest = Math.max(largest, Math.abs(product[order]) + error);
        }
        // With a below a quarter, twice a is well above a / (1 - a), whatever these few sums lost. NaN fails both
        // tests.
        return contraction < 0.25 && least > 2 * contraction * largest;
    }

    /** About the inverse of the square part, by Gauss-Jordan elimination. It may hold anything if there is none. */
    private static double[][] inverse(double[][] rows) {
        int order = rows.length;
        double[][] work = new double[order][2 * order];
        for (int i = 0; i < order; i++) {
            System.arraycopy(rows[i], 0, work[i], 0, order);
            work[i][order + i] = 1;
        }
        for (int k = 0; k < order; k++) {
            int best = k;
            for (int i = k + 1; i < order; i++) {
                best = Math.abs(work[i][k]) > Math.abs(work[best][k]) ? i : best;
            }
            double[] pivot = work[best];
            work[best] = work[k];
            work[k] = pivot;
            double scale = 1 / pivot[k];
            for (int j = 0; j < pivot.length; j++) {
                pivot[j] *= scale;
            }
            for (int i = 0; i < order; i++) {
                if (i != k) {
                    addScaled(work[i], pivot, -work[i][k]);
                }
            }
        }
        Arrays.setAll(work, i -> Arrays.copyOfRange(work[i], order, 2 * order));
        return work;
    }

    private static void addScaled(double[] into, double[] from, double factor) {
        for (int j = 0; j < into.length; j++) {
            into[j] += factor * from[j];
        }
    }

    /** The factors are a vector that is orthogonal to every equation. */
    private static boolean exactly(List<Integers> columns, int[] literals, int[] signs, Meter meter) {
        Span equations = new Span(literals.length, meter);
        for (int j = -1; j < columns.size() && !equations.isFull(); j++) {
            BigInteger[] row = new BigInteger[literals.length];
            for (int i = 0; i < row.length; i++) {
                BigInteger entry = j < 0 ? BigInteger.ONE : columns.get(j).get(Literal.point(literals[i]));
                row[i] = signs[i] < 0 ? entry.negate() : entry;
            }
            equations.add(row);
        }
        int sign = equations.determinant().signum();
        for (int i = 0; i < literals.length; i++) {
            if (!equations.isPivot(i) && Arrays.stream(equations.normal(i)).allMatch(f -> f.signum() != -sign)) {
                return true;
            }
        }
        return false;
    }
}
