package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Minimises a loss plus a penalty times the sum of abs(term) over some halfspaces, in doubles, by an active set. While
 * the active terms keep their signs the objective is smooth, and Newton's method applies. A term that reaches zero
 * leaves, and the halfspace that the residuals favour most enters.
 */
final class Lasso {
    /** The gradient counts as zero at this share of the penalty. */
    private static final double TOLERANCE = 2e-10;

    /** While new halfspaces keep coming, this share of the best one's excess over the penalty is accurate enough. */
    private static final double ROUGH = 1e-3;

    /** After so many steps without a smaller gradient, rounding has the upper hand. */
    private static final int PATIENCE = 8;

    private final PointLoss loss;
    private final int size;
    private final int capacity;

    // The constant comes first. It is free, which its sign of 0 expresses.
    private final List<HalfspaceColumn> active = new ArrayList<>();
    private double[] terms = {0};
    private double[] signs = {0};

    private List<HalfspaceColumn> pool = new ArrayList<>();
    private double[] outputs;
    private double[] residuals;
    private double noise;

    // The Hessian is that of earlier outputs, until steps show it to be out of date.
    private double[] curvatures = {};
    private UpdatableCholesky factor = new UpdatableCholesky();

    Lasso(PointLoss loss, PointSet pointSet) {
        this.loss = loss;
        size = pointSet.size;
        // The factor takes at most 36 MB, and the active halfspaces 32 MB.
        capacity = Math.max(64, Math.min(3000, (1 << 28) / size));
        active.add(pointSet.constant(true));
        outputs = new double[size];
        residuals = loss.residuals(outputs);
        refactor(Meter.unlimited());
    }

    /** The halfspaces in use, without the constant. */
    List<HalfspaceColumn> support() {
        return List.copyOf(active.subList(1, active.size()));
    }

    /** The base, then a term for each halfspace in use, in the data's units. */
    BigDecimal[] decimals() {
        BigDecimal unit = Fractions.round(loss.outputUnit(), MathContext.UNLIMITED);
        BigDecimal[] decimals = Arrays.stream(terms)
                .mapToObj(term -> new BigDecimal(term).multiply(unit))
                .toArray(BigDecimal[]::new);
        decimals[0] = decimals[0].add(Fractions.round(loss.outputOffset(), MathContext.UNLIMITED));
        return decimals;
    }

    double[] residuals() {
        return residuals;
    }

    /** The gradient that rounding kept the last solve from removing, or 0. */
    double noise() {
        return noise;
    }

    double value(double penalty) {
        return loss.value(outputs) + penalty * Vectors.dot(signs, terms);
    }

    /** Adds halfspaces and solves roughly, or given none solves in full. Returns false if one that would help found no room. */
    boolean solve(List<HalfspaceColumn> columns, double penalty, Meter meter) {
        admit(columns, meter);
        noise = 0;
        double rough = ROUGH * (Vectors.largest(BitColumn.products(residuals, columns)) - penalty);
        double before = Double.POSITIVE_INFINITY;
        boolean moved = true;
        for (int left = 200 + 30 * (active.size() + pool.size()), idle = 0; left > 0 && idle < PATIENCE; left--) {
            meter.spend(4 * BitColumn.work(size, active.size() + pool.size() / 4)
                    + 2L * active.size() * active.size()
                    + (loss.isQuadratic() ? 0 : 60L * size));
            double[] products = BitColumn.products(
                    residuals, Stream.concat(active.stream(), pool.stream()).toList());
            double[] descent = Arrays.copyOf(products, active.size());
            Vectors.add(descent, -penalty, signs);
            double error = Vectors.largest(descent);
            double total = Vectors.norm(residuals);
            double tolerance = Math.max(rough, TOLERANCE * Math.min(penalty, total) + 1e-16 * total + 1e-19);
            double[] pulls = Arrays.copyOfRange(products, active.size(), products.length);
            int best = indexOfLargest(pulls);
            double excess = best < 0 ? 0 : Math.abs(pulls[best]) - penalty;
            boolean helps = excess > 10 * tolerance;
            if (helps && moved && excess > 4 * error && active.size() < capacity) {
                descent = appended(descent, Math.copySign(excess, pulls[best]));
                enter(pool.remove(best), Math.signum(pulls[best]));
                error = Double.POSITIVE_INFINITY;
            } else if (error <= tolerance) {
                return !helps || active.size() < capacity;
            } else if (error > before / 2 && !loss.isQuadratic()) {
                refactor(meter);
            }
            idle = error < before || Double.isInfinite(error) ? 0 : idle + 1;
            noise = idle == PATIENCE ? error : 0;
            int width = active.size();
            moved = step(descent, penalty);
            before = active.size() < width ? Double.POSITIVE_INFINITY : error;
        }
        return true;
    }

