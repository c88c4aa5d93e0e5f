package dev.stepnet.io.table.csv;

import dev.stepnet.io.table.cell.HeaderFinder;
import dev.stepnet.io.table.cell.Row;
import java.util.List;

/**
 * What a run of spaces means where spaces separate the cells. In aligned columns it is one separator. Where a program
 * wrote one space after each cell, two in a row enclose an empty cell.
 *
 * @param width in a table that is not aligned, the cells of a full row, in which a run can enclose nothing
 */
record Spacing(boolean aligned, int width) {
    static final Spacing ALIGNED = new Spacing(true, 0);

    /** Every separator counts. */
    static final Spacing SINGLE = new Spacing(false, -1);

    static Spacing detect(String sample, List<String> wanted) {
        List<Row> joined = CsvRecords.firstRows(sample, ' ', ALIGNED);
        HeaderFinder finder = new HeaderFinder(joined, wanted);
        if (finder.isEmpty()) {
            return SINGLE;
        }
        Row names = finder.header();
        List<Row> single = table(CsvRecords.firstRows(sample, ' ', SINGLE), names.line());
        if (single.isEmpty()) {
            return ALIGNED;
        }
        Row header = single.get(0);
        boolean singleFits = single.stream()
                .allMatch(row -> row.cells().size() >= end(header)
                        && end(row) <= header.cells().size());
        boolean alignedFits = table(joined, names.line()).stream()
                .allMatch(row -> row.cells().size() == names.cells().size());
        boolean hasRuns = single.stream().anyMatch(row -> row.filled().size() < end(row));
        return singleFits && !(hasRuns && alignedFits) ? new Spacing(false, end(header)) : ALIGNED;
    }

    /** The header and the rows below it, less blanks and notes. */
    private static List<Row> table(List<Row> rows, long headerLine) {
        return rows.stream()
                .filter(row -> row.line() == headerLine
                        || (row.line() > headerLine && row.filled().size() > 1))
                .toList();
    }

    /** The position after the last cell that is not empty. */
    private static int end(Row row) {
        int end = row.cells().size();
        while (end > 0 && row.cells().get(end - 1).isBlank()) {
            end--;
        }
        return end;
    }
}
