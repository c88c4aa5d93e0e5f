package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Quantile or Huber loss under constant laws. A cell's loss is bounded by its {@link CellTangents} at fixed levels, which are the
 * edges of the targets' bins. Tangents add, so a cell that gains rows never looks at its old ones again.
 *
 * <p>Both losses of a residual r are the most of s r - k s^2 / 2 over slopes s from -down to up, with k = 1 for Huber
 * loss and 0 for quantiles. So any such slope for each row gives a line below the loss, however it was chosen.
 */
final class TangentGrid implements LevelLoss {
    /** No target is farther than this from an edge. Lowering Huber's delta to it only lowers the loss. */
    private static final double STEEPEST = 3;

    private final Problem problem;
    final double up;
    final double down;
    final boolean isCurved;

    /** Bin b holds the targets from edge b up to the next. The last is empty. */
    final double[] edges;

    /** The mean target of each bin, or not a number if it has none. */
    final double[] means;

    /** Its lowest and highest target, or its edge if it has none. */
    final double[] lowest;

    final double[] highest;

    /** For each edge, the bins from the first up to the second lie wholly in the quadratic part of the loss. */
    final int[] curveStart;

    final int[] curveEnd;
    private final int fullestBin;
    private final double totalWeight;

    TangentGrid(Problem problem, ClippedPull slopes) {
        this.problem = problem;
        up = Math.min(STEEPEST, slopes.up());
        down = Math.min(STEEPEST, slopes.down());
        isCurved = slopes.isCurved();
        double[] targets = new double[problem.table.rows()];
        Arrays.setAll(targets, problem.target::scaled);
        Arrays.sort(targets);
        edges = edges(targets, isCurved);
        means = new double[edges.length];
        lowest = new double[edges.length];
        highest = new double[edges.length];
        curveStart = new int[edges.length];
        curveEnd = new int[edges.length];
        double curve = isCurved ? up : 0;
        int fullest = 0;
        for (int bin = 0, row = 0; bin < edges.length; bin++) {
            int first = row;
            double sum = 0;
            while (row < targets.length && targets[row] < edges[bin + 1]) {
                sum += targets[row++];
            }
            means[bin] = sum / (row - first);
            lowest[bin] = row > first ? targets[first] : edges[bin];
            highest[bin] = row > first ? targets[row - 1] : edges[bin];
            fullest = Math.max(fullest, row - first);
            int below = lastAtMost(edges, edges[bin] - curve);
            curveStart[bin] = edges[below] < edges[bin] - curve ? below + 1 : below;
            curveEnd[bin] = lastAtMost(edges, edges[bin] + curve);
        }
        fullestBin = fullest;
        totalWeight = problem.scaledWeight();
    }

    /**
     * Edges at even ranks and at even distances, and a few beyond the targets, where tied levels may lie. Tangents
     * miss a share of the loss that falls with the square of their number, so this many miss about one row's loss.
     */
    private static double[] edges(double[] sorted, boolean isCurved) {
        int parts = (int) Math.max(32, Math.min(512, 1.5 * Math.sqrt(sorted.length)));
        double least = sorted[0];
        double most = sorted[sorted.length - 1];
        DoubleStream.Builder edges = DoubleStream.builder().add(0);
        boolean everyKink = !isCurved && sorted.length <= 2 * parts;
        for (int i = 0; everyKink && i < sorted.length; i++) {
            edges.add(sorted[i]);
        }
        for (int i = 0; !everyKink && i <= parts; i++) {
            edges.add(sorted[(int) ((sorted.length - 1L) * i / parts)] + 0.0);
            edges.add(least + (most - least) * i / parts);
        }
        for (double beyond = 1; beyond > 0.01; beyond /= 4) {
            edges.add(least - beyond).add(most + beyond);
        }
        return edges.build().sorted().distinct().toArray();
    }

    /** The place of the last of some ascending values that is at most a limit, or 0. */
    static int lastAtMost(double[] values, double limit) {
        int at = 0;
        for (int size = values.length; size > 1; size -= size / 2) {
            at = values[at + size / 2] <= limit ? at + size / 2 : at;
        }
        return at;
    }

    @Override
    public int bins() {
        return edges.length;
    }

    @Override
    public int bin(int row) {
        return lastAtMost(edges, problem.target.scaled(row));
    }

    @Override
    public CellCost empty() {
        return new CellTangents(this, new double[edges.length], new double[edges.length]);
    }

    /**
     * Targets are within 1, edges within 2 and slopes within 3. So each rounding in a chain moves a cell's line by at
     * most EPSILON x its weight x (16 + 8 abs(level)). A far level costs loss too: summed over the cells, weight x
     * abs(level) is at most 2.5 x the whole weight, plus the loss over the gentler slope.
     */
    @Override
    public double margin(double bound, int additions) {
        double chain = Rounding.EPSILON * (64.0 + fullestBin + edges.length + additions);
        return chain * (96 * totalWeight + 8 * Math.abs(bound) / Math.min(up, down)) + Rounding.TINY;
    }

    /** The loss's slope at a residual. */
    double slopeAt(double residual) {
        if (isCurved) {
            return residual > up ? up : residual < -down ? -down : residual;
        }
        return residual > 0 ? up : -down;
    }

    /** What a line of this slope gives up to stay below the loss. */
    double sag(double slope) {
        return isCurved ? slope * slope / 2 : 0;
    }
}
