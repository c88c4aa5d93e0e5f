package dev.stepnet.method.stepwise;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The Newton gain of a neuron at the thresholds of a direction, given one fit's neurons, by running sums over the sorted
 * rows. It takes any term, either side of a threshold, and a least size of the regions.
 */
final class ThresholdScan {
    /** A sloping term is costly to price, so a scan first tries about so many thresholds, and then those near the best. */
    private static final int FIRST_TRIES = 32;

    private final SumFit fit;
    private final SumDesign design;
    private final Meter meter;
    private final int size;
    private final int columns;
    private final double[] factor;
    private final double[] residuals;

    /** Each row of the fit's design, where the Hessian is the identity. They are worked out as they are needed. */
    private final double[][] whitened;

    private final int[] regions;
    private final int[] regionSizes;
    private final double[] schur;
    private final double[] pull;
    private @Nullable Sums all;

    /** Over some rows, the products of a term's columns with the whitened design, each other and the residuals. */
    private final class Sums {
        final double[][] cross = new double[size][columns];
        final double[] own = new double[Cholesky.size(size)];
        final double[] pulls = new double[size];

        void add(int row, double sign) {
            double[] vector = whitened(row);
            for (int a = 0, at = 0; a < size; a++) {
                double entry = sign * design.term[a][row];
                double weighted = entry * fit.curvatures[row];
                Vectors.add(cross[a], weighted, vector);
                pulls[a] += entry * residuals[row];
                for (int b = 0; b <= a; b++) {
                    own[at++] += weighted * design.term[b][row];
                }
            }
        }
    }

    ThresholdScan(SumFit fit, Meter meter) {
        this.fit = fit;
        this.meter = meter;
        design = fit.design;
        size = design.term.length;
        columns = fit.columns.size();
        factor = fit.factor(meter);
        residuals = fit.residualsAtBest(meter);
        whitened = new double[design.rows()][];
        schur = new double[Cholesky.size(size)];
        pull = new double[size];
        regions = design.minRows > 1 ? regions(fit, meter) : new int[0];
        regionSizes = new int[Arrays.stream(regions).max().orElse(-1) + 1];
        for (int row = 0; row < regions.length; row++) {
            regionSizes[regions[row]] += design.table.count(row);
        }
    }

    /** The number of each row's region. */
    private static int[] regions(SumFit fit, Meter meter) {
        int[] regions = new int[fit.design.rows()];
        for (int neuron = 0, count = 1; neuron < fit.width(); neuron++) {
            meter.spend(3L * regions.length);
            double[] fires = fit.columns.get(fit.columnOf(neuron));
            int[] renamed = new int[2 * count];
            count = 0;
            for (int row = 0; row < regions.length; row++) {
                int key = 2 * regions[row] + (int) fires[row];
                renamed[key] = renamed[key] == 0 ? ++count : renamed[key];
                regions[row] = renamed[key] - 1;
            }
        }
        return regions;
    }

    private double[] whitened(int row) {
        if (whitened[row] == null) {
            meter.spend(factor.length + 4L * columns);
            double[] vector = new double[columns];
            Arrays.setAll(vector, k -> fit.columns.get(k)[row]);
            Cholesky.forward(factor, columns, vector);
            whitened[row] = vector;
        }
        return whitened[row];
    }

    /** The sums over the rows of a neuron, column by column, which is quicker than adding most rows. */
    private Sums sumsOf(FloatNeuron neuron) {
        Sums sums = new Sums();
        double[] fires = neuron.column();
        for (int a = 0; a < size; a++) {
            meter.spend((columns + a + 6L) * fires.length * 2 / 3);
            double[] entries = SumFit.product(fires, design.term[a]);
            double[] weighted = SumFit.product(entries, fit.curvatures);
            Arrays.setAll(sums.cross[a], k -> Vectors.dot(weighted, fit.columns.get(k)));
            Cholesky.forward(factor, columns, sums.cross[a]);
            sums.pulls[a] = Vectors.dot(entries, residuals);
            for (int b = 0; b <= a; b++) {
                sums.own[Cholesky.at(a, b)] = Vectors.dot(weighted, design.term[b]);
            }
        }
        return sums;
    }

