package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.SubsetTrees;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Zero-one loss, for networks whose output rises with a few literals. It branches on the cluster that each literal lies in,
 * and a {@link Matching} bounds each node. The choices of literals that are left go to a {@link LiteralSearch}.
 */
final class MatchingBranching implements Branching {
    /** With so many choices of literals, searching a few of them twice costs next to nothing. */
    private static final double MANY_CHOICES = 1e6;

    private final int size;

    /** Whether a column may be chosen more than once, with either sign. */
    private final boolean repeats;

    private final Directions directions;
    private final LiteralClusters clusters;
    private final DirectionCache cache;
    private final ThreadLocal<Walk> walks;

    /**
     * Literals that are tried with each other one before the whole walk, for a good network early; or none. Saved paths
     * depend on them, so another way to choose them, or another {@link #MANY_CHOICES}, needs a new {@link SparseSpace.Kind}.
     */
    private final int[] promising;

    /** For one neuron, or for four on one input each. */
    MatchingBranching(Problem problem, SubsetTrees trees, int[] layout, Meter meter) {
        int width = trees.shape.width(0);
        size = width * problem.modelClass().maxInputs();
        repeats = width > 1;
        directions = new Directions(problem, meter);
        clusters = new LiteralClusters(directions, layout, meter);
        cache = new DirectionCache(directions);
        double choices = IntStream.rangeClosed(1, size)
                .mapToDouble(taken -> (double) directions.axes.length / taken)
                .reduce(1, (a, b) -> a * b);
        promising = repeats || choices < MANY_CHOICES ? new int[0] : promising(meter);
        if (repeats) {
            BoxSearch.Table table = new BoxSearch.Table(
                    problem.table(),
                    Thresholds.ofLiterals(problem.table(), 1, new long[0], meter),
                    MonotoneGate.of(trees.heads, width));
            walks = ThreadLocal.withInitial(
                    () -> new Walk(new BoxSearch(table, !directions.copies.firesOnSecondLabel())));
        } else {
            walks = ThreadLocal.withInitial(() -> new Walk(new OrthantSearch(directions, cache, size)));
        }
    }

    /** All literals of a neuron but one, each leaving the smallest matching given those before it. */
    private int[] promising(Meter meter) {
        int[] taken = new int[size - 1];
        long[] shared = new long[directions.size()];
        Arrays.fill(shared, -1);
        for (int count = 0; count < taken.length; count++) {
            int least = Integer.MAX_VALUE;
            for (int literal = 0; literal < directions.axes.length; literal++) {
                if (readsColumn(taken, count, literal)) {
                    continue;
                }
                Matching matching = new Matching(directions);
                if (!matching.reaches(least, shared, clusters.conflicts[literal], false, meter)) {
                    least = matching.size();
                    taken[count] = literal;
                }
            }
            Bits.and(shared, clusters.conflicts[taken[count]], shared);
        }
        return taken;
    }

    private static boolean readsColumn(int[] literals, int count, int literal) {
        return Arrays.stream(literals, 0, count).anyMatch(own -> own >> 1 == literal >> 1);
    }

    @Override
    public int[] layout() {
        return clusters.parts;
    }

    @Override
    public void shed() {
        cache.shed();
    }

    @Override
    public void walk(SparseRunner runner) {
        Walk walk = walks.get();
        int[] chosen = new int[size];
        Arrays.fill(chosen, clusters.root());
        walk.literals.forget();
        if (promising.length == 0) {
            walk.descend(runner, chosen, walk.empty, 0);
            return;
        }
        int literals = directions.axes.length;
        Cursor cursor = runner.cursor();
        for (int last = cursor.first(0, 0); cursor.enters(0, last, literals + 1, 0); last++) {
            if (last == literals) {
                walk.descend(runner, chosen, walk.empty, 1);
            } else if (!readsColumn(promising, promising.length, last)) {
                int[] trial = Arrays.copyOf(promising, size);
                trial[size - 1] = last;
                walk.descend(runner, trial, walk.empty, 1);
            }
        }
    }

    /** One thread's matchings and buffers. */
    private final class Walk {
        private final Matching empty = new Matching(directions);
        private final List<Matching> matchings = new ArrayList<>();
        private final long[] common = new long[directions.size()];
        private final LiteralSearch literals;

        Walk(LiteralSearch literals) {
            this.literals = literals;
        }

        /**
         * Splits the cluster with the fewest conflicts, choosing how many of its literals lie in its first part.
         *
         * @param chosen a cluster for each literal, equal ones being neighbours
         */
        void descend(SparseRunner runner, int[] chosen, Matching matching, int depth) {
            int from = -1;
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < i && !repeats && clusters.sizes[chosen[i]] == 1; j++) {
                    // In one neuron, a column has only one sign.
                    if (chosen[j] == (chosen[i] ^ 1)) {
                        return;
                    }
                }
                from = clusters.sizes[chosen[i]] > 1
                                && (from < 0 || clusters.counts[chosen[i]] < clusters.counts[chosen[from]])
                        ? i
                        : from;
            }
            if (from < 0) {
                if (!rejects(runner, chosen, matching, depth, false)) {
                    literals.search(runner, chosen, matchings.get(depth));
                }
                return;
            }
            int split = chosen[from];
            int count = 1;
            while (from + count < size && chosen[from + count] == split) {
                count++;
            }
            int first = clusters.part(split, 0);
            int second = clusters.part(split, 1);
            int least = repeats ? 0 : Math.max(0, count - clusters.sizes[second]);
            int end = (repeats ? count : Math.min(count, clusters.sizes[first])) + 1;
            double bound = (double) matching.size() * directions.copies.weight();
            Cursor cursor = runner.cursor();
            for (int inFirst = cursor.first(depth, least); cursor.enters(depth, inFirst, end, bound); inFirst++) {
                Arrays.fill(chosen, from, from + inFirst, first);
                Arrays.fill(chosen, from + inFirst, from + count, second);
                // With literals in both parts, the conflicts are the parent's.
                if ((inFirst > 0 && inFirst < count) || cursor.isReturning(depth + 1)) {
                    descend(runner, chosen, matching, depth + 1);
                } else if (!rejects(runner, chosen, matching, depth, true)) {
                    descend(runner, chosen, matchings.get(depth), depth + 1);
                }
            }
            Arrays.fill(chosen, from, from + count, split);
        }

        private boolean rejects(SparseRunner runner, int[] chosen, Matching parent, int depth, boolean hasty) {
            runner.workspace.nodes++;
            while (matchings.size() <= depth) {
                matchings.add(new Matching(directions));
            }
            long[] last = clusters.conflicts[chosen[0]];
            long[] others = last;
            for (int i = 1, distinct = 1; i < size; i++) {
                if (chosen[i] != chosen[i - 1]) {
                    others = distinct++ == 1 ? last : Bits.and(others, last, common);
                    last = clusters.conflicts[chosen[i]];
                }
            }
            runner.meter().spend((size - 2L) * common.length / 4);
            Matching matching = matchings.get(depth);
            matching.copy(parent);
            return matching.reaches(directions.copies.reaching(runner.cutoff()), others, last, hasty, runner.meter());
        }
    }
}
