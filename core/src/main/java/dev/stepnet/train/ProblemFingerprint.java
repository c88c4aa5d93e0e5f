package dev.stepnet.train;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.codec.Fingerprint;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Which problem a checkpoint belongs to. The order of the rows, unused columns, the threads and the limits are no part
 * of it.
 *
 * @param options the texts of those that are used, by name
 */
record ProblemFingerprint(Map<String, List<String>> options, List<String> labels, int rows, long values) {
    static ProblemFingerprint of(Dataset data, ModelClass modelClass) {
        return new ProblemFingerprint(
                modelClass.texts(), modelClass.labels(data), data.rows(), values(data, modelClass));
    }

    /** The sum of the rows' fingerprints forgets their order, but not how often each occurs. */
    private static long values(Dataset data, ModelClass modelClass) {
        List<Column> columns = new ArrayList<>();
        modelClass
                .columnsRead()
                .forEach(name ->
                        columns.add(Objects.requireNonNull(data.columns().get(name))));
        columns.add(data.target());
        data.weights().ifPresent(columns::add);
        data.counts().ifPresent(columns::add);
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
        out.map(options, texts -> out.list(texts, out::text));
        out.list(labels, out::text);
        out.whole(rows);
        out.whole(values);
    }

    static ProblemFingerprint read(Decoder in) {
        return new ProblemFingerprint(in.map(() -> in.list(in::text)), in.list(in::text), in.natural(), in.whole());
    }

    /** Version 1 had a fixed place for each of the options that there were, and one for the labels. */
    static ProblemFingerprint readVersion1(Decoder in) {
        List<List<String>> places = in.list(() -> in.list(in::text));
        BadCheckpointException.unless(places.size() == 7, "its options are incomplete");
        Map<String, List<String>> options = new LinkedHashMap<>();
        options.put("inputs", places.get(0));
        options.put("regressors", places.get(1));
        options.put("layers", places.get(2));
        options.put("no_base", List.of(String.valueOf(places.get(3).contains("zero"))));
        options.put("loss", places.get(4));
        options.put("min_rows", places.get(6));
        return new ProblemFingerprint(options, places.get(5), in.natural(), in.whole());
    }

    private List<String> option(String name) {
        return options.getOrDefault(
                name,
                ModelClass.option(name)
                        .map(option -> Option.texts(ModelClass.USUAL.plain(option)))
                        .orElse(List.of()));
    }

    /** Refuses this saved problem unless it is the one in hand. */
    void require(ProblemFingerprint now) {
        List<String> changes = new ArrayList<>();
        Stream.concat(ModelClass.OPTIONS.stream().map(Option::name), options.keySet().stream())
                .distinct()
                .forEach(name -> compare(name, option(name), now.option(name), changes));
        compare("labels", labels, now.labels, changes);
        if (!changes.isEmpty()) {
            throw new BadCheckpointException("was made with other options (" + String.join("; ", changes)
                    + "). Repeat those options, or use another checkpoint");
        }
        if (rows != now.rows || values != now.values) {
            String change = rows == now.rows
                    ? "the columns, the target, the weights or the counts have other values"
                    : rows + " rows then, " + now.rows + " now";
            throw new BadCheckpointException(
                    "was made from other data (" + change + "). Give the same data, or use another checkpoint");
        }
    }

    private static void compare(String name, List<String> then, List<String> now, List<String> changes) {
        if (!then.equals(now)) {
            changes.add(name + ": " + text(then) + " then, " + text(now) + " now");
        }
    }

    private static String text(List<String> values) {
        return values.isEmpty() ? "none" : String.join(",", values);
    }
}
