package dev.stepnet.method.cover;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.Heuristic;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Finds good neurons on many inputs by one chain of {@link Exchanges}, of which each trial runs a stretch. */
public final class ExchangeSearch implements Heuristic {
    private final CoverSpace space;
    private BitSet givenUp = new BitSet();
    private long least = Long.MAX_VALUE;
    private int trials;

    public ExchangeSearch(CoverSpace space) {
        this.space = space;
    }

    @Override
    public Trial next(long work, Meter meter) {
        return new Stretch(trials++, givenUp, least, work);
    }

    @Override
    public String format() {
        return "exchanges-1";
    }

    @Override
    public void save(Encoder out) {
        new Stretch(trials, givenUp, least, 0).save(out);
    }

    @Override
    public void restore(Decoder in) {
        Stretch saved = restoreTrial(in, 0);
        trials = saved.number;
        givenUp = saved.start;
        least = saved.toBeat;
    }

    @Override
    public Stretch restoreTrial(Decoder in, long work) {
        return new Stretch(in.natural(), BitSet.valueOf(in.bytes()).get(0, space.points.size()), in.whole(), work);
    }

    private final class Stretch implements Trial {
        private final int number;
        private final BitSet start;
        private final long toBeat;
        private final long work;
        private BitSet end;
        private long reached = Long.MAX_VALUE;

        Stretch(int number, BitSet start, long toBeat, long work) {
            this.number = number;
            this.start = start;
            this.toBeat = toBeat;
            this.work = work;
            end = start;
        }

        @Override
        public @Nullable NetworkWeights run(Meter meter) {
            Exchanges chain = new Exchanges(space, number, meter);
            try {
                end = chain.run(start, meter.used() + work);
                reached = chain.least;
            } catch (Stopped e) {
                // What it has found may still be the best.
            }
            return chain.best != null && chain.least < toBeat
                    ? space.points.network(space.vectors.neuron(chain.best))
                    : null;
        }

        @Override
        public void commit() {
            givenUp = end;
            least = Math.min(least, reached);
        }

        @Override
        public void save(Encoder out) {
            out.whole(number);
            out.bytes(start.toByteArray());
            out.whole(toBeat);
        }
    }
}
