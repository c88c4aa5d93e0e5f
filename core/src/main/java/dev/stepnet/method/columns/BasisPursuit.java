package dev.stepnet.method.columns;

import dev.stepnet.exact.Integers;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Minimises the sum of abs(x) subject to G x = f, for columns of +1 and -1 that are added as they are found. This is the
 * primal simplex method in doubles, with steepest edges and with long steps, on which weights may pass through zero.
 * Every basis is feasible, so it can be stopped and continued at any pivot.
 */
public final class BasisPursuit<C extends BitColumn> {
    /** A column enters if its product with the duals is this far beyond 1. */
    private static final double TOLERANCE = 1e-9;

    private static final double LEAST_PIVOT = 1e-7;

    /** Random changes of f, which together move the optimum by at most about this share, rule out ties and cycles. */
    private static final double PERTURBATION = 1e-7;

    private final Integers exact;
    private final int size;
    private final double[] target;
    private final SignBasis<C> basis;
    private final double[] signs;
    private double[] weights;
    private double[] duals;

    /** The columns outside the basis, with the squared lengths of their edges. */
    private List<C> pool = new ArrayList<>();

    private double[] lengths = {};
    private int sinceInversion;

    /**
     * Starts from the steps.
     *
     * @param steps the column of -1, then for each row but the first the column that is +1 from there on
     */
    public BasisPursuit(Integers f, List<C> steps) {
        exact = f;
        size = f.size();
        Random random = new Random(size);
        target = new double[size];
        Arrays.setAll(target, i -> f.toDouble(i, f.bits()) + (random.nextDouble() - 0.5) * PERTURBATION / size);
        basis = new SignBasis<>(steps);
        weights = basis.solve(target);
        signs = Arrays.stream(weights).map(weight -> weight < 0 ? -1 : 1).toArray();
        duals = basis.solveTransposed(signs);
    }

    /** About the sum of abs(x), for f over two to the power of its bits. */
    public double value() {
        return Vectors.norm(weights);
    }

    /** A vector whose product with f is the value, and with each column of the basis 1 or -1. */
    public double[] duals() {
        return duals.clone();
    }

    public List<C> basis() {
        return basis.columns();
    }

    /** The basis's weights for f itself, unless its inverse is too inaccurate to find them. */
    public Lifting.@Nullable Solution exactWeights(Meter meter) {
        return new Lifting(basis, exact, meter).solve();
    }

    /** Adds columns, and pivots until none improves the value. Columns that were far from doing so may be forgotten. */
    public void solve(List<C> columns, Meter meter) {
        admit(columns, meter);
        for (int left = 1000 + 50 * size; left > 0 && pivot(); left--) {
            meter.spend((long) size * size + 3 * BitColumn.work(size, pool.size()));
            if (++sinceInversion > 100 + 8 * size) {
                basis.invert(meter);
                sinceInversion = 0;
                refine();
            }
        }
        refine();
    }

    private void admit(List<C> columns, Meter meter) {
        double[] products = SignBasis.products(duals, pool);
        int[] kept = Arrays.stream(Sorting.order(
                        pool.size(), (a, b) -> Double.compare(Math.abs(products[b]), Math.abs(products[a])), meter))
                .limit(100 + 3L * size)
                .toArray();
        List<C> next = new ArrayList<>(Arrays.stream(kept).mapToObj(pool::get).toList());
        double[] nextLengths = new double[kept.length + columns.size()];
        Arrays.setAll(nextLengths, j -> j < kept.length ? lengths[kept[j]] : 0);
        Set<C> known = new HashSet<>(next);
        known.addAll(basis.columns());
        for (C column : columns) {
            if (known.add(column)) {
                meter.spend((long) size * size / 2);
                double[] edge = basis.solve(column);
                nextLengths[next.size()] = 1 + Vectors.dot(edge, edge);
                next.add(column);
            }
        }
        pool = next;
        lengths = nextLengths;
    }

    /** One step of iterative refinement, for the weights and for the duals. */
    private void refine() {
        double[] error = basis.times(weights);
        Vectors.add(error, -1, target);
        Vectors.add(weights, -1, basis.solve(error));
        Arrays.setAll(signs, k -> Math.abs(weights[k]) > 1e-13 ? Math.signum(weights[k]) : signs[k]);
        error = SignBasis.products(duals, basis.columns());
        Vectors.add(error, -1, signs);
        Vectors.add(duals, -1, basis.solveTransposed(error));
    }

    private boolean pivot() {
        double[] products = SignBasis.products(duals, pool);
        int entering = -1;
        double steepest = 0;
        for (int j = 0; j < products.length; j++) {
            double gain = Math.abs(products[j]) - 1;
            if (gain > TOLERANCE && gain * gain > steepest * lengths[j]) {
                entering = j;
                steepest = gain * gain / lengths[j];
            }
        }
        if (entering < 0) {
            return false;
        }
        double[] edge = basis.solve(pool.get(entering));
        double sign = Math.signum(products[entering]);
        int leaving = descend(edge, sign);
        if (leaving >= 0) {
            exchange(entering, leaving, edge, sign);
        }
        return leaving >= 0;
    }

    /** Finds the weight at whose zero the value stops falling, and changes the signs of those that pass zero before. */
    private int descend(double[] edge, double sign) {
        int[] kinks = IntStream.range(0, size)
                .filter(k -> sign * signs[k] * edge[k] > LEAST_PIVOT)
                .toArray();
        double slope = 1 - sign * Vectors.dot(signs, edge);
        for (int left = kinks.length; left > 0; left--) {
            int nearest = 0;
            for (int i = 1; i < left; i++) {
                nearest = distance(kinks[i], edge) < distance(kinks[nearest], edge) ? i : nearest;
            }
            int k = kinks[nearest];
            slope += 2 * Math.abs(edge[k]);
            if (slope >= -TOLERANCE || left == 1) {
                return k;
            }
            signs[k] = -signs[k];
            Vectors.add(duals, 2 * signs[k], basis.row(k));
            kinks[nearest] = kinks[left - 1];
        }
        return -1;
    }

    private double distance(int k, double[] edge) {
        return signs[k] * weights[k] / Math.abs(edge[k]);
    }

    private void exchange(int entering, int leaving, double[] edge, double sign) {
        double step = weights[leaving] / edge[leaving];
        Vectors.add(weights, -step, edge);
        weights[leaving] = step;
        double[] overlaps = SignBasis.products(basis.solveTransposed(edge), pool);
        C left = basis.replace(leaving, pool.get(entering), edge);
        Vectors.add(duals, sign - Vectors.dot(signs, edge), basis.row(leaving));
        signs[leaving] = sign;

        // Goldfarb and Reid's update of the edges' lengths.
        double length = 1 + Vectors.dot(edge, edge);
        double[] shares = SignBasis.products(basis.row(leaving), pool);
        for (int j = 0; j < shares.length; j++) {
            double share = shares[j];
            lengths[j] = Math.max(lengths[j] + share * (share * length - 2 * overlaps[j]), 1 + share * share);
        }
        pool.set(entering, left);
        lengths[entering] = length / (edge[leaving] * edge[leaving]);
    }
}
