package dev.stepnet.io.coding;

import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies a network to one row after another. */
final class Predictor {
    private static final int MAX_CACHED_REGIONS = 10_000;

    /** A region's number, and a label or a plain decimal. */
    record Prediction(String region, String value) {}

    /** A region's number and law, with the prediction for all of its rows if the law is constant. */
    private record Law(
            String region, DecimalAffine function, @Nullable Prediction constant) {}

    private final Network network;
    private final List<List<DecimalAffine>> layers;
    private final Map<BitSet, Law> laws = new HashMap<>();

    Predictor(Network network) {
        this.network = network;
        this.layers = network.layers().stream()
                .map(layer -> layer.stream().map(DecimalAffine::new).toList())
                .toList();
    }

    Prediction predict(BigDecimal[] values) {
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
        String number = Long.toString(RegionNumber.of(region));
        DecimalAffine function = new DecimalAffine(network.law(region));
        return new Law(number, function, function.isConstant() ? new Prediction(number, output(function, row)) : null);
    }

    private String output(DecimalAffine law, BigDecimal[] row) {
        return network.labels().isEmpty()
                ? Decimals.plain(law.value(row))
                : network.labels().get(law.isPositive(row) ? 1 : 0);
    }
}
