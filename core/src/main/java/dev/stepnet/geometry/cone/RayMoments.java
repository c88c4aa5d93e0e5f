package dev.stepnet.geometry.cone;

import dev.stepnet.exact.Cholesky;

/**
 * The mean and covariance of a cone's rays at unit length, which tell roughly how a point's hyperplane cuts the cone.
 * They guide choices and decide nothing.
 */
final class RayMoments {
    private final double[] coordinates;
    private final double[] centre;
    private final double[] covariance;

    RayMoments(Points points, Ray[] rays) {
        int m = points.dimension;
        coordinates = points.coordinates;
        centre = new double[m];
        covariance = new double[Cholesky.size(m)];
        double share = 1.0 / rays.length;
        for (Ray ray : rays) {
            for (int j = 0; j < m; j++) {
                centre[j] += ray.approximate[j] * ray.inverseLength() * share;
            }
        }
        double[] offset = new double[m];
        for (Ray ray : rays) {
            for (int j = 0; j < m; j++) {
                offset[j] = ray.approximate[j] * ray.inverseLength() - centre[j];
            }
            Cholesky.addOuter(covariance, 0, offset, 0, m, share);
        }
    }

    /** The work of one ray or one point. */
    int cost() {
        return covariance.length;
    }

    /** The mean of a point's values on the rays. */
    double mean(int point) {
        double sum = 0;
        for (int j = 0, start = point * centre.length; j < centre.length; j++) {
            sum += centre[j] * coordinates[start + j];
        }
        return sum;
    }

    /** Their standard deviation, which is never 0. */
    double spread(int point) {
        double variance = 0;
        for (int i = 0, at = 0, start = point * centre.length; i < centre.length; i++) {
            double cross = 0;
            for (int j = 0; j < i; j++) {
                cross += covariance[at++] * coordinates[start + j];
            }
            variance += coordinates[start + i] * (2 * cross + covariance[at++] * coordinates[start + i]);
        }
        return Math.sqrt(Math.abs(variance) + 1e-200);
    }
}
