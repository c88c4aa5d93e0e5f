package dev.stepnet.io.prose;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A formula in the parts between which a line may break, as in {@code 2 * x}, {@code - y} and {@code > 3}. */
public record Formula(List<String> parts) {
    /** A longer one would not fit a terminal's line beside the other cells of a table. */
    private static final int LONGEST_LINE = 90;

    /** Fewer parts than this are long by their names, and breaking them would not help. */
    private static final int FEWEST_BROKEN = 5;

    static Formula of(String text) {
        return new Formula(List.of(text));
    }

    Formula then(String part) {
        return new Formula(Stream.concat(parts.stream(), Stream.of(part)).toList());
    }

    /** With more text in its last part. */
    Formula ending(String text) {
        return new Formula(parts.subList(0, parts.size() - 1)).then(parts.get(parts.size() - 1) + text);
    }

    Formula after(String part) {
        return new Formula(Stream.concat(Stream.of(part), parts.stream()).toList());
    }

    boolean isLong() {
        return parts.size() >= FEWEST_BROKEN && toString().length() > LONGEST_LINE;
    }

    /** One line or, if that would be long, the first part and then each other on an indented line. */
    public List<String> lines() {
        if (!isLong()) {
            return List.of(toString());
        }
        return IntStream.range(0, parts.size())
                .mapToObj(i -> (i == 0 ? "" : i == 1 ? "    " : "  ") + parts.get(i))
                .toList();
    }

    List<String> indented() {
        return lines().stream().map(line -> "  " + line).toList();
    }

    /** On one line. */
    @Override
    public String toString() {
        return String.join(" ", parts);
    }
}
