package dev.stepnet.method.box;

import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Replaces a box whose open points all lie on one wall by the boxes of that wall's {@link Flat}. */
final class TiedPoints {
    private TiedPoints() {}

    /** Boxes whose best neuron is no worse than the best of this one, or none if the open points are not tied so. */
    static List<Box> untie(Box box, OpenPoints open, BoxSpace space, Meter meter) {
        Flat flat = box.flat();
        int[] tied = mixed(open.list());
        Span span = flat.span(tied, space.axes, meter);
        if (span.isFull() || !holdsWall(box, span)) {
            return List.of();
        }
        BigInteger[] middle =
                space.axes.neuron(flat.axes(), box.middle(), (box.lowThreshold() + box.highThreshold()) >> 1);
        BigInteger[] wall = wall(span, flat, middle);
        BitSet isOpen = new BitSet();
        Arrays.stream(tied).forEach(isOpen::set);
        // The box's neurons all put the other points where its middle does, so the wall must too, unless it meets them.
        for (int point : flat.points()) {
            if (!isOpen.get(point)
                    && Flat.side(wall, point, space.axes, meter) * Flat.side(middle, point, space.axes, meter) < 0) {
                return List.of();
            }
        }
        Flat next = flat.on(wall, space, meter);
        if (next.axes().length == flat.axes().length) {
            return List.of();
        }
        Span relations = flat.span(next.points(), space.axes, meter);
        return Box.faces(
                next,
                IntStream.range(0, flat.axes().length)
                        .filter(k -> relations.isPivot(k + 1))
                        .map(k -> isUnrelated(relations, k, flat.axes().length) ? sign(box, k) : 0)
                        .toArray());
    }

    /** Neighbours are alike, so a stride reaches full rank sooner. */
    private static int[] mixed(int[] points) {
        long stride = points.length % 7919 == 0 ? 1 : 7919;
        return IntStream.range(0, points.length)
                .map(i -> points[(int) (i * stride % points.length)])
                .toArray();
    }

    /** A wall through the points has no weight on an unrelated axis. A box that is clear of 0 there soon loses some. */
    private static boolean holdsWall(Box box, Span span) {
        int order = box.low().length;
        return IntStream.range(0, order)
                .noneMatch(k -> (box.low()[k] > 0 || box.high()[k] < 0) && isUnrelated(span, k, order));
    }

    /**
     * Whether an axis plays no part in any linear relation among the points. Restating a neuron without the dependent
     * axes then leaves its weight on this one as it is.
     */
    private static boolean isUnrelated(Span span, int k, int order) {
        return IntStream.rangeClosed(1, order)
                .allMatch(column -> span.isPivot(column) || span.normal(column)[k + 1].signum() == 0);
    }

    private static int sign(Box box, int k) {
        return box.low()[k] >= 0 ? 1 : box.high()[k] <= 0 ? -1 : 0;
    }

    /** The wall through a span whose weights on the dependent axes are in proportion to a neuron's. */
    private static BigInteger[] wall(Span span, Flat flat, BigInteger[] neuron) {
        BigInteger[] weights = flat.restrict(neuron);
        BigInteger[] wall = new BigInteger[neuron.length];
        Arrays.fill(wall, BigInteger.ZERO);
        for (int column = 1; column < weights.length; column++) {
            if (!span.isPivot(column)) {
                BigInteger[] normal = span.normal(column);
                BigInteger factor = span.determinant().signum() > 0 ? weights[column] : weights[column].negate();
                for (int k = 0; k < normal.length; k++) {
                    int at = k == 0 ? 0 : flat.axes()[k - 1] + 1;
                    wall[at] = wall[at].add(factor.multiply(normal[k]));
                }
            }
        }
        return wall;
    }
}
