package dev.stepnet.search;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.geometry.Cone;
import dev.stepnet.geometry.Points;
import dev.stepnet.network.Affine;
import dev.stepnet.output.Block;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Estimate;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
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
final class SignScoring implements Scoring {
    /** The work that one cell's search gets at an inner node. It leaves a true bound if it runs out. */
    private static final long CELL_WORK = 20_000_000;

    private final Context context;
    private final Objective objective;
    private final Groups points;
    private final LabelWeights weights;
    private final Cutoff none;

    SignScoring(Context context, Groups points) {
        this.context = context;
        this.objective = context.objective;
        this.points = points;
        weights = new LabelWeights(objective.table());
        none = new Cutoff(objective.table().totalWeight().add(1), BigFraction.ZERO, BigFraction.ZERO);
    }

    @Override
    public BigFraction unit() {
        return weights.unit();
    }

    @Override
    public Bound initial(Head head) {
        return new FreeCells(Estimate.exactly(0), Map.of());
    }

    /** A cell's pattern and size, which in a child identify its rows. */
    private record Key(int pattern, int rows) {
        static Key of(Cells cells, int cell) {
            int pattern = cells.patterns().get(cell).stream()
                    .map(neuron -> 1 << neuron)
                    .sum();
            return new Key(pattern, cells.rows()[cell].length);
        }
    }

    /** The sum of the cells' own optima, each remembered for the children. */
    private final class FreeCells implements Bound {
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
        public Bound recall(double[] memo) {
            Map<Key, Double> bounds = new HashMap<>();
            for (int at = 1; at < memo.length; at += 3) {
                bounds.put(new Key((int) memo[at], (int) memo[at + 1]), memo[at + 2]);
            }
            return new FreeCells(new Estimate(0, memo[0]), bounds);
        }

