package dev.stepnet.io.table.cell;

import org.jspecify.annotations.Nullable;

/** What a table as a whole shows of its decimal mark, for a column that shows nothing itself. */
public interface DecimalHints {
    boolean hasSemicolons();

    /** The first number so far that has a decimal comma, in a column that is used or not. */
    Place.@Nullable Sighting decimalComma();

    /** Whether the rows are for a model whose training table had decimal commas. */
    boolean expectsDecimalComma();
}
