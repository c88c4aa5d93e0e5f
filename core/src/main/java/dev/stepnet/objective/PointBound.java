package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A bound for every shape. Rows with the same inputs share a region in any network, so no network does better than one
 * in which each distinct point has its own best law. A deep network may also be bounded by its few outputs
 * ({@link ClusterBound}).
 */
public final class PointBound {
    /** Losses are not negative, so the points that this much work leaves out can count as 0. */
    private static final long WORK = 30_000_000;

    private PointBound() {}

    public static BigFraction of(Problem problem, DistinctPoints points, Meter meter) {
        return Fractions.max(ofPoints(problem, points, meter), ClusterBound.of(problem, points.count(), meter));
    }

    private static BigFraction ofPoints(Problem problem, DistinctPoints points, Meter meter) {
        if (points.count() == problem.table.rows()) {
            return BigFraction.ZERO;
        }
        return problem.loss.countsErrors()
                ? conflictingLabels(problem.table, points, meter)
                : ownLaws(problem, points, meter.limitedTo(WORK));
    }

    /** A sloping law can tell rows apart, so only those that also agree on the regressors must share a label. */
    private static BigFraction conflictingLabels(IntegerTable table, DistinctPoints points, Meter meter) {
        DistinctPoints alike = table.regressors().isEmpty()
                ? points
                : DistinctPoints.by(
                        Stream.concat(table.inputs().stream(), table.regressors().stream())
                                .toList(),
                        table.rows(),
                        meter);
        BigInteger errors = BigInteger.ZERO;
        for (int point = 0; point < alike.count(); point++) {
            if (alike.size(point) > 1) {
                meter.spend(2L * Meter.BIG + 4L * alike.size(point));
                ProductSum[] labels = {new ProductSum(), new ProductSum()};
                for (int row : alike.rowsAt(point)) {
                    table.weights().values().addTo(labels[table.isPositive(row) ? 1 : 0], row);
                }
                errors = errors.add(labels[0].value().min(labels[1].value()));
            }
        }
        return table.weights().unit().multiply(errors);
    }

    private static BigFraction ownLaws(Problem problem, DistinctPoints points, Meter meter) {
        ConvexOutput output = new ConvexOutput(problem);
        BigFraction bound = BigFraction.ZERO;
        try {
            for (int point = 0; point < points.count(); point++) {
                if (points.size(point) > 1) {
                    RowPartition cell = new RowPartition(0, List.of(new BitSet()), new int[][] {points.rowsAt(point)});
                    bound = problem.loss.combine(bound, output.lowerBound(CoupledCells.free(problem, cell), meter));
                    // The points' denominators differ, so the sum's grows.
                    meter.spend(20_000 + 200L * bound.getDenominator().bitLength());
                }
            }
            return bound;
        } catch (Stopped e) {
            return bound;
        }
    }
}
