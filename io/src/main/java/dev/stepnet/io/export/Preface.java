package dev.stepnet.io.export;

import dev.stepnet.io.model.LogMean;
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

    /** For a target that takes only numbers.  */
    static String filling(String nan) {
        return " A value that is " + nan
                + ", infinite, or so large that a product could overflow is missing, and is filled as in training. For a category that is missing or new, give "
                + nan + " for each of its levels.";
    }

    /** What the results are, unless the prediction is the only one and is plain. The form makes a target's name of each. */
    static String scores(Lowered model, String form) {
        return (model.predictsMean()
                        ? " The prediction is a mean count, exp of the network's output; there is none for an output above "
                                + LogMean.LARGEST_OUTPUT + "."
                        : "")
                + (model.hasScore() ? " " + form.formatted("score") + " is the network's output." : "")
                + (model.hasProbability() ? " " + form.formatted("probability") + " is that of the second label." : "");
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
