package dev.stepnet.method.neuron;

import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * The simplex method, in doubles, on the factors f of some {@link UnitVectors} a with sum f a = 0, sum f = 1 and f at
 * least 0. Each vertex is an infeasible set (Gleeson and Ryan), and costs steer towards the wanted ones. The dual asks for
 * the neuron w with the largest t such that w.a + cost is at least t everywhere, so it suggests neurons too.
 *
 * <p>Artificial columns keep the program feasible: one that caps t, and two for each weight that cap its size.
 */
public final class InfeasibleSetLp {
    private static final double MAX_MARGIN = 4;
    private static final double MAX_WEIGHT = 1e7;
    private static final double OPTIMALITY = 1e-7;
    private static final double LEAST_PIVOT = 1e-9;
    private static final double LEAST_FACTOR = 1e-11;

    /** The inverse is begun afresh after so many pivots for each place, before its errors matter. */
    private static final int MAX_AGE = 100;

    /** The artificial columns are numbered downwards from this one. */
    private static final int CAP = -1;

    /** For each vector. The caller changes them at will. */
    public final double[] costs;

    /** The vectors as they are now, by coordinate. */
    private final double[][] columns;

    private final boolean[] negated;
    private final int dimension;
    private final int[] basis;
    private final double[][] inverse;

    /** The factors for a right-hand side that is slightly off, so that no vertex is degenerate. */
    private final double[] levels;

    private final double[] dual;
    private final double[] products;
    private final double[] entering;
    private final double[] direction;
    private int age;

    /** Takes over some vectors, given by coordinate. */
    public InfeasibleSetLp(double[][] columns) {
        this.columns = columns;
        dimension = columns.length;
        costs = new double[columns[0].length];
        negated = new boolean[costs.length];
        products = new double[costs.length];
        basis = new int[dimension + 1];
        inverse = new double[dimension + 1][dimension + 1];
        levels = new double[dimension + 1];
        dual = new double[dimension + 1];
        entering = new double[dimension + 1];
        direction = new double[dimension + 1];
        restart();
    }

    private void restart() {
        for (int row = 0; row <= dimension; row++) {
            Arrays.fill(inverse[row], 0);
            inverse[row][row] = 1;
            basis[row] = row == dimension ? CAP : CAP - 1 - 2 * row;
            levels[row] = row == dimension ? 1 : 1e-10 * (1 + row * 0.6180339887498949 % 1);
        }
        age = 0;
    }

    /** Makes a vector stand for its point being wrong, or again for its being right. */
    public void setWrong(int vector, boolean wrong) {
        if (negated[vector] != wrong) {
            negated[vector] = wrong;
            for (double[] column : columns) {
                column[vector] = -column[vector];
            }
            if (Arrays.stream(basis).anyMatch(basic -> basic == vector)) {
                restart();
            }
        }
    }

    /** Moves to the cheapest vertex, and tells whether it got there. Rounding could keep it going for ever. */
    public boolean solve(Meter meter) {
        return descend(() -> false, meter);
    }

    /** The same, but it also ends, with false, at a vertex that will do. */
    public boolean descend(BooleanSupplier willDo, Meter meter) {
        if (age >= MAX_AGE * places()) {
            restart();
        }
        for (int left = MAX_AGE * places(); left > 0; left--) {
            if (!step(meter)) {
                return true;
            }
            if (willDo.getAsBoolean()) {
                break;
            }
        }
        return false;
    }

    /** Moves to a cheaper vertex, and tells whether there is one. Either way, it prices the vertex that it was at. */
    private boolean step(Meter meter) {
        meter.spend(100 + (dimension + 6L) * costs.length / 6 + 2L * dimension * dimension);
        price();
        int best = CAP;
        double least = MAX_MARGIN;
        for (int i = 0; i < costs.length; i++) {
            if (products[i] + costs[i] < least) {
                least = products[i] + costs[i];
                best = i;
            }
        }
        for (int j = 0; j < dimension; j++) {
            if (MAX_WEIGHT - Math.abs(dual[j]) + dual[dimension] < least) {
                least = MAX_WEIGHT - Math.abs(dual[j]) + dual[dimension];
                best = CAP - 1 - 2 * j - (dual[j] < 0 ? 1 : 0);
            }
        }
        return least < dual[dimension] - OPTIMALITY && pivot(best);
    }

