package dev.stepnet.method.segment;

import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best path under any costs while asking for few of them. Each round discards the edges of a {@link BreakRangeGraph}
 * through which no path is below the cutoff, and sharpens the most promising: an inherited bound is estimated, an
 * estimated edge has its ranges halved, and a single piece is solved.
 */
final class RangeRefinement {
    private static final int MAX_EDGES = 1 << 22;
    private static final long MAX_TOTALS = 1 << 23;
    private static final int SAMPLES = 256;

    /** Looking for better networks gets one part in this many of the work. */
    private static final int SUGGESTION_SHARE = 6;

    private final Series series;
    private final Costs costs;
    private final SolvedCosts solved;
    private final @Nullable BinarySegmentation splitter;
    private final PathFitter fitter;
    private final ForkJoin jobs;
    private final Meter meter;
    private BreakRangeGraph graph;
    private long nextSuggestion;

    /** The least bound of all that was discarded. */
    private double floor = Double.POSITIVE_INFINITY;

    /** The heuristic, if there is one, must be on the same costs. */
    RangeRefinement(
            Series series, Costs costs, @Nullable BinarySegmentation splitter, PathFitter fitter, ForkJoin jobs) {
        this.series = series;
        this.costs = costs;
        this.splitter = splitter;
        this.fitter = fitter;
        this.jobs = jobs;
        meter = jobs.meter();
        solved = new SolvedCosts(series);
        graph = BreakRangeGraph.whole(series);
    }

    /** Does about so much work, and tells whether more would help: not once closed, too large, or out of precision. */
    boolean run(long work) {
        long start = meter.used();
        boolean moving = true;
        while (moving && meter.used() - start < work) {
            moving = !fitter.isClosed() && round();
        }
        return moving;
    }

    private boolean round() {
        PathBounds paths = new PathBounds(graph, series.pieces(), meter);
        fitter.prove(Math.min(floor, paths.lower()));
        if (fitter.isClosed() || Double.isInfinite(paths.lower())) {
            return false;
        }
        int[] best = paths.best(meter);
        boolean isPath = Arrays.stream(best).allMatch(this::awaitsNoEstimate);
        if (isPath) {
            fitter.offer(path(best), jobs);
        } else if (meter.used() >= nextSuggestion) {
            suggest(path(best));
        }
        if (fitter.isClosed() || Arrays.stream(best).allMatch(e -> graph.stage[e] == BreakRangeGraph.SOLVED)) {
            return false;
        }
        double[] through = paths.throughEdges(meter);
        double cutoff = fitter.cutoff();
        BitSet kept = new BitSet();
        for (int e = 0; e < through.length; e++) {
            if (through[e] < cutoff) {
                kept.set(e);
            } else {
                floor = Math.min(floor, through[e]);
            }
        }
        // Solving is dear, and is needed only once the estimates along a whole path have failed to close the gap.
        IntPredicate open = isPath ? e -> graph.stage[e] != BreakRangeGraph.SOLVED : e -> !awaitsNoEstimate(e);
        BitSet chosen = nextBest(kept.stream().filter(open).toArray(), through);
        Arrays.stream(best).filter(open).forEach(chosen::set);
        int widest =
                Arrays.stream(best).map(e -> graph.width(graph.to[e])).max().orElseThrow();
        return sharpen(chosen, kept, widest / 2);
    }

    private boolean awaitsNoEstimate(int edge) {
        return graph.isSinglePiece(edge) && graph.stage[edge] != BreakRangeGraph.INHERITED;
    }

    /** A path of the class that follows some edges as nearly as it can. */
    private int[] path(int[] edges) {
        int[] path = new int[edges.length + 1];
        int size = 1;
        for (int i = 0; i < edges.length - 1; i++) {
            int at = Math.max(graph.middle(graph.to[edges[i]]), series.firstEnd(path[size - 1]));
            if (at <= series.lastStart(series.end())) {
                path[size++] = at;
            }
        }
        path[size++] = series.end();
        return Arrays.copyOf(path, size);
    }

    private void suggest(int[] start) {
        long before = meter.used();
        int[] path = splitter == null ? start : splitter.improve(start);
        double slack = fitter.slack();
        double[] guesses = new double[path.length - 1];
        jobs.forEach(guesses.length, costs.price(0, series.end()), (own, i) -> {
            guesses[i] = costs.estimate(path[i], path[i + 1], slack, own).upper();
        });
        if (Arrays.stream(guesses).reduce(0, graph::join) < fitter.cutoff()) {
            fitter.offer(path, jobs);
        }
        nextSuggestion = before + SUGGESTION_SHARE * (meter.used() - before);
    }

