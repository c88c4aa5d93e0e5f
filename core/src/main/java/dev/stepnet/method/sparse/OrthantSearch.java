package dev.stepnet.method.sparse;

import dev.stepnet.method.sparse.Directions.Direction;
import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Searches the non-negative mixes of some literals, as a closed simplex of directions. It halves edges until each part's
 * matching reaches the cutoff. Ties can stall that, and then the columns go to the search of cones. It serves one thread.
 */
final class OrthantSearch implements LiteralSearch {
    private final Directions directions;
    private final DirectionCache shared;

    /** Directions on all of the literals recur only within one orthant. */
    private final DirectionCache own;

    private final Directions.Buffers buffers;
    private final int size;
    private final long[] common;
    private final List<Matching> matchings = new ArrayList<>();
    private final Set<List<Integer>> searched = new HashSet<>();
    private int splitsLeft;

    OrthantSearch(Directions directions, DirectionCache shared, int size) {
        this.directions = directions;
        this.shared = shared;
        this.size = size;
        own = new DirectionCache(directions);
        buffers = directions.new Buffers();
        common = new long[directions.size()];
    }

    @Override
    public void forget() {
        searched.clear();
    }

    @Override
    public void search(SparseRunner runner, int[] literals, Matching matching) {
        int[] columns =
                Arrays.stream(literals).map(literal -> literal >> 1).sorted().toArray();
        List<Integer> subset = Arrays.stream(columns).boxed().toList();
        if (searched.contains(subset)) {
            return;
        }
        Direction[] corners = new Direction[size];
        int[] edges = new int[size * size];
        for (int a = 0; a < size; a++) {
            corners[a] = directions.axes[literals[a]];
            measure(corners, a, a, edges);
        }
        own.clear();
        splitsLeft = patience();
        if (!refine(runner, corners, edges, matching, 0)) {
            searched.add(subset);
            runner.searchCones(0, columns);
        }
    }

    /** Splits that cost about as much as a search of cones. Matchings within blocks stall sooner. */
    private int patience() {
        return (size == 2 ? 40 : size == 3 ? 400 : 5000) / (directions.blocks > 1 ? size * size : 1);
    }

    /** An edge's length is the number of pairs that its ends order differently. */
    private void measure(Direction[] corners, int corner, int count, int[] edges) {
        for (int other = 0; other < count; other++) {
            if (other != corner) {
                edges[Math.max(corner, other) * size + Math.min(corner, other)] =
                        Bits.differing(corners[corner].conflicts(), corners[other].conflicts());
            }
        }
    }

    /** Returns false if some part is left. */
    private boolean refine(SparseRunner runner, Direction[] corners, int[] edges, Matching parent, int depth) {
        int longest = size;
        for (int edge = size; edge < edges.length; edge++) {
            longest = edges[edge] > edges[longest] ? edge : longest;
        }
        int[] ends = {longest / size, longest % size};
        Direction middle =
                splitsLeft-- > 0 && edges[longest] > 0 ? midway(runner, corners[ends[0]], corners[ends[1]]) : null;
        if (middle == null) {
            return false;
        }
        long[] others = middle.conflicts();
        for (int corner = 0; corner < size; corner++) {
            others = corner == ends[0] || corner == ends[1]
                    ? others
                    : Bits.and(others, corners[corner].conflicts(), common);
        }
        while (matchings.size() < 2 * depth + 2) {
            matchings.add(new Matching(directions));
        }
        Matching[] halves = {matchings.get(2 * depth), matchings.get(2 * depth + 1)};
        for (int half = 0; half < 2; half++) {
            halves[half].copy(parent);
            halves[half].reaches(goal(runner), others, corners[ends[1 - half]].conflicts(), false, runner.meter());
        }
        runner.workspace.nodes += 2;
        int sooner = halves[0].size() <= halves[1].size() ? 0 : 1;
        for (int half : new int[] {sooner, 1 - sooner}) {
            if (halves[half].size() < goal(runner)) {
                Direction[] part = corners.clone();
                int[] partEdges = edges.clone();
                part[ends[half]] = middle;
                runner.meter().spend((long) size * common.length / 2);
                measure(part, ends[half], size, partEdges);
                if (!refine(runner, part, partEdges, halves[half], depth + 1)) {
                    return false;
                }
            }
        }
        return true;
    }

    private int goal(SparseRunner runner) {
        return directions.copies.reaching(runner.cutoff());
    }

    /** The direction between two, whose own best neuron is scored if it may gain. Null if halving is of no more use. */
    private @Nullable Direction midway(SparseRunner runner, Direction a, Direction b) {
        Directions.Weights weights = a.weights().midway(b.weights());
        if (weights == null) {
            return null;
        }
        runner.meter().spend(directions.work() / 2);
        Direction middle = (weights.size() < size ? shared : own).of(weights, buffers);
        if (middle.errors() < goal(runner)) {
            BigFraction sign = BigFraction.of(directions.copies.firesOnSecondLabel() ? 1 : -1);
            runner.leaf(List.of(directions.neuron(middle)), Affine.of(Map.of(0, sign.multiply(2)), sign.negate()));
        }
        // No matching is larger than those errors. They stay below the goal where weights were rounded, or a region is
        // too small.
        return middle.errors() < goal(runner) ? null : middle;
    }
}
