package dev.stepnet.method.cover;

import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The simplex method, in doubles, for the largest sum of amounts on some sets such that no point carries more than its
 * capacity. Its dual is the covering program: a price for each point, such that each set costs at least 1. Sets can be
 * added at any time, and a point gets a row when a set that holds it first enters the basis.
 */
final class PackingLp {
    /** With a larger inverse than this, solving a node again would take seconds. */
    private static final int MAX_ENTRIES = 600_000;

    private static final double OPTIMALITY = 1e-7;
    private static final double LEAST_PIVOT = 1e-7;
    private static final double MAX_NORM = 1e6;
    private static final int NONE = Integer.MIN_VALUE;

    /** For each point. */
    final double[] prices;

    private final double[] capacities;
    private final int[] rowOfPoint;
    private final List<int[]> sets = new ArrayList<>();
    private int rows;
    private int[] pointOfRow = {};

    /** For each place of the basis, a set, or minus one less the row of a slack. */
    private int[] basis = {};

    private double[] levels = {};
    private double[] direction = {};

    /** For each row, the place of its slack; or -1 if it is tight, and then has its column of the inverse. */
    private int[] slackPlace = {};

    private double[][] inverse = {};
    private int[] tight = {};
    private int tightCount;

    /** What each set would add for each unit, and the estimates of the edges' squared lengths. */
    private double[] gains = {};

    private double[] norms = {};
    private double[] slackNorms = {};

    /** By point, the row of the inverse that the last pivot made. */
    private final double[] pivotRow;

    PackingLp(double[] weights) {
        prices = new double[weights.length];
        pivotRow = new double[weights.length];
        rowOfPoint = new int[weights.length];
        Arrays.fill(rowOfPoint, -1);
        capacities = new double[weights.length];
        // Unequal capacities keep the method off degenerate vertices.
        Arrays.setAll(capacities, point -> weights[point] * (1 - 1e-7 * (point * 0.6180339887498949 % 1)));
    }

    void clear() {
        for (int row = 0; row < rows; row++) {
            rowOfPoint[pointOfRow[row]] = -1;
            prices[pointOfRow[row]] = 0;
            pivotRow[pointOfRow[row]] = 0;
        }
        rows = 0;
        tightCount = 0;
        sets.clear();
    }

    /** Adds a set of points, which is not empty. Sets are numbered in this order. */
    void add(int[] points) {
        sets.add(points);
        if (gains.length < sets.size()) {
            gains = new double[2 * sets.size()];
            norms = new double[gains.length];
        }
    }

    boolean isFull() {
        return (long) rows * tightCount >= MAX_ENTRIES;
    }

    /** The share of a point's capacity that is used. */
    double fullness(int point) {
        int row = rowOfPoint[point];
        return row < 0 ? 0 : slackPlace[row] < 0 ? 1 : 1 - levels[slackPlace[row]] / (capacities[point] + 1e-300);
    }

    double cost(int set) {
        return sum(prices, sets.get(set));
    }

    private static double sum(double[] values, int[] points) {
        double sum = 0;
        for (int point : points) {
            sum += values[point];
        }
        return sum;
    }

    /** Pivots until the sum of the amounts is enough or can rise no further, and returns that sum. */
    double solve(double enough, Meter meter) {
        double value = 0;
        for (int place = 0; place < rows; place++) {
            value += basis[place] >= 0 ? levels[place] : 0;
        }
        for (int set = 0; set < sets.size(); set++) {
            gains[set] = 1 - cost(set);
        }
        Arrays.fill(norms, 0, sets.size(), 1);
        Arrays.fill(slackNorms, 0, rows, 1);
        for (int left = 1000 + 20 * sets.size(); left > 0 && value < enough && !isFull(); left--) {
            meter.spend(200 + 10L * sets.size() + (long) rows * (tightCount + 30) / 8);
            int entering = choose();
            if (entering == NONE) {
                break;
            }
            double gain = entering >= 0 ? gains[entering] : -prices[pointOfRow[-1 - entering]];
            double length = pivot(entering, gain);
            if (length < 0) {
                break;
            }
            value += gain * length;
        }
        return value;
    }

    /** Harris's Devex rule: the largest gain, beside an estimate of the length of its edge. */
    private int choose() {
        int best = NONE;
        double bestScore = 0;
        for (int set = 0; set < sets.size(); set++) {
            double gain = gains[set];
            if (gain > OPTIMALITY && gain * gain > bestScore * norms[set]) {
                bestScore = gain * gain / norms[set];
                best = set;
            }
        }
        for (int i = 0; i < tightCount; i++) {
            double gain = -prices[pointOfRow[tight[i]]];
            if (gain > OPTIMALITY && gain * gain > bestScore * slackNorms[tight[i]]) {
                bestScore = gain * gain / slackNorms[tight[i]];
                best = -1 - tight[i];
            }
        }
        return best;
    }

