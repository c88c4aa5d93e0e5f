package dev.stepnet.data;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.ScaledIntegers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The quick ways to a column's values and its median agree with the plain ones. */
class ColumnValuesAndRanksTest {
    private final Random random = new Random(18);

    private double anyDouble() {
        double value = switch (random.nextInt(4)) {
            case 0 -> Double.longBitsToDouble(random.nextLong());
            case 1 -> random.nextInt(21) * Math.pow(10, random.nextInt(30) - 15);
            case 2 -> Math.scalb(random.nextInt(1 << 20) + 0.5, random.nextInt(50) - 30);
            default -> random.nextGaussian() * Math.pow(10, random.nextInt(24) - 9);
        };
        return Double.isFinite(value) ? (random.nextBoolean() ? value : -value) : 0;
    }

    /** Many differ only beyond the digits that a key holds, or stand at a power of ten. */
    private BigDecimal anyDecimal(int kinds) {
        BigDecimal near = BigDecimal.valueOf(random.nextInt(3) - 1, random.nextInt(3) - 1);
        return switch (random.nextInt(kinds)) {
            case 0 -> near.add(BigDecimal.valueOf(random.nextInt(5) - 2, 13 + random.nextInt(10)));
            case 1 -> BigDecimal.valueOf(random.nextInt(9) - 4, random.nextBoolean() ? 300 : -300);
            default -> Fractions.shortestDecimal(anyDouble());
        };
    }

    @Test
    void integersAreTheValuesWithThePointMoved() {
        for (int trial = 0; trial < 3000; trial++) {
            List<BigDecimal> values = Stream.generate(() -> random.nextInt(20) == 0
                            ? anyDecimal(3)
                            : BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(12) - 4))
                    .limit(1 + random.nextInt(3))
                    .toList();
            Column column = Column.of(values);
            ScaledIntegers scaled = column.integers();
            assertEquals(ScaledIntegers.of(column.size(), column::get).places(), scaled.places());
            for (int row = 0; row < values.size(); row++) {
                assertEquals(
                        values.get(row).movePointRight(scaled.places()).toBigIntegerExact(),
                        scaled.values().get(row));
            }
        }
    }

    @Test
    void doublesAreTheirShortestDecimals() {
        double[] values = Stream.generate(this::anyDouble)
                .limit(20_000)
                .mapToDouble(value -> value)
                .toArray();
        Column column = Column.of(values);
        for (int row = 0; row < values.length; row++) {
            assertEquals(Fractions.shortestDecimal(values[row]), column.get(row));
            assertEquals(values[row] + 0.0, column.get(row).doubleValue());
        }
    }

    @Test
    void aLongColumnOfDoublesHasEveryRow() {
        for (int size : List.of(0, 1 << 16, (1 << 17) + 1)) {
            Column column =
                    Column.of(IntStream.rangeClosed(1, size).asDoubleStream().toArray());
            assertEquals(
                    size,
                    IntStream.range(0, column.size())
                            .filter(row -> column.get(row).intValueExact() == row + 1)
                            .count());
        }
    }

    @Test
    void theNearestDoubleIsThatOfTheText() {
        for (int trial = 0; trial < 5_000; trial++) {
            BigDecimal value = anyDecimal(4).multiply(anyDecimal(4));
            assertEquals(Double.parseDouble(value.toString()), Fractions.nearest(value), value.toString());
        }
    }

    @Test
    void theMedianIsTheMiddleOfTheSortedRows() {
        for (int trial = 0; trial < 600; trial++) {
            int[] counts = random.ints(1 + random.nextInt(trial + 1), 0, 4).toArray();
            Column.Builder column = Column.builder();
            List<BigDecimal> sorted = new ArrayList<>();
            for (int count : counts) {
                if (random.nextInt(10) == 0) {
                    column.addMissing();
                } else {
                    BigDecimal value = anyDecimal(1 + trial % 4);
                    column.add(value);
                    sorted.addAll(Collections.nCopies(count, value));
                }
            }
            Collections.sort(sorted);
            BigDecimal middle = sorted.isEmpty()
                    ? BigDecimal.ZERO
                    : sorted.get((sorted.size() - 1) / 2)
                            .add(sorted.get(sorted.size() / 2))
                            .divide(BigDecimal.valueOf(2), new MathContext(Limits.digits()));
            assertEquals(middle.stripTrailingZeros(), column.build().median(row -> counts[row]));
        }
    }
}