    private double gain(Sums sums) {
        meter.spend(20 + (long) schur.length * (columns + size));
        for (int a = 0, at = 0; a < size; a++) {
            for (int b = 0; b <= a; b++, at++) {
                schur[at] = sums.own[at] - Vectors.dot(sums.cross[a], sums.cross[b]);
            }
            // The second part keeps rounding from passing for a new direction.
            schur[at - 1] += design.ridge + 1e-9 * Math.abs(sums.own[at - 1]);
        }
        if (Cholesky.factor(schur, size, 0) < size) {
            return 0;
        }
        System.arraycopy(sums.pulls, 0, pull, 0, size);
        Cholesky.forward(schur, size, pull);
        return Vectors.dot(pull, pull);
    }

    /** The gain of one neuron. */
    Proposal of(FloatNeuron neuron) {
        return new Proposal(neuron, Proposal.NONE, gain(sumsOf(neuron)));
    }

    /** The best neuron of a direction that leaves no region too small, if one gains. */
    @Nullable
    Proposal best(SortedDirection direction) {
        return best(direction, 0, direction.cuts().length);
    }

    /** The same among the cuts within some number of a position. */
    @Nullable
    Proposal near(SortedDirection direction, int position, int reach) {
        int cut = direction.cutAt(position);
        return best(direction, Math.max(0, cut - reach), Math.min(direction.cuts().length, cut + reach + 1));
    }

    private @Nullable Proposal best(SortedDirection direction, int from, int to) {
        int stride = size == 1 || to - from <= 2 * FIRST_TRIES ? 1 : (to - from) / FIRST_TRIES;
        Proposal found = from < to ? scan(direction, from, to, stride) : null;
        if (found == null || stride == 1) {
            return found;
        }
        int cut = direction.cutAt(found.neuron().position());
        return Proposal.better(found, best(direction, Math.max(from, cut - stride + 1), Math.min(to, cut + stride)));
    }

    /** Tries the first allowed cut, and then each that lies at least a stride beyond the last one tried. */
    private @Nullable Proposal scan(SortedDirection direction, int from, int to, int stride) {
        int[] order = direction.order();
        int[] cuts = direction.cuts();
        Sums above = sumsOf(new FloatNeuron(direction, cuts[from], true));
        Sums below = design.isSymmetric() ? null : new Sums();
        int[] moved = new int[regionSizes.length];
        int tooSmall = 0;
        for (int i = 0; i < cuts[from] && moved.length > 0; i++) {
            tooSmall += move(moved, order[i]);
        }
        Proposal best = null;
        for (int cut = from, i = cuts[from], due = from; cut < to; cut++) {
            meter.spend((cuts[cut] - i) * (10L + (long) size * (columns / 2 + size + 8)));
            for (; i < cuts[cut]; i++) {
                above.add(order[i], -1);
                tooSmall += moved.length > 0 ? move(moved, order[i]) : 0;
            }
            if (tooSmall == 0 && cut >= due) {
                due = cut + stride;
                best = better(best, direction, i, true, above);
                best = below == null ? best : better(best, direction, i, false, complement(direction, above, below));
            }
        }
        return best;
    }

    private @Nullable Proposal better(
            @Nullable Proposal best, SortedDirection direction, int position, boolean above, Sums sums) {
        double gain = gain(sums);
        return gain > (best == null ? 0 : best.gain())
                ? new Proposal(new FloatNeuron(direction, position, above), Proposal.NONE, gain)
                : best;
    }

    private Sums complement(SortedDirection direction, Sums part, Sums into) {
        Sums whole = all == null ? sumsOf(new FloatNeuron(direction, 0, true)) : all;
        all = whole;
        for (int a = 0; a < size; a++) {
            difference(whole.cross[a], part.cross[a], into.cross[a]);
        }
        difference(whole.own, part.own, into.own);
        difference(whole.pulls, part.pulls, into.pulls);
        return into;
    }

    private static void difference(double[] a, double[] b, double[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = a[i] - b[i];
        }
    }

    /** Takes one row of a region across the threshold, and returns the change in the number of regions that are cut too finely. */
    private int move(int[] moved, int row) {
        int region = regions[row];
        int before = isTooFine(moved[region], regionSizes[region]);
        moved[region] += design.table.count(row);
        return isTooFine(moved[region], regionSizes[region]) - before;
    }

    private int isTooFine(int part, int whole) {
        return part > 0 && part < whole && Math.min(part, whole - part) < design.minRows ? 1 : 0;
    }
}
