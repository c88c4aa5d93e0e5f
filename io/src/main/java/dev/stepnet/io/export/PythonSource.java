package dev.stepnet.io.export;

import static dev.stepnet.io.export.Numerics.literal;

import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.LogMean;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Python module without imports. The network is data for a short loop, so no size meets a limit of the parser. */
record PythonSource(Lowered model) {
    private static final String USAGE = "predict(row) takes a dict with a value for each name in COLUMNS, and returns"
            + " %s. %s if a value is missing (None, NaN, empty or NA), infinite, or so large that a"
            + " product could overflow.";

    private static final String ADD = """


            def _add(terms, values):
                total = size = 0.0
                for index, weight in terms.items():
                    total += weight * values[index]
                    size += abs(weight * values[index])
                return total, size
            """;

    private static final String CHECK = """
                x = [_read(row, *entry) for entry in _INPUTS]
                if None in x:
                    return None
            """;

    private static final String FILL = """
                x = []
                for entry, (fill, is_indicator) in zip(_INPUTS, _FILLS):
                    value = _read(row, *entry)
                    x.append(fill if value is None else 0.0 if is_indicator else value)
            """;

    /** The blanks are its name, its reading of the row, and its layers. */
    private static final String FUNCTION = """


            def %s(row):
            %s    h = x
                for layer in %s:
                    below, h = h, []
                    for terms, threshold, tolerance in layer:
                        total, size = _add(terms, below)
                        h.append(1.0 if total > threshold + tolerance * size else 0.0)
            """;

    private static final String VALUE = """
                output = 0.0
                for terms, bias, divisor, reads, offset in %s:
                    output += (_add(terms, h)[0] + bias) / divisor * (_add(reads, x)[0] + offset)
                return %s
            """;

    private static final String MEAN =
            "None if output > %1$d else 0.0 if output < -%1$d else 2.718281828459045 ** output"
                    .formatted(LogMean.LARGEST_OUTPUT);

    private static final String LABEL = """
                output = output_size = 0.0
                for terms, bias, divisor, reads, offset in _PARTS:
                    total, size = _add(terms, h)
                    factor = _add(reads, x)[0] + offset
                    output += (total + bias) / divisor * factor
                    output_size += (size + abs(bias)) * abs(factor)
                return LABELS[output > %s * output_size]
            """;

    private static final String PROBABILITY = """


            def probability(row):
                output = score(row)
                if output is None:
                    return None
                odds = 2.718281828459045 ** -abs(output)
                return (1.0 if output > 0 else odds) / (1.0 + odds)
            """;

    String text() {
        String usage = USAGE.formatted(
                        model.isClassifier() ? "one of LABELS" : "the prediction",
                        model.codings().hasFills() ? "It fills in as in training" : "It returns None")
                + PythonReaders.usage(model.codings())
                + Preface.scores(model, "%s(row)");
        return "\"\"\"" + Preface.of(model, usage, "") + "\"\"\"\n\n" + names() + PythonReaders.code(model.codings())
                + tables() + fills() + scoreParts() + ADD + functions();
    }

    private String functions() {
        String reading = model.codings().hasFills() ? FILL : CHECK;
        String predict = FUNCTION.formatted("predict", reading, "_LAYERS")
                + (model.isClassifier()
                        ? LABEL.formatted(literal(model.tolerance()))
                        : VALUE.formatted("_PARTS", model.predictsMean() ? MEAN : "output"));
        String score = FUNCTION.formatted("score", reading, "_LAYERS[:" + model.scoreDepth() + "]")
                + VALUE.formatted("_SCORE_PARTS", "output");
        return predict + (model.hasScore() ? score : "") + (model.hasProbability() ? PROBABILITY : "");
    }

    private String fills() {
        Stream<String> fills = model.fills().stream()
                .map(fill -> "(" + literal(fill.value()) + ", " + (fill.isIndicator() ? "True" : "False") + ")");
        return model.codings().hasFills()
                ? "\n# Each input where its column is missing, and whether it only indicates that.\n_FILLS = "
                        + list(fills, "") + "\n"
                : "";
    }

    private String scoreParts() {
        return model.hasScore()
                ? "\n_SCORE_PARTS = " + list(model.scoreParts().stream().map(PythonSource::part), "") + "\n"
                : "";
    }

    private String names() {
        Codings codings = model.codings();
        String names = "COLUMNS = " + strings(codings.columns(model.inputs())) + "\n"
                + (model.isClassifier() ? "LABELS = " + strings(model.labels()) + "\n" : "");
        return codings.categories().isEmpty()
                ? names
                : codings.categories().entrySet().stream()
                        .map(category ->
                                "    " + string(category.getKey()) + ": " + strings(category.getValue()) + ",\n")
                        .collect(Collectors.joining("", names + "LEVELS = {\n", "}\n"));
    }

    private String tables() {
        Stream<String> inputs = IntStream.range(0, model.inputs().size()).mapToObj(this::input);
        Stream<String> layers =
                model.layers().stream().map(layer -> list(layer.stream().map(PythonSource::neuron), "    "));
        return "\n\n# Each input's column, its greatest size, and how it is read.\n_INPUTS = " + list(inputs, "")
                + "\n\n# Each neuron's weights on the layer before, threshold, and tolerance for rounding.\n_LAYERS = "
                + list(layers, "")
                + "\n\n# The output is the sum of (terms . h + bias) / divisor * (reads . x + offset).\n_PARTS = "
                + list(model.parts().stream().map(PythonSource::part), "") + "\n";
    }

    private String input(int i) {
        String name = model.inputs().get(i);
        Coding coding = model.codings().ofInput(name);
        String reader = coding.match(
                numeric -> orDashes("_number"),
                time -> orDashes("_" + time.scale().unit()),
                category -> "_indicator(" + string(category.column()) + ", " + string(category.level(name)) + ")");
        return "(" + string(coding.column()) + ", " + literal(model.limit(i)) + ", " + reader + ")";
    }

    private String orDashes(String reader) {
        return model.codings().hasFills() ? "_dashed(" + reader + ")" : reader;
    }

    private static String neuron(Neuron neuron) {
        return "(" + terms(neuron.sum()) + ", " + literal(neuron.threshold()) + ", " + literal(neuron.tolerance())
                + ")";
    }

    private static String part(Part part) {
        return "(" + terms(part.coefficient()) + ", "
                + literal(part.coefficient().bias()) + ", "
                + literal(part.divisor()) + ", " + terms(part.factor()) + ", "
                + literal(part.factor().bias()) + ")";
    }

    private static String terms(DoubleAffine sum) {
        return sum.terms().stream()
                .map(term -> term.index() + ": " + literal(term.weight()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String list(Stream<String> items, String indent) {
        return items.map(item -> indent + "    " + item + ",\n").collect(Collectors.joining("", "[\n", indent + "]"));
    }

    private static String strings(List<String> texts) {
        return texts.stream().map(PythonSource::string).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String string(String text) {
        return text.codePoints().mapToObj(PythonSource::character).collect(Collectors.joining("", "\"", "\""));
    }

    private static String character(int c) {
        if (c < ' ' || c > '~') {
            return String.format(Character.isBmpCodePoint(c) ? "\\u%04x" : "\\U%08x", c);
        }
        return (c == '"' || c == '\\' ? "\\" : "") + Character.toString(c);
    }
}
