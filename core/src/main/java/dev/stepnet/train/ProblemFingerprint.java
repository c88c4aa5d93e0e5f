package dev.stepnet.train;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.codec.Fingerprint;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Which problem a checkpoint belongs to. The order of the rows, unused columns, the threads and the limits are no part
 * of it.
 *
 * @param options the values of {@link #OPTIONS}
 */
record ProblemFingerprint(List<List<String>> options, int rows, long values) {
    private static final List<String> OPTIONS =
            List.of("inputs", "regressors", "layers", "base", "loss", "labels", "least rows in a region");

    static ProblemFingerprint of(Dataset data, Request request) {
        return new ProblemFingerprint(
                List.of(
                        request.inputs(),
                        request.regressors(),
                        request.widths().stream().map(String::valueOf).toList(),
                        List.of(request.hasBase() ? "free" : "zero"),
                        List.of(request.loss().toString()),
                        request.labels(),
                        List.of(String.valueOf(request.minRows()))),
                data.rows(),
                values(data, request));
    }

    /** The sum of the rows' fingerprints forgets their order, but not how often each occurs. */
    private static long values(Dataset data, Request request) {
        List<Column> columns = new ArrayList<>();
        Stream.concat(request.inputs().stream(), request.regressors().stream())
                .forEach(name ->
                        columns.add(Objects.requireNonNull(data.columns().get(name))));
        columns.add(data.target());
        data.weights().ifPresent(columns::add);
        long sum = 0;
        for (int row = 0; row < data.rows(); row++) {
            Fingerprint print = new Fingerprint();
            for (Column column : columns) {
                BigDecimal value = column.get(row);
                print.add(value.scale()).add(value.unscaledValue());
            }
            sum += print.value();
        }
        return sum;
    }

    void write(Encoder out) {
        out.list(options, option -> out.list(option, out::text));
        out.whole(rows);
        out.whole(values);
    }

    static ProblemFingerprint read(Decoder in) {
        ProblemFingerprint identity =
                new ProblemFingerprint(in.list(() -> in.list(in::text)), in.natural(), in.whole());
        BadCheckpointException.unless(identity.options.size() == OPTIONS.size(), "its options are incomplete");
        return identity;
    }

    /** Refuses this saved problem unless it is the one in hand. */
    void require(ProblemFingerprint now) {
        List<String> changes = new ArrayList<>();
        for (int i = 0; i < OPTIONS.size(); i++) {
            if (!options.get(i).equals(now.options.get(i))) {
                changes.add(
                        OPTIONS.get(i) + ": " + text(options.get(i)) + " then, " + text(now.options.get(i)) + " now");
            }
        }
        if (!changes.isEmpty()) {
            throw new BadCheckpointException("was made with other options (" + String.join("; ", changes)
                    + "). Repeat those options, or use another checkpoint");
        }
        if (rows != now.rows || values != now.values) {
            String change = rows == now.rows
                    ? "the columns, the target or the weights have other values"
                    : rows + " rows then, " + now.rows + " now";
            throw new BadCheckpointException(
                    "was made from other data (" + change + "). Give the same data, or use another checkpoint");
        }
    }

    private static String text(List<String> values) {
        return values.isEmpty() ? "none" : String.join(",", values);
    }
}
