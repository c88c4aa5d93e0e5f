package dev.stepnet.io;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Applies printed rules to a row as a person would, from their words alone. Names and levels must be single words.
 *
 * @param cells the row, without its missing values
 * @param notes the text that says what a missing value counts as
 */
record RuleReader(Map<String, String> cells, String notes) {
    private static final Pattern MEMBERSHIP = Pattern.compile("(\\w+) is (not |none of |one of )?\\(?(.*?)\\)?");
    private static final Pattern RELATION = Pattern.compile(" (<=|>=|<|>|=) ");

    /** A category without a stated fill has the level "missing". */
    private String cell(String column) {
        Matcher fill = Pattern.compile("(\\S+) for " + column + "\\b").matcher(notes);
        return cells.getOrDefault(column, fill.find() ? fill.group(1) : "missing");
    }

    boolean holds(String rule) {
        return Stream.of(rule.split(" and ", -1)).allMatch(this::clause);
    }

    private boolean clause(String text) {
        if (text.equals("always") || text.equals("never")) {
            return text.equals("always");
        }
        if (text.endsWith(" or missing)")) {
            String column = text.replaceAll(".*?([a-z]+).*", "$1");
            return !cells.containsKey(column) || clause(text.substring(1, text.lastIndexOf(" or ")));
        }
        Matcher membership = MEMBERSHIP.matcher(text);
        if (membership.matches()) {
            String column = membership.group(1);
            List<String> levels = List.of(membership.group(3).split(", ", -1));
            boolean listed =
                    levels.contains(cell(column)) || (levels.contains("missing") && !cells.containsKey(column));
            return listed != Objects.toString(membership.group(2), "").startsWith("no");
        }
        String[] sides = RELATION.split(text, -1);
        List<String> relations =
                RELATION.matcher(text).results().map(found -> found.group(1)).toList();
        boolean all = true;
        for (int k = 0; k < relations.size(); k++) {
            int order = sum(sides[k]).compareTo(sum(sides[k + 1]));
            all &= relations.get(k).contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        }
        return all;
    }

    /** As in {@code 2 * x - [site is north] + 0.5}. */
    BigDecimal sum(String formula) {
        BigDecimal sum = BigDecimal.ZERO;
        for (String term : formula.replace(" - ", " + -").split(" \\+ ", -1)) {
            BigDecimal product = BigDecimal.valueOf(term.startsWith("-") ? -1 : 1);
            for (String factor : term.replaceFirst("^[-+]", "").split(" \\* ", -1)) {
                product = product.multiply(factor(factor));
            }
            sum = sum.add(product);
        }
        return sum;
    }

    private BigDecimal factor(String text) {
        if (text.startsWith("[")) {
            return clause(text.substring(1, text.length() - 1)) ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return new BigDecimal(Character.isLetter(text.charAt(0)) ? cell(text) : text);
    }

    /** How often a line of a scorecard counts, for a column that is not missing. */
    BigDecimal times(String column, String values) {
        if (values.equals("times the value")) {
            return new BigDecimal(cell(column));
        }
        boolean applies = values.equals("any value")
                || (values.matches(".*[0-9]")
                        ? holds(values.replace(", ", " and ")
                                .replace("up to", column + " <=")
                                .replace("above", column + " >")
                                .replace("below", column + " <")
                                .replace("from", column + " >=")
                                .replace("exactly", column + " ="))
                        : List.of(values.split(", ", -1)).contains(cell(column)));
        return applies ? BigDecimal.ONE : BigDecimal.ZERO;
    }
}
