package dev.stepnet.method.tree;

import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How the laws of some occupied cells hang together.
 *
 * @param uses for each cell, the free laws that it sums
 * @param tiedLaws the number of free laws if the cells' laws are tied, and otherwise 0
 */
record Ties(int[][] uses, int tiedLaws) {
    static final Ties NONE = new Ties(new int[0][], 0);

    /** Finds the ties of one problem. */
    static final class Cache {
        private static final int MAX_CACHED = 100_000;

        private record Layer(int width, List<BitSet> patterns) {}

        private final Problem problem;
        private final Map<Layer, Ties> known = new ConcurrentHashMap<>();

        Cache(Problem problem) {
            this.problem = problem;
        }

        /** The ties of a child, which are its parent's unless a new cell is occupied. */
        Ties after(Ties parent, Head head, int[] cells, Meter meter) {
            if (cells.length == parent.uses.length) {
                return parent;
            }
            if (head.isOpen) {
                int[][] own = new int[cells.length][];
                Arrays.setAll(own, slot -> new int[] {slot});
                return new Ties(own, 0);
            }
            if (known.size() > MAX_CACHED) {
                known.clear();
            }
            meter.spend(200L * cells.length);
            return known.computeIfAbsent(
                    new Layer(
                            head.lastWidth,
                            Arrays.stream(cells).mapToObj(head::pattern).toList()),
                    layer -> {
                        int[][] uses = CoupledCells.uses(problem, head.lastWidth, layer.patterns, meter.uncounted());
                        boolean tied = problem.tiesLaws() || !CoupledCells.areIndependent(uses);
                        return new Ties(uses, tied ? CoupledCells.laws(problem, head.lastWidth, uses) : 0);
                    });
        }
    }
}
