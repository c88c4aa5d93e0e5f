package dev.stepnet.method.tree;

import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.LevelLoss;
import dev.stepnet.objective.Moments;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The convex losses: a node is bounded by the best output layer on its decided rows. */
final class ConvexRelaxation implements Relaxation {
    private final Problem problem;
    private final DistinctPoints points;
    private final ConvexOutput output;
    private final @Nullable SquaredBounds squared;
    private final @Nullable LevelBounds levels;

    ConvexRelaxation(SearchCaches caches, DistinctPoints points, Meter meter) {
        problem = caches.problem;
        this.points = points;
        output = new ConvexOutput(problem);
        squared = problem.loss().isQuadratic()
                ? new SquaredBounds(problem, points, new Moments(problem, points, meter))
                : null;
        LevelLoss loss = caches.levelLoss();
        levels = loss == null ? null : new LevelBounds(problem, loss, points, this::solved, meter);
    }

    @Override
    public BigFraction unit() {
        return problem.unit();
    }

    @Override
    public NodeBound initial(Head head) {
        return squared != null
                ? squared.initial()
                : levels != null ? levels.initial() : new Solved(Estimate.exactly(0));
    }

    private Estimate solved(NodeDomain domain, double cutoff, Meter meter) {
        return output.estimate(blocks(domain, meter), cutoff, meter);
    }

    private List<CoupledCells> blocks(NodeDomain domain, Meter meter) {
        RowPartition cells = domain.cells(points, meter);
        return domain.head().isOpen ? CoupledCells.free(problem, cells) : CoupledCells.of(problem, cells, meter);
    }

    @Override
    public BigFraction exactLower(NodeDomain domain, Meter meter) {
        return output.lowerBound(blocks(domain, meter), meter);
    }

    @Override
    public SubtreeResult solve(NodeDomain leaf, Cutoff cutoff, long until, Workspace workspace) {
        OutputFit fit = output.fit(leaf.cells(points, workspace.meter), workspace.meter);
        return new SubtreeResult(fit.lower(), new SubtreeResult.Found(fit.network(), fit.upper()), true);
    }

    /** A bound that is solved afresh whenever a row is decided. */
    private final class Solved implements NodeBound {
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
        public NodeBound recall(double[] memo) {
            return new Solved(new Estimate(0, memo[0]));
        }

        @Override
        public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
            return count == 0 || cutoff <= 0 ? this : new Solved(solved(child, cutoff, workspace.meter));
        }
    }
}
