package dev.stepnet.io.export;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words at the top of an export. They add none of the user's text, so they are safe in any comment. */
final class Preface {
    private static final Pattern LINE = Pattern.compile("(.{1,76}|\\S+)(?: |$)");

    private Preface() {}

    /** Wrapped paragraphs, each line of which starts with the margin. Each line of the usage is a paragraph. */
    static String of(Lowered model, String usage, String margin) {
        String accuracy = model.accuracy().caveat().orElse("Every wall is kept exactly.");
        return (usage + "\nEach double stands for its shortest decimal. " + accuracy)
                .lines()
                .map(paragraph -> margin.stripTrailing() + "\n" + wrap(paragraph, margin))
                .collect(Collectors.joining("", "A threshold network, exported by stepnet.\n", ""));
    }

    /** What a target that takes only numbers needs in an input's place. */
    static String meaning(Lowered model, String input) {
        return model.codings()
                .ofInput(input)
                .match(
                        numeric -> "a number",
                        time -> time.scale().unit() + " since the start of 1970-01-01, in UTC",
                        category -> "1 where the column has this level, and otherwise 0");
    }

    private static String wrap(String paragraph, String margin) {
        return LINE.matcher(paragraph).replaceAll(margin + "$1\n");
    }
}
