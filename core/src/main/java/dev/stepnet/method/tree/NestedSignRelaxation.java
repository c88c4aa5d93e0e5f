package dev.stepnet.method.tree;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Zero-one loss where the head does not fix the output: in a shortcut network, or above a wide layer. The output is then
 * a one-neuron search of its own, on the products of (1, h) and (1, regressors). Nodes are bounded by giving each cell
 * its own best law; a cell's majority would be no bound, as a law can give one cell both labels.
 */
final class NestedSignRelaxation implements Relaxation {
    /** The work that one cell's search gets at an inner node. It leaves a true bound if it runs out. */
    private static final long CELL_WORK = 20_000_000;

    private final SearchCaches caches;
    private final Problem problem;
    private final DistinctPoints points;
    private final LabelWeights weights;
    private final Cutoff none;

    NestedSignRelaxation(SearchCaches caches, DistinctPoints points) {
        this.caches = caches;
        this.problem = caches.problem;
        this.points = points;
        weights = new LabelWeights(problem.table());
        none = new Cutoff(problem.table().totalWeight().add(1), Tolerance.NONE);
    }

    @Override
    public BigFraction unit() {
        return weights.unit();
    }

    @Override
    public NodeBound initial(Head head) {
        return new FreeCells(Estimate.exactly(0), Map.of());
    }

    /** A cell's pattern and size, which in a child identify its rows. */
    private record Key(int pattern, int rows) {
        static Key of(RowPartition cells, int cell) {
            int pattern = cells.patterns().get(cell).stream()
                    .map(neuron -> 1 << neuron)
                    .sum();
            return new Key(pattern, cells.rows()[cell].length);
        }
    }

    /** The sum of the cells' own optima, each remembered for the children. */
    private final class FreeCells implements NodeBound {
        private final Estimate estimate;
        private final Map<Key, Double> known;

        FreeCells(Estimate estimate, Map<Key, Double> known) {
            this.estimate = estimate;
            this.known = known;
        }

        @Override
        public Estimate estimate() {
            return estimate;
        }

        /** The guess, and then each cell's pattern, size and bound. */
        @Override
        public double[] memo() {
            DoubleStream.Builder memo = DoubleStream.builder().add(estimate.upper());
            known.forEach((key, bound) -> memo.add(key.pattern).add(key.rows).add(bound));
            return memo.build().toArray();
        }

        @Override
        public NodeBound recall(double[] memo) {
            Map<Key, Double> bounds = new HashMap<>();
            for (int at = 1; at < memo.length; at += 3) {
                bounds.put(new Key((int) memo[at], (int) memo[at + 1]), memo[at + 2]);
            }
            return new FreeCells(new Estimate(0, memo[0]), bounds);
        }