    private long price(int edge) {
        int from = graph.high[graph.from[edge]];
        return costs.price(from, Math.max(from, graph.low[graph.to[edge]]));
    }

    /**
     * The most promising of some edges, up to about the work of a round's own bookkeeping. Where costs are
     * dear, hardly any is then asked for that the proof does not need; where they are cheap, the rounds are few.
     */
    private BitSet nextBest(int[] open, double[] through) {
        long allowance = (40 + 12L * series.pieces()) * graph.edges;
        int stride = 1 + open.length / SAMPLES;
        int[] order = Sorting.order(
                open.length / stride,
                (a, b) -> Double.compare(through[open[a * stride]], through[open[b * stride]]),
                meter);
        double threshold = -1;
        long planned = 0;
        for (int i = 0; i < order.length / 2 && planned < allowance; i++) {
            int sampled = open[order[i] * stride];
            threshold = through[sampled];
            planned += stride * price(sampled);
        }
        BitSet chosen = new BitSet();
        // Edges that only tie with the threshold wait, or a plateau would be refined all over.
        for (int i = 0; i < open.length && allowance > 0; i++) {
            if (through[open[i]] < threshold) {
                chosen.set(open[i]);
                allowance -= price(open[i]) / 2;
            }
        }
        return chosen;
    }

    /** Ranges no wider than {@code leastWidth} wait, as the bound loses more in the wider ones. */
    private boolean sharpen(BitSet chosen, BitSet kept, int leastWidth) {
        BitSet halved = new BitSet();
        BitSet asked = new BitSet();
        chosen.stream().forEach(e -> {
            if (graph.stage[e] == BreakRangeGraph.INHERITED || graph.isSinglePiece(e)) {
                asked.set(e);
            } else {
                for (int node : new int[] {graph.from[e], graph.to[e]}) {
                    halved.set(node, graph.width(node) > leastWidth);
                }
            }
        });
        // One estimate before a range is halved may spare one for each of the edge's descendants.
        kept.stream()
                .filter(e -> graph.stage[e] == BreakRangeGraph.INHERITED
                        && (halved.get(graph.from[e]) || halved.get(graph.to[e])))
                .forEach(asked::set);
        double slack = fitter.slack();
        int[] edges = asked.stream().toArray();
        jobs.forEach(
                edges.length, asked.stream().mapToLong(this::price).sum(), (own, i) -> raise(edges[i], slack, own));
        fitter.count(edges.length);
        int[] nodes = halved.stream().toArray();
        if (graph.edgesAfter(kept, halved) > MAX_EDGES
                || (long) (graph.nodes() + nodes.length) * series.pieces() > MAX_TOTALS) {
            return false;
        }
        double[] heads = new double[graph.nodes()];
        double[] tails = new double[graph.nodes()];
        long price = halved.stream()
                .mapToLong(node -> costs.price(graph.low[node], graph.high[node]))
                .sum();
        jobs.forEach(nodes.length, price, (own, i) -> {
            int node = nodes[i];
            heads[node] = costs.estimate(graph.low[node], graph.middle(node) + 1, slack, own)
                    .lower();
            tails[node] = costs.estimate(graph.middle(node), graph.high[node], slack, own)
                    .lower();
        });
        graph = graph.refined(kept, halved, heads, tails, meter);
        return true;
    }

    private void raise(int edge, double slack, Meter own) {
        int from = graph.high[graph.from[edge]];
        int to = graph.low[graph.to[edge]];
        boolean first = graph.stage[edge] == BreakRangeGraph.INHERITED;
        double bound = first ? costs.estimate(from, to, slack, own).lower() : solved.finest(from, to, own);
        graph.bound[edge] = Math.max(graph.bound[edge], bound);
        graph.stage[edge] = first ? BreakRangeGraph.ESTIMATED : BreakRangeGraph.SOLVED;
    }

    /** For each k, the positions where the k-th break may still be. {@link #floor} then bounds all other paths. */
    BitSet[] places() {
        PathBounds paths = new PathBounds(graph, series.pieces(), meter);
        double cutoff = fitter.cutoff();
        BitSet[] places = new BitSet[series.pieces() + 1];
        Arrays.setAll(places, k -> new BitSet());
        for (int k = 1; k < series.pieces(); k++) {
            meter.spend(10L * graph.nodes() + series.end() / 32);
            for (int node = 2; node < graph.nodes(); node++) {
                double through = paths.throughNode(node, k);
                if (through < cutoff) {
                    places[k].set(graph.low[node], graph.high[node] + 1);
                } else {
                    floor = Math.min(floor, through);
                }
            }
        }
        return places;
    }

    double floor() {
        return floor;
    }
}