    /** Keeps the most promising of the unused halfspaces, and clears the outputs of gathered error. */
    private void admit(List<HalfspaceColumn> columns, Meter meter) {
        outputs = BitColumn.combine(terms, active, size);
        residuals = loss.residuals(outputs);
        double[] pulls = BitColumn.products(residuals, pool);
        Set<HalfspaceColumn> next = new LinkedHashSet<>(columns);
        Arrays.stream(Sorting.order(
                        pulls.length, (a, b) -> Double.compare(Math.abs(pulls[b]), Math.abs(pulls[a])), meter))
                .limit(50L + active.size())
                .forEach(j -> next.add(pool.get(j)));
        active.forEach(next::remove);
        pool = new ArrayList<>(next);
    }

    private void enter(HalfspaceColumn column, double sign) {
        active.add(column);
        terms = appended(terms, 0);
        signs = appended(signs, sign);
        factor.add(gramRow(active.size() - 1));
    }

    private void refactor(Meter meter) {
        curvatures = loss.curvatures(outputs);
        factor = new UpdatableCholesky();
        for (int k = 0; k < active.size(); k++) {
            meter.spend(BitColumn.work(size, k) + (long) k * k / 4);
            factor.add(gramRow(k));
        }
    }

    private double[] gramRow(int k) {
        long[] bits = active.get(k).bits();
        double[] weighted = new double[size];
        Arrays.setAll(weighted, i -> (bits[i >>> 6] >>> i & 1) * curvatures[i]);
        return BitColumn.products(weighted, active.subList(0, k + 1));
    }

    /** Takes Newton's step, or as much of it as keeps every sign and descends. Returns whether that was any. */
    private boolean step(double[] descent, double penalty) {
        double[] direction = factor.solve(descent);
        if (!Double.isFinite(Vectors.norm(direction))) {
            return false;
        }
        int leaving = -1;
        double limit = 1;
        for (int k = 1; k < terms.length; k++) {
            if (signs[k] * direction[k] < 0 && Math.abs(terms[k]) <= limit * Math.abs(direction[k])) {
                leaving = k;
                limit = Math.abs(terms[k] / direction[k]);
            }
        }
        double length = move(
                BitColumn.combine(direction, active, size),
                limit,
                Vectors.dot(descent, direction),
                penalty * Vectors.dot(signs, direction));
        Vectors.add(terms, length, direction);
        if (leaving >= 0 && length == limit) {
            pool.add(active.remove(leaving));
            terms = without(terms, leaving);
            signs = without(signs, leaving);
            factor.remove(leaving);
        }
        return length > 0;
    }

    /** Moves the outputs, back from the limit by secants or halves until the objective still falls. Returns how far. */
    private double move(double[] change, double limit, double fall, double penaltySlope) {
        double length = limit;
        for (int tries = 0; tries < 100; tries++) {
            double[] moved = outputs.clone();
            Vectors.add(moved, length, change);
            double[] there = loss.residuals(moved);
            double slope = penaltySlope - Vectors.dot(there, change);
            if (loss.isQuadratic() || length == 0 || slope <= 1e-3 * fall) {
                outputs = moved;
                residuals = there;
                return length;
            }
            length *= Math.max(0.1, Math.min(tries == 0 ? 0.99 : 0.5, fall / (fall + slope)));
        }
        return 0;
    }

    private static int indexOfLargest(double[] values) {
        int best = values.length - 1;
        for (int j = best - 1; j >= 0; j--) {
            best = Math.abs(values[j]) >= Math.abs(values[best]) ? j : best;
        }
        return best;
    }

    private static double[] appended(double[] values, double value) {
        double[] longer = Arrays.copyOf(values, values.length + 1);
        longer[values.length] = value;
        return longer;
    }

    private static double[] without(double[] values, int place) {
        double[] shorter = Arrays.copyOf(values, values.length - 1);
        System.arraycopy(values, place + 1, shorter, place, shorter.length - place);
        return shorter;
    }
}
