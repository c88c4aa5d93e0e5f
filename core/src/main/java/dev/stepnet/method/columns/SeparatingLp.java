package dev.stepnet.method.columns;

import dev.stepnet.lp.Margin;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Separates a vector's signs by a linear program. On many inputs ascents miss that halfspace, even if it is perfect. */
final class SeparatingLp {
    private static final int MOST_INPUTS = 128;
    private static final long MOST_ENTRIES = 4_000_000;
    private static final long MOST_WORK = 200_000_000;

    private final Meter meter;
    private final Meter own = new Meter(this::isOver);

    private SeparatingLp(Meter meter) {
        this.meter = meter;
    }

    /** A halfspace with the signs right, or nearly so; or null if that would take long. */
    static @Nullable HalfspaceColumn find(PointSet pointSet, double[] vector, Meter meter) {
        double[][] columns = pointSet.floats.columns();
        int[] points = IntStream.range(0, pointSet.size)
                .filter(point -> vector[point] != 0)
                .toArray();
        if (points.length == 0
                || pointSet.inputs() > MOST_INPUTS
                || (long) points.length * columns.length > MOST_ENTRIES) {
            return null;
        }
        double[] rows = new double[points.length * columns.length];
        Arrays.setAll(rows, i -> columns[i % columns.length][points[i / columns.length]]);
        try {
            return pointSet.halfspace(
                    Margin.widest(rows, columns.length, i -> vector[points[i]] > 0, new SeparatingLp(meter).own));
        } catch (Stopped e) {
            meter.poll();
            return null;
        }
    }

    private boolean isOver() {
        meter.poll();
        return own.used() > MOST_WORK;
    }
}
