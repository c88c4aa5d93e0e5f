package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.text.Words;
import dev.stepnet.problem.ModelClass;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Writes the {@code fit} command of the class that {@code select} chose, as a POSIX shell reads it. */
final class FitCommandLine {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_.,:/@%+=-]+");

    /** The options that say how to run or to choose, and those that are written from the chosen class. */
    private static final Set<String> NOT_COPIED = Set.of(
            "--max-size",
            "--by",
            "--folds",
            "--seed",
            "--time-order",
            "--time-limit",
            "--gap",
            "--threads",
            "--test",
            "--out",
            "--json",
            "--inputs",
            "--all-columns",
            "--exclude",
            "--missing",
            "--loss",
            "--max-inputs",
            "--ridge",
            "--break-cost",
            "--shortcut",
            "--regressors");

    private final List<String> words = new ArrayList<>(List.of("stepnet", "fit"));

    private FitCommandLine() {}

    static String of(ParseResult typed, Path data, LoadedTable table, Fit fit) {
        FitCommandLine line = new FitCommandLine();
        line.words.add(data.toString().matches("(?s)[-@].+") ? "./" + data : data.toString());
        typed.matchedOptionsSet().stream()
                .filter(option -> !NOT_COPIED.contains(option.longestName()))
                .forEach(line::copy);
        ModelClass chosen = ModelClass.of(fit.options());
        if (table.preparation().allColumns() && chosen.inputs().equals(table.inputs())) {
            line.words.add("--all-columns");
            line.addNames("--exclude", table.preparation().excluded());
        } else {
            line.addNames("--inputs", table.codings().columns(chosen.inputs()));
        }
        if (table.preparation().keepsMissing()) {
            line.add("--missing", "keep");
        }
        line.add("--loss", chosen.loss());
        if (chosen.uses(ModelClass.BREAK_COST)) {
            line.add("--break-cost", Numbers.text(chosen.get(ModelClass.BREAK_COST)));
        } else {
            line.add("--layers", chosen.widths().isEmpty() ? 0 : chosen.widths().get(0));
        }
        if (chosen.uses(ModelClass.MIN_ROWS) && !typed.hasMatchedOption("--min-rows")) {
            line.add("--min-rows", chosen.minRows());
        }
        if (chosen.uses(ModelClass.MAX_INPUTS)) {
            line.add("--max-inputs", chosen.get(ModelClass.MAX_INPUTS));
        }
        if (chosen.uses(ModelClass.RIDGE)) {
            line.add("--ridge", chosen.get(ModelClass.RIDGE).toPlainString());
        }
        line.addNames("--regressors", table.codings().columns(chosen.regressors()));
        line.addNames("--common", table.codings().columns(chosen.common()));
        return Words.printable(line.words.stream().map(FitCommandLine::quoted).collect(Collectors.joining(" ")));
    }

    private void copy(OptionSpec option) {
        if (option.arity().max() == 0) {
            words.add(option.longestName());
        } else {
            option.originalStringValues().forEach(value -> add(option.longestName(), value));
        }
    }

    private void add(String option, Object value) {
        String text = value.toString();
        words.addAll(text.startsWith("-") ? List.of(option + "=" + text) : List.of(option, text));
    }

    private void addNames(String option, List<String> names) {
        if (!names.isEmpty()) {
            add(
                    option,
                    names.stream()
                            .map(name -> name.contains(",") ? '"' + name + '"' : name)
                            .collect(Collectors.joining(",")));
        }
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
