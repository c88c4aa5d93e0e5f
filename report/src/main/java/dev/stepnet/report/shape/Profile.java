package dev.stepnet.report.shape;

import dev.stepnet.network.Evaluator;
import dev.stepnet.report.shape.SliceLines.Wall;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;

/** The predictions along a slice that has only an x axis. A classifier's are 0 and 1. */
public final class Profile {
    /** An open interval with one law, and the limits of the prediction at its ends. */
    public record Step(int from, int to, BigDecimal first, BigDecimal last, BitSet pattern) {}

    /** A place where the prediction is not continuous. */
    public record Jump(int x, BigDecimal before, BigDecimal at, BigDecimal after) {
        public boolean isIsolated() {
            return at.compareTo(before) != 0 && at.compareTo(after) != 0;
        }
    }

    private static final Line AXIS = Line.level(0);

    private final Slice slice;
    private final Evaluator evaluator;
    private final boolean labelled;
    private final List<Step> steps = new ArrayList<>();
    private final List<Jump> jumps = new ArrayList<>();

    /** Where the next step starts, and the law at that very point. */
    private Point start;

    private Plane atStart;

    public Profile(SliceLines walls, Evaluator evaluator, boolean labelled) {
        this.slice = walls.slice();
        this.evaluator = evaluator;
        this.labelled = labelled;
        BitSet firing = walls.steady();
        Map<BigFraction, Wall> sorted = new TreeMap<>();
        for (Wall wall : walls.crossing().values()) {
            sorted.put(BigFraction.of(wall.line().c().negate(), wall.line().a()), wall);
            wall.set(firing, -1);
        }
        this.start = Point.of(slice.x().from(), 0);
        this.atStart = slice.plane(evaluator.law(evaluator.region(firing)));
        for (Wall wall : sorted.values()) {
            advance(wall.line().meet(AXIS), firing);
            wall.set(firing, 0);
            atStart = slice.plane(evaluator.law(evaluator.region(firing)));
            wall.set(firing, 1);
        }
        advance(Point.of(slice.x().to(), 0), firing);
    }

    private void advance(Point end, BitSet firing) {
        BitSet region = evaluator.region(firing);
        Plane plane = slice.plane(evaluator.law(region));
        if (labelled
                && !plane.isFlat()
                && plane.zeros().side(start) * plane.zeros().side(end) < 0) {
            step(plane.zeros().meet(AXIS), plane, region);
            atStart = plane;
        }
        step(end, plane, region);
    }

    private void step(Point end, Plane plane, BitSet pattern) {
        BigDecimal first = prediction(plane, labelled ? start.towards(end) : start);
        Step step = new Step(start.column(), end.column(), first, labelled ? first : plane.value(end), pattern);
        if (!steps.isEmpty()) {
            Step before = steps.get(steps.size() - 1);
            BigDecimal at = prediction(atStart, start);
            if (before.last().compareTo(first) != 0 || at.compareTo(first) != 0) {
                jumps.add(new Jump(step.from(), before.last(), at, first));
            } else if (before.pattern().equals(pattern)) {
                steps.remove(steps.size() - 1);
                step = new Step(before.from(), step.to(), before.first(), step.last(), pattern);
            }
        }
        steps.add(step);
        start = end;
    }

    private BigDecimal prediction(Plane plane, Point point) {
        if (labelled) {
            return plane.isPositive(point) ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return plane.value(point);
    }

    public List<Step> steps() {
        return steps;
    }

    public List<Jump> jumps() {
        return jumps;
    }
}
