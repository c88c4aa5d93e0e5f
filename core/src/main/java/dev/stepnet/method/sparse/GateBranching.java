package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.SubsetTrees;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowCounts;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;

/**
 * Up to four neurons under zero-one loss. A node holds a {@link NeuronSet} for each neuron but the last, and for the last a
 * list of the sets that can still win, over all columns. The gate is monotone, so a row is best off if each neuron that
 * may fire on it does so just when it has the second label. A row that is wrong even then is wrong throughout the node.
 */
final class GateBranching implements Branching {
    private final int width;
    private final int rows;
    private final RowCounts counts;
    private final int minRows;
    private final long[] positive;
    private final long[] all;
    private final RowWeights weights;
    private final List<MonotoneGate> gates;
    private final NeuronSets sets;

    GateBranching(Problem problem, SubsetTrees trees, Meter meter) {
        IntegerTable table = problem.table();
        width = trees.shape.width(0);
        rows = table.rows();
        counts = problem.table().counts();
        minRows = problem.modelClass().minRows();
        positive = Bits.of(rows, table::isPositive);
        all = Bits.of(rows, row -> true);
        weights = new RowWeights(table);
        gates = MonotoneGate.of(trees.heads, width);
        sets = new NeuronSets(
                problem.modelClass().maxInputs() > 1
                        ? ConeSet.onAllSubsets(problem, trees, positive, meter)
                        : Thresholds.ofLiterals(table, minRows, positive, meter).stream()
                                .map(Thresholds::all)
                                .toList());
    }

    @Override
    public void shed() {
        sets.shed();
    }

    @Override
    public void walk(SparseRunner runner) {
        Cursor cursor = runner.cursor();
        for (int gate = cursor.first(0, 0); cursor.enters(0, gate, gates.size(), 0); gate++) {
            new Walk(runner, gates.get(gate)).assign(0, 0);
        }
    }

    /** The search under one gate. */
    private final class Walk {
        private final SparseRunner runner;
        private final Cursor cursor;
        private final Meter meter;
        private final MonotoneGate gate;
        private final NeuronSet[] chosen = new NeuronSet[width];

        /** The lists for the last neuron, one after another along the path. */
        private NeuronSet[] listed = Arrays.copyOf(sets.roots, 2 * sets.roots.length + 16);

        private int top;

        /** The rows whose label the last neuron decides. */
        private final long[] deciding = new long[all.length];

        private final long[] lost = new long[all.length];

        /** The weight of the rows that are wrong whatever the last neuron does. */
        private long certain;

        /** What the last neuron must stay below. */
        private long allowance;

        private long tests;

        Walk(SparseRunner runner, MonotoneGate gate) {
            this.runner = runner;
            this.gate = gate;
            cursor = runner.cursor();
            meter = runner.meter();
        }

        /** Gives each neuron a root. Those that can be exchanged take theirs in order. */
        void assign(int neuron, int previous) {
            int least = gate.followsTwin(neuron) ? previous : 0;
            if (neuron == width - 1) {
                search(least, sets.roots.length, width);
                return;
            }
            for (int root = cursor.first(neuron + 1, least);
                    cursor.enters(neuron + 1, root, sets.roots.length, 0);
                    root++) {
                chosen[neuron] = sets.roots[root];
                assign(neuron + 1, root);
            }
        }

        /** Sifts the parent's list, which ends at the top of all lists, and splits the set with the most open rows. */
        private void search(int from, int to, int depth) {
            runner.workspace.nodes++;
            settle();
            if (allowance <= 0 || !NeuronSet.canFill(chosen, width - 1, rows, counts, minRows)) {
                return;
            }
            int widest = 0;
            int open = 0;
            for (int j = 0; j < width - 1; j++) {
                if (chosen[j].open > open) {
                    open = chosen[j].open;
                    widest = j;
                }
            }
            top = to;
            for (int at = from; at < to; at++) {
                sift(listed[at], open);
            }
            meter.spend(tests * weights.work());
            tests = 0;
            int end = top;
            if (end == to) {
                return;
            }
            NeuronSet parent = chosen[widest];
            NeuronSet.Halves halves = sets.halves(parent, meter);
            double bound = (double) certain;
            for (int half = cursor.first(depth, 0); cursor.enters(depth, half, 2, bound); half++) {
                chosen[widest] = halves.get(half);
                search(to, end, depth + 1);
            }
            chosen[widest] = parent;
        }

        /** Works out what the other neurons leave to the last, each row being given its best luck. */
        private void settle() {
            int[] terms = gate.terms();
            int last = 1 << (width - 1);
            for (int word = 0; word < all.length; word++) {
                long label = positive[word];
                long ifSilent = 0;
                long ifFiring = 0;
                for (int term : terms) {
                    long passes = all[word];
                    for (int rest = term & ~last; rest != 0; rest &= rest - 1) {
                        passes &= chosen[Integer.numberOfTrailingZeros(rest)].wrong[word] ^ label;
                    }
                    ifFiring |= passes;
                    ifSilent |= term < last ? passes : 0;
                }
                deciding[word] = ifFiring ^ ifSilent;
                lost[word] = (label & ~ifFiring) | (~label & ifSilent);
            }
            meter.spend(20 + 3L * all.length * terms.length);
            certain = weights.common(lost, all);
            allowance = (long) runner.cutoff() - certain;
        }

        /** Lists the parts of a set that can still win, each with at most so many open rows. With none open it scores them. */
        private void sift(NeuronSet set, int open) {
            tests++;
            if (weights.common(set.wrong, deciding) >= allowance) {
                return;
            }
            if (set.open > open) {
                NeuronSet.Halves halves = sets.halves(set, meter);
                sift(halves.first(), open);
                sift(halves.second(), open);
            } else if (open == 0) {
                score(set);
            } else {
                if (top == listed.length) {
                    listed = Arrays.copyOf(listed, 2 * top);
                }
                listed[top++] = set;
            }
        }

        private void score(NeuronSet last) {
            chosen[width - 1] = last;
            if (NeuronSet.canFill(chosen, width, rows, counts, minRows)) {
                runner.leaf(Arrays.stream(chosen).map(set -> set.neuron(meter)).toList(), gate.gate());
                allowance = (long) runner.cutoff() - certain;
            }
        }
    }
}
