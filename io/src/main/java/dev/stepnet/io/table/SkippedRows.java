package dev.stepnet.io.table;

import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Counts the rows that cannot be used for one kind of reason, and remembers the first few lines and causes. */
public final class SkippedRows {
    private static final int LISTED = 12;

    private final List<String> lines = new ArrayList<>();
    private final Set<String> causes = new LinkedHashSet<>();
    private long rows;

    /** To be called at most once for a row. */
    public void add(long line, String cause) {
        if (rows++ < LISTED) {
            lines.add(Long.toString(line));
        }
        if (causes.size() < LISTED) {
            causes.add(cause);
        }
    }

    public long rows() {
        return rows;
    }

    public String causes() {
        return Words.list(List.copyOf(causes));
    }

    /** "line 4", "lines 4 and 7". */
    public String lines() {
        return (rows == 1 ? "line " : "lines ") + Words.list(lines, rows);
    }
}