        @Override
        public Bound refine(Position child, long[] decided, int count, double cutoff, Workspace workspace) {
            if (count == 0) {
                return this;
            }
            Cells cells = child.cells(points, workspace.meter);
            Map<Key, Double> bounds = new HashMap<>();
            double sum = 0;
            for (int cell = 0; cell < cells.count() && sum < cutoff; cell++) {
                Key key = Key.of(cells, cell);
                Double bound = known.get(key);
                if (bound == null) {
                    Cutoff rest = none.at(BigFraction.from(cutoff - sum).multiply(unit()));
                    Answer answer =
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

    /** The best law for one cell alone, as the base of a draft. */
    private Answer cell(Head head, Cells cells, int cell, Cutoff cutoff, long until, Workspace workspace) {
        int[] rows = cells.rows()[cell];
        boolean held = !objective.hasBase()
                && !head.isOpen
                && cells.patterns().get(cell).isEmpty();
        if (held || objective.lawSize() == 1) {
            workspace.meter.spend(4000 + 5L * rows.length);
            BigInteger silent = weights.wrong(rows, 0, rows.length, 0);
            BigInteger least = held ? silent : weights.wrong(rows, 0, rows.length, Head.UNDECIDED);
            Affine law = Affine.constant(BigFraction.of(held ? 0 : least.equals(silent) ? -1 : 1));
            BigFraction loss = weights.inDataUnits(least);
            return new Answer(loss, new Answer.Found(Draft.withoutNeurons(law), loss), true);
        }
        Space space = context.regressors(workspace.meter);
        return classify(space, space.points().only(rows), true, cutoff, until, workspace);
    }

    private Answer classify(Space space, Groups rows, boolean shared, Cutoff cutoff, long until, Workspace workspace) {
        Answer answer =
                Explorer.search(context.classifier(space, rows, shared, workspace.meter), cutoff, until, workspace);
        Answer.Found found = answer.best();
        return found == null
                ? answer
                : new Answer(
                        answer.lower(),
                        new Answer.Found(found.draft().neuronAsBase(), found.loss()),
                        answer.finished());
    }

    @Override
    public BigFraction exactLower(Position position, Meter meter) {
        Workspace workspace = new Workspace();
        workspace.meter = meter;
        Cells cells = position.cells(points, meter);
        BigFraction sum = BigFraction.ZERO;
        for (int cell = 0; cell < cells.count(); cell++) {
            sum = sum.add(
                    Objects.requireNonNull(cell(position.head(), cells, cell, none, meter.used() + CELL_WORK, workspace)
                            .lower()));
        }
        return sum;
    }

    @Override
    public Answer solve(Position leaf, Cutoff cutoff, long until, Workspace workspace) {
        Meter meter = workspace.meter;
        Cells cells = leaf.cells(points, meter);
        int[][] uses = Block.uses(cells.width(), cells.patterns(), objective.hasBase(), meter);
        List<Answer> parts = new ArrayList<>();
        List<Affine> laws = new ArrayList<>();
        if (Block.areIndependent(uses)) {
            for (int cell = 0; cell < cells.count(); cell++) {
                parts.add(cell(leaf.head(), cells, cell, cutoff, until, workspace));
                Answer.Found found = parts.get(cell).best();
                laws.add(found == null ? Affine.ZERO : found.draft().base());
            }
        } else {
            solveTied(leaf.head(), cells, uses, cutoff, until, workspace, parts, laws);
        }
        BigFraction lower = BigFraction.ZERO;
        BigFraction loss = BigFraction.ZERO;
        for (Answer part : parts) {
            lower = lower.add(Objects.requireNonNull(part.lower()));
            loss = loss.add(
                    part.best() == null ? cutoff.incumbent() : part.best().loss());
        }
        boolean finished = parts.stream().allMatch(Answer::finished) || lower.compareTo(cutoff.value()) >= 0;
        if (loss.compareTo(cutoff.incumbent()) >= 0) {
            return new Answer(lower, null, finished);
        }
        List<Feature> regressors = objective.table().regressors();
        List<BigFraction[]> coefficients =
                laws.stream().map(law -> Feature.coefficients(regressors, law)).toList();
        return new Answer(
                lower, new Answer.Found(ConvexOutput.withLaws(objective, cells, coefficients, meter), loss), finished);
    }

    /** One search for all cells but the one that no law reaches, whose design vector is zero. */
    private void solveTied(
            Head head,
            Cells cells,
            int[][] uses,
            Cutoff cutoff,
            long until,
            Workspace workspace,
            List<Answer> parts,
            List<Affine> laws) {
        Meter meter = workspace.meter;
        List<Feature> regressors = objective.table().regressors();
        int size = objective.lawSize();
        Groups distinct = context.regressors(meter).points();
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
            Groups own = distinct.only(cells.rows()[cell]);
            meter.spend(5L * distinct.rows().length);
            for (int point = 0; point < own.count(); point++) {
                if (own.size(point) > 0) {
                    members.add(Arrays.copyOfRange(own.rows(), own.start()[point], own.start()[point + 1]));
                    vectors.add(Block.design(objective, Block.laws(uses), uses[cell], own.rows()[own.start()[point]]));
                }
            }
        }
        List<Integers> columns = IntStream.range(0, Block.laws(uses) * size)
                .mapToObj(j -> Integers.of(vectors.size(), i -> vectors.get(i)[j]))
                .toList();
        Groups groups = Groups.of(members.toArray(int[][]::new));
        Space space = new Space(Cone.whole(new Points(columns, meter), meter), groups, SignScoring::byColumn);
        Answer answer = classify(space, groups, false, rest, until, workspace);
        parts.add(answer);
        Affine output =
                answer.best() == null ? Affine.ZERO : answer.best().draft().base();
        for (int[] used : uses) {
            BigFraction[] law = new BigFraction[size];
            Arrays.setAll(
                    law,
                    j -> Arrays.stream(used)
                            .mapToObj(k -> output.weights().getOrDefault(k * size + j, BigFraction.ZERO))
                            .reduce(BigFraction.ZERO, BigFraction::add));
            laws.add(Feature.affine(regressors, law));
        }
    }

    private static Affine byColumn(BigFraction[] vector) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        IntStream.range(0, vector.length).forEach(j -> weights.put(j, vector[j]));
        return Affine.of(weights, BigFraction.ZERO);
    }
}