    private void price() {
        Arrays.fill(dual, 0);
        for (int row = 0; row <= dimension; row++) {
            double cost = basis[row] >= 0 ? costs[basis[row]] : basis[row] == CAP ? MAX_MARGIN : MAX_WEIGHT;
            double[] from = inverse[row];
            for (int j = 0; j <= dimension; j++) {
                dual[j] += cost * from[j];
            }
        }
        Arrays.fill(products, 0);
        int j = 0;
        for (; j + 3 <= dimension; j += 3) {
            subtract(columns[j], dual[j], columns[j + 1], dual[j + 1], columns[j + 2], dual[j + 2]);
        }
        for (; j < dimension; j++) {
            subtract(columns[j], dual[j], columns[j], 0, columns[j], 0);
        }
    }

    private void subtract(double[] a, double x, double[] b, double y, double[] c, double z) {
        double[] into = products;
        for (int i = 0; i < into.length; i++) {
            into[i] -= a[i] * x + b[i] * y + c[i] * z;
        }
    }

    private boolean pivot(int column) {
        for (int j = 0; j < dimension; j++) {
            entering[j] = column >= 0 ? columns[j][column] : 0;
        }
        entering[dimension] = column >= CAP ? 1 : 0;
        if (column < CAP) {
            entering[(CAP - 1 - column) / 2] = (CAP - 1 - column) % 2 == 0 ? 1 : -1;
        }
        int leaving = -1;
        double length = Double.POSITIVE_INFINITY;
        for (int row = 0; row <= dimension; row++) {
            double sum = 0;
            for (int j = 0; j <= dimension; j++) {
                sum += inverse[row][j] * entering[j];
            }
            direction[row] = sum;
            if (sum > LEAST_PIVOT && levels[row] < length * sum) {
                length = levels[row] / sum;
                leaving = row;
            }
        }
        if (leaving < 0 || basis[leaving] == column) {
            return false;
        }
        exchange(leaving, length);
        basis[leaving] = column;
        age++;
        return true;
    }

    private void exchange(int leaving, double length) {
        double[] pivotRow = inverse[leaving];
        double scale = 1 / direction[leaving];
        for (int j = 0; j <= dimension; j++) {
            pivotRow[j] *= scale;
        }
        for (int row = 0; row <= dimension; row++) {
            if (row != leaving) {
                double[] into = inverse[row];
                double factor = direction[row];
                for (int j = 0; j <= dimension; j++) {
                    into[j] -= factor * pivotRow[j];
                }
                levels[row] = Math.max(0, levels[row] - length * factor);
            }
        }
        levels[leaving] = length;
    }

    /** The places of the basis. */
    public int places() {
        return basis.length;
    }

    /** The vector in a place, or -1 if that is artificial or has no share in the vertex. */
    public int member(int place) {
        return basis[place] >= 0 && factor(place) > LEAST_FACTOR ? basis[place] : -1;
    }

    public double factor(int place) {
        return inverse[place][dimension];
    }

    /** Whether the members seem to be an infeasible set. */
    public boolean isAtSet() {
        for (int place = 0; place <= dimension; place++) {
            if (basis[place] < 0 && !(factor(place) <= LEAST_FACTOR)) {
                return false;
            }
        }
        return true;
    }

    /** The members as literals, in ascending order. */
    public int[] literals() {
        int[] literals = new int[basis.length];
        int count = 0;
        for (int place = 0; place <= dimension; place++) {
            int vector = member(place);
            if (vector >= 0) {
                literals[count++] = negated[vector] ? Literal.wrong(vector) : Literal.right(vector);
            }
        }
        Arrays.sort(literals, 0, count);
        return Arrays.copyOf(literals, count);
    }

    /** The points that the neuron of the last optimum seems to get wrong. */
    public int[] wrongPoints() {
        int[] wrong = new int[products.length];
        int count = 0;
        for (int vector = 0; vector < wrong.length; vector++) {
            wrong[count] = vector;
            count += (products[vector] > 0) == negated[vector] ? 1 : 0;
        }
        return Arrays.copyOf(wrong, count);
    }

    /** That neuron's product with a vector. */
    public double product(int vector) {
        return products[vector];
    }

    /** That neuron. */
    public double[] neuron() {
        double[] neuron = new double[dimension];
        Arrays.setAll(neuron, j -> -dual[j]);
        return neuron;
    }
}
