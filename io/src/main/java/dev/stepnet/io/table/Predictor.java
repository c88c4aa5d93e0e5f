package dev.stepnet.io.table;

import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies a network to the rows of one table, matching columns by name. */
final class Predictor {
    private static final int MAX_CACHED_REGIONS = 10_000;
    private static final int LINES_LISTED = 12;

    /** A region's number, and a label or a plain decimal. */
    record Prediction(String region, String value) {}

    /** A region's number and law, with the prediction for all of its rows if the law is constant. */
    private record Law(
            String region, DecimalAffine function, @Nullable Prediction constant) {}

    private final Network network;
    private final List<List<DecimalAffine>> layers;
    private final List<ColumnReader> inputs;
    private final Map<BitSet, Law> laws = new HashMap<>();
    private final List<String> firstIncomplete = new ArrayList<>();
    private long incomplete;

    Predictor(Network network, Rows rows) {
        this.network = network;
        this.layers = network.layers().stream()
                .map(layer -> layer.stream().map(DecimalAffine::new).toList())
                .toList();
        this.inputs = network.inputs().stream()
                .map(name -> new ColumnReader(rows, rows.header().indexOf(name)))
                .toList();
    }

    /** Null for a row with a missing input. */
    @Nullable
    Prediction predict(Row row) {
        BigDecimal[] values = new BigDecimal[inputs.size()];
        boolean complete = true;
        for (int i = 0; i < values.length; i++) {
            Cell cell = inputs.get(i).readNumber(row);
            complete &= !cell.isMissingNumber();
            values[i] = cell.value();
        }
        if (!complete) {
            if (incomplete++ < LINES_LISTED) {
                firstIncomplete.add(Long.toString(row.line()));
            }
            return null;
        }
        if (laws.size() == MAX_CACHED_REGIONS) {
            laws.clear();
        }
        Law law = laws.computeIfAbsent(region(values), region -> law(region, values));
        return law.constant() == null ? new Prediction(law.region(), output(law.function(), values)) : law.constant();
    }

    private BitSet region(BigDecimal[] row) {
        BigDecimal[] values = row;
        BitSet fired = new BitSet();
        for (List<DecimalAffine> layer : layers) {
            BigDecimal[] next = new BigDecimal[layer.size()];
            fired.clear();
            for (int j = 0; j < next.length; j++) {
                fired.set(j, layer.get(j).isPositive(values));
                next[j] = fired.get(j) ? BigDecimal.ONE : BigDecimal.ZERO;
            }
            values = next;
        }
        return fired;
    }

    private Law law(BitSet region, BigDecimal[] row) {
        String number = RegionNumber.of(region).toString();
        DecimalAffine function = new DecimalAffine(network.law(region));
        return new Law(number, function, function.isConstant() ? new Prediction(number, output(function, row)) : null);
    }

    private String output(DecimalAffine law, BigDecimal[] row) {
        return network.labels().isEmpty()
                ? Decimals.plain(law.value(row))
                : network.labels().get(law.isPositive(row) ? 1 : 0);
    }

    /** To be called after the last row. */
    void finish(Consumer<String> notices) {
        inputs.forEach(ColumnReader::requireUnambiguous);
        if (incomplete > 0) {
            notices.accept("No prediction for " + Words.count(incomplete, "row") + " with a missing input: "
                    + (incomplete == 1 ? "line " : "lines ") + Words.list(firstIncomplete, incomplete) + ".");
        }
    }
}