    /** Returns how far the entering variable rose, or -1 if nothing stops it. */
    private double pivot(int entering, double gain) {
        findDirection(entering);
        int leaving = -1;
        double length = Double.POSITIVE_INFINITY;
        for (int place = 0; place < rows; place++) {
            if (direction[place] > LEAST_PIVOT && levels[place] < length * direction[place]) {
                length = levels[place] / direction[place];
                leaving = place;
            }
        }
        if (leaving < 0) {
            return -1;
        }
        if (basis[leaving] < 0) {
            tighten(-1 - basis[leaving]);
        }
        double norm = Math.min(MAX_NORM, entering >= 0 ? norms[entering] : slackNorms[-1 - entering]);
        updateInverse(leaving, gain, norm);
        updateGains(gain, norm);
        if (entering < 0) {
            loosen(-1 - entering, leaving);
        }
        for (int place = 0; place < rows; place++) {
            double level = levels[place] - length * direction[place];
            levels[place] = level > 0 ? level : 0;
        }
        levels[leaving] = length;
        basis[leaving] = entering;
        return length;
    }

    private void updateInverse(int leaving, double gain, double norm) {
        for (int i = 0; i < tightCount; i++) {
            int row = tight[i];
            double[] column = inverse[row];
            double ratio = Math.abs(column[leaving]) > 1e-13 ? column[leaving] / direction[leaving] : 0;
            pivotRow[pointOfRow[row]] = ratio;
            if (ratio != 0) {
                addScaled(column, direction, -ratio);
                prices[pointOfRow[row]] += gain * ratio;
                slackNorms[row] = Math.max(slackNorms[row], ratio * ratio * norm);
            }
            column[leaving] = ratio;
        }
    }

    private void updateGains(double gain, double norm) {
        for (int set = 0; set < sets.size(); set++) {
            double ratio = sum(pivotRow, sets.get(set));
            gains[set] -= gain * ratio;
            norms[set] = ratio * ratio * norm > norms[set] ? ratio * ratio * norm : norms[set];
        }
    }

    private void loosen(int row, int place) {
        int at = 0;
        while (tight[at] != row) {
            at++;
        }
        tight[at] = tight[--tightCount];
        slackPlace[row] = place;
        prices[pointOfRow[row]] = 0;
        pivotRow[pointOfRow[row]] = 0;
    }

    private void findDirection(int entering) {
        if (entering < 0) {
            System.arraycopy(inverse[-1 - entering], 0, direction, 0, rows);
            return;
        }
        for (int point : sets.get(entering)) {
            if (rowOfPoint[point] < 0) {
                addRow(point);
            }
        }
        Arrays.fill(direction, 0, rows, 0);
        for (int point : sets.get(entering)) {
            int row = rowOfPoint[point];
            if (slackPlace[row] >= 0) {
                direction[slackPlace[row]]++;
            } else {
                addScaled(direction, inverse[row], 1);
            }
        }
    }

    private void addScaled(double[] into, double[] from, double factor) {
        for (int place = 0, end = rows; place < end; place++) {
            into[place] += factor * from[place];
        }
    }

    private void tighten(int row) {
        if (inverse[row].length < levels.length) {
            inverse[row] = new double[levels.length];
        }
        Arrays.fill(inverse[row], 0, rows, 0);
        inverse[row][slackPlace[row]] = 1;
        slackPlace[row] = -1;
        slackNorms[row] = 1;
        tight[tightCount++] = row;
    }

    private void addRow(int point) {
        if (rows == levels.length) {
            grow(rows + rows / 2 + 64);
        }
        for (int i = 0; i < tightCount; i++) {
            inverse[tight[i]][rows] = 0;
        }
        rowOfPoint[point] = rows;
        pointOfRow[rows] = point;
        basis[rows] = -1 - rows;
        slackPlace[rows] = rows;
        levels[rows++] = capacities[point];
    }

    private void grow(int room) {
        pointOfRow = Arrays.copyOf(pointOfRow, room);
        basis = Arrays.copyOf(basis, room);
        levels = Arrays.copyOf(levels, room);
        slackPlace = Arrays.copyOf(slackPlace, room);
        slackNorms = Arrays.copyOf(slackNorms, room);
        tight = Arrays.copyOf(tight, room);
        direction = new double[room];
        inverse = Arrays.copyOf(inverse, room);
        Arrays.fill(inverse, rows, room, new double[0]);
        for (int i = 0; i < tightCount; i++) {
            inverse[tight[i]] = Arrays.copyOf(inverse[tight[i]], room);
        }
    }

    /** For each set. None is below 0, but they may overload a point slightly. */
    double[] amounts() {
        double[] amounts = new double[sets.size()];
        for (int place = 0; place < rows; place++) {
            if (basis[place] >= 0 && levels[place] > 0 && Double.isFinite(levels[place])) {
                amounts[basis[place]] = levels[place];
            }
        }
        return amounts;
    }
}
