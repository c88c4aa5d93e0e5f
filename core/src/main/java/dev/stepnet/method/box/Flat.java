package dev.stepnet.method.box;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Span;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The points that lie on some walls, one within the other, as a problem of fewer dimensions. No box about a wall is small
 * enough to tell the points on it apart. But tilting the wall ever so slightly divides them as any neuron does, and leaves
 * every other point where it is. So the best neuron near the wall is the best for its points alone.
 *
 * @param walls exact neurons; none for the whole table
 * @param axes those that are independent on the points
 * @param errors the weight that is lost off the walls
 */
record Flat(List<BigInteger[]> walls, int[] points, int[] axes, long errors) {
    static Flat whole(BoxSpace space) {
        return new Flat(
                List.of(),
                Sorting.identity(space.points.size()),
                Sorting.identity(space.axes.count),
                space.points.unavoidable());
    }

    /** The flat of those points that lie on one more wall. */
    Flat on(BigInteger[] wall, BoxSpace space, Meter meter) {
        LabelledPoints labels = space.points;
        IntStream.Builder builder = IntStream.builder();
        long lost = errors;
        for (int point : points) {
            int side = side(wall, point, space.axes, meter);
            if (side == 0) {
                builder.add(point);
            } else if ((side > 0) != labels.isPositive(point)) {
                lost += labels.weight(point);
            }
        }
        int[] tied = builder.build().toArray();
        return new Flat(
                Stream.concat(walls.stream(), Stream.<BigInteger[]>of(wall)).toList(),
                tied,
                Arrays.stream(span(tied, space.axes, meter).pivots())
                        .skip(1)
                        .map(pivot -> axes[pivot - 1])
                        .toArray(),
                lost);
    }

    static int side(BigInteger[] wall, int point, Axes space, Meter meter) {
        meter.spend((long) Meter.BIG * wall.length);
        return Integers.dot(wall, space.exact(point)).signum();
    }

    /** The span of some points, each as 1 and then its values along this flat's axes. */
    Span span(int[] some, Axes space, Meter meter) {
        Span span = new Span(axes.length + 1, meter);
        for (int i = 0; i < some.length && !span.isFull(); i++) {
            span.add(restrict(space.exact(some[i])));
        }
        return span;
    }

    /** The constant and the entries for this flat's axes. */
    BigInteger[] restrict(BigInteger[] vector) {
        BigInteger[] part = new BigInteger[axes.length + 1];
        Arrays.setAll(part, k -> vector[k == 0 ? 0 : axes[k - 1] + 1]);
        return part;
    }

    /** The exact neuron that divides this flat's points as a given one does, and the others as the walls do. */
    BigInteger[] tilt(BigInteger[] neuron, BoxSpace space, Meter meter) {
        BigInteger[] tilted = neuron.clone();
        for (int level = walls.size() - 1; level >= 0; level--) {
            // A wall's value on a point off it is a whole number, so at least 1 in size.
            int bits = 0;
            for (int point = 0; point < space.points.size(); point++) {
                meter.spend((long) Meter.BIG * tilted.length);
                bits = Math.max(
                        bits,
                        Integers.dot(tilted, space.axes.exact(point)).abs().bitLength());
            }
            for (int j = 0; j < tilted.length; j++) {
                tilted[j] = tilted[j].add(walls.get(level)[j].shiftLeft(bits));
            }
        }
        return tilted;
    }
}
