package dev.stepnet.io.model;

import dev.stepnet.BreakTest;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a {@link BreakTest}.
 *
 * @param statistic null for a perfect fit
 */
public record BreakTestRecord(@Nullable BigDecimal statistic, int replicates, int atOrAbove, int undecided, int seed) {
    /** Refuses a seed that a file could not hold. */
    public static BreakTestRecord of(BreakTest test) {
        if (test.seed() < 0 || test.seed() > Integer.MAX_VALUE) {
            throw new BadInputException("a model records only seeds from 0 to " + Integer.MAX_VALUE);
        }
        return new BreakTestRecord(
                test.statistic().orElse(null), test.replicates(), test.atOrAbove(), test.undecided(), (int)
                        test.seed());
    }

    /** With the undecided refits counted against the fit. */
    public BigDecimal pValue() {
        return share(1L + atOrAbove + undecided);
    }

    /** What the p-value would be if every undecided refit lay below the statistic. */
    public BigDecimal leastPValue() {
        return share(1L + atOrAbove);
    }

    private BigDecimal share(long refits) {
        return BigDecimal.valueOf(refits).divide(BigDecimal.valueOf(1L + replicates), MathContext.DECIMAL64);
    }

    /** The key {@code break_test} of a model file or a result, with the caller's own spelling of decimals. */
    public Object json(Function<BigDecimal, Object> number) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("statistic", statistic == null ? Json.NULL : number.apply(statistic));
        json.put("p_value", number.apply(pValue()));
        json.put("replicates", replicates);
        json.put("at_or_above", atOrAbove);
        json.put("undecided", undecided);
        json.put("seed", seed);
        return new Json.OneLine(json);
    }

    static BreakTestRecord read(JsonCursor node) {
        BreakTestRecord test = new BreakTestRecord(
                node.find("statistic").map(JsonCursor::decimal).orElse(null),
                node.get("replicates").integer(1),
                node.get("at_or_above").integer(0),
                node.get("undecided").integer(0),
                node.get("seed").integer(0));
        if ((long) test.atOrAbove + test.undecided > test.replicates) {
            throw node.get("replicates").mustBe("at least the refits that are counted");
        }
        return test;
    }
}
