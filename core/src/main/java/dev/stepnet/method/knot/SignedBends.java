package dev.stepnet.method.knot;

import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * About the best broken line whose changes of slope have the corners' signs, by Lawson and Hanson's active sets in
 * doubles. It suggests prices for those signs, and where to branch. Any prices of the corners' own signs give a true
 * bound, so nothing here needs to be accurate.
 */
final class SignedBends {
    private final Corners corners;
    private final SplineEquations equations;
    private final Meter meter;

    /** The corners' signs, but 0 where a corner cannot have a price. */
    private final int[] signs;

    /** The corners at which the line may bend just now. */
    private final boolean[] loose;

    /** The changes of slope, times their signs, of the last line that obeyed them. */
    private final double[] bends;

    private final double[] prices;

    /** Starts from a line that bends at some values, in order. */
    SignedBends(Corners corners, SplineEquations equations, int[] start, Meter meter) {
        this.corners = corners;
        this.equations = equations;
        this.meter = meter;
        signs = new int[corners.count];
        loose = new boolean[corners.count];
        bends = new double[corners.count];
        prices = new double[corners.count];
        int next = 0;
        for (int i = 0; i < corners.count; i++) {
            signs[i] = i > 0 && i + 1 < corners.count && equations.holdsBend(i) ? corners.signs[i] : 0;
            loose[i] = signs[i] == 0;
            // A bend that lay outside the ranges moves to the next corner.
            for (; next < start.length && start[next] <= corners.values[i]; next++) {
                loose[i] = true;
            }
        }
        for (int step = 0; step < 20 + 2 * corners.count; step++) {
            double[] line = equations.solve(loose, meter);
            if (moveTo(line) && !loosen(line)) {
                break;
            }
        }
    }

    /** Moves as far towards a line as the signs allow, and says whether that was all the way. */
    private boolean moveTo(double[] line) {
        double[] aim = new double[corners.count];
        double step = 1;
        for (int i = 0; i < aim.length; i++) {
            if (loose[i] && signs[i] != 0) {
                aim[i] = signs[i] * equations.bend(line, i);
                step = Math.min(step, reach(i, aim[i]));
            }
        }
        for (int i = 0; i < aim.length; i++) {
            if (loose[i] && signs[i] != 0) {
                loose[i] = !(aim[i] < 0 && reach(i, aim[i]) <= step);
                bends[i] = loose[i] ? Math.max(0, bends[i] + step * (aim[i] - bends[i])) : 0;
            }
        }
        return step == 1;
    }

    private double reach(int corner, double aim) {
        return aim < 0 ? bends[corner] / (bends[corner] - aim) : 1;
    }

    /** Prices the corners that are held straight. Between each two loose ones, it frees the most eager to bend, if any. */
    private boolean loosen(double[] line) {
        meter.spend(10L * corners.count);
        double[] gradient = equations.gradient(line);
        boolean freed = false;
        int eager = -1;
        double slope = 0;
        double price = 0;
        for (int i = 0; i < corners.count; i++) {
            price = loose[i] ? 0 : price;
            prices[i] = price * signs[i] > 0 ? price : 0;
            if (loose[i] && eager >= 0) {
                loose[eager] = true;
                freed = true;
                eager = -1;
            } else if (price * signs[i] < (eager < 0 ? 0 : gradient[eager])) {
                eager = i;
            }
            // The gradient is the prices' own change of slope. Its entry is then spent, and holds the eagerness.
            slope += gradient[i];
            gradient[i] = price * signs[i];
            price += slope * equations.lengths[i];
        }
        return freed;
    }

    /** For each corner, 0 or a number of its sign. */
    double[] prices() {
        return prices;
    }

    /** The values at which the line bends under a sign. */
    int[] support() {
        int[] values = new int[corners.count];
        int count = 0;
        for (int i = 0; i < corners.count; i++) {
            if (bends[i] > 0) {
                values[count++] = corners.values[i];
            }
        }
        return Arrays.copyOf(values, count);
    }

    /**
     * How a filled range's change of slope is spread over its values.
     *
     * @param cut a value strictly inside the range that parts the bends, or comes next to them if they are in one gap
     * @param error grows with the distance of the line from one with a single knot there
     */
    record Spread(int cut, double error) {}

    Spread spread(KnotRange range) {
        int start = Arrays.binarySearch(corners.values, 0, corners.count, range.from());
        int first = -1;
        int last = 0;
        double total = 0;
        double moment = 0;
        for (int i = 0; i <= range.gaps(); i++) {
            if (bends[start + i] > 0) {
                first = first < 0 ? i : first;
                last = i;
                total += bends[start + i];
                moment += bends[start + i] * i;
            }
        }
        if (last - first < 2) {
            int cut = first < 0 ? range.gaps() / 2 : Math.max(1, Math.min(range.gaps() - 1, first));
            return new Spread(range.from() + cut, 0);
        }
        int cut = (int) Math.max(first + 1, Math.min(last - 1, Math.round(moment / total)));
        double left = 0;
        double right = 0;
        for (int i = first; i <= last; i++) {
            left += bends[start + i] * Math.max(0, cut - i);
            right += bends[start + i] * Math.max(0, i - cut);
        }
        double height = Math.min(left, right) * equations.lengths[start + cut];
        return new Spread(range.from() + cut, height * height * (last - first));
    }
}
