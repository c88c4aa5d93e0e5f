package dev.stepnet.io.coding;

import dev.stepnet.data.Column;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.PeriodSpelling;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a training table as the inputs that it makes.
 *
 * @param fill null unless rows with missing values are kept
 */
record CodedColumn(Coding coding, Coding.@Nullable Fill fill, Map<String, Column> inputs) {
    /** Numbers are their own code, so the table is spared a copy. */
    static CodedColumn ofNumbers(String name, Column values) {
        return new CodedColumn(new Coding.Numeric(name), null, Map.of(name, values));
    }

    static CodedColumn ofSeconds(String name, Column seconds, @Nullable PeriodSpelling periods) {
        boolean days = IntStream.range(0, seconds.size()).mapToObj(seconds::get).allMatch(Dates::isMidnight);
        return of(
                new Coding.Time(name, days ? TimeScale.DAYS : TimeScale.SECONDS, periods),
                null,
                seconds.size(),
                seconds::get);
    }

    /** @param fillLevel the level that a missing value is to count as, if any */
    static CodedColumn ofLevels(Coding.Category category, List<String> texts, @Nullable String fillLevel) {
        Map<String, BigDecimal> positions = new HashMap<>();
        category.levels().forEach(level -> positions.put(level, BigDecimal.valueOf(positions.size())));
        List<BigDecimal> cells = texts.stream().map(positions::get).toList();
        Coding.Fill fill =
                fillLevel == null ? null : new Coding.Fill(Objects.requireNonNull(positions.get(fillLevel)), false);
        return of(category, fill, cells.size(), cells::get);
    }

    private static CodedColumn of(Coding coding, Coding.@Nullable Fill fill, int rows, IntFunction<BigDecimal> cells) {
        Map<String, Column> inputs = new LinkedHashMap<>();
        for (String input : coding.inputs()) {
            UnaryOperator<BigDecimal> encoder = coding.encoder(input);
            Column.Builder values = Column.builder();
            IntStream.range(0, rows).forEach(row -> values.add(encoder.apply(cells.apply(row))));
            inputs.put(input, values.build());
        }
        return new CodedColumn(coding, fill, inputs);
    }

    /** A column of numbers or dates with a fill, and with further rows that are missing at these positions. */
    CodedColumn withGaps(BitSet gaps, IntUnaryOperator counts) {
        String name = coding.column();
        Column present = Objects.requireNonNull(inputs.get(name));
        if (gaps.isEmpty()) {
            return new CodedColumn(coding, new Coding.Fill(cell(present.median(counts)), false), inputs);
        }
        Column.Builder values = Column.builder();
        Column.Builder indicator = Column.builder();
        int next = 0;
        for (int row = 0, rows = present.size() + gaps.cardinality(); row < rows; row++) {
            indicator.add(gaps.get(row) ? BigDecimal.ONE : BigDecimal.ZERO);
            if (gaps.get(row)) {
                values.addMissing();
            } else {
                values.add(present.get(next++));
            }
        }
        Column column = values.build();
        BigDecimal cell = cell(column.median(counts));
        Map<String, Column> filled = new LinkedHashMap<>();
        filled.put(name, column.filledWith(coding.encoder(name).apply(cell)));
        filled.put(Coding.Fill.indicator(name), indicator.build());
        return new CodedColumn(coding, new Coding.Fill(cell, true), filled);
    }

    /** An input's value as a cell. Half a day is dropped, as it is of any cell in a column of days. */
    private BigDecimal cell(BigDecimal value) {
        return coding instanceof Coding.Time time
                ? time.scale().seconds(time.scale().ofSeconds(time.scale().seconds(value)))
                : value;
    }
}
