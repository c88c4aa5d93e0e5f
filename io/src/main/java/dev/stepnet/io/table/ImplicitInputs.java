package dev.stepnet.io.table;

import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import java.util.Collection;
import java.util.stream.IntStream;

/** The two inputs that a table can have without naming them. Models record these names. */
public final class ImplicitInputs {
    /** Counts the rows from 1, incomplete ones included. */
    public static final String ROW_NUMBER = "row number";

    /** A first column of dates without a name, as pandas writes its index. */
    static final String DATE = "date";

    private ImplicitInputs() {}

    /** Whether the first rows have dates in the first column and in no other. */
    static boolean hasDateIndex(Collection<Row> rows) {
        return holdsDates(rows, 0)
                && IntStream.range(
                                1,
                                rows.stream()
                                        .mapToInt(row -> row.cells().size())
                                        .max()
                                        .orElse(0))
                        .noneMatch(column -> holdsDates(rows, column));
    }

    private static boolean holdsDates(Collection<Row> rows, int column) {
        int balance = 0;
        for (Row row : rows) {
            ParsedCell cell = column < row.cells().size() ? row.cell(column) : null;
            if (cell != null && !cell.isMissingNumber()) {
                balance += cell.kind() == ParsedCell.Kind.DATE ? 1 : -1;
            }
        }
        return balance > 0;
    }
}
