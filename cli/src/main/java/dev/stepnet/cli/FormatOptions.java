package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.Predictions;
import dev.stepnet.io.coding.Schema;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.table.TableFormat;
import dev.stepnet.io.text.DateOrder;
import dev.stepnet.io.text.Words;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a table was saved. They are all that a command needs to apply a model to a table. */
class FormatOptions {
    private static final Map<String, Character> SEPARATORS =
            Map.of("comma", ',', "semicolon", ';', "tab", '\t', "\\t", '\t', "space", ' ', "pipe", '|');
    private static final Map<String, Character> MARKS = Map.of("point", '.', "comma", ',');

    final Terminal terminal;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            order = 70,
            description = "A workbook's sheet, by name or number. Default: the one with the columns.")
    @Nullable
    String sheet;

    @Option(
            names = "--header-line",
            paramLabel = "N",
            order = 71,
            description = "The line of the column names. Default: detected.")
    @Nullable
    String headerLine;

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            order = 72,
            description = "comma, semicolon, tab, space or one character. Default: detected.")
    @Nullable
    String separator;

    @Option(names = "--decimal", paramLabel = "MARK", order = 73, description = "point or comma. Default: detected.")
    @Nullable
    String decimal;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            order = 74,
            description = "dmy, mdy or ymd, for dates like 03/04/20. Default: detected.")
    @Nullable
    String dateOrder;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            order = 75,
            description = "Such as windows-1250. Default: UTF-8, UTF-16 or Windows-1252.")
    @Nullable
    String encoding;

    @Option(names = "--match-case", order = 76, description = "Keep apart labels and categories that differ in case.")
    boolean matchCase;

    FormatOptions(Terminal terminal) {
        this.terminal = terminal;
    }

    final TableFormat format() {
        return new TableFormat(
                separator == null
                        ? null
                        : character(
                                "--separator", separator, SEPARATORS, "comma, semicolon, tab, space or one character"),
                decimal == null ? null : character("--decimal", decimal, MARKS, "point or comma"),
                encoding == null ? null : charset(encoding),
                headerLine == null ? null : line(headerLine),
                sheet,
                dateOrder == null ? null : DateOrder.parse(dateOrder),
                matchCase);
    }

    private static Character character(String option, String text, Map<String, Character> names, String expected) {
        Character named = names.get(text.toLowerCase(Locale.ROOT));
        if (named == null && text.length() != 1) {
            throw new BadInputException(option + " must be " + expected + ", not " + Words.quote(text));
        }
        return named == null ? text.charAt(0) : named;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "--encoding must be a name such as UTF-8, UTF-16LE, windows-1250 or Shift_JIS, not "
                            + Words.quote(name),
                    e);
        }
    }

    private static int line(String text) {
        return OptionValues.number(
                        "--header-line",
                        text,
                        text,
                        OptionValues.wholeFromOneTo(Integer.MAX_VALUE),
                        "a line's number, from 1")
                .intValue();
    }

    /** Reads a model's inputs as they were coded in training, and its target if that is needed or the file has it. */
    final HeldOutTable readFor(Path file, Schema schema, boolean needsTarget) {
        return HeldOutTable.read(terminal.source(file), format(), schema, needsTarget, terminal::notice);
    }

    final Predictions predictions(Path file, SavedModel model) {
        return new Predictions(model, terminal.source(file), format(), terminal::notice);
    }
}
