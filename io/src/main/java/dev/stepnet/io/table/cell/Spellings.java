package dev.stepnet.io.table.cell;

import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A column of labels or levels, in which several spellings may stand for one. */
public final class Spellings {
    /** Stands for a missing text, and for those beyond the first {@link #MOST}. No real one is empty. */
    public static final String OTHER = "";

    public static final int MOST = 1_000;

    private static final Pattern SPACES = Pattern.compile("[\\h\\v]+");

    private final String column;
    private final boolean matchCase;
    private final Map<String, String> known = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final BitSet absent = new BitSet();

    public Spellings(String column, boolean matchCase) {
        this.column = column;
        this.matchCase = matchCase;
    }

    /** What the spellings of a name share. They may differ in case, in spacing and in how accents are encoded. */
    public static String fold(String text) {
        return regular(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    private static String regular(String text, Normalizer.Form form) {
        return SPACES.matcher(Normalizer.normalize(ParsedCell.unguarded(text), form))
                .replaceAll(" ");
    }

    /** What the spellings of a label or level share: 1 and 1.0 are one, too. */
    public static String key(ParsedCell cell, boolean matchCase) {
        if (cell.kind() == ParsedCell.Kind.NUMBER) {
            return Decimals.plain(cell.value()) + cell.unit();
        }
        return matchCase ? asTyped(cell.text()) : fold(cell.text());
    }

    /** Differs only for texts that look different. */
    private static String asTyped(String text) {
        return regular(text, Normalizer.Form.NFC);
    }

    public String key(ParsedCell cell) {
        return key(cell, matchCase);
    }

    public boolean isFull() {
        return known.size() >= MOST;
    }

    /** Adds a text however many there are already. */
    public void add(String text) {
        texts.add(known.computeIfAbsent(text, first -> first));
    }

    public void addOther() {
        texts.add(OTHER);
    }

    public void addMissing() {
        absent.set(texts.size());
        addOther();
    }

    public BitSet missing() {
        return absent;
    }

    /** The text of each row that is kept, in its most common spelling, so that the order of the rows plays no part. */
    public List<String> without(BitSet dropped, Consumer<String> notices) {
        List<String> kept = new ArrayList<>(texts.size() - dropped.cardinality());
        Map<String, int[]> counts = new HashMap<>();
        for (int row = dropped.nextClearBit(0); row < texts.size(); row = dropped.nextClearBit(row + 1)) {
            kept.add(texts.get(row));
            counts.computeIfAbsent(texts.get(row), text -> new int[1])[0]++;
        }
        Map<String, String> usual = new HashMap<>();
        Map<String, String> respelled = new TreeMap<>();
        counts.entrySet().stream()
                .sorted(Comparator.<Map.Entry<String, int[]>>comparingInt(count -> count.getValue()[0])
                        .thenComparing(Map.Entry::getKey)
                        .reversed())
                .map(Map.Entry::getKey)
                .forEach(text -> respelled.put(
                        text,
                        usual.computeIfAbsent(matchCase ? asTyped(text) : key(ParsedCell.of(text)), key -> text)));
        kept.replaceAll(text -> respelled.getOrDefault(text, text));
        noteCases(respelled, notices);
        return kept;
    }

    private void noteCases(Map<String, String> respelled, Consumer<String> notices) {
        List<String> changes = respelled.entrySet().stream()
                .filter(change -> !asTyped(change.getKey()).equals(asTyped(change.getValue())))
                .map(change -> Words.quote(change.getKey()) + " as " + Words.quote(change.getValue()))
                .toList();
        if (!changes.isEmpty()) {
            notices.accept("In " + Words.quote(column) + ", read " + Words.list(changes) + "; " + OptionName.MATCH_CASE
                    + " keeps them apart.");
        }
    }
}
