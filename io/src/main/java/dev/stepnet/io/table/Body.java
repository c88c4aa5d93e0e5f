package dev.stepnet.io.table;

import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.table.cell.Spellings;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records below a header, less blank ones and less the totals and notes at the very end. */
final class Body implements Records {
    private static final List<String> TOTALS = List.of("total", "totals", "sum", "subtotal", "grand total");

    private final Records records;
    private final int width;
    private final Consumer<String> notices;

    /** Rows that count only if an ordinary one follows them. */
    private final Queue<Row> held = new ArrayDeque<>();

    private final Queue<Row> ready = new ArrayDeque<>();
    private final Set<String> expected = new HashSet<>();
    private final SkippedRows totalsKept = new SkippedRows();
    private @Nullable Row last;
    private boolean keepsEmptyRows;
    private boolean afterBlank;
    private boolean totalsAreData;

    Body(Records records, int width, Consumer<String> notices) {
        this.records = records;
        this.width = width;
        this.notices = notices;
    }

    private static boolean isTotal(String text) {
        int length = text.length() - (text.endsWith(":") ? 1 : 0);
        for (String total : TOTALS) {
            if (total.length() == length && text.regionMatches(true, 0, total, 0, length)) {
                return true;
            }
        }
        return false;
    }

    /** From now on a line of bare separators is a row of missing values. */
    void keepEmptyRows() {
        keepsEmptyRows = true;
    }

    /** A row that starts with one of a model's own levels or labels is data, wherever it stands. */
    void expect(Collection<String> levels) {
        levels.forEach(level -> expected.add(Spellings.fold(level)));
    }

    private boolean isExpected(String text) {
        return expected.contains(Spellings.fold(text));
    }

    private boolean isStrayTotal(String text) {
        return isTotal(text) && !isExpected(text);
    }

    @Override
    public @Nullable Row next() {
        Row row = nextKept();
        if (row == null) {
            noteTotalsKept();
        } else if (isStrayTotal(row.firstFilled())) {
            totalsKept.add(row.line(), "totals");
        }
        last = row;
        return row;
    }

    private void noteTotalsKept() {
        if (last == null) {
            return;
        }
        if (!isTotal(last.firstFilled()) && last.filled().stream().anyMatch(this::isStrayTotal)) {
            totalsKept.add(last.line(), "totals");
        }
        if (totalsKept.rows() > 0) {
            notices.accept("Read as data what looks like totals: " + totalsKept.lines()
                    + ". Remove any row that adds up others.");
        }
    }

    private @Nullable Row nextKept() {
        while (ready.isEmpty()) {
            Row row = records.next();
            if (row == null) {
                skipHeld();
                return null;
            }
            if (!hold(row)) {
                if (held.isEmpty()) {
                    return row;
                }
                totalsAreData |= held.stream().map(Row::firstFilled).anyMatch(Body::isTotal);
                ready.addAll(held);
                ready.add(row);
                held.clear();
            }
        }
        return ready.poll();
    }

    /** False for an ordinary row. */
    private boolean hold(Row row) {
        String first = row.firstFilled();
        if (first.isEmpty()) {
            // In a single column, a blank line is how a missing value looks.
            if (width == 1 || (keepsEmptyRows && row.cells().size() > 1)) {
                held.add(Row.blank(row.line()));
            }
            afterBlank = true;
            return true;
        }
        boolean note = afterBlank && width > 1 && row.filled().size() == 1 && row.hasOnlyWords() && !isExpected(first);
        if (note || (!totalsAreData && isStrayTotal(first) && held.stream().allMatch(Row::isBlank))) {
            held.add(row);
            return true;
        }
        afterBlank = false;
        return false;
    }

    private void skipHeld() {
        SkippedRows skipped = new SkippedRows();
        held.stream()
                .filter(row -> !row.isBlank())
                .forEach(row -> skipped.add(row.line(), isTotal(row.firstFilled()) ? "totals" : "notes"));
        held.clear();
        if (skipped.rows() > 0) {
            notices.accept("Skipped the " + skipped.causes() + " below the table: " + skipped.lines()
                    + ". Move a line up if it is data.");
        }
    }
}
