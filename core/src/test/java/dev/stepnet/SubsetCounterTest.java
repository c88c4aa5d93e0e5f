package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Column;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Algebra;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubsetCounterTest {
    private static List<Column> cube(int bits) {
        return IntStream.range(0, bits)
                .mapToObj(j -> Column.of(IntStream.range(0, 1 << bits)
                        .mapToDouble(i -> i >> j & 1)
                        .toArray()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, 4", "2, 14", "3, 104", "4, 1882", "5, 94572"})
    void countsTheThresholdFunctions(int bits, int functions) {
        SubsetCount count = SubsetCounter.builder().build().count(cube(bits));
        assertTrue(count.isExact());
        assertEquals(BigInteger.valueOf(functions), count.atLeast());
    }

    @Test
    void pointsOnTheMomentCurveReachCoversCount() {
        List<Column> curve = IntStream.rangeClosed(1, 3)
                .mapToObj(power -> Column.of(IntStream.range(0, 30)
                        .mapToDouble(t -> Math.pow(t, power))
                        .toArray()))
                .toList();
        assertEquals(
                BigInteger.valueOf(2 * (1 + 29 + 406 + 3654)),
                SubsetCounter.builder().build().count(curve).atLeast());
    }

    @Test
    void agreesWithTheOracleOnDegenerateTables() {
        Seeds.repeat(60, "count", random -> {
            Case table = Case.random(random, 1 + random.nextInt(8), 1 + random.nextInt(4), Loss.squared(), false);
            List<Column> columns = table.inputs().stream()
                    .map(j -> table.column(row -> row.x().get(j)))
                    .toList();
            int expected = Algebra.separableSubsets(table.rows().stream()
                            .map(row -> Oracle.vector(row, table.inputs()))
                            .toList())
                    .size();
            assertEquals(
                    BigInteger.valueOf(expected),
                    SubsetCounter.builder().build().count(columns).atLeast(),
                    table::toString);
        });
    }

    @Test
    void aStoppedCountGivesTrueLimits() {
        SubsetCount count = SubsetCounter.builder().stopWhen(() -> true).build().count(cube(6));
        assertFalse(count.isExact());
        assertEquals(StopReason.INTERRUPTED, count.stoppedBy().orElseThrow());
        assertTrue(
                count.atLeast().longValueExact() <= 15_028_134 && count.atMost().longValueExact() >= 15_028_134);
    }
}
