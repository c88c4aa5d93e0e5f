package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;

/** Logistic loss under constant laws, where a cell needs only the weight of each label. */
final class LabelCounts implements LevelLoss {
    /** Beyond these log-odds the loss is lost in rounding. */
    private static final double CERTAIN = 40;

    private final Problem problem;
    private final double totalWeight;

    LabelCounts(Problem problem) {
        this.problem = problem;
        totalWeight = problem.scaledWeight();
    }

    @Override
    public int bins() {
        return 2;
    }

    @Override
    public int bin(int row) {
        return problem.table.isPositive(row) ? 1 : 0;
    }

    @Override
    public CellCost empty() {
        return new Counts(0, 0);
    }

    /**
     * Rounded counts are the true counts of slightly other weights, which changes any loss by as small a share. Every
     * entropy is within a few roundings, and below the weight that it is of.
     */
    @Override
    public double margin(double bound, int additions) {
        return Rounding.EPSILON * ((problem.table.rows() + 8.0) * Math.abs(bound) + 8.0 * (additions + 8) * totalWeight)
                + Rounding.TINY;
    }

    /** The least loss of a constant. Leaving out a label with next to no weight only lowers it. */
    private static double entropy(double first, double second) {
        return Math.min(first, second) < Rounding.TINY
                ? 0
                : LogisticLoss.entropy(first, second / first) + LogisticLoss.entropy(second, first / second);
    }

    /** A tilt acts as if so much weight went from the first label to the second. */
    private record Counts(double first, double second) implements CellCost {
        @Override
        public CellCost plus(double[] histogram, Meter meter) {
            return new Counts(first + histogram[0], second + histogram[BinnedPoints.STRIDE]);
        }

        @Override
        public double leastTilt() {
            return -second;
        }

        @Override
        public double mostTilt() {
            return first;
        }

        @Override
        public double level(double tilt) {
            double odds = Math.max(Rounding.TINY, second + tilt) / Math.max(Rounding.TINY, first - tilt);
            return Math.max(-CERTAIN, Math.min(CERTAIN, StrictMath.log(odds)));
        }

        @Override
        public double lower(double tilt) {
            return entropy(first - tilt, second + tilt);
        }

        @Override
        public double stiffness() {
            return Math.min(first, second);
        }

        /** The entropy is concave in each label's weight, so it lies above its chord; and each label steepens the other's. */
        @Override
        public double[] prices(double tilt, double[] reachable, Meter meter) {
            double down = reachable[0] + Rounding.TINY;
            double up = reachable[1] + Rounding.TINY;
            meter.spend(300);
            double least = lower(tilt);
            return new double[] {
                (entropy(first - tilt + down, second + tilt) - least) / down,
                0,
                (entropy(first - tilt, second + tilt + up) - least) / up,
                0
            };
        }

        @Override
        public long bytes() {
            return 32;
        }
    }
}
