package dev.stepnet.method.sparse;

import dev.stepnet.method.sparse.Thresholds.Range;
import dev.stepnet.method.tree.SubsetTrees;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowCounts;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A constant plus a few neurons with constant terms, under squared loss. A node holds a {@link NeuronSet} for each neuron.
 * {@link SettledRows} bounds it and, for neurons on one input, so does a {@link CorrelationBound}. The base makes a neuron
 * as good as its complement, so only one of the two is listed.
 */
final class SumBranching implements Branching {
    /** So that a set of regions, or of patterns of signs, is one word. */
    static final int MAX_WIDTH = 6;

    private final int width;
    private final int rows;
    private final RowCounts counts;
    private final int minRows;
    private final SettledRows.Table table;
    private final @Nullable CentredTarget target;
    private final @Nullable StepCorrelations correlations;
    private final NeuronSets sets;

    /** The most that rounding has taken from a step's score, or adds in solving for the gain. */
    private double doubt;

    SumBranching(Problem problem, SubsetTrees trees, Meter meter) {
        width = trees.shape.width(0);
        rows = problem.table().rows();
        counts = problem.table().counts();
        minRows = problem.modelClass().minRows();
        table = new SettledRows.Table(problem);
        if (problem.modelClass().maxInputs() > 1) {
            target = null;
            correlations = null;
            sets = new NeuronSets(ConeSet.onAllSubsets(problem, trees, new long[0], meter).stream()
                    .map(whole -> whole.split(meter).first())
                    .toList());
            return;
        }
        target = CentredTarget.suits(problem) ? new CentredTarget(problem) : null;
        List<Thresholds> steps = new ArrayList<>();
        for (IntegerColumn input : problem.table().inputs()) {
            Thresholds own = steps(problem.table(), input, steps.size(), meter);
            if (own.sizes().length > 0) {
                steps.add(own);
            }
        }
        correlations = target == null ? null : new StepCorrelations(target, steps, width, meter);
        sets = new NeuronSets(steps.stream().map(Thresholds::all).toList());
    }

    /** A step with no weight on one side changes no loss and only divides regions, so it is left out. */
    private Thresholds steps(IntegerTable data, IntegerColumn input, int place, Meter meter) {
        DistinctPoints values = DistinctPoints.by(List.of(input), rows, meter);
        int[] order = values.rows();
        int[] weighty = IntStream.range(0, rows)
                .filter(at -> data.weights().values().signum(order[at]) > 0)
                .toArray();
        int[] sizes = Arrays.stream(values.start())
                .filter(size -> weighty.length > 0 && size > weighty[0] && size <= weighty[weighty.length - 1])
                .toArray();
        double[] scores = new double[target == null ? 0 : sizes.length];
        double weight = 0;
        double sum = 0;
        for (int step = 0, at = 0; target != null && step < sizes.length; step++) {
            for (; at < sizes[step]; at++) {
                weight += target.weights.each[order[at]];
                sum += target.products[order[at]];
            }
            scores[step] = sum * target.normaliser(weight);
            doubt = Math.max(
                    doubt, 2 * target.noise * target.normaliser(weight) + 1e-13 * Math.sqrt(Math.abs(target.spread)));
        }
        // A step's correlations change evenly with this angle, and so fastest near the ends.
        double[] positions = Arrays.stream(sizes)
                .mapToDouble(size -> StrictMath.asin(Math.sqrt((double) size / rows)))
                .toArray();
        return new Thresholds(place, input, true, order, sizes, positions, scores, new long[0]);
    }

    @Override
    public void shed() {
        sets.shed();
        if (correlations != null) {
            correlations.shed();
        }
    }

    /** Each width is searched for itself, since one more neuron can make a region too small. */
    @Override
    public void walk(SparseRunner runner) {
        Cursor cursor = runner.cursor();
        for (int used = cursor.first(0, 0); cursor.enters(0, used, width + 1, 0); used++) {
            if (used == 0) {
                runner.leaf(List.of(), null);
            } else {
                new Walk(runner, used).assign(0, 0);
            }
        }
    }

    /** The search with some number of neurons. */
    private final class Walk {
        private final SparseRunner runner;
        private final Cursor cursor;
        private final Meter meter;
        private final NeuronSet[] chosen;
        private final SettledRows settled;
        private final @Nullable CorrelationBound gains;

        Walk(SparseRunner runner, int used) {
            this.runner = runner;
            cursor = runner.cursor();
            meter = runner.meter();
            chosen = new NeuronSet[used];
            settled = new SettledRows(table, chosen, meter);
            gains = correlations == null ? null : new CorrelationBound(correlations, doubt, chosen, meter);
        }

        /** The neurons can be exchanged, so they take their roots in order. */
        void assign(int neuron, int least) {
            if (neuron == chosen.length) {
                search(0, -1, null, -1L >>> (64 - (1 << chosen.length)));
                return;
            }
            for (int root = cursor.first(neuron + 1, least);
                    cursor.enters(neuron + 1, root, sets.roots.length, 0);
                    root++) {
                chosen[neuron] = sets.roots[root];
                assign(neuron + 1, root);
            }
        }

        private void search(int depth, int changed, @Nullable NeuronSet split, long parentSigns) {
            if (!canAscend()) {
                return;
            }
            runner.workspace.nodes++;
            long signs = gains == null || target == null
                    ? parentSigns
                    : gains.sift(depth, changed, parentSigns, target.gainNeeded(runner.cutoff()));
            if (signs == 0) {
                return;
            }
            double bound = settled.bound(depth, split, runner.cutoff());
            if (bound >= runner.cutoff() || !NeuronSet.canFill(chosen, chosen.length, rows, counts, minRows)) {
                return;
            }
            int widest = 0;
            for (int j = 1; j < chosen.length; j++) {
                widest = chosen[j].extent() > chosen[widest].extent() ? j : widest;
            }
            NeuronSet parent = chosen[widest];
            if (parent.open == 0) {
                runner.leaf(Arrays.stream(chosen).map(set -> set.neuron(meter)).toList(), null);
                return;
            }
            NeuronSet.Halves halves = sets.halves(parent, meter);
            int level = 1 + chosen.length + depth;
            for (int half = cursor.first(level, 0); cursor.enters(level, half, 2, bound); half++) {
                chosen[widest] = halves.get(half);
                search(depth + 1, widest, parent, signs);
            }
            chosen[widest] = parent;
        }

        /** Steps on one column can be put in order, and two that are equal are one. */
        private boolean canAscend() {
            for (int j = 1; j < chosen.length; j++) {
                if (chosen[j - 1] instanceof Range a
                        && chosen[j] instanceof Range b
                        && a.steps.column() == b.steps.column()
                        && a.from >= b.to) {
                    return false;
                }
            }
            return true;
        }
    }
}
