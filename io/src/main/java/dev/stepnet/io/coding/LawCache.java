package dev.stepnet.io.coding;

import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Divisor;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import dev.stepnet.problem.NetworkWeights;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The laws of the regions that a table's rows have met. Most rows share theirs with many others. */
final class LawCache {
    private static final int MOST_REGIONS = 10_000;

    /** Above a wider layer, rows seldom share a region, and its law is as quick to sum as to look up. */
    private static final int MOST_NEURONS = 256;

    /** One region. Its texts are made when they are first needed. */
    final class Law {
        private final long region;
        private final IntegerAffine function;
        private final Divisor denominator;
        private @Nullable String regionText;
        private @Nullable BigDecimal constant;
        private @Nullable String constantText;

        private Law(BitSet pattern, IntegerAffine function, Divisor denominator) {
            this.region = numbers.number(pattern);
            this.function = function;
            this.denominator = denominator;
        }

        long region() {
            return region;
        }

        String regionText() {
            if (regionText == null) {
                regionText = Long.toString(region);
            }
            return regionText;
        }

        private boolean slopes() {
            return function.indices().length > 0;
        }

        /** The output: exact if it is a decimal of moderate length, and otherwise to at least 17 digits. */
        BigDecimal output(List<BigDecimal> row) {
            BigDecimal output = constant == null ? denominator.divide(function.numerator(row::get)) : constant;
            constant = slopes() ? null : output;
            return output;
        }

        /** The output as a plain decimal. */
        String score(List<BigDecimal> row) {
            String text = constantText == null ? Decimals.plain(output(row)) : constantText;
            constantText = slopes() ? null : text;
            return text;
        }

        /** A label, or else the score. */
        String prediction(List<BigDecimal> row) {
            return labels.isEmpty() ? score(row) : labels.get(function.isPositive(row::get) ? 1 : 0);
        }
    }

    private final Evaluator evaluator;
    private final RegionNumber numbers;
    private final Divisor common;
    private final List<String> labels;
    private final int room;
    private final Map<BitSet, Law> laws = new HashMap<>();

    /** The laws of a long staircase, by the number of neurons that fire; otherwise none. */
    private final @Nullable Law[] steps;

    LawCache(SavedModel model) {
        Network network = model.network();
        this.steps = new Law
                [NetworkWeights.of(network).isLongStaircase() ? network.terms().size() + 1 : 0];
        this.evaluator = new Evaluator(network);
        this.numbers = new RegionNumber(model);
        this.common = new Divisor(evaluator.law(new BitSet()).denominator());
        this.labels = network.labels();
        this.room = network.terms().size() > MOST_NEURONS ? 0 : MOST_REGIONS;
    }

    Law at(List<BigDecimal> row) {
        BitSet pattern = evaluator.region(row);
        if (steps.length > 0) {
            Law step = Objects.requireNonNullElseGet(steps[pattern.length()], () -> reduced(pattern));
            steps[pattern.length()] = step;
            return step;
        }
        Law law = laws.isEmpty() ? null : laws.get(pattern);
        if (law != null) {
            return law;
        }
        if (laws.size() == room) {
            return new Law(pattern, evaluator.law(pattern), common);
        }
        law = reduced(pattern);
        laws.put(pattern, law);
        return law;
    }

    private Law reduced(BitSet pattern) {
        IntegerAffine reduced = evaluator.law(pattern).reduced();
        return new Law(pattern, reduced, new Divisor(reduced.denominator()));
    }
}
