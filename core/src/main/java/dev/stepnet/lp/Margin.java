package dev.stepnet.lp;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Suggests a hyperplane with a wide margin between two sets of points. The caller must check it exactly. */
public final class Margin {
    private static final int MAX_ROUNDS = 60;
    private static final double SPARSITY = 1e-9;

    private Margin() {}

    /**
     * Minimises the sum of the margin's violations plus a small multiple of the weights' 1-norm. That
     * gives the widest margin where there is one, and tends to leave out columns that do not help.
     *
     * <p>Only the points near the hyperplane enter the program: it is solved again with the worst of the others until
     * none violates the margin, or the points in it cannot be separated.
     *
     * @param points vectors (1, x), one after another
     */
    public static double[] widest(double[] points, int columns, IntPredicate fires, Meter meter) {
        int size = points.length / columns;
        int batch = 200 + 20 * columns;
        BitSet active = new BitSet();
        for (int i = 0; i < Math.min(size, 4 * batch); i++) {
            active.set((int) ((long) i * size / Math.min(size, 4 * batch)));
        }
        double[] margins = new double[size];
        for (int round = 0; ; round++) {
            double[] x = solve(points, columns, fires, active.stream().toArray(), meter);
            int[] violators = new int[size];
            int count = 0;
            boolean separated = true;
            for (int i = 0; i < size; i++) {
                double sum = 0;
                for (int j = 0; j < columns; j++) {
                    sum += points[i * columns + j] * x[j];
                }
                margins[i] = fires.test(i) ? sum : -sum;
                separated &= margins[i] > 0 || !active.get(i);
                if (margins[i] < 0.99 && !active.get(i)) {
                    violators[count++] = i;
                }
            }
            meter.spend((long) size * (columns + 5));
            if (count == 0 || !separated || round == MAX_ROUNDS) {
                return withoutNoise(x, points);
            }
            Arrays.stream(Sorting.order(
                            count, (a, b) -> Double.compare(margins[violators[a]], margins[violators[b]]), meter))
                    .limit(batch)
                    .forEach(i -> active.set(violators[i]));
        }
    }

    /** The program's unequal margins leave traces in weights that should be 0. No point's margin of 1 feels them. */
    private static double[] withoutNoise(double[] x, double[] points) {
        double[] effects = new double[x.length];
        for (int start = 0; start < points.length; start += x.length) {
            for (int j = 1; j < x.length; j++) {
                effects[j] = Math.max(effects[j], Math.abs(x[j] * points[start + j]));
            }
        }
        double least = 1e-5 * Math.min(1, Vectors.largest(effects));
        Arrays.setAll(x, j -> j > 0 && effects[j] < least ? 0 : x[j]);
        return x;
    }

    private static double[] solve(double[] points, int columns, IntPredicate fires, int[] active, Meter meter) {
        Hinges lp = Hinges.allocate(active.length + columns - 1, columns);
        for (int i = 0; i < active.length; i++) {
            double sign = fires.test(active[i]) ? 1 : -1;
            for (int j = 0; j < columns; j++) {
                lp.a()[i * columns + j] = sign * points[active[i] * columns + j];
            }
            // Unequal margins keep the simplex off the vertex where all points of one side are tight at once.
            lp.b()[i] = 1 + 1e-7 * (i * 0.6180339887498949 % 1);
            lp.high()[i] = 1;
        }
        for (int j = 1, row = active.length; j < columns; j++, row++) {
            lp.a()[row * columns + j] = 1;
            // Of columns that serve equally well, the first is kept.
            lp.high()[row] = SPARSITY * (1 + 0.01 * j / columns);
            lp.low()[row] = -lp.high()[row];
        }
        return Simplex.solve(lp, meter).x();
    }
}
