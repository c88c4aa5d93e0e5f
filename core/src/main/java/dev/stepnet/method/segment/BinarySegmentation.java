package dev.stepnet.method.segment;

import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Suggests paths by binary segmentation and by moving one break at a time. It needs cheap costs, and proves nothing. */
final class BinarySegmentation {
    /** The places tried for a break before narrowing in on the best of them. */
    private static final int SAMPLES = 512;

    private static final int PASSES = 3;

    /** The best place found for a break in a piece, and what it saves, which is negative if there is no room. */
    private record Split(int at, double gain) {}

    private final Series series;
    private final Costs costs;
    private final Meter meter;
    private final double slack;

    BinarySegmentation(Series series, Costs costs, Meter meter) {
        this.series = series;
        this.costs = costs;
        this.meter = meter;
        slack = 1e-12 * costs.estimate(0, series.end(), Double.MAX_VALUE, meter).upper();
    }

    /** A path with as many more breaks as help and are allowed, each then moved to its best place. */
    int[] improve(int[] start) {
        List<Integer> path = new ArrayList<>(Arrays.stream(start).boxed().toList());
        List<Split> splits = new ArrayList<>();
        for (int i = 1; start.length <= series.pieces() && i < start.length; i++) {
            splits.add(split(start[i - 1], start[i], -1));
        }
        while (path.size() <= series.pieces()) {
            Split best = Collections.max(splits, Comparator.comparingDouble(Split::gain));
            if (!(best.gain > 0)) {
                break;
            }
            int piece = splits.indexOf(best);
            path.add(piece + 1, best.at);
            splits.set(piece, split(path.get(piece), best.at, -1));
            splits.add(piece + 1, split(best.at, path.get(piece + 2), -1));
        }
        int[] moved = path.stream().mapToInt(Integer::intValue).toArray();
        for (int pass = 0; pass < PASSES; pass++) {
            for (int i = 1; i < moved.length - 1; i++) {
                moved[i] = split(moved[i - 1], moved[i + 1], moved[i]).at;
            }
        }
        return moved;
    }

    /** The break that is there already, if not negative, is kept unless another is better. */
    private Split split(int from, int to, int present) {
        int best = present;
        double least = present < 0 ? Double.POSITIVE_INFINITY : cost(from, present) + cost(present, to);
        int low = series.firstEnd(from);
        int high = series.lastStart(to);
        while (low <= high) {
            int step = 1 + (high - low) / SAMPLES;
            for (int at = low; at <= high; at += step) {
                double both = cost(from, at) + cost(at, to);
                if (both < least) {
                    least = both;
                    best = at;
                }
            }
            low = Math.max(low, best - step + 1);
            high = step == 1 ? -1 : Math.min(high, best + step - 1);
        }
        return new Split(best, cost(from, to) - least);
    }

    private double cost(int from, int to) {
        return costs.estimate(from, to, slack, meter).lower();
    }
}
