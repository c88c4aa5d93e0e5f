package dev.stepnet.geometry.cone;

/**
 * Some open points' values on every ray of a cone, each rounded against the side that the point should be on.
 */
final class RayValues {
    private static final int LANES = 4;

    int rayCount;

    /** For each slot, its point's value on each ray. */
    double[][] values = new double[0][];

    double[] inverseSpread = new double[0];

    private Ray[] rays = {};
    private int[] points = new int[0];
    private double[] coordinates = new double[0];
    private int dimension;

    /** The rays at unit length, by coordinate. The last lanes may hold anything finite, as the point is 0 there. */
    private double[][] columns = new double[Points.MAX_DIMENSION][0];

    private double[] point = new double[0];

    /** What is added to a value for a point that should be silent, and for one that should fire. */
    private double[][] margins = new double[2][0];

    void start(Points space, ExtremeRays extremes) {
        rayCount = extremes.rays().length;
        dimension = space.dimension;
        coordinates = space.coordinates;
        if (rays.length < rayCount) {
            rays = new Ray[rayCount + rayCount / 2];
            columns = new double[Points.MAX_DIMENSION][rays.length];
            margins = new double[2][rays.length];
            values = new double[0][];
        }
        point = new double[dimension + LANES];
        int stride = 1_000_003 % rayCount; // A prime above any number of rays: the first ones are then a fair sample.
        for (int r = 0, from = 0; r < rayCount; r++, from += stride - (from + stride >= rayCount ? rayCount : 0)) {
            Ray ray = extremes.rays()[from];
            rays[r] = ray;
            for (int j = 0; j < dimension; j++) {
                columns[j][r] = ray.approximate[j] * ray.inverseLength();
            }
            // Twice the error also covers this scaling, and the product in the final comparison.
            margins[1][r] = 2 * ray.error * ray.inverseLength();
            margins[0][r] = -margins[1][r];
        }
    }

    void reserve(int count) {
        if (values.length < count) {
            int room = count + count / 2;
            points = new int[room];
            inverseSpread = new double[room];
            values = new double[room][rays.length];
        }
    }

    int point(int slot) {
        return points[slot];
    }

    /** Fills a slot with a point or its negative: from above if that should fire, and from below if it should not. */
    void load(int slot, int wish, double sign, double inverse) {
        points[slot] = Cone.point(wish);
        for (int j = 0; j < dimension; j++) {
            point[j] = sign * coordinates[points[slot] * dimension + j];
        }
        double[] row = values[slot];
        for (int j = 0; j < dimension; j += LANES) {
            addProducts(j == 0 ? margins[wish & 1] : row, j, row);
        }
        inverseSpread[slot] = inverse;
    }

    private void addProducts(double[] from, int j, double[] into) {
        double[] a = columns[j];
        double[] b = columns[j + 1];
        double[] c = columns[j + 2];
        double[] d = columns[j + 3];
        double x = point[j];
        double y = point[j + 1];
        double z = point[j + 2];
        double w = point[j + 3];
        for (int r = 0; r < rayCount; r++) {
            into[r] = from[r] + (a[r] * x + b[r] * y) + (c[r] * z + d[r] * w);
        }
    }

    /**
     * Looks for a t > 0 with r.p <= t r.q on every ray r. A neuron u of the cone is a positive sum of rays, so then u.p > 0 gives u.q > 0.
     *
     * <p>Whenever a ray fails, t moves just far enough for it, and the search gives up if t would have to turn back. Every ray is checked with the final t.
     */
    boolean implies(int p, int q) {
        double[] above = values[p];
        double[] below = values[q];
        double t = inverseSpread[q] / inverseSpread[p];
        double heading = 0;
        int moved = 0;
        for (int r = 0; r < rayCount; r++) {
            if (!(above[r] <= t * below[r]) && !bothZero(r, p, q)) {
                t = above[r] / below[r] * (1 + Math.copySign(1e-12, below[r]));
                if (!(t > 1e-100 && t < 1e100 && heading * below[r] >= 0)) {
                    return false;
                }
                heading = below[r];
                moved = r + 1;
            }
        }
        for (int r = 0; r < moved; r++) {
            if (!(above[r] <= t * below[r]) && !bothZero(r, p, q)) {
                return false;
            }
        }
        return true;
    }

    private boolean bothZero(int r, int p, int q) {
        return Math.abs(values[p][r]) + Math.abs(values[q][r]) <= 4 * margins[1][r]
                && rays[r].signum(points[p]) == 0
                && rays[r].signum(points[q]) == 0;
    }
}
