package dev.stepnet.method.stepwise;

import dev.stepnet.method.stepwise.Interactions.Pair;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds a good sum of neurons on one or two inputs, under a {@link SmoothLoss}. Forward selection adds the neuron
 * with the best Newton gain given the others, over all thresholds, and swaps put earlier choices right.
 *
 * <pre>{@code
 * SortedColumns table = new SortedColumns(Problem.of(data, modelClass, meter), meter);
 * List<StepSum> path = new Stepwise(table, modelClass, meter).path();
 * }</pre>
 *
 * The class gives the inputs, the one layer's width, the laws, the ridge and the rest. Neurons read two inputs unless it
 * limits them to one. For a linear base, make the columns common. For one switching column, take the
 * {@link StepSum#inputsRead} of a first neuron as the only input of a second search. One thread uses a search.
 */
public final class Stepwise {
    /** On a path, each new neuron is followed by at most so many swaps, each worth at least a share of its gain. */
    private static final int SWAPS_PER_STEP = 2;

    private static final double WORTH_A_SWAP = 0.1;

    /** The one-input neurons that tell which columns are worth pairing. */
    private static final int SCOUTING_WIDTH = 12;

    /** The most rows times directions of pairs, for a path and for a thorough search. */
    private static final long PATH_PAIR_ENTRIES = 6_000_000;

    private static final long THOROUGH_PAIR_ENTRIES = 12_000_000;

    /** Turning a pair takes a sort, which a path does without beyond so many rows. */
    private static final int MOST_ROWS_TURNED = 20_000;

    /** The angles of a pair, in steps. Those near an axis suit a skewed column. */
    private static final double[] TURNS = {1, 2, 3, -1, -2, -3};

    private static final double[] STEEP_TURNS = {0.4, 1, 2, 3, 3.6, -0.4, -1, -2, -3, -3.6};

    /** A predictive path gives up to so many of its pairs to {@link Interactions}. */
    private static final int MOST_INTERACTIONS = 6;

    /** A short forward selection, and the inputs that vary, by what their neurons gain in it and would gain after it. */
    private record Scouting(SumFit fit, int[] ranked) {}

    private final SumDesign design;
    private final List<SortedDirection> singles;
    private final boolean pairs;
    private final int width;
    private final Meter meter;
    private SumFit best;

    /** The class must be resolved, and one that it {@link #takes}. Its columns must be among the table's. */
    public Stepwise(SortedColumns table, ModelClass modelClass, Meter meter) {
        this.meter = meter;
        design = new SumDesign(table, modelClass);
        singles = modelClass.inputs().stream().map(table::direction).toList();
        pairs = singles.size() > 1 && modelClass.maxInputs() > 1;
        width = modelClass.widths().isEmpty() ? 0 : modelClass.widths().get(0);
        best = SumFit.empty(design, meter)
                .solved(Neighbourhood.NOISE, Double.POSITIVE_INFINITY, meter)
                .refreshed(0.1, meter);
    }

    public static boolean takes(ModelClass modelClass) {
        return modelClass.usesOnly(ModelClass.TIED_FORM)
                && modelClass.widths().size() <= 1
                && SmoothLoss.of(modelClass.loss()).isPresent();
    }

    /** The networks of width 0, 1, 2 and so on. They end at the class's width, or sooner if no neuron gains. Call it once. */
    public List<StepSum> path() {
        List<StepSum> path = new ArrayList<>();
        path(path::add);
        return path;
    }

    /** The same, one at a time, so that a stop of the meter leaves the earlier ones. */
    public void path(Consumer<StepSum> listener) {
        path(
                () -> new Neighbourhood(
                        design, directions(7, 0, TURNS, PATH_PAIR_ENTRIES), width, 4096, 0.2, halvings(), meter),
                1,
                listener);
    }

    /**
     * A path of networks that predict well for their size, at some cost in their objective. A width may come twice. A pair must earn its further
     * number, and no neuron is repeated. The best of all thresholds is largely noise, so a wall keeps to a grid unless
     * the rows clearly put it elsewhere.
     */
    public void predictivePath(Consumer<StepSum> listener) {
        double[] turns = design.refinesPairs() ? STEEP_TURNS : TURNS;
        path(
                () -> Neighbourhood.bySize(
                        design,
                        directions(7, MOST_INTERACTIONS, turns, THOROUGH_PAIR_ENTRIES),
                        width,
                        halvings(),
                        meter),
                design.resolution(),
                listener);
    }

    private int halvings() {
        return design.rows() <= MOST_ROWS_TURNED ? 2 : 0;
    }

    /** An effort of 2 allows twice the swaps, at half the worth. */
    private void path(Supplier<Neighbourhood> neighbourhood, int effort, Consumer<StepSum> listener) {
        listener.accept(new StepSum(best));
        if (width == 0) {
            return;
        }
        Neighbourhood moves = neighbourhood.get();
        while (best.width() < width) {
            SumFit next = moves.grown(best);
            if (next == null) {
                return;
            }
            double least = WORTH_A_SWAP / effort * (best.objective() - next.objective());
            best = next;
            for (int swap = 0; swap < effort * SWAPS_PER_STEP && best.width() > 1 && next != null; swap++) {
                next = moves.swapped(best, least);
                best = next == null ? best : next;
            }
            listener.accept(new StepSum(best));
        }
    }

    /** The best network so far, with its coefficients solved as far as doubles go. It may be asked for after a stop. */
    public StepSum best(Meter finishing) {
        return new StepSum(best.solved(1e-15, Double.POSITIVE_INFINITY, finishing));
    }

    /**
     * After the {@link #path}, searches on at the full width. Each round takes some neurons out, grows the sum again from
     * a neuron chosen by chance, and swaps until no swap gains.
     *
     * @param patience it ends after so many rounds in a row without a gain
     * @param work or after about this much work
     */
    public void improve(int patience, long work) {
        if (best.width() == 0) {
            return;
        }
        long until = meter.used() + work;
        Neighbourhood moves = new Neighbourhood(
                design, directions(14, 0, TURNS, THOROUGH_PAIR_ENTRIES), width, 16_384, 0.1, 4, meter);
        Random random = new Random(1);
        SumFit current = descend(moves, best, true, until);
        for (int idle = 0; idle < patience && meter.used() < until; idle++) {
            double record = best.objective();
            SumFit found = descend(moves, shaken(moves, current, random), false, until);
            if (best.objective() < record * (1 - 1e-6)) {
                found = descend(moves, found, true, until);
                idle = -1;
            }
            // Going on from a slightly worse sum leads out of more hollows than always returning to the best.
            current = found.objective() < best.objective() * (1 + 0.05 / width) ? found : current;
        }
    }

    /** For the ridged problem of this search's class, tells a listener of rising bounds in the problem's unit. */
    public void bound(Problem problem, long work, DoubleConsumer listener) {
        FractionalSum.bound(problem, best, singles, work, meter, listener);
    }

    private SumFit shaken(Neighbourhood moves, SumFit from, Random random) {
        SumFit fit = from;
        int column = from.neurons.get(random.nextInt(from.width())).direction().first();
        boolean ofOneColumn = random.nextInt(3) == 0;
        for (int left = 1 + random.nextInt(5); left > 0 && fit.width() > 0; left--) {
            List<FloatNeuron> neurons = fit.neurons;
            int[] open = IntStream.range(0, neurons.size())
                    .filter(j -> !ofOneColumn || neurons.get(j).direction().first() == column)
                    .toArray();
            fit = open.length == 0 ? fit : fit.without(open[random.nextInt(open.length)], meter);
        }
        fit = moves.solved(fit);
        List<Proposal> proposals = moves.additions(fit);
        SumFit next = proposals.isEmpty()
                ? null
                : moves.tried(
                        fit,
                        fit,
                        proposals
                                .get(random.nextInt(Math.min(6, proposals.size())))
                                .neuron());
        return next == null ? fit : next;
    }

    /** Grows a sum to the full width and swaps until nothing gains, shifting every neuron too if asked. */
    private SumFit descend(Neighbourhood moves, SumFit from, boolean shifting, long until) {
        SumFit fit = from;
        for (SumFit next = from; next != null; ) {
            fit = next;
            best = fit.objective() < best.objective() ? fit : best;
            if (meter.used() >= until) {
                break;
            }
            next = fit.width() < width ? moves.grown(fit) : null;
            next = next == null ? moves.swapped(fit, 0) : next;
            // A shifted neuron moves to the end, so each has its turn.
            for (int j = 0; shifting && next == null && j < fit.width(); j++) {
                next = moves.shifted(fit, j);
            }
        }
        return fit.width() == 0 ? best : fit;
    }

    /** The inputs, and at each of a few angles as many pairs as so many promising inputs make. Some may be interactions instead. */
    private List<SortedDirection> directions(int columns, int interactions, double[] turns, long entries) {
        if (!pairs) {
            return singles;
        }
        Scouting scouting = scout();
        int[] ranked = scouting.ranked();
        Set<Pair> chosen = new LinkedHashSet<>();
        if (interactions > 0 && ranked.length > columns) {
            Interactions.of(scouting.fit(), ranked, meter).stream()
                    .limit(interactions)
                    .forEach(chosen::add);
        }
        for (int b = 1; b < Math.min(columns, ranked.length); b++) {
            for (int a = 0; a < b && chosen.size() < columns * (columns - 1) / 2; a++) {
                chosen.add(Pair.of(ranked[a], ranked[b]));
            }
        }
        List<SortedDirection> all = new ArrayList<>(singles);
        for (Pair pair : chosen) {
            if ((long) (all.size() - singles.size()) * design.rows() < entries) {
                for (double turn : turns) {
                    all.add(SortedDirection.of(
                            design.table, pair.first(), pair.second(), turn * Neighbourhood.ANGLE_STEP, meter));
                }
            }
        }
        return all;
    }

    private Scouting scout() {
        double[] worth = new double[design.table.names().size()];
        Neighbourhood moves = new Neighbourhood(design, singles, SCOUTING_WIDTH, 2048, 0.3, 0, meter);
        SumFit fit = moves.solved(SumFit.empty(design, meter));
        for (int step = 1; step < Math.min(SCOUTING_WIDTH, 2 * width + 1) / (design.term.length > 1 ? 4 : 1); step++) {
            SumFit next = moves.grown(fit);
            if (next == null) {
                break;
            }
            worth[next.neurons.get(fit.width()).direction().first()] += fit.objective() - next.objective();
            fit = next;
        }
        moves.additions(fit)
                .forEach(proposal -> worth[proposal.neuron().direction().first()] += proposal.gain());
        int[] ranked = singles.stream()
                .map(SortedDirection::first)
                .filter(index -> design.table.deviation(index).signum() > 0)
                .sorted(Comparator.comparingDouble(index -> -worth[index]))
                .mapToInt(Integer::intValue)
                .toArray();
        return new Scouting(fit, ranked);
    }
}
