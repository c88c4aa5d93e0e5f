package dev.stepnet.io.export;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of SQL that shares its parts, so that its length and depth are known before any of it is written. An
 * expression cannot name a value, and a neuron's text is repeated wherever it is read.
 */
final class Sql {
    /** Engines parse a chain of operators into a tree as deep as the chain is long. */
    private static final int LONGEST_CHAIN = 32;

    private final List<?> parts;
    private final double length;
    private final int depth;

    private Sql(int held, List<?> parts) {
        this.parts = parts;
        double total = 0;
        int deepest = 0;
        for (Object part : parts) {
            total += part instanceof Sql sql ? sql.length : part.toString().length();
            deepest = Math.max(deepest, part instanceof Sql sql ? sql.depth : 0);
        }
        this.length = total;
        this.depth = held + deepest;
    }

    /**
     * Joins texts and pieces.
     *
     * @param held the most symbols that a shift-reduce parser holds of this piece while it reads an inner one
     */
    static Sql of(int held, Object... parts) {
        return new Sql(held, List.of(parts));
    }

    static Sql text(String text) {
        return of(1, text);
    }

    static Sql when(Sql condition, String then, String otherwise) {
        return of(3, "CASE WHEN ", condition, " THEN " + then + " ELSE " + otherwise + " END");
    }

    /** Joins one or more operands by an associative operator, in parentheses of 32 if there are more. */
    static Sql chain(String operator, List<Sql> operands) {
        if (operands.size() > LONGEST_CHAIN) {
            List<Sql> groups = new ArrayList<>();
            for (int i = 0; i < operands.size(); i += LONGEST_CHAIN) {
                groups.add(chain(operator, operands.subList(i, Math.min(operands.size(), i + LONGEST_CHAIN)))
                        .enclosed());
            }
            return chain(operator, groups);
        }
        List<Object> parts = new ArrayList<>();
        operands.forEach(operand -> parts.addAll(List.of(operator, operand)));
        return operands.size() == 1 ? operands.get(0) : new Sql(2, parts.subList(1, parts.size()));
    }

    Sql enclosed() {
        return of(1, "(", this, ")");
    }

    /** In characters. It grows as a power of the depth, beyond any integer. */
    double length() {
        return length;
    }

    /** The most symbols that a parser holds at once. */
    int depth() {
        return depth;
    }

    void appendTo(StringBuilder text) {
        for (Object part : parts) {
            if (part instanceof Sql sql) {
                sql.appendTo(text);
            } else {
                text.append(part);
            }
        }
    }
}
