package dev.stepnet.method.columns;

import dev.stepnet.lp.Vectors;
import dev.stepnet.method.columns.HalfspaceAscent.Top;
import dev.stepnet.method.local.SparseNeurons;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Workers;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Heuristic pricing: many ascents, most of them from the halfspaces in use. Those all correlate equally with the duals,
 * so any gain on one of them is a new column. Each ascent has its own seed, so the threads do not affect the result.
 */
final class HeuristicPricing {
    /** One start in this many is anywhere. */
    private static final int FRESH_EVERY = 5;

    /** With up to this many inputs, the exact search soon finds what the ascents miss. */
    private static final int FEW_INPUTS = 6;

    /** The first sample has at least this many points. */
    private static final int LEAST_SAMPLE = 4096;

    private static final int SAMPLE_BATCH = 16;

    /** A sample is large enough while this share of its best correlation holds on all points. */
    private static final double KEPT = 0.15;

    private final PointSet pointSet;
    private final Workers workers;

    private final Meter meter;
    private final Random random = new Random(0);
    private final @Nullable SparseNeurons sparse;
    private int cursor;
    private int stride;
    private boolean separatorIsDue;

    HeuristicPricing(PointSet pointSet, Workers workers, Meter meter) {
        this.pointSet = pointSet;
        this.workers = workers;

        this.meter = meter;
        sparse = pointSet.isSparse() ? new SparseNeurons(pointSet.floats.columns(), pointSet.maxInputs, meter) : null;
        separatorIsDue = sparse == null && pointSet.inputs() > FEW_INPUTS;
        stride = sparse != null ? 1 : Integer.highestOneBit(Math.max(1, pointSet.size / LEAST_SAMPLE));
    }

    /**
     * Halfspaces whose absolute correlation with the duals is above a threshold.
     *
     * @param passes how often to try each start before giving up; after the first time it is shaken
     */
    List<HalfspaceColumn> find(double[] duals, double threshold, List<HalfspaceColumn> starts, int passes) {
        if (sparse != null && sparse.most() == 1) {
            List<HalfspaceColumn> met = sparse.steps(duals, meter).stream()
                    .map(step -> pointSet.halfspace(step.weights()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
            return above(threshold, met, correlations(duals, met));
        }
        Set<HalfspaceColumn> found = new LinkedHashSet<>();
        if (separatorIsDue) {
            separatorIsDue = false;
            List<HalfspaceColumn> met =
                    Stream.ofNullable(SeparatingLp.find(pointSet, duals, meter)).toList();
            found.addAll(above(threshold, met, correlations(duals, met)));
        }
        while (stride > 1 && found.isEmpty()) {
            found.addAll(findOnSample(duals, threshold, starts));
        }
        if (!found.isEmpty()) {
            return List.copyOf(found);
        }
        int pass = 16 + starts.size() * FRESH_EVERY / (FRESH_EVERY - 1);
        // Where an ascent takes long, the master should hear of its result before many more repeat it.
        int batch =
                (int) Math.max(8, Math.min(Math.min(pass, 64), 2_000_000L / pointSet.size / (pointSet.inputs() + 1)));
        for (int tried = 0;
                pointSet.size > 1 && tried < (found.isEmpty() ? passes * pass : pass) && found.size() < batch / 2;
                tried += batch) {
            climb(pointSet.floats, duals, threshold, starts, batch, tried >= pass).stream()
                    .filter(top -> top.correlation() > threshold)
                    .map(top -> pointSet.halfspace(top.weights()))
                    .filter(Objects::nonNull)
                    .forEach(found::add);
        }
        return List.copyOf(found);
    }

    /** Climbs on one point of each stride, and checks on all. Once that mostly fits noise, later samples are larger. */
    private List<HalfspaceColumn> findOnSample(double[] duals, double threshold, List<HalfspaceColumn> starts) {
        int[] points = new int[pointSet.size / stride];
        Arrays.setAll(points, i -> i * stride + random.nextInt(stride));
        List<Top> tops = climb(
                pointSet.floats.select(points), FloatPoints.select(duals, points), 0, starts, SAMPLE_BATCH, false);
        List<HalfspaceColumn> met = tops.stream()
                .map(top -> pointSet.halfspace(top.weights()))
                .filter(Objects::nonNull)
                .toList();
        meter.spend((long) SAMPLE_BATCH * pointSet.size * (pointSet.inputs() + 6));
        double[] correlations = correlations(duals, met);
        double promised =
                stride * tops.stream().mapToDouble(Top::correlation).max().orElseThrow();
        if (!(Vectors.largest(correlations) > Math.max(threshold, promised * KEPT))) {
            stride /= 2;
        }
        return above(threshold, met, correlations);
    }

    private static double[] correlations(double[] duals, List<HalfspaceColumn> halfspaces) {
        double total = Arrays.stream(duals).sum();
        return Arrays.stream(BitColumn.products(duals, halfspaces))
                .map(inside -> Math.abs(2 * inside - total))
                .toArray();
    }

    private static List<HalfspaceColumn> above(double threshold, List<HalfspaceColumn> met, double[] correlations) {
        return IntStream.range(0, met.size())
                .filter(j -> correlations[j] > threshold)
                .mapToObj(met::get)
                .toList();
    }

    private List<Top> climb(
            FloatPoints floats,
            double[] duals,
            double threshold,
            List<HalfspaceColumn> starts,
            int count,
            boolean shaken) {
        long[] seeds = new long[count];
        @Nullable HalfspaceColumn[] origins = new HalfspaceColumn[count];
        for (int i = 0; i < count; i++) {
            seeds[i] = random.nextLong();
            if (i % FRESH_EVERY != 0 && !starts.isEmpty()) {
                cursor = (cursor + 1) % starts.size();
                origins[i] = starts.get(cursor);
            }
        }
        Top[] tops = new Top[count];
        meter.spend(workers.forEach(
                count,
                own -> {
                    if (sparse != null) {
                        return i -> tops[i] = swapColumns(sparse, duals, origins[i], new Random(seeds[i]), own);
                    }
                    HalfspaceAscent ascent = new HalfspaceAscent(floats, duals, own);
                    return i -> tops[i] = ascent.climb(origins[i], shaken, threshold, seeds[i]);
                },
                () -> {}));
        return List.of(tops);
    }

    /** Under a limit on inputs the duals sum to 0, so a halfspace's correlation is twice its sum. */
    private Top swapColumns(
            SparseNeurons neurons, double[] duals, @Nullable HalfspaceColumn origin, Random own, Meter work) {
        double[] start = origin == null ? new double[pointSet.inputs() + 1] : origin.guide();
        if (origin != null && BitColumn.products(duals, List.of(origin))[0] > 0) {
            Vectors.scale(start, -1);
        }
        SparseNeurons.Scored best = neurons.improve(start, duals, own, work);
        return new Top(best.weights(), -2 * best.cost());
    }
}
