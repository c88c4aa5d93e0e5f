package dev.stepnet.variation;

import dev.stepnet.lp.Margin;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Separates a vector's signs by a linear program. On many inputs ascents miss that halfspace, even if it is perfect. */
final class Separator {
    private static final int MOST_INPUTS = 128;
    private static final long MOST_ENTRIES = 4_000_000;
    private static final long MOST_WORK = 200_000_000;

    private final Meter meter;
    private final Meter own = new Meter(this::isOver);

    private Separator(Meter meter) {
        this.meter = meter;
    }

    /** A halfspace with the signs right, or nearly so; or null if that would take long. */
    static @Nullable Halfspace find(Domain domain, double[] vector, Meter meter) {
        double[][] columns = domain.cloud.columns();
        int[] points = IntStream.range(0, domain.size)
                .filter(point -> vector[point] != 0)
                .toArray();
        if (points.length == 0
                || domain.inputs() > MOST_INPUTS
                || (long) points.length * columns.length > MOST_ENTRIES) {
            return null;
        }
        double[] rows = new double[points.length * columns.length];
        Arrays.setAll(rows, i -> columns[i % columns.length][points[i / columns.length]]);
        try {
            return domain.halfspace(
                    Margin.widest(rows, columns.length, i -> vector[points[i]] > 0, new Separator(meter).own));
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
