package dev.stepnet.io.table.cell;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells the line of column names from the titles, notes and group names above it. */
public final class HeaderFinder {
    /** How many lines the header may be from the top. */
    public static final int SAMPLE = 100;

    private static final int ROWS_MEASURED = 10;

    /** The lines that are not blank. */
    private final List<Row> rows;

    private final Set<String> wanted;
    private final int usualWidth;

    public HeaderFinder(List<Row> sample, List<String> wanted) {
        this.rows = sample.stream().filter(row -> !row.isBlank()).toList();
        this.wanted = wanted.stream().map(Spellings::fold).collect(Collectors.toSet());
        int[] widths = rows.stream()
                .skip(Math.max(0, rows.size() - ROWS_MEASURED))
                .mapToInt(row -> row.filled().size())
                .sorted()
                .toArray();
        this.usualWidth = widths.length == 0 ? 0 : widths[widths.length / 2];
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** The first line with the most wanted names; among those, one as wide as the table, and then one of words. */
    public Row header() {
        return IntStream.range(0, rows.size())
                .filter(this::isPlausible)
                .mapToObj(rows::get)
                .min(Comparator.<Row>comparingLong(this::matches)
                        .thenComparing(this::isWide)
                        .thenComparing(Row::hasOnlyWords)
                        .reversed())
                .orElseThrow();
    }

    /** How many of the wanted names the header has. */
    public long matches() {
        return isEmpty() ? 0 : matches(header());
    }

    private long matches(Row row) {
        return wanted.isEmpty()
                ? 0
                : row.filled().stream()
                        .map(Spellings::fold)
                        .filter(wanted::contains)
                        .distinct()
                        .count();
    }

    private boolean isWide(Row row) {
        return 2 * row.filled().size() > usualWidth && !row.firstFilled().startsWith("#");
    }

    /** A row in the midst of the data is no header, even if one of its labels is spelled like a wanted column. */
    private boolean isPlausible(int index) {
        if (index == 0) {
            return true;
        }
        Row row = rows.get(index);
        Row above = rows.get(index - 1);
        boolean startsBlock = above.line() + 1 < row.line() || !isWide(above);
        if (row.hasOnlyWords()) {
            return startsBlock
                    || (index + 1 < rows.size() && !rows.get(index + 1).hasOnlyWords());
        }
        return startsBlock
                && matches(row) > 0
                && rows.subList(0, index).stream().noneMatch(this::isWide);
    }
}
