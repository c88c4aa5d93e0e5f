package dev.stepnet.io.table;

import dev.stepnet.io.text.Decimals;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds a cell among a model's labels or levels: as spelled, or else as the only one that it is a spelling of. */
final class LevelMatcher {
    static final int UNKNOWN = -1;

    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();

    LevelMatcher(List<String> levels) {
        for (int i = 0; i < levels.size(); i++) {
            exact.put(levels.get(i), i);
            folded.merge(key(Cell.of(levels.get(i))), i, (one, other) -> UNKNOWN);
        }
    }

    private static String key(Cell cell) {
        return cell.kind() == Cell.Kind.NUMBER
                ? Decimals.plain(cell.value())
                : cell.text().toLowerCase(Locale.ROOT);
    }

    int indexOf(Cell cell) {
        Integer index = exact.get(cell.text());
        return index == null ? folded.getOrDefault(key(cell), UNKNOWN) : index;
    }
}
