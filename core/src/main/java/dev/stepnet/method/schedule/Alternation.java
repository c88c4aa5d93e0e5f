package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.Heuristic;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Several heuristics that take turns. */
final class Alternation implements Heuristic {
    private record Turn(int member, Trial trial) implements Trial {
        @Override
        public @Nullable NetworkWeights run(Meter meter) {
            return trial.run(meter);
        }

        @Override
        public void commit() {
            trial.commit();
        }

        @Override
        public void save(Encoder out) {
            out.whole(member);
            trial.save(out);
        }
    }

    private final List<Heuristic> members;
    private int next;

    Alternation(Heuristic... members) {
        this.members = List.of(members);
    }

    @Override
    public Trial next(long work, Meter meter) {
        Turn turn = new Turn(next, members.get(next).next(work, meter));
        next = (next + 1) % members.size();
        return turn;
    }

    @Override
    public String format() {
        return members.stream().map(Heuristic::format).collect(Collectors.joining("+"));
    }

    @Override
    public void save(Encoder out) {
        out.whole(next);
        members.forEach(member -> member.save(out));
    }

    @Override
    public void restore(Decoder in) {
        next = in.below(members.size());
        members.forEach(member -> member.restore(in));
    }

    @Override
    public Trial restoreTrial(Decoder in, long work) {
        int member = in.below(members.size());
        return new Turn(member, members.get(member).restoreTrial(in, work));
    }
}
