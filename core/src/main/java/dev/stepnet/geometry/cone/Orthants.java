package dev.stepnet.geometry.cone;

import dev.stepnet.geometry.Incidence;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The 2^m cones that the points' basis cuts out. They share m lines, whose signs are worked out once. */
final class Orthants {
    final Points points;

    private final int[] numbering;
    private final long[] open;

    /** Indexed by basis point, then by whether the ray fires on it. */
    private final Ray[][] rays;

    private final long[][][] positive;
    private final Incidence incidence;

    Orthants(Points points, Meter meter) {
        this.points = points;
        int m = points.dimension;
        numbering = Sorting.identity(points.size);
        open = new long[Incidence.wordsFor(points.size)];
        rays = new Ray[m][2];
        positive = new long[m][2][open.length];
        Incidence halved = Incidence.UNCUT;
        for (int k = 0; k < m; k++) {
            halved = halved.withLineHalved();
            int point = points.basis[k];
            int[] others =
                    Arrays.stream(points.basis).filter(other -> other != point).toArray();
            rays[k][0] = Ray.through(points, others, Cone.cut(point, false), meter);
            rays[k][1] = Ray.through(points, others, Cone.cut(point, true), meter);
            for (int i = 0; i < points.size; i++) {
                meter.spend(2L * m);
                int sign = rays[k][1].signum(i);
                positive[k][sign > 0 ? 1 : 0][i >>> 6] |= (long) Math.abs(sign) << i;
            }
        }
        incidence = halved;
        IntStream.range(0, points.size).forEach(i -> open[i >>> 6] |= 1L << i);
        for (int k = 0; k < m - 1; k++) {
            open[points.basis[k] >>> 6] &= ~(1L << points.basis[k]);
        }
    }

    /** The orthant behind one cut for each basis point, with all points open but those of the first m - 1 cuts. */
    ExtremeRays extremes(int[] cuts) {
        int m = points.dimension;
        ExtremeRays extremes = new ExtremeRays(new Ray[m], incidence, numbering, open, new long[m][], new long[m][]);
        for (int k = 0; k < m; k++) {
            int side = Cone.fires(cuts[k]) ? 1 : 0;
            extremes.rays()[k] = rays[k][side];
            extremes.positive()[k] = positive[k][side];
            extremes.negative()[k] = positive[k][1 - side];
        }
        return extremes;
    }
}
