package dev.stepnet.method.stepwise;

import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The gain of every candidate step, for constant terms beside a base. With H the Hessian and c a candidate's products
 * with the fit's columns, the gain is (its sum of residuals)^2 / (its own curvature - c.H^-1 c). The table keeps H^-1 c
 * for each candidate. A column that comes or goes changes that by a rank of one, at the cost of one pass of prefix
 * sums, and every swap of a neuron for a candidate can then be priced without the rows.
 */
final class GainTable implements Proposer {
    /** Rounding builds up over the updates, so the table starts afresh after so many for each column. */
    private static final int UPDATES_PER_COLUMN = 40;

    private final List<SortedDirection> directions;
    private final boolean bySize;
    private final Meter meter;
    private final int[][] cuts;

    /** Where each direction's candidates begin. */
    private final int[] starts;

    /** For each direction, the cut that ends its longest run of rows. A pass leaves that run out. */
    private final int[] longest;

    private final long passWork;

    private final List<double[]> held = new ArrayList<>();

    /** For each held column, its entry of H^-1 c. */
    private final List<double[]> solved = new ArrayList<>();

    private final List<double[]> inverse = new ArrayList<>();
    private double[] curvatures = {};

    /** Each candidate's curvature beyond what the held columns explain, and the least of it that rounding leaves sure. */
    private double[] unexplained = {};

    private double[] least = {};
    private double[] residuals = {};
    private double[] pulls = {};
    private int updates;

    /**
     * Keeps about so many candidates in all.
     *
     * @param directions those of one input come first
     * @param resolution 0 for the best gains. Otherwise it proposes by size: from a grid this fine, no copy of a neuron,
     *     and no pair in the place of a neuron on one input
     */
    GainTable(List<SortedDirection> directions, int candidates, int resolution, Meter meter) {
        this.bySize = resolution > 0;
        this.directions = directions;
        this.meter = meter;
        int each = share(
                bySize
                        ? directions.stream()
                                .filter(direction -> !direction.isPair())
                                .toList()
                        : directions,
                candidates);
        cuts = directions.stream()
                .map(direction -> direction.spacedCuts(bySize ? Math.min(each, grid(direction, resolution)) : each))
                .toArray(int[][]::new);
        starts = new int[cuts.length + 1];
        longest = new int[cuts.length];
        long work = 0;
        for (int d = 0; d < cuts.length; d++) {
            starts[d + 1] = starts[d] + cuts[d].length;
            for (int k = 0; k <= cuts[d].length; k++) {
                longest[d] = run(d, k) > run(d, longest[d]) ? k : longest[d];
            }
            work += directions.get(d).order().length - run(d, longest[d]) + 3L * cuts[d].length;
        }
        passWork = work;
    }

    /** About as many cuts as the rows can tell apart. A pair has many directions, and so fewer in each. */
    private static int grid(SortedDirection direction, int resolution) {
        double root = Math.sqrt(direction.order().length);
        return (int) Math.max(16 * resolution, direction.isPair() ? Math.min(32, root / 3) : 2 * resolution * root);
    }

    /** The most cuts of one direction. Those with few leave the more to the others. */
    private static int share(List<SortedDirection> directions, int candidates) {
        int[] sizes = directions.stream()
                .mapToInt(direction -> direction.cuts().length)
                .sorted()
                .toArray();
        int left = candidates;
        int taken = 0;
        while (taken < sizes.length - 1 && sizes[taken] <= left / (sizes.length - taken)) {
            left -= sizes[taken++];
        }
        return Math.max(16, left / Math.max(1, sizes.length - taken));
    }

    private int run(int d, int k) {
        return (k == cuts[d].length ? directions.get(d).order().length : cuts[d][k]) - (k == 0 ? 0 : cuts[d][k - 1]);
    }

    @Override
    public int spacing(SortedDirection direction) {
        for (int d = 0; d < cuts.length; d++) {
            if (directions.get(d).first() == direction.first()
                    && directions.get(d).second() == direction.second()) {
                return (direction.cuts().length + cuts[d].length - 1) / Math.max(1, cuts[d].length);
            }
        }
        return 1;
    }

    /** For each candidate, the sum of some values over the rows on which it fires. */
    private double[] sums(double[] values) {
        meter.spend(passWork + values.length);
        double total = 0;
        for (double value : values) {
            total += value;
        }
        double[] sums = new double[starts[cuts.length]];
        for (int d = 0; d < cuts.length; d++) {
            int[] order = directions.get(d).order();
            int[] at = cuts[d];
            double below = 0;
            for (int k = 0, i = 0; k < longest[d]; k++) {
                for (int end = at[k]; i < end; i++) {
                    below += values[order[i]];
                }
                sums[starts[d] + k] = total - below;
            }
            double above = 0;
            for (int k = at.length - 1, i = order.length - 1; k >= longest[d]; k--) {
                for (int end = at[k]; i >= end; i--) {
                    above += values[order[i]];
                }
                sums[starts[d] + k] = above;
            }
        }
        return sums;
    }

    /** Brings the table to a fit's columns, and returns where each held column stands in the fit. */
    @SuppressWarnings("ReferenceEquality") // A column is never changed, and copies of a neuron have a column each.
    private int[] follow(SumFit fit) {
        if (fit.curvatures != curvatures || updates > UPDATES_PER_COLUMN * (held.size() + 1)) {
            restart(fit);
        }
        for (int k = held.size() - 1; k >= 0; k--) {
            if (!fit.columns.contains(held.get(k))) {
                remove(k);
            }
        }
        for (int column = 0; column < fit.columns.size(); column++) {
            if (!held.contains(fit.columns.get(column))) {
                add(fit, column);
            }
        }
        if (fit.residuals() != residuals) {
            residuals = fit.residuals();
            pulls = sums(residuals);
        }
        return places(fit);
    }

