package dev.stepnet.io.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a model file records of its training data. */
public final class DataSummary {
    private static final int DIGEST_BYTES = 32;

    private DataSummary() {}

    static Map<String, TrainingRecord.Range> ranges(Dataset data, String target, List<String> regressors) {
        Map<String, TrainingRecord.Range> ranges = new LinkedHashMap<>();
        data.columns().forEach((name, column) -> {
            if (regressors.contains(name)) {
                ranges.put(name, range(column));
            }
        });
        if (data.labels().isEmpty()) {
            ranges.put(target, range(data.target()));
        }
        return ranges;
    }

    private static TrainingRecord.Range range(Column column) {
        BigDecimal least = column.get(0);
        BigDecimal greatest = least;
        for (int row = 1; row < column.size(); row++) {
            BigDecimal value = column.get(row);
            least = least.min(value);
            greatest = greatest.max(value);
        }
        return new TrainingRecord.Range(least, greatest);
    }

    /** The rows' digests are added up, which forgets their order but not how often each occurs. */
    public static String hash(Dataset data) {
        SortedMap<String, Column> sorted = new TreeMap<>(data.columns());
        List<Column> columns = new ArrayList<>(sorted.values());
        columns.add(data.target());
        data.weights().ifPresent(columns::add);

        data.counts().ifPresent(columns::add);
        MessageDigest digest = sha256();
        ByteBuffer sums = ByteBuffer.allocate(DIGEST_BYTES);
        for (int row = 0; row < data.rows(); row++) {
            for (Column column : columns) {
                BigDecimal value = column.get(row);
                update(digest, value.scale(), value.unscaledValue().toByteArray());
            }
            ByteBuffer words = ByteBuffer.wrap(digest.digest());
            for (int at = 0; at < DIGEST_BYTES; at += Long.BYTES) {
                sums.putLong(at, sums.getLong(at) + words.getLong(at));
            }
        }
        sorted.keySet().forEach(name -> update(digest, 0, name.getBytes(UTF_8)));
        data.labels().forEach(label -> update(digest, 1, label.getBytes(UTF_8)));
        return HexFormat.of().formatHex(digest.digest(sums.array()));
    }

    private static void update(MessageDigest digest, int tag, byte[] bytes) {
        digest.update(ByteBuffer.allocate(2 * Integer.BYTES + bytes.length)
                .putInt(tag)
                .putInt(bytes.length)
                .put(bytes)
                .array());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
