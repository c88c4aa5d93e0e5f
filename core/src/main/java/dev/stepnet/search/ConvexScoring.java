package dev.stepnet.search;

import dev.stepnet.loss.Loss;
import dev.stepnet.output.Block;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Estimate;
import dev.stepnet.output.Moments;
import dev.stepnet.output.Objective;
import dev.stepnet.output.OutputFit;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Meter;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The convex losses: a node is bounded by the best output layer on its decided rows. */
final class ConvexScoring implements Scoring {
    private final Objective objective;
    private final Groups points;
    private final ConvexOutput output;
    private final @Nullable SquaredBounds squared;

    ConvexScoring(Objective objective, Groups points, Meter meter) {
        this.objective = objective;
        this.points = points;
        output = new ConvexOutput(objective);
        squared = objective.loss().kind() == Loss.Kind.SQUARED
                ? new SquaredBounds(objective, points, new Moments(objective, points, meter))
                : null;
    }

    @Override
    public BigFraction unit() {
        return objective.unit();
    }

    @Override
    public Bound initial(Head head) {
        return squared == null ? new Solved(Estimate.exactly(0)) : squared.initial();
    }

    private List<Block> blocks(Position position, Meter meter) {
        Cells cells = position.cells(points, meter);
        return position.head().isOpen ? Block.free(objective, cells) : Block.of(objective, cells, meter);
    }

    @Override
    public BigFraction exactLower(Position position, Meter meter) {
        return output.lowerBound(blocks(position, meter), meter);
    }

    @Override
    public Answer solve(Position leaf, Cutoff cutoff, long until, Workspace workspace) {
        OutputFit fit = output.fit(leaf.cells(points, workspace.meter), workspace.meter);
        return new Answer(fit.lower(), new Answer.Found(fit.draft(), fit.upper()), true);
    }

    /** A bound that is solved afresh whenever a row is decided. */
    private final class Solved implements Bound {
        private final Estimate estimate;

        Solved(Estimate estimate) {
            this.estimate = estimate;
        }

        @Override
        public Estimate estimate() {
            return estimate;
        }

        @Override
        public double[] memo() {
            return new double[] {estimate.upper()};
        }

        @Override
        public Bound recall(double[] memo) {
            return new Solved(new Estimate(0, memo[0]));
        }

        @Override
        public Bound refine(Position child, long[] decided, int count, double cutoff, Workspace workspace) {
            return count == 0 || cutoff <= 0
                    ? this
                    : new Solved(output.estimate(blocks(child, workspace.meter), cutoff, workspace.meter));
        }
    }
}
