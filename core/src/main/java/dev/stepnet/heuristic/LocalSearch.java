package dev.stepnet.heuristic;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.loss.Loss;
import dev.stepnet.lp.Margin;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Objective;
import dev.stepnet.search.Heuristic;
import dev.stepnet.search.Shape;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Groups;
import dev.stepnet.table.Standardised;
import dev.stepnet.table.Table;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import dev.stepnet.work.Stopped;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds good networks of any shape by iterated local search in doubles. A few chains take turns; one that has long
 * stopped gaining starts again from nothing, unless it leads.
 */
public final class LocalSearch implements Heuristic {
    private static final int CHAINS = 3;
    private static final int STALE = 6;

    /** A small sample is all that a provable problem needs. After so much work the chains start again on a large one. */
    private static final int FIRST_SAMPLE = 3_000;

    private static final int LARGE_SAMPLE = 20_000;
    private static final long FIRST_SAMPLE_WORK = 200_000_000;

    /** The most table entries for which a linear program looks for a separating neuron among all rows. */
    private static final long MAX_SEPARATED = 20_000_000;

    /** The most rows for which a candidate's output layer is solved exactly where that takes a linear program. */
    private static final int MAX_REFITTED = 20_000;

    private final Objective objective;
    private final Shape shape;
    private final @Nullable Sketch[] chains = new Sketch[CHAINS];
    private final int[] fruitless = new int[CHAINS];
    private double least = Double.POSITIVE_INFINITY;
    private int trials;
    private long spent;
    private final Sample first;
    private Sample sample;

    public LocalSearch(Objective objective, Shape shape, Meter meter) {
        this.objective = objective;
        this.shape = shape;
        first = new Sample(objective, shape, FIRST_SAMPLE, meter);
        sample = first;
    }

    /** About the best network without neurons, far sooner than an exact solve on many regressors. */
    public static Draft lawAlone(Objective objective, Meter meter) {
        Shape shape = new Shape(List.of(1), true, false, 1);
        Sample sample = new Sample(objective, shape, LARGE_SAMPLE, meter);
        return Draft.withoutNeurons(new Climber(sample, shape, 0, meter)
                .constant()
                .draft(sample, objective)
                .base());
    }

    @Override
    public Trial next(long work, Meter meter) {
        if (spent < FIRST_SAMPLE_WORK
                && spent + work >= FIRST_SAMPLE_WORK
                && sample.size < objective.table().rows()) {
            sample = new Sample(objective, shape, LARGE_SAMPLE, meter);
            Arrays.fill(chains, null);
            least = Double.POSITIVE_INFINITY;
        }
        spent += work;
        int number = trials++;
        return new Run(sample, number, chains[chain(number)], least, work);
    }

    /** Half of the trials go to the first chain, so that a wide network is soon grown whole. */
    private static int chain(int trial) {
        return trial % 2 == 0 ? 0 : 1 + trial / 2 % (CHAINS - 1);
    }

    @Override
    public void save(Encoder out) {
        out.flag(sample.size == first.size);
        for (int chain = 0; chain < CHAINS; chain++) {
            Sketches.write(out, chains[chain]);
            out.whole(fruitless[chain]);
        }
        out.real(least);
        out.whole(trials);
        out.whole(spent);
    }

    @Override
    public void restore(Decoder in) {
        sample = in.flag() ? first : new Sample(objective, shape, LARGE_SAMPLE, Meter.unlimited());
        for (int chain = 0; chain < CHAINS; chain++) {
            chains[chain] = Sketches.read(in, sample, shape);
            fruitless[chain] = in.natural();
        }
        least = in.real();
        trials = in.natural();
        spent = in.whole();
    }

    @Override
    public Trial restoreTrial(Decoder in, long work) {
        return new Run(in.flag() ? first : sample, in.natural(), Sketches.read(in, sample, shape), in.real(), work);
    }

    private final class Run implements Trial {
        private final Sample sample;
        private final int number;
        private final int chain;
        private final @Nullable Sketch start;
        private final double toBeat;
        private final long work;
        private @Nullable Sketch sketch;

        Run(Sample sample, int number, @Nullable Sketch start, double toBeat, long work) {
            this.sample = sample;
            this.number = number;
            this.chain = chain(number);
            this.start = start;
            this.sketch = start;
            this.toBeat = toBeat;
            this.work = work;
        }

        @Override
        public @Nullable Draft run(Meter meter) {
            Climber climber = new Climber(sample, shape, number, meter);
            if (number == 0 && sample.loss.classifies()) {
                sketch = climber.classifier(separator(sample, sample.rows, meter));
                Table table = objective.table();
                if (sketch.loss() == 0
                        && sample.size < table.rows()
                        && (long) table.rows() * table.inputs().size() <= MAX_SEPARATED) {
                    sketch = climber.classifier(separator(sample, Sorting.identity(table.rows()), meter));
                }
                if (sketch.loss() == 0) {
                    return sketch.draft(sample, objective);
                }
            }
            Sketch current = sketch == null ? climber.constant() : sketch;
            try {
                while (meter.used() < work && current.loss() > 0) {
                    current = climber.move(current);
                }
                sketch = current;
                return current.loss() < toBeat
                        ? refit(current.draft(sample, objective), sample.loss.isFaithful(), meter)
                        : null;
            } catch (Stopped e) {
                return current.loss() < toBeat ? current.draft(sample, objective) : null;
            }
        }

        @Override
        public void save(Encoder out) {
            out.flag(sample.size == first.size);
            out.whole(number);
            Sketches.write(out, start);
            out.real(toBeat);
        }

        @Override
        public void commit() {
            Sketch held = chains[chain];
            if (sketch == null || sample.size != LocalSearch.this.sample.size) {
                return;
            }
            boolean gain = held == null || sketch.loss() < held.loss() * (1 - 1e-9) || sketch.grown() > held.grown();
            chains[chain] = gain || sketch.loss() <= held.loss() ? sketch : held;
            fruitless[chain] = gain ? 0 : fruitless[chain] + 1;
            least = Math.min(least, sketch.loss());
            boolean leads = IntStream.range(0, CHAINS)
                    .noneMatch(other ->
                            other != chain && chains[other] != null && chains[other].loss() <= chains[chain].loss());
            if (fruitless[chain] >= STALE && !leads) {
                chains[chain] = null;
            }
        }
    }

    /** A neuron that separates the labels if any does, and otherwise one with small violations of the margin. */
    private double[] separator(Sample whitening, int[] among, Meter meter) {
        Table table = objective.table();
        int[] rows = Arrays.stream(among)
                .filter(row -> table.weights().values().signum(row) > 0)
                .toArray();
        Standardised points = Standardised.of(table.inputs(), rows, meter);
        double[] weights = Margin.widest(points.values(), points.columns(), i -> table.isPositive(rows[i]), meter);
        return whitening.inputs.whiten(points.onScaled(weights));
    }

    private Draft refit(Draft draft, boolean faithful, Meter meter) {
        Table table = objective.table();
        Loss.Kind kind = objective.loss().kind();
        boolean quick = draft.terms().size() * objective.lawSize() <= 64
                && (kind == Loss.Kind.SQUARED || table.rows() <= MAX_REFITTED);
        if (kind == Loss.Kind.ZERO_ONE || (faithful && !quick)) {
            return draft;
        }
        Cells cells = Cells.through(draft.layers(), table.inputs(), Groups.singles(table.rows()), meter);
        return new ConvexOutput(objective).fit(cells, meter).draft().above(draft.layers());
    }
}
