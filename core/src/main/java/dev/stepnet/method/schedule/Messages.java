package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.exact.Integers;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowCounts;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What passes between a driver and its cluster. Both run one release, so these bytes carry no version. */
final class Messages {
    private Messages() {}

    /** All that a {@link RemoteWorker} needs to build the driver's tree. */
    record Setup(Problem problem, Division division, Roots roots) {
        byte[] toBytes() {
            Encoder out = new Encoder();
            IntegerTable table = problem.table();
            out.list(table.names(), out::text);
            out.list(table.inputs(), feature -> write(out, feature));
            out.list(table.regressors(), feature -> write(out, feature));
            write(out, table.target());
            write(out, table.weights());
            out.list(
                    Arrays.stream(table.counts().values())
                            .asLongStream()
                            .boxed()
                            .toList(),
                    out::whole);
            out.map(problem.modelClass().texts(), texts -> out.list(texts, out::text));
            out.list(problem.labels(), out::text);
            out.text(division.format);
            roots.write(out);
            return out.toBytes();
        }

        static Setup of(byte[] bytes) {
            Decoder in = new Decoder(bytes);
            IntegerTable table = new IntegerTable(
                    in.list(in::text),
                    in.list(() -> feature(in)),
                    in.list(() -> feature(in)),
                    feature(in),
                    feature(in),
                    new RowCounts(in.list(in::natural).stream()
                            .mapToInt(Integer::intValue)
                            .toArray()));
            return new Setup(
                    new Problem(table, ModelClass.of(in.map(() -> in.list(in::text))), in.list(in::text)),
                    Division.of(in.text()),
                    Roots.read(in));
        }
    }

    /** A batch, with the number that its reply repeats and the best loss when its round began. */
    record Order(long number, Cutoff cutoff, BatchPlanner.Batch batch) {
        byte[] toBytes() {
            Encoder out = new Encoder();
            out.whole(number);
            List.of(
                            cutoff.incumbent(),
                            cutoff.tolerance().relative(),
                            cutoff.tolerance().absolute())
                    .forEach(out::fraction);
            TaskCodec.writeAll(out, batch.tasks());
            out.whole(batch.work());
            return out.toBytes();
        }

        static Order of(byte[] bytes) {
            Decoder in = new Decoder(bytes);
            return new Order(
                    in.whole(),
                    new Cutoff(in.fraction(), new Tolerance(in.fraction(), in.fraction())),
                    new BatchPlanner.Batch(TaskCodec.readAll(in), in.whole()));
        }
    }

    /** Each network of the batch's first {@code begun} tasks lies in a task that is left, or is covered by the floor. */
    record Reply(
            long number,
            int begun,
            List<Task> left,
            @Nullable BigFraction floor,
            SubtreeResult.@Nullable Found best,
            long nodes,
            long work,
            boolean overflowed) {
        byte[] toBytes() {
            Encoder out = new Encoder();
            out.whole(number);
            out.whole(begun);
            TaskCodec.writeAll(out, left);
            out.optional(floor, out::fraction);
            out.optional(best, found -> {
                NetworkCodec.write(out, found.network());
                out.fraction(found.loss());
            });
            out.whole(nodes);
            out.whole(work);
            out.flag(overflowed);
            return out.toBytes();
        }

        static Reply of(byte[] bytes) {
            Decoder in = new Decoder(bytes);
            return new Reply(
                    in.whole(),
                    in.natural(),
                    TaskCodec.readAll(in),
                    in.optional(in::fraction),
                    in.optional(() -> new SubtreeResult.Found(NetworkCodec.read(in), in.fraction())),
                    in.whole(),
                    in.whole(),
                    in.flag());
        }
    }

    private static void write(Encoder out, IntegerColumn feature) {
        Integers values = feature.values();
        out.whole(feature.index());
        out.flag(values.isSmall());
        out.whole(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isSmall()) {
                out.whole(values.low(row));
            } else {
                out.big(values.get(row));
            }
        }
        out.fraction(feature.unit());
        out.fraction(feature.offset());
    }

    private static IntegerColumn feature(Decoder in) {
        int index = (int) in.whole();
        boolean small = in.flag();
        Integers values = Integers.of(in.count(), row -> small ? BigInteger.valueOf(in.whole()) : in.big());
        return new IntegerColumn(index, values, in.fraction(), in.fraction());
    }
}
