package dev.stepnet.method.local;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.lp.Margin;
import dev.stepnet.method.Heuristic;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.table.Standardised;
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

    private final Problem problem;
    private final Shape shape;
    private final @Nullable FloatNetwork[] chains = new FloatNetwork[CHAINS];
    private final int[] fruitless = new int[CHAINS];
    private double least = Double.POSITIVE_INFINITY;
    private int trials;
    private long spent;
    private final Sample first;
    private Sample sample;

    public LocalSearch(Problem problem, Shape shape, Meter meter) {
        this(problem, shape, FIRST_SAMPLE, meter);
    }

    private LocalSearch(Problem problem, Shape shape, int firstSample, Meter meter) {
        this.problem = problem;
        this.shape = shape;
        first = new Sample(problem, shape, firstSample, meter);
        sample = first;
    }

    /** One that starts on the large sample, for a proof that needs the very best network early. */
    public static LocalSearch onLargeSample(Problem problem, Shape shape, Meter meter) {
        return new LocalSearch(problem, shape, LARGE_SAMPLE, meter);
    }

    /** About the best network without neurons under a convex loss, far sooner than an exact solve on many regressors. */
    public static NetworkWeights lawAlone(Problem problem, Meter meter) {
        Shape shape = new Shape(List.of(1), true, false, 1);
        Sample sample = new Sample(problem, shape, LARGE_SAMPLE, meter);
        return NetworkWeights.withoutNeurons(new Moves(sample, shape, 0, meter)
                .bestLaw()
                .network(sample, problem)
                .base());
    }

    @Override
    public Trial next(long work, Meter meter) {
        if (spent < FIRST_SAMPLE_WORK
                && spent + work >= FIRST_SAMPLE_WORK
                && sample.size < Math.min(LARGE_SAMPLE, problem.table().rows())) {
            sample = new Sample(problem, shape, LARGE_SAMPLE, meter);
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
    public String format() {
        return "local-search-1";
    }

    @Override
    public void save(Encoder out) {
        out.flag(sample.size == first.size);
        for (int chain = 0; chain < CHAINS; chain++) {
            FloatNetworkCodec.write(out, chains[chain]);
            out.whole(fruitless[chain]);
        }
        out.real(least);
        out.whole(trials);
        out.whole(spent);
    }

    @Override
    public void restore(Decoder in) {
        sample = in.flag() ? first : new Sample(problem, shape, LARGE_SAMPLE, Meter.unlimited());
        for (int chain = 0; chain < CHAINS; chain++) {
            chains[chain] = FloatNetworkCodec.read(in, sample, shape);
            fruitless[chain] = in.natural();
        }
        least = in.real();
        trials = in.natural();
        spent = in.whole();
    }

    @Override
    public Trial restoreTrial(Decoder in, long work) {
        return new Run(
                in.flag() ? first : sample, in.natural(), FloatNetworkCodec.read(in, sample, shape), in.real(), work);
    }

    private final class Run implements Trial {
        private final Sample sample;
        private final int number;
        private final int chain;
        private final @Nullable FloatNetwork start;
        private final double toBeat;
        private final long work;
        private @Nullable FloatNetwork floats;

        Run(Sample sample, int number, @Nullable FloatNetwork start, double toBeat, long work) {
            this.sample = sample;
            this.number = number;
            this.chain = chain(number);
            this.start = start;
            this.floats = start;
            this.toBeat = toBeat;
            this.work = work;
        }

        @Override
        public @Nullable NetworkWeights run(Meter meter) {
            Moves moves = new Moves(sample, shape, number, meter);
            if (number == 0 && sample.loss.classifies() && sample.sparse == null) {
                floats = moves.classifier(separator(sample, sample.rows, meter));
                IntegerTable table = problem.table();
                if (floats.loss() == 0
                        && sample.size < table.rows()
                        && (long) table.rows() * table.inputs().size() <= MAX_SEPARATED) {
                    floats = moves.classifier(separator(sample, Sorting.identity(table.rows()), meter));
                }
                if (floats.loss() == 0) {
                    return floats.network(sample, problem);
                }
            }
            FloatNetwork current = floats == null ? moves.constant() : floats;
            try {
                while (meter.used() < work && current.loss() > 0) {
                    current = moves.move(current);
                }
                floats = current;
                return current.loss() < toBeat ? refit(current.network(sample, problem), meter) : null;
            } catch (Stopped e) {
                return current.loss() < toBeat ? current.network(sample, problem) : null;
            }
        }

        @Override
        public void save(Encoder out) {
            out.flag(sample.size == first.size);
            out.whole(number);
            FloatNetworkCodec.write(out, start);
            out.real(toBeat);
        }

        @Override
        public void commit() {
            FloatNetwork held = chains[chain];
            if (floats == null || sample.size != LocalSearch.this.sample.size) {
                return;
            }
            boolean gain = held == null || floats.loss() < held.loss() * (1 - 1e-9) || floats.grown() > held.grown();
            chains[chain] = gain || floats.loss() <= held.loss() ? floats : held;
            fruitless[chain] = gain ? 0 : fruitless[chain] + 1;
            least = Math.min(least, floats.loss());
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
        IntegerTable table = problem.table();
        int[] rows = Arrays.stream(among)
                .filter(row -> table.weights().values().signum(row) > 0)
                .toArray();
        Standardised points = Standardised.of(table.inputs(), rows, meter);
        double[] weights = Margin.widest(points.values(), points.columns(), i -> table.isPositive(rows[i]), meter);
        return whitening.inputs.whiten(points.onScaled(weights));
    }

    private NetworkWeights refit(NetworkWeights network, Meter meter) {
        IntegerTable table = problem.table();
        LossFunction loss = problem.loss();
        boolean quick = network.terms().size() * problem.lawSize() <= 64
                && (loss.isQuadratic() || table.rows() <= MAX_REFITTED);
        if (loss.countsErrors() || (loss.hasFaithfulSurrogate() && !quick)) {
            return network;
        }
        RowPartition cells =
                RowPartition.through(network.layers(), table.inputs(), DistinctPoints.singles(table.rows()), meter);
        return new ConvexOutput(problem).fit(cells, meter).network().above(network.layers());
    }
}
