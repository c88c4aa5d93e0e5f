package dev.stepnet.method.stepwise;

import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proposes neurons by a {@link ThresholdScan} of each direction, for the classes that a {@link GainTable} cannot take. */
final class ScanProposer implements Proposer {
    /** The work of the scans for one neuron. Beyond it, only the directions with the largest residuals are scanned. */
    private static final long WORK = 40_000_000;

    private static final int FEWEST_DIRECTIONS = 3;

    private final List<SortedDirection> directions;
    private final Meter meter;

    ScanProposer(List<SortedDirection> directions, Meter meter) {
        this.directions = directions;
        this.meter = meter;
    }

    @Override
    public int spacing(SortedDirection direction) {
        return 1;
    }

    @Override
    public List<Proposal> additions(SumFit fit) {
        ThresholdScan scan = new ThresholdScan(fit, meter);
        Stream<Proposal> walls = promising(fit).stream().flatMap(direction -> Stream.ofNullable(scan.best(direction)));
        // A neuron that always fires stands in for a base, or takes a share of its slopes.
        Stream<Proposal> always = directions.stream()
                .limit(fit.design.isSymmetric() ? 0 : 1)
                .map(direction -> scan.of(new FloatNeuron(direction, 0, true)));
        return Stream.concat(walls, always).sorted(Proposal.BEST_FIRST).toList();
    }

    private List<SortedDirection> promising(SumFit fit) {
        int size = fit.design.term.length;
        long most = Math.max(FEWEST_DIRECTIONS, WORK / ((long) fit.design.rows() * size * (fit.columns.size() + size)));
        if (most >= directions.size()) {
            return directions;
        }
        double[][] pulls = Arrays.stream(fit.design.term)
                .map(column -> SumFit.product(column, fit.residuals()))
                .toArray(double[][]::new);
        double[] scores = directions.stream()
                .mapToDouble(direction -> score(fit, pulls, direction))
                .toArray();
        return Arrays.stream(Sorting.order(scores.length, (a, b) -> Double.compare(scores[b], scores[a]), meter))
                .limit(most)
                .mapToObj(directions::get)
                .toList();
    }

    /** The best gain of a direction, were the term's columns orthogonal to each other and to the other neurons. */
    private double score(SumFit fit, double[][] pulls, SortedDirection direction) {
        int[] order = direction.order();
        int[] cuts = direction.spacedCuts(64);
        double[] squares = new double[cuts.length];
        for (double[] values : pulls) {
            double[] sums = prefixSums(values, order, cuts);
            Vectors.add(squares, 1, SumFit.product(sums, sums));
        }
        double[] below = prefixSums(fit.curvatures, order, cuts);
        double total = Vectors.norm(fit.curvatures);
        return IntStream.range(0, cuts.length)
                .mapToDouble(k -> squares[k] / (below[k] * (1 - below[k] / total) + fit.design.ridge))
                .max()
                .orElse(0);
    }

    private double[] prefixSums(double[] values, int[] order, int[] cuts) {
        meter.spend(2L * order.length);
        double[] sums = new double[cuts.length];
        double sum = 0;
        for (int k = 0, i = 0; k < cuts.length; k++) {
            for (; i < cuts[k]; i++) {
                sum += values[order[i]];
            }
            sums[k] = sum;
        }
        return sums;
    }

    /** Each neuron is only moved along its own direction, as a scan of all for each would take too long. */
    @Override
    public List<Proposal> swaps(SumFit fit) {
        List<Proposal> found = new ArrayList<>();
        for (int j = 0; j < fit.width(); j++) {
            FloatNeuron own = fit.neurons.get(j);
            ThresholdScan scan = new ThresholdScan(fit.without(j, meter), meter);
            Proposal best = scan.best(own.direction());
            if (best != null && !best.neuron().equals(own)) {
                found.add(new Proposal(
                        best.neuron(), j, best.gain() - scan.of(own).gain()));
            }
        }
        found.sort(Proposal.BEST_FIRST);
        return found;
    }
}
