package dev.stepnet.io.table.csv;

import dev.stepnet.io.table.cell.HeaderFinder;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import java.util.Comparator;
import java.util.List;

/** Finds what separates a file's cells. */
final class Separator {
    /** In order of preference: commas also occur within numbers and names. */
    private static final String CANDIDATES = "\t;,|";

    /** For a single column, whose commas are then decimal marks. */
    private static final char NONE = '|';

    /**
     * How the first rows fall apart under one candidate.
     *
     * @param matches the wanted names in the header
     * @param even the rows with as many cells as the header
     * @param stray the cells that are no numbers and hold another candidate
     */
    private record Trial(char separator, long matches, long even, long stray, int columns) {}

    private Separator() {}

    static char detect(String sample, List<String> wanted) {
        List<Trial> trials = CANDIDATES
                .chars()
                .filter(candidate -> sample.indexOf(candidate) >= 0)
                .mapToObj(candidate -> trial(sample, (char) candidate, wanted))
                .toList();
        return trials.stream()
                .filter(trial -> trial.columns() > 1)
                .max(Comparator.comparingLong(Trial::matches)
                        .thenComparingLong(Trial::even)
                        .thenComparingLong(trial -> -trial.stray())
                        .thenComparingInt(Trial::columns))
                // A candidate that fails on the very first row has a fault to report.
                .or(() -> trials.stream().filter(trial -> trial.columns() == 0).findFirst())
                .map(Trial::separator)
                .orElse(NONE);
    }

    private static Trial trial(String sample, char separator, List<String> wanted) {
        List<Row> rows = CsvRecords.firstRows(sample, separator, Spacing.SINGLE);
        HeaderFinder finder = new HeaderFinder(rows, wanted);
        if (finder.isEmpty()) {
            return new Trial(separator, 0, 0, 0, 0);
        }
        int columns = finder.header().cells().size();
        long even = rows.stream().filter(row -> row.cells().size() == columns).count();
        long stray = rows.stream()
                .flatMap(row -> row.cells().stream())
                .filter(cell -> cell.chars().anyMatch(c -> c != separator && CANDIDATES.indexOf(c) >= 0))
                .filter(cell -> ParsedCell.of(cell).kind() != ParsedCell.Kind.NUMBER)
                .count();
        return new Trial(separator, finder.matches(), even, stray, columns);
    }
}
