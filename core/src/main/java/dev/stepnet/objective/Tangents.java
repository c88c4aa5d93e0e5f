package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The tangents found so far to one row's loss. Their maximum, with 0, is nowhere above that loss. */
final class Tangents {
    /** A kink of that maximum, with the slopes on its two sides. */
    record Kink(double at, double left, double right) {}

    /** The maximum as {@code least} plus one hinge at each kink, which is zero on the side of the minimum. */
    record Envelope(List<Kink> kinks, double least) {}

    private record Line(double at, double value, double slope) {}

    private final List<Line> lines = new ArrayList<>();

    void add(double at, double value, double slope) {
        if (lines.stream().noneMatch(line -> line.slope == slope)) {
            lines.add(new Line(at, value, slope));
        }
    }

    /** Drops tangents from far away, whose rounding errors would swamp the bound. */
    void forgetAbove(double value) {
        lines.removeIf(line -> line.value > value);
    }

    Envelope envelope() {
        List<Line> sorted = new ArrayList<>(lines);
        if (sorted.stream().noneMatch(line -> line.slope == 0)) {
            sorted.add(new Line(lines.isEmpty() ? 0 : lines.get(lines.size() - 1).at, 0, 0));
        }
        sorted.sort(Comparator.comparingDouble(Line::slope));
        List<Line> hull = new ArrayList<>();
        List<Kink> kinks = new ArrayList<>();
        for (Line line : sorted) {
            while (!kinks.isEmpty() && !(meet(hull.get(hull.size() - 1), line) > kinks.get(kinks.size() - 1).at)) {
                hull.remove(hull.size() - 1);
                kinks.remove(kinks.size() - 1);
            }
            if (!hull.isEmpty()) {
                Line last = hull.get(hull.size() - 1);
                kinks.add(new Kink(meet(last, line), last.slope, line.slope));
            }
            hull.add(line);
        }
        return new Envelope(kinks, least(hull, kinks));
    }

    private static double meet(Line left, Line right) {
        return left.at + (right.value - left.value - right.slope * (right.at - left.at)) / (left.slope - right.slope);
    }

    /** The minimum, lowered by as much as rounding each kink's place can have lifted any piece above its tangent. */
    private static double least(List<Line> hull, List<Kink> kinks) {
        double least = hull.stream()
                .filter(line -> line.slope == 0)
                .mapToDouble(Line::value)
                .findAny()
                .orElse(0);
        double magnitude = 0;
        for (int k = 0; k < kinks.size(); k++) {
            Line left = hull.get(k);
            Line right = hull.get(k + 1);
            double at = kinks.get(k).at;
            if (left.slope < 0 && right.slope > 0) {
                least = left.value + left.slope * (at - left.at);
            }
            magnitude += left.value
                    + right.value
                    + (Math.abs(left.slope) + Math.abs(right.slope))
                            * (Math.abs(right.at - left.at) + Math.abs(at - left.at) + Math.abs(at) / 8);
        }
        return least - 8 * Rounding.EPSILON * magnitude;
    }
}
