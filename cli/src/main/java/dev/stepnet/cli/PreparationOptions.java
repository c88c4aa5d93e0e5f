package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.text.Words;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which rows and columns of a table are used, and what the rows weigh. */
final class PreparationOptions {
    @Option(
            names = "--all-columns",
            order = 12,
            description =
                    "The default inputs also take text, as categories, and leave out row numbers and identifiers.")
    boolean allColumns;

    @Option(
            names = "--exclude",
            order = 13,
            paramLabel = "A,B",
            description = "Leave these columns out of the default inputs.")
    @Nullable
    List<String> exclude;

    @Option(
            names = "--missing",
            order = 14,
            paramLabel = "drop|keep",
            description =
                    "Drop rows with a missing input, or keep them: a number is filled with its median, and missing is a category. Default: drop.")
    @Nullable
    String missing;

    @Option(names = "--balance", order = 15, description = "Weight the two labels equally.")
    boolean balance;

    @Option(
            names = "--counts",
            order = 10,
            paramLabel = "COLUMN",
            description = "How often each row occurred. Every result is that of the table with its rows repeated.")
    @Nullable
    String counts;

    Preparation parse() {
        return new Preparation(
                allColumns,
                exclude == null ? List.of() : OptionValues.names(exclude),
                missing != null && isKeep(missing),
                balance,
                counts == null ? null : counts.strip());
    }

    private static boolean isKeep(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (!word.equals("drop") && !word.equals("keep")) {
            throw new BadInputException("--missing must be drop or keep, not " + Words.quote(text));
        }
        return word.equals("keep");
    }
}