        @Override
        public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
            if (count == 0) {
                return this;
            }
            RowPartition cells = child.cells(points, workspace.meter);
            Map<Key, Double> bounds = new HashMap<>();
            double sum = 0;
            for (int cell = 0; cell < cells.count() && sum < cutoff; cell++) {
                Key key = Key.of(cells, cell);
                Double bound = known.get(key);
                if (bound == null) {
                    Cutoff rest = none.at(BigFraction.from(cutoff - sum).multiply(unit()));
                    SubtreeResult answer =
                            cell(child.head(), cells, cell, rest, workspace.meter.used() + CELL_WORK, workspace);
                    // Whole numbers, so that the sum is exact.
                    bound = Math.floor(Fractions.roundDown(
                            Objects.requireNonNull(answer.lower()).divide(unit())));
                }
                bounds.put(key, bound);
                sum += bound;
            }
            return new FreeCells(new Estimate(sum, sum + weights.slack()), bounds);
        }
    }

    /** The best law for one cell alone, as the base of a network. */
    private SubtreeResult cell(
            Head head, RowPartition cells, int cell, Cutoff cutoff, long until, Workspace workspace) {
        int[] rows = cells.rows()[cell];
        boolean held =
                !problem.hasBase() && !head.isOpen && cells.patterns().get(cell).isEmpty();
        if (held || problem.lawSize() == 1) {
            workspace.meter.spend(4000 + 5L * rows.length);
            BigInteger silent = weights.wrong(rows, 0, rows.length, 0);
            BigInteger least = held ? silent : weights.wrong(rows, 0, rows.length, Head.UNDECIDED);
            Affine law = Affine.constant(BigFraction.of(held ? 0 : least.equals(silent) ? -1 : 1));
            BigFraction loss = weights.inDataUnits(least);
            return new SubtreeResult(loss, new SubtreeResult.Found(NetworkWeights.withoutNeurons(law), loss), true);
        }
        NeuronSearch search = caches.regressors(workspace.meter);
        return search.run(caches, search.points().only(rows), cutoff, until, workspace);
    }

    @Override
    public BigFraction exactLower(NodeDomain domain, Meter meter) {
        Workspace workspace = new Workspace();
        workspace.meter = meter;
        RowPartition cells = domain.cells(points, meter);
        BigFraction sum = BigFraction.ZERO;
        for (int cell = 0; cell < cells.count(); cell++) {
            sum = sum.add(
                    Objects.requireNonNull(cell(domain.head(), cells, cell, none, meter.used() + CELL_WORK, workspace)
                            .lower()));
        }
        return sum;
    }

    @Override
    public SubtreeResult solve(NodeDomain leaf, Cutoff cutoff, long until, Workspace workspace) {
        Meter meter = workspace.meter;
        RowPartition cells = leaf.cells(points, meter);
        int[][] uses = CoupledCells.uses(problem, cells.width(), cells.patterns(), meter);
        List<SubtreeResult> parts = new ArrayList<>();
        List<Affine> laws = new ArrayList<>();
        if (!problem.tiesLaws() && CoupledCells.areIndependent(uses)) {
            for (int cell = 0; cell < cells.count(); cell++) {
                parts.add(cell(leaf.head(), cells, cell, cutoff, until, workspace));
                SubtreeResult.Found found = parts.get(cell).best();
                laws.add(found == null ? Affine.ZERO : found.network().base());
            }
        } else {
            solveTied(leaf.head(), cells, uses, cutoff, until, workspace, parts, laws);
        }
        BigFraction lower = BigFraction.ZERO;
        BigFraction loss = BigFraction.ZERO;
        for (SubtreeResult part : parts) {
            lower = lower.add(Objects.requireNonNull(part.lower()));
            loss = loss.add(
                    part.best() == null ? cutoff.incumbent() : part.best().loss());
        }
        boolean finished = parts.stream().allMatch(SubtreeResult::finished) || lower.compareTo(cutoff.value()) >= 0;
        if (loss.compareTo(cutoff.incumbent()) >= 0) {
            return new SubtreeResult(lower, null, finished);
        }
        List<IntegerColumn> regressors = problem.table().regressors();
        List<BigFraction[]> coefficients = laws.stream()
                .map(law -> IntegerColumn.coefficients(regressors, law))
                .toList();
        return new SubtreeResult(
                lower,
                new SubtreeResult.Found(ConvexOutput.withLaws(problem, cells, coefficients, meter), loss),
                finished);
    }

    /** One search for all cells but the one that no law reaches, whose design vector is zero. */
    private void solveTied(
            Head head,
            RowPartition cells,
            int[][] uses,
            Cutoff cutoff,
            long until,
            Workspace workspace,
            List<SubtreeResult> parts,
            List<Affine> laws) {
        Meter meter = workspace.meter;
        List<IntegerColumn> regressors = problem.table().regressors();
        LawLayout layout = problem.layout(CoupledCells.laws(uses));
        DistinctPoints distinct = caches.regressors(meter).points();
        List<int[]> members = new ArrayList<>();
        List<BigInteger[]> vectors = new ArrayList<>();
        Cutoff rest = cutoff;
        for (int cell = 0; cell < cells.count(); cell++) {
            if (uses[cell].length == 0) {
                parts.add(cell(head, cells, cell, cutoff, until, workspace));
                rest = cutoff.at(cutoff.incumbent()
                        .subtract(Objects.requireNonNull(parts.get(0).lower())));
                continue;
            }
            DistinctPoints own = distinct.only(cells.rows()[cell]);
            meter.spend(5L * distinct.rows().length);
            for (int point = 0; point < own.count(); point++) {
                if (own.size(point) > 0) {
                    members.add(own.rowsAt(point));
                    vectors.add(CoupledCells.design(
                            problem, CoupledCells.laws(uses), uses[cell], own.rows()[own.start()[point]]));
                }
            }
        }
        List<Integers> columns = IntStream.range(0, layout.columns())
                .mapToObj(j -> Integers.of(vectors.size(), i -> vectors.get(i)[j]))
                .toList();
        DistinctPoints groups = DistinctPoints.of(members.toArray(int[][]::new));
        LayerInput space =
                new LayerInput(Cone.whole(new Points(columns, meter), meter), groups, NestedSignRelaxation::byColumn);
        SubtreeResult answer = new NeuronSearch(space, false).run(caches, groups, rest, until, workspace);
        parts.add(answer);
        Affine output =
                answer.best() == null ? Affine.ZERO : answer.best().network().base();
        for (int[] used : uses) {
            BigFraction[] law = layout.law(used, column -> output.weights().getOrDefault(column, BigFraction.ZERO));
            laws.add(IntegerColumn.affine(regressors, law));
        }
    }

    private static Affine byColumn(BigFraction[] vector) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        IntStream.range(0, vector.length).forEach(j -> weights.put(j, vector[j]));
        return Affine.of(weights, BigFraction.ZERO);
    }
}
