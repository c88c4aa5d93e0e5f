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

/** The convex losses: a node is bounded by the best output layer on its decided rows. */
final class ConvexRelaxation implements Relaxation {
    private final Problem problem;
    private final DistinctPoints points;
    private final ConvexOutput output;
    private final NodeBound initial;

    ConvexRelaxation(SearchCaches caches, DistinctPoints points, Meter meter) {
        problem = caches.problem;
        this.points = points;
        output = new ConvexOutput(problem);
        LevelLoss levels = caches.levelLoss();
        if (problem.loss().isQuadratic()) {
            initial = new SquaredBounds(problem, points, new Moments(problem, points, meter), caches.ties).initial();
        } else if (levels != null) {
            initial = new LevelBounds(problem, levels, points, this::solved, meter).initial();
        } else {
            initial = new LawBounds(caches, points, output).initial();
        }
    }

    @Override
    public BigFraction unit() {
        return problem.unit();
    }

    @Override
    public NodeBound initial(Head head) {
        return initial;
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
}
