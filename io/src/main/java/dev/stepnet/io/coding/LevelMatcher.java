package dev.stepnet.io.coding;

import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a cell among a model's labels or levels: as spelled, or else as the only one that it is a spelling of. */
final class LevelMatcher {
    static final int UNKNOWN = -1;

    private final boolean matchCase;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();

    LevelMatcher(List<String> levels, boolean matchCase) {
        this.matchCase = matchCase;
        for (int i = 0; i < levels.size(); i++) {
            exact.put(levels.get(i), i);
            folded.merge(Spellings.key(ParsedCell.of(levels.get(i)), matchCase), i, (one, other) -> UNKNOWN);
        }
    }

    int indexOf(ParsedCell cell) {
        Integer index = exact.get(cell.text());
        return index == null ? folded.getOrDefault(Spellings.key(cell, matchCase), UNKNOWN) : index;
    }
}
