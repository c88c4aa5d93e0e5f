package dev.stepnet.bench;

import dev.stepnet.data.Dataset;
import dev.stepnet.io.TableReader;
import dev.stepnet.loss.Loss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One line of a case list: a name, then settings written as key=value. */
record Case(String name, Map<String, String> settings) {
    private static final String NUMBER = "\\d+(\\.\\d+)?";
    private static final Map<String, String> SYNTAX = Map.ofEntries(
            Map.entry("table", ".+"),
            Map.entry("simulate", "(halfspace|three-columns|two-cuts|steps|many-steps|kinks)(,[1-9]\\d*){2},\\d+"),
            Map.entry("target", ".+"),
            Map.entry("inputs", ".+"),
            Map.entry("layers", "\\d+(,\\d+)*"),
            Map.entry("loss", "squared|absolute|logistic|(huber|quantile):" + NUMBER),
            Map.entry("shortcut", "true|false"),
            Map.entry("continuous", "true|false"),
            Map.entry("break-cost", NUMBER),
            Map.entry("max-inputs", "[1-9]\\d*"),
            Map.entry("min-rows", "\\d+"),
            Map.entry("limit", NUMBER),
            Map.entry("heap", "\\d+[mg]"),
            Map.entry("optimum", NUMBER),
            Map.entry("best", NUMBER));

    static List<Case> readAll(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(Case::parse)
                .toList();
    }

    static Case parse(String line) {
        List<String> words = Pattern.compile("\\s+").splitAsStream(line).toList();
        String name = words.get(0);
        Map<String, String> settings = new HashMap<>();
        for (String word : words.subList(1, words.size())) {
            String[] parts = word.split("=", 2);
            String syntax = SYNTAX.get(parts[0]);
            if (parts.length < 2 || syntax == null || !parts[1].matches(syntax)) {
                throw new IllegalArgumentException("case " + name + ": cannot read '" + word + "'");
            }
            if (settings.put(parts[0], parts[1]) != null) {
                throw new IllegalArgumentException("case " + name + ": " + parts[0] + " is set twice");
            }
        }
        if (settings.containsKey("table") == settings.containsKey("simulate")) {
            throw new IllegalArgumentException("case " + name + ": give either table or simulate");
        }
        return new Case(name, Map.copyOf(settings));
    }

    /** The text that {@link #parse} reads. */
    String line() {
        return settings.entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(" ", name + " ", ""));
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    /** NaN if it is not set. */
    double number(String key) {
        return text(key).map(Double::parseDouble).orElse(Double.NaN);
    }

    int[] layers() {
        return Arrays.stream(text("layers").orElse("1").split(","))
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    int minRows() {
        return text("min-rows").map(Integer::parseInt).orElse(1);
    }

    Optional<Integer> maxInputs() {
        return text("max-inputs").map(Integer::parseInt);
    }

    Optional<Loss> loss() {
        return text("loss").map(Loss::parse);
    }

    boolean shortcut() {
        return text("shortcut").map(Boolean::parseBoolean).orElse(false);
    }

    boolean continuous() {
        return text("continuous").map(Boolean::parseBoolean).orElse(false);
    }

    Optional<Double> breakCost() {
        return text("break-cost").map(Double::parseDouble);
    }

    Dataset read(Path table) {
        TableReader usual = TableReader.forTarget(text("target").orElse("y"));
        TableReader reader = loss().map(usual::loss).orElse(usual);
        return text("inputs")
                .map(names -> reader.columns(List.of(names.split(","))))
                .orElse(reader)
                .read(table);
    }
}
