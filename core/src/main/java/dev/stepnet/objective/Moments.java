package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Squared loss in doubles. The moments of some rows are the packed Gram matrix of (1, regressors, target); they add, and
 * the last pivot of their {@link Cholesky} factor is the least loss.
 */
public final class Moments {
    /** The points' own moments are kept if they take no more doubles than this. */
    private static final long MAX_KEPT = 1 << 24;

    private final Problem problem;
    private final DistinctPoints points;
    private final int order;
    private final int stride;
    private final int mostRows;
    private final double @Nullable [] kept;

    public Moments(Problem problem, DistinctPoints points, Meter meter) {
        this.problem = problem;
        this.points = points;
        order = problem.lawSize + 1;
        stride = Cholesky.size(order);
        double[] all = (long) stride * points.count() > MAX_KEPT ? null : new double[stride * points.count()];
        for (int point = 0; all != null && point < points.count(); point++) {
            meter.spend(10L * stride * points.size(point));
            addRows(point, all, point * stride);
        }
        kept = all;
        mostRows = IntStream.range(0, points.count()).map(points::size).max().orElseThrow();
    }

    /** The doubles in one set of moments. */
    public int stride() {
        return stride;
    }

    public int lawSize() {
        return order - 1;
    }

    /** The most rows at one point. */
    public int mostRows() {
        return mostRows;
    }

    private void addRows(int point, double[] into, int offset) {
        double[] vector = new double[order];
        for (int i = points.start()[point]; i < points.start()[point + 1]; i++) {
            int row = points.rows()[i];
            problem.regressors(row, vector, 0);
            vector[order - 1] = problem.target.scaled(row);
            Cholesky.addOuter(
                    into, offset, vector, 0, order, problem.table.weights().scaled(row));
        }
    }

    public void add(int point, double[] into, int offset) {
        if (kept == null) {
            addRows(point, into, offset);
            return;
        }
        for (int k = 0; k < stride; k++) {
            into[offset + k] += kept[point * stride + k];
        }
    }

    /** The moments of all points, one after another, unless they are too many to keep. Not to be changed. */
    public double @Nullable [] ofPoints() {
        return kept;
    }

    /** The moments of a design whose cells, with moments one after another, sum some of its laws. */
    public static double[] tie(double[] cells, LawLayout layout, int[][] uses) {
        int size = layout.lawSize();
        int own = layout.termSize();
        int stride = Cholesky.size(size + 1);
        int last = Cholesky.size(layout.columns());
        double[] gram = new double[last + layout.columns() + 1];
        for (int cell = 0; cell < uses.length; cell++) {
            int start = cell * stride;
            for (int a : uses[cell]) {
                for (int i = 0; i < own; i++) {
                    int row = Cholesky.size(a * own + i);
                    for (int b : uses[cell]) {
                        for (int j = 0; j < (b < a ? own : b == a ? i + 1 : 0); j++) {
                            gram[row + b * own + j] += cells[start + Cholesky.at(Math.max(i, j), Math.min(i, j))];
                        }
                    }
                }
            }
            // The common columns and the target follow the laws, and each occurs once in a cell.
            for (int i = own; i <= size; i++) {
                int row = Cholesky.size(layout.column(0, i));
                int from = start + Cholesky.size(i);
                for (int b : uses[cell]) {
                    for (int j = 0; j < own; j++) {
                        gram[row + b * own + j] += cells[from + j];
                    }
                }
                for (int j = own; j <= i; j++) {
                    gram[row + layout.column(0, j)] += cells[from + j];
                }
            }
        }
        return gram;
    }

    /** The moments of some of a design's columns, and of the target, which follows its last column. */
    public static double[] select(double[] gram, int columns, int[] kept) {
        int[] all = Arrays.copyOf(kept, kept.length + 1);
        all[kept.length] = columns;
        double[] selected = new double[Cholesky.size(all.length)];
        for (int i = 0; i < all.length; i++) {
            for (int j = 0; j <= i; j++) {
                selected[Cholesky.at(i, j)] = gram[Cholesky.at(all[i], all[j])];
            }
        }
        return selected;
    }
}