    private int[] places(SumFit fit) {
        meter.spend((long) held.size() * held.size());
        return held.stream().mapToInt(fit.columns::indexOf).toArray();
    }

    private void restart(SumFit fit) {
        curvatures = fit.curvatures;
        held.clear();
        solved.clear();
        inverse.clear();
        updates = 0;
        unexplained = sums(curvatures);
        Arrays.setAll(unexplained, s -> unexplained[s] + fit.design.ridge);
        least = unexplained.clone();
        Vectors.scale(least, 1e-7);
    }

    private void add(SumFit fit, int column) {
        int size = held.size();
        double[] products = Arrays.stream(places(fit))
                .mapToDouble(place -> fit.hessian(place, column))
                .toArray();
        double[] mix = new double[size + 1];
        Arrays.setAll(mix, k -> k < size ? Vectors.dot(inverse.get(k), products) : -1);
        double own = fit.hessian(column, column);
        double pivot = Math.max(own - Vectors.dot(products, mix), 1e-12 * own + 1e-200);
        double[] fresh = sums(SumFit.product(fit.columns.get(column), curvatures));
        meter.spend((size + 2L) * (fresh.length + size));
        for (int k = 0; k < size; k++) {
            Vectors.add(fresh, -products[k], solved.get(k));
        }
        for (int s = 0; s < fresh.length; s++) {
            unexplained[s] -= fresh[s] * fresh[s] / pivot;
            fresh[s] /= pivot;
        }
        inverse.add(new double[0]);
        for (int k = 0; k <= size; k++) {
            inverse.set(k, Arrays.copyOf(inverse.get(k), size + 1));
            Vectors.add(inverse.get(k), mix[k] / pivot, mix);
            if (k < size) {
                Vectors.add(solved.get(k), -mix[k], fresh);
            }
        }
        held.add(fit.columns.get(column));
        solved.add(fresh);
        updates++;
    }

    private void remove(int place) {
        held.remove(place);
        double[] gone = solved.remove(place);
        double[] row = inverse.remove(place);
        meter.spend((held.size() + 2L) * (gone.length / 2 + held.size()));
        for (int s = 0; s < gone.length; s++) {
            unexplained[s] += gone[s] * gone[s] / row[place];
        }
        for (int k = 0; k < held.size(); k++) {
            double[] old = inverse.get(k);
            double share = -old[place] / row[place];
            Vectors.add(solved.get(k), share, gone);
            Vectors.add(old, share, row);
            System.arraycopy(old, place + 1, old, place, held.size() - place);
            inverse.set(k, Arrays.copyOf(old, held.size()));
        }
    }

    @Override
    public List<Proposal> additions(SumFit fit) {
        follow(fit);
        meter.spend(2L * pulls.length + 100L * cuts.length);
        List<Proposal> found = new ArrayList<>();
        for (int d = 0; d < cuts.length; d++) {
            int best = -1;
            double gain = 0;
            for (int s = starts[d]; s < starts[d + 1]; s++) {
                if (pulls[s] * pulls[s] > gain * unexplained[s] && unexplained[s] > least[s] && !isBarred(fit, d, s)) {
                    gain = pulls[s] * pulls[s] / unexplained[s];
                    best = s;
                }
            }
            if (best >= 0) {
                found.add(new Proposal(neuron(best), Proposal.NONE, gain));
            }
        }
        found.sort(Proposal.BEST_FIRST);
        return found;
    }

    @Override
    public List<Proposal> swaps(SumFit fit) {
        int[] places = follow(fit);
        int singles = starts[
                (int) directions.stream()
                        .filter(direction -> !direction.isPair())
                        .count()];
        List<Proposal> found = new ArrayList<>();
        for (int k = 0; k < places.length; k++) {
            int neuron = places[k] - fit.columnOf(0);
            if (neuron < 0) {
                continue;
            }
            int end = bySize && !fit.neurons.get(neuron).direction().isPair() ? singles : pulls.length;
            meter.spend(2L * end);
            double[] own = solved.get(k);
            double stiffness = 1 / inverse.get(k)[k];
            double term = fit.coefficients()[places[k]];
            double cost = term * term * stiffness;
            int best = -1;
            double gain = cost * (1 + 1e-9);
            for (int s = 0; s < end; s++) {
                double freed = own[s] * stiffness;
                double pull = pulls[s] + term * freed;
                double curvature = unexplained[s] + own[s] * freed;
                if (pull * pull > gain * curvature
                        && curvature > least[s]
                        && !isSame(neuron(s), fit.neurons.get(neuron))
                        && !isBarred(fit, directionOf(s), s)) {
                    gain = pull * pull / curvature;
                    best = s;
                }
            }
            if (best >= 0) {
                found.add(new Proposal(neuron(best), neuron, gain - cost));
            }
        }
        found.sort(Proposal.BEST_FIRST);
        return found;
    }

    private static boolean isSame(FloatNeuron a, FloatNeuron b) {
        return a.position() == b.position() && a.direction().equals(b.direction());
    }

    private boolean isBarred(SumFit fit, int d, int candidate) {
        for (int j = 0; bySize && j < fit.width(); j++) {
            FloatNeuron held = fit.neurons.get(j);
            if (held.position() == cuts[d][candidate - starts[d]]
                    && held.direction().equals(directions.get(d))) {
                return true;
            }
        }
        return false;
    }

    private int directionOf(int candidate) {
        int d = 0;
        while (starts[d + 1] <= candidate) {
            d++;
        }
        return d;
    }

    private FloatNeuron neuron(int candidate) {
        int d = directionOf(candidate);
        return new FloatNeuron(directions.get(d), cuts[d][candidate - starts[d]], true);
    }
}
