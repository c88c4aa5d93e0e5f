package dev.stepnet.lp;

import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * Solves {@link Hinges} approximately by the dual simplex method with long steps: leave a vertex along an edge that
 * descends, and go on past each kink until the slope turns. A pivot costs one pass over the rows, and the basis is only
 * as large as x, which is what makes a solve at every node affordable.
 *
 * <p>The basis starts from artificial rows that hold each x_j at its start, whose duals must be zero.
 */
public final class Simplex {
    private static final double TOLERANCE = 1e-11;

    private final Hinges lp;
    private final int columns;
    private final int[] basis;
    private final boolean[] inBasis;
    private final boolean[] spent;

    /** Row k is the direction that raises a.x by 1 on basis row k and keeps the others. */
    private final double[][] edges;

    private final double[] x;
    private final double[] residual;
    private final double[] dual;
    private final double[] pull;
    private final double[] speed;
    private final double[] step;
    private final int[] kinks;

    private Simplex(Hinges lp, double[] start) {
        this.lp = lp;
        columns = lp.columns();
        int rows = lp.rows();
        basis = new int[columns];
        Arrays.fill(basis, -1);
        inBasis = new boolean[rows];
        spent = new boolean[columns];
        edges = new double[columns][columns];
        for (int j = 0; j < columns; j++) {
            edges[j][j] = 1;
        }
        x = start.clone();
        residual = new double[rows];
        dual = new double[rows];
        pull = new double[columns];
        speed = new double[rows];
        step = new double[rows];
        kinks = new int[rows];
        for (int i = 0; i < rows; i++) {
            residual[i] = lp.b()[i] - lp.dot(i, x);
            setDual(i, residual[i] > 0 ? lp.high()[i] : lp.low()[i]);
        }
    }

    public static Vertex solve(Hinges lp, Meter meter) {
        return solve(lp, new double[lp.columns()], meter);
    }

    /** Begins at a given x. */
    public static Vertex solve(Hinges lp, double[] start, Meter meter) {
        Simplex simplex = new Simplex(lp, start);
        for (int left = 200 + 100 * lp.columns(); left > 0 && simplex.pivot(); left--) {
            meter.spend((long) (lp.rows() + lp.columns()) * (lp.columns() + 20));
        }
        return simplex.vertex();
    }

    /** Sets a row's dual, keeping {@link #pull} the sum of dual x row. */
    private void setDual(int row, double value) {
        double change = value - dual[row];
        dual[row] = value;
        for (int j = 0; change != 0 && j < columns; j++) {
            pull[j] += change * lp.a()[row * columns + j];
        }
    }

    private double basicDual(int k) {
        double sum = 0;
        for (int j = 0; j < columns; j++) {
            sum -= pull[j] * edges[k][j];
        }
        return sum;
    }

    private boolean pivot() {
        int leaving = -1;
        double excess = 0;
        for (int k = 0; k < columns; k++) {
            int row = basis[k];
            double value = basicDual(k);
            double beyond = row < 0 ? value : value - Math.max(lp.low()[row], Math.min(lp.high()[row], value));
            double scale = row < 0 ? 0 : lp.high()[row] - lp.low()[row];
            if (!spent[k] && Math.abs(beyond) > Math.max(Math.abs(excess), TOLERANCE * scale)) {
                leaving = k;
                excess = beyond;
            }
        }
        if (leaving < 0) {
            return false;
        }
        // A dual above its range means that the row's residual should grow.
        double sign = excess > 0 ? -1 : 1;
        int entering = lineSearch(edges[leaving], sign, Math.abs(excess));
        if (entering < 0) {
            spent[leaving] = true; // Only rounding made this edge look downhill.
            return true;
        }
        double length = step[entering];
        for (int i = 0; i < residual.length; i++) {
            residual[i] -= length * speed[i];
        }
        for (int j = 0; j < columns; j++) {
            x[j] += length * sign * edges[leaving][j];
        }
        exchange(leaving, entering, excess > 0);
        return true;
    }

    private void exchange(int leaving, int entering, boolean high) {
        int old = basis[leaving];
        if (old >= 0) {
            inBasis[old] = false;
            setDual(old, high ? lp.high()[old] : lp.low()[old]);
        }
        basis[leaving] = entering;
        inBasis[entering] = true;
        setDual(entering, 0);
        double[] edge = edges[leaving];
        double pivot = lp.dot(entering, edge);
        for (int j = 0; j < columns; j++) {
            edge[j] /= pivot;
        }
        for (int k = 0; k < columns; k++) {
            double share = k == leaving ? 0 : lp.dot(entering, edges[k]);
            for (int j = 0; j < columns; j++) {
                edges[k][j] -= share * edge[j];
            }
        }
    }

    /** Returns the row at whose kink the descent ends, or -1, and flips the duals of the kinks before it. */
    private int lineSearch(double[] edge, double sign, double descent) {
        double fastest = 0;
        for (int i = 0; i < speed.length; i++) {
            speed[i] = sign * lp.dot(i, edge);
            fastest = Math.max(fastest, Math.abs(speed[i]));
        }
        double norm = 0;
        for (double entry : edge) {
            norm += Math.abs(entry);
        }
        double least = Math.max(1e-10 * fastest, 1e-14 * norm);
        int count = 0;
        for (int i = 0; i < speed.length; i++) {
            boolean approaching = speed[i] > 0 ? dual[i] > lp.low()[i] : dual[i] < lp.high()[i];
            if (approaching && !inBasis[i] && Math.abs(speed[i]) > least) {
                step[i] = Math.max(0, residual[i] / speed[i]);
                kinks[count++] = i;
            }
        }
        if (count == 0) {
            return -1;
        }
        int last = select(count, descent);
        for (int i = 0; i < last; i++) {
            int row = kinks[i];
            setDual(row, speed[row] > 0 ? lp.low()[row] : lp.high()[row]);
        }
        return kinks[last];
    }

    /** Weighted quickselect: arranges the kinks so that those before the returned place are nearer and leave a descent. */
    private int select(int count, double descent) {
        int from = 0;
        int to = count - 1;
        double left = descent;
        while (from < to) {
            double middle = step[kinks[(from + to) >>> 1]];
            int i = from - 1;
            int j = to + 1;
            while (true) {
                do {
                    i++;
                } while (step[kinks[i]] < middle);
                do {
                    j--;
                } while (step[kinks[j]] > middle);
                if (i >= j) {
                    break;
                }
                int swap = kinks[i];
                kinks[i] = kinks[j];
                kinks[j] = swap;
            }
            double rise = 0;
            for (int k = from; k <= j; k++) {
                rise += Math.abs(speed[kinks[k]]) * (lp.high()[kinks[k]] - lp.low()[kinks[k]]);
            }
            if (rise >= left) {
                to = j;
            } else {
                left -= rise;
                from = j + 1;
            }
        }
        return from;
    }

    private Vertex vertex() {
        // Summing afresh clears the error that the updates gathered.
        double[] outside = dual.clone();
        Arrays.fill(dual, 0);
        Arrays.fill(pull, 0);
        for (int i = 0; i < outside.length; i++) {
            setDual(i, outside[i]);
        }
        for (int k = 0; k < columns; k++) {
            int row = basis[k];
            if (row >= 0) {
                outside[row] = Math.max(lp.low()[row], Math.min(lp.high()[row], basicDual(k)));
            }
        }
        return new Vertex(x, outside, basis);
    }
}
