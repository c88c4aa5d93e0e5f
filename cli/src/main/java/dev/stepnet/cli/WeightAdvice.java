package dev.stepnet.cli;

import dev.stepnet.data.Column;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Weights and counts give the same fit, but not the same evidence, so what weighs evidence says which it was given. */
final class WeightAdvice {
    private WeightAdvice() {}

    static void note(LoadedTable table, Consumer<String> notices) {
        String name = table.weights();
        if (name != null
                && table.data().counts().isEmpty()
                && looksLikeCounts(table.data().unbalanced().weights().orElseThrow())) {
            notices.accept("The weights in " + Words.quote(name) + " are whole numbers, but each row is taken as one"
                    + " observation. If they say how often a row occurred, use --counts instead of --weights.");
        }
    }

    private static boolean looksLikeCounts(Column weights) {
        return IntStream.range(0, weights.size())
                        .allMatch(row -> weights.get(row).scale() <= 0)
                && IntStream.range(0, weights.size())
                        .anyMatch(row -> weights.get(row).compareTo(BigDecimal.ONE) > 0);
    }
}
