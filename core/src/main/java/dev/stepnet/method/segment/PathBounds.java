package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/** The cheapest ways through a {@link BreakRangeGraph}, as bounds on the paths that they stand for. */
final class PathBounds {
    private final BreakRangeGraph graph;
    private final int pieces;

    /** For each k and node, the least total from the start in at most k edges. */
    private final double[][] forward;

    /** Likewise to the end. */
    private final double[][] backward;

    PathBounds(BreakRangeGraph graph, int pieces, Meter meter) {
        this.graph = graph;
        this.pieces = pieces;
        forward = totals(0, graph.from, graph.to, meter);
        backward = totals(1, graph.to, graph.from, meter);
    }

    private double[][] totals(int origin, int[] near, int[] far, Meter meter) {
        double[][] totals = new double[pieces + 1][];
        totals[0] = new double[graph.nodes()];
        Arrays.fill(totals[0], Double.POSITIVE_INFINITY);
        totals[0][origin] = 0;
        for (int k = 1; k <= pieces; k++) {
            meter.spend(2L * graph.edges + graph.nodes());
            double[] before = totals[k - 1];
            double[] after = before.clone();
            for (int e = 0; e < graph.edges; e++) {
                double total = graph.join(before[near[e]], graph.bound[e]);
                if (total < after[far[e]]) {
                    after[far[e]] = total;
                }
            }
            totals[k] = after;
        }
        return totals;
    }

    private double proven(double total) {
        return Rounding.down(total, pieces + 1L);
    }

    /** A bound on every path of the graph, which is infinite if there is none. */
    double lower() {
        return proven(forward[pieces][1]);
    }

    /** A bound on the paths whose k-th break is in a node. */
    double throughNode(int node, int k) {
        return proven(graph.join(forward[k][node], backward[pieces - k][node]));
    }

    /** For each edge, a bound on the paths that use it. */
    double[] throughEdges(Meter meter) {
        double[] through = new double[graph.edges];
        Arrays.fill(through, Double.POSITIVE_INFINITY);
        for (int k = 0; k < pieces; k++) {
            meter.spend(2L * graph.edges);
            double[] before = forward[k];
            double[] after = backward[pieces - 1 - k];
            for (int e = 0; e < through.length; e++) {
                double rest = graph.join(before[graph.from[e]], after[graph.to[e]]);
                if (rest < through[e]) {
                    through[e] = rest;
                }
            }
        }
        Arrays.setAll(through, e -> proven(graph.join(through[e], graph.bound[e])));
        return through;
    }

    /** The edges of a cheapest way, in order. Ties go to the same edges each time, so one way is followed to its end. */
    int[] best(Meter meter) {
        int[] edges = new int[pieces];
        int first = pieces;
        for (int k = pieces, node = 1; node != 0; k--) {
            if (forward[k][node] < forward[k - 1][node]) {
                int e = 0;
                while (graph.to[e] != node
                        || graph.join(forward[k - 1][graph.from[e]], graph.bound[e]) > forward[k][node]) {
                    e++;
                }
                meter.spend(e);
                edges[--first] = e;
                node = graph.from[e];
            }
        }
        return Arrays.copyOfRange(edges, first, pieces);
    }
}
