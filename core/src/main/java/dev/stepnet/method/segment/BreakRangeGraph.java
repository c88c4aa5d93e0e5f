package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.BitSet;

/**
 * A coarse picture of all paths. A node is a range of positions, and an edge stands for every piece that starts in one
 * range and ends in another, or in the same. Its bound is on the rows that all those pieces share. Node 0 is the start
 * of the series and node 1 its end.
 */
final class BreakRangeGraph {
    /** The bound was pieced together from those of parts. */
    static final byte INHERITED = 0;

    static final byte ESTIMATED = 1;

    /** The edge is a single piece, and no work would raise its bound. */
    static final byte SOLVED = 2;

    final int[] low;
    final int[] high;
    int edges;
    final int[] from;
    final int[] to;
    final double[] bound;
    final byte[] stage;

    private final Series series;
    private final boolean takesLargest;

    private BreakRangeGraph(Series series, int nodes, int capacity) {
        this.series = series;
        takesLargest = series.takesLargest();
        low = new int[nodes];
        high = new int[nodes];
        from = new int[capacity];
        to = new int[capacity];
        bound = new double[capacity];
        stage = new byte[capacity];
    }

    /** The graph with one range for all breaks. The series must have room for a break. */
    static BreakRangeGraph whole(Series series) {
        BreakRangeGraph graph = new BreakRangeGraph(series, 3, 4);
        graph.place(1, series.end(), series.end());
        graph.place(2, series.firstEnd(0), series.lastStart(series.end()));
        graph.add(0, 1, 0, INHERITED);
        graph.add(0, 2, 0, INHERITED);
        graph.add(2, 2, 0, ESTIMATED);
        graph.add(2, 1, 0, INHERITED);
        return graph;
    }

    private void place(int node, int first, int last) {
        low[node] = first;
        high[node] = last;
    }

    /** Leaves out an edge whose longest piece has too few rows. */
    private void add(int a, int b, double value, byte reached) {
        if (series.allows(low[a], high[b])) {
            from[edges] = a;
            to[edges] = b;
            bound[edges] = value;
            stage[edges++] = reached;
        }
    }

    int nodes() {
        return low.length;
    }

    /** The points within a range, which no edge's bound counts. */
    int width(int node) {
        return high[node] - low[node];
    }

    int middle(int node) {
        return (low[node] + high[node]) >>> 1;
    }

    boolean isSinglePiece(int edge) {
        return low[from[edge]] == high[from[edge]] && low[to[edge]] == high[to[edge]];
    }

    /** The edges that {@link #refined} may need. */
    int edgesAfter(BitSet kept, BitSet halved) {
        return kept.stream()
                .map(e -> (halved.get(from[e]) ? 2 : 1) * (halved.get(to[e]) ? 2 : 1))
                .sum();
    }

    /**
     * The graph of some of the edges, with some ranges halved. A piece that starts in a first half, or ends in a second
     * half, has more rows for certain than its edge knew of, and their cost joins its bound.
     *
     * @param heads for each halved range, a bound on the rows from its first position to the first of its second half
     * @param tails likewise, from the last position of its first half to its own last
     */
    BreakRangeGraph refined(BitSet kept, BitSet halved, double[] heads, double[] tails, Meter meter) {
        BitSet used = new BitSet();
        used.set(0, 2);
        kept.stream().forEach(e -> {
            used.set(from[e]);
            used.set(to[e]);
        });
        int[] first = new int[nodes() + 1];
        for (int node = 0; node < nodes(); node++) {
            first[node + 1] = first[node] + (!used.get(node) ? 0 : halved.get(node) ? 2 : 1);
        }
        BreakRangeGraph next = new BreakRangeGraph(series, first[nodes()], edgesAfter(kept, halved));
        used.stream().forEach(node -> {
            next.place(first[node], low[node], halved.get(node) ? middle(node) : high[node]);
            if (halved.get(node)) {
                next.place(first[node] + 1, middle(node) + 1, high[node]);
            }
        });
        for (int e = kept.nextSetBit(0); e >= 0; e = kept.nextSetBit(e + 1)) {
            meter.spend(20);
            for (int a = first[from[e]]; a < first[from[e] + 1]; a++) {
                for (int b = first[to[e]]; b < first[to[e] + 1]; b++) {
                    boolean earlier = next.high[a] < high[from[e]];
                    boolean later = next.low[b] > low[to[e]];
                    if (from[e] == to[e]) {
                        // Pieces within one range share no row, and those between its halves just one point.
                        if (a <= b) {
                            next.add(a, b, 0, a == b ? ESTIMATED : INHERITED);
                        }
                    } else if (earlier || later) {
                        double more = join(earlier ? tails[from[e]] : 0, later ? heads[to[e]] : 0);
                        next.add(a, b, Rounding.down(join(bound[e], more), 2), INHERITED);
                    } else {
                        next.add(a, b, bound[e], stage[e]);
                    }
                }
            }
        }
        return next;
    }

    /** As {@link Series#join}, which is too slow for the inner loops of {@link PathBounds}. */
    double join(double a, double b) {
        return takesLargest ? Math.max(a, b) : a + b;
    }
}
