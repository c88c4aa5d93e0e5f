package dev.stepnet.io.coding;

import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The laws of the regions that a table's rows have met. Most rows share theirs with many others. */
final class LawCache {
    private static final int MOST_REGIONS = 10_000;

    /** One region, with the prediction for all of its rows if that is constant. */
    final class Law {
        private final long region;
        private final IntegerAffine function;
        private final @Nullable String constant;

        private Law(BitSet pattern) {
            this.region = RegionNumber.of(pattern);
            this.function = evaluator.law(pattern).reduced();
            this.constant = function.indices().length == 0 ? work(List.of()) : null;
        }

        long region() {
            return region;
        }

        /** The output: exact if it is a decimal of moderate length, and otherwise to at least 17 digits. */
        BigDecimal output(List<BigDecimal> row) {
            return Decimals.quotient(function.numerator(row::get), function.denominator(), RoundingMode.HALF_EVEN);
        }

        /** A label, or the output as a plain decimal. */
        String prediction(List<BigDecimal> row) {
            return constant == null ? work(row) : constant;
        }

        private String work(List<BigDecimal> row) {
            return labels.isEmpty() ? Decimals.plain(output(row)) : labels.get(function.isPositive(row::get) ? 1 : 0);
        }
    }

    private final Evaluator evaluator;
    private final List<String> labels;
    private final Map<BitSet, Law> laws = new HashMap<>();

    LawCache(Network network) {
        this.evaluator = new Evaluator(network);
        this.labels = network.labels();
    }

    Law at(List<BigDecimal> row) {
        if (laws.size() == MOST_REGIONS) {
            laws.clear();
        }
        return laws.computeIfAbsent(evaluator.region(row), Law::new);
    }
}
