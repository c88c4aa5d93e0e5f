package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table's column names. */
public final class Header {
    /** The first columns that {@code predict} adds. */
    private static final List<String> PREDICTED = List.of("region", "prediction");

    /** What {@code predict} puts before the name of a table's own column to make room for one that it adds. */
    private static final String DISPLACED = "input_";

    private static final int LONGEST_COMPARED = 200;

    private final String file;
    private final long line;
    private final List<String> names;
    private final List<String> folded;

    /** For a name that {@code predict} took for a column of its own, where it put the table's. */
    private final Map<String, String> displaced;

    Header(String file, Row row) {
        this(file, row.line(), row.cells().stream().map(ParsedCell::trim).toList(), Map.of());
    }

    private Header(String file, long line, List<String> names, Map<String, String> displaced) {
        this.file = file;
        this.line = line;
        this.names = names;
        this.folded = names.stream().map(Spellings::fold).toList();
        this.displaced = displaced;
    }

    /** With this name at a position, which may be the one after the last. */
    Header with(int index, String name) {
        List<String> changed = new ArrayList<>(names);
        if (index == names.size()) {
            changed.add(name);
        } else {
            changed.set(index, name);
        }
        return new Header(file, line, List.copyOf(changed), displaced);
    }

    /**
     * In a table that {@code predict} wrote, finds a model's column {@code region} under {@code input_region}, and so
     * for each column that it adds.
     */
    Header redirected(List<String> wanted) {
        int added = Collections.lastIndexOfSubList(names, PREDICTED);
        Map<String, String> moved = new HashMap<>();
        for (String name : added < 0 ? List.<String>of() : names.subList(added, names.size())) {
            String own = DISPLACED + name;
            while (wanted.contains(own)) {
                own = DISPLACED + own;
            }
            if (names.subList(0, added).contains(own)) {
                moved.put(name, own);
            }
        }
        return new Header(file, line, names, moved);
    }

    /** The wanted names that stand for another column, as notices. */
    List<String> redirections(List<String> wanted) {
        return wanted.stream()
                .filter(displaced::containsKey)
                .map(name -> "The table holds predictions, so " + Words.quote(name) + " is read from "
                        + Words.quote(spelling(name)) + ".")
                .toList();
    }

    Header literal() {
        return new Header(file, line, names, Map.of());
    }

    public List<String> names() {
        return names;
    }

    public int size() {
        return names.size();
    }

    public long line() {
        return line;
    }

    public boolean has(String name) {
        return folded.contains(Spellings.fold(name));
    }

    /** The name as the file spells it. */
    public String spelling(String name) {
        return names.get(indexOf(name));
    }

    /** The position of the one column of this name or, if there is none, of this name in another case. */
    public int indexOf(String name) {
        if (displaced.containsKey(name)) {
            return names.indexOf(displaced.get(name));
        }
        boolean exact = names.contains(name);
        List<String> among = exact ? names : folded;
        String sought = exact ? name : Spellings.fold(name);
        int index = among.indexOf(sought);
        if (index < 0) {
            throw new BadInputException(file + " has no column " + Words.quote(name) + "; " + hint(name));
        }
        if (among.lastIndexOf(sought) != index) {
            throw new BadInputException(file + ", line " + line + ": columns " + (index + 1) + " and "
                    + (among.lastIndexOf(sought) + 1) + " are both named " + Words.quote(name)
                    + (exact ? "; rename one" : " in another case; spell the name as the file does"));
        }
        return index;
    }

    /** Keeps one column from standing in for two names that differ only in case. */
    public void requireDistinct(List<String> wanted) {
        Map<Integer, String> claimed = new HashMap<>();
        for (String name : wanted) {
            String other = claimed.put(indexOf(name), name);
            if (other != null && !other.equals(name)) {
                throw new BadInputException(file + " has one column for both " + Words.quote(other) + " and "
                        + Words.quote(name) + "; it needs one for each");
            }
        }
    }

    private String hint(String name) {
        List<String> given = names.stream().filter(other -> !other.isEmpty()).toList();
        return nearest(name)
                .map(near -> "did you mean " + Words.quote(near) + "?")
                .orElseGet(() ->
                        "its header, line " + line + ", names " + Words.quoteAll(given) + "; if that is wrong, use "
                                + OptionName.HEADER_LINE + (given.size() > 1 ? "" : " or " + OptionName.SEPARATOR));
    }

    private Optional<String> nearest(String name) {
        String wanted = fold(name);
        return names.stream()
                .filter(other -> !other.isEmpty() && distance(wanted, fold(other)) <= (wanted.length() + 1) / 3)
                .min(Comparator.comparingInt(other -> distance(wanted, fold(other))));
    }

    private static String fold(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }

    /** Levenshtein's distance. */
    private static int distance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, 1 + Math.min(costs[j], costs[j - 1]));
            }
        }
        return costs[b.length()];
    }
}
