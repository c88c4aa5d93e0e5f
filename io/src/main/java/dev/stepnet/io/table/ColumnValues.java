package dev.stepnet.io.table;

import dev.stepnet.data.Column;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The numbers of one column as they are read, and enough about its other cells to tell a typo from a text column. */
final class ColumnValues {
    private final ColumnReader reader;
    private final Column.Builder values = Column.builder();
    private final BitSet missing = new BitSet();
    private int rows;
    private int stored;
    private int numbers;
    private int texts;
    private @Nullable Cell firstUnusable;
    private long firstUnusableLine;

    ColumnValues(ColumnReader reader) {
        this.reader = reader;
    }

    ColumnReader reader() {
        return reader;
    }

    String name() {
        return reader.name();
    }

    void add(long line, Cell cell) {
        switch (cell.kind()) {
            case NUMBER -> {
                padTo(rows);
                values.add(cell.value());
                stored++;
                numbers++;
            }
            case OVERSIZED -> numbers++;
            case TEXT -> texts++;
            case MISSING, DASH -> missing.set(rows);
        }
        if (cell.isUnusableNumber() && firstUnusable == null) {
            firstUnusable = cell;
            firstUnusableLine = line;
        }
        rows++;
    }

    /** Other cells are stored, as zeros, only once a number follows them, so that a text column takes no memory. */
    private void padTo(int size) {
        for (; stored < size; stored++) {
            values.add(BigDecimal.ZERO);
        }
    }

    BitSet missing() {
        return missing;
    }

    boolean hasText() {
        return texts > 0;
    }

    boolean hasNumbers() {
        return numbers > 0;
    }

    /** Whether the column is meant as numbers, even if some are mistyped or formatted. */
    boolean isMeantAsNumbers() {
        return (numbers > 0 && numbers >= texts)
                || (firstUnusable != null && ColumnReader.isFormattedNumber(firstUnusable.text()));
    }

    /** Why the column is no default input, if it is none. */
    Optional<String> whyNotNumeric() {
        if (isMeantAsNumbers()) {
            return Optional.empty();
        }
        if (firstUnusable == null) {
            return Optional.of("no values");
        }
        return Optional.of(
                numbers == 0
                        ? "text"
                        : "mostly text, as " + Words.quote(firstUnusable.text()) + " on line " + firstUnusableLine);
    }

    void requireNumbers(String advice) {
        if (firstUnusable != null) {
            throw reader.notANumber(firstUnusableLine, firstUnusable, advice);
        }
        reader.requireUnambiguous();
    }

    Column without(BitSet dropped) {
        padTo(rows);
        Column all = values.build();
        if (dropped.isEmpty()) {
            return all;
        }
        Column.Builder kept = Column.builder();
        for (int row = dropped.nextClearBit(0); row < rows; row = dropped.nextClearBit(row + 1)) {
            kept.add(all.get(row));
        }
        return kept.build();
    }
}
