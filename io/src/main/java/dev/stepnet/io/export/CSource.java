package dev.stepnet.io.export;

import static dev.stepnet.io.export.Numerics.literal;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.io.model.LogMean;
import java.util.List;
import java.util.stream.Collectors;

/** C99. The network is data for a short loop, since compilers take minutes over thousands of long statements. */
final class CSource {
    private static final String USAGE = "stepnet_predict(x) takes one value for each name in stepnet_inputs, in that"
            + " order, and returns %s.%s%s Do not compile with -ffast-math.";

    private static final String NO_FILLS =
            " It returns NAN if a value is NAN, infinite, or so large that a product could overflow.";

    private static final String DECLARATIONS = """
            #include <math.h>

            double stepnet_predict(const double *x);
            %s
            /* A weight on an input or, from index INPUTS on, on a neuron. */
            struct term { long index; double weight; };

            /* The bias plus the terms from first to before end. */
            struct sum { long first, end; double bias; };

            /* Fires when its sum is above the tolerance times the size of its terms. */
            struct neuron { struct sum sum; double tolerance; };

            /* The output is the sum of coefficient / divisor * factor over the parts. */
            struct part { struct sum coefficient; double divisor; struct sum factor; };

            """;

    private static final String HELPERS = """
            static double magnitude(double value)
            {
                return value < 0 ? -value : value;
            }

            /* Adds up a sum's terms without its bias, and leaves the sum of their sizes in *size. */
            static double add(const struct sum *sum, const double *x, const unsigned char *fired, double *size)
            {
                double total = 0;
                *size = 0;
                for (long t = sum->first; t < sum->end; t++) {
                    long i = terms[t].index;
                    double product = terms[t].weight * (i < INPUTS ? x[i] : fired[i - INPUTS]);
                    total += product;
                    *size += magnitude(product);
                }
                return total;
            }

            """;

    /** The blanks are its name, its argument, further variables, its reading, its parts, a further sum, its result. */
    private static final String FUNCTION = """
            double stepnet_%s(const double *%s)
            {
                unsigned char fired[NEURONS + 1] = {0};
                double size, output = 0%s;
            %s    for (long j = 0; j < NEURONS; j++) {
                    double total = add(&neurons[j].sum, x, fired, &size);
                    fired[j] = total > neurons[j].tolerance * size - neurons[j].sum.bias;
                }
                for (long p = 0; p < %s; p++) {
                    const struct part *part = &%s[p];
                    double factor = add(&part->factor, x, fired, &size) + part->factor.bias;
                    double coefficient = add(&part->coefficient, x, fired, &size) + part->coefficient.bias;
                    output += coefficient / part->divisor * factor;%s
                }
                return %s;
            }
            """;

    private static final String CHECK = """
                for (long i = 0; i < INPUTS; i++) {
                    if (!(magnitude(x[i]) <= limits[i])) {
                        return (double) NAN;
                    }
                }
            """;

    private static final String FILL_TYPE = """
            /* An input is the given value at this index or, for an indicator, 0. If that is missing, it is the fill. */
            struct fill { long index; int is_indicator; double value; };

            """;

    private static final String FILL = """
                double x[INPUTS];
                for (long i = 0; i < INPUTS; i++) {
                    double value = given[fills[i].index];
                    x[i] = !(magnitude(value) <= limits[i]) ? fills[i].value : fills[i].is_indicator ? 0 : value;
                }
            """;

    private static final String DECAY = """
            /* exp(-rest) for a rest from 0 to 750, without the library that exp would need. */
            static double decay(double rest)
            {
                double whole = 1, term = 1, series = 1;
                for (; rest >= 1; rest -= 1) {
                    whole *= 0.36787944117144233;
                }
                for (int k = 1; k < 20; k++) {
                    term *= rest / k;
                    series += term;
                }
                return whole / series;
            }

            """;

    private static final String MEAN = """
            static double mean(double output)
            {
                if (!(magnitude(output) <= %d)) {
                    return output < 0 ? 0 : NAN;
                }
                return output > 0 ? 1 / decay(output) : decay(-output);
            }

            """.formatted(LogMean.LARGEST_OUTPUT);

    private static final String PROBABILITY = """

            double stepnet_probability(const double *x)
            {
                double score = stepnet_score(x), odds;
                if (!(magnitude(score) < 750)) {
                    return score > 0 ? 1 : score < 0 ? 0 : score;
                }
                odds = decay(magnitude(score));
                return (score > 0 ? 1 : odds) / (1 + odds);
            }
            """;

    private static final String ADD_SIZE =
            "\n        output_size += (size + magnitude(part->coefficient.bias)) * magnitude(factor);";

    private final Lowered model;
    private final int[] starts;
    private final List<Lowered.Fill> fills;
    private final StringBuilder terms = new StringBuilder();
    private int termCount;

    private CSource(Lowered model) {
        this.model = model;
        this.starts = model.starts();
        this.fills = model.fills();
    }

    static String of(Lowered model) {
        return new CSource(model).text();
    }

    private String text() {
        String result =
                model.isClassifier() ? "0 or 1, the predicted label's index in stepnet_labels" : "the prediction";
        int inputs = model.inputs().size();
        String usage = USAGE.formatted(
                result, fills.isEmpty() ? NO_FILLS : Preface.filling("NAN"), Preface.scores(model, "stepnet_%s(x)"));
        String prototypes = model.results().stream()
                .skip(1)
                .map(name -> "double stepnet_" + name + "(const double *x);\n")
                .collect(Collectors.joining());
        return "/* " + Preface.of(model, usage, " * ") + " */\n\n" + DECLARATIONS.formatted(prototypes)
                + (fills.isEmpty() ? "" : FILL_TYPE) + names()
                + "enum { INPUTS = " + inputs + ", NEURONS = " + (starts[starts.length - 1] - inputs) + ", PARTS = "
                + model.parts().size() + " };\n\n" + tables() + code();
    }

    private String names() {
        StringBuilder text = new StringBuilder("const char *const stepnet_inputs[] = {\n");
        for (String input : model.arguments()) {
            text.append("    " + string(input) + ", /* " + Preface.meaning(model, input) + " */\n");
        }
        text.append("    0\n};\n\n");
        if (model.isClassifier()) {
            String labels = model.labels().stream().map(CSource::string).collect(Collectors.joining(", "));
            text.append("const char *const stepnet_labels[] = {" + labels + "};\n\n");
        }
        return text.toString();
    }

    private String tables() {
        StringBuilder limits = new StringBuilder();
        for (int i = 0; i < model.inputs().size(); i++) {
            limits.append("    " + literal(model.limit(i)) + ",\n");
        }
        StringBuilder neurons = new StringBuilder();
        List<List<Neuron>> layers = model.layers();
        for (int k = 0; k < layers.size(); k++) {
            for (Neuron neuron : layers.get(k)) {
                neurons.append("    {" + sum(neuron.sum(), k) + ", " + literal(neuron.tolerance()) + "},\n");
            }
        }
        String parts = parts("parts", model.parts(), layers.size())
                + (model.hasScore() ? parts("score_parts", model.scoreParts(), model.scoreDepth()) : "");
        StringBuilder filled = new StringBuilder();
        fills.forEach(fill -> filled.append("    {" + fill.argument() + ", " + (fill.isIndicator() ? 1 : 0) + ", "
                + literal(fill.value()) + "},\n"));
        return table("double limits", limits, "0")
                + (fills.isEmpty() ? "" : table("struct fill fills", filled, ""))
                + table("struct term terms", terms, "{0, 0}")
                + table("struct neuron neurons", neurons, "{{0, 0, 0}, 0}")
                + parts;
    }

    private String parts(String name, List<Part> parts, int layer) {
        StringBuilder rows = new StringBuilder();
        for (Part part : parts) {
            rows.append("    {" + sum(part.coefficient(), layer) + ", " + literal(part.divisor()) + ", "
                    + sum(part.factor(), 0) + "},\n");
        }
        return table("struct part " + name, rows, "");
    }

    /** C has no empty arrays. */
    private static String table(String declaration, StringBuilder rows, String unread) {
        return "static const " + declaration + "[] = {\n" + (rows.isEmpty() ? "    " + unread + "\n" : rows) + "};\n\n";
    }

    /** Appends the sum's terms, which read this layer, to their table. */
    private String sum(DoubleAffine sum, int layer) {
        int first = termCount;
        termCount += sum.terms().size();
        if (termCount > first) {
            terms.append(sum.terms().stream()
                    .map(term -> "{" + (starts[layer] + term.index()) + ", " + literal(term.weight()) + "},")
                    .collect(Collectors.joining(" ", "    ", "\n")));
        }
        return "{" + first + ", " + termCount + ", " + literal(sum.bias()) + "}";
    }

    private String code() {
        String argument = fills.isEmpty() ? "x" : "given";
        String reading = fills.isEmpty() ? CHECK : FILL;
        String predict = model.isClassifier()
                ? FUNCTION.formatted(
                        "predict",
                        argument,
                        ", output_size = 0",
                        reading,
                        "PARTS",
                        "parts",
                        ADD_SIZE,
                        "output > " + literal(model.tolerance()) + " * output_size")
                : FUNCTION.formatted(
                        "predict",
                        argument,
                        "",
                        reading,
                        "PARTS",
                        "parts",
                        "",
                        model.predictsMean() ? "mean(output)" : "output");
        String score = FUNCTION.formatted(
                "score", argument, "", reading, model.scoreParts().size(), "score_parts", "", "output");
        return HELPERS
                + (model.hasProbability() || model.predictsMean() ? DECAY : "")
                + (model.predictsMean() ? MEAN : "")
                + predict
                + (model.hasScore() ? "\n" + score : "")
                + (model.hasProbability() ? PROBABILITY : "");
    }

    /** UTF-8 in ASCII. Octal escapes end by themselves, and an escaped question mark starts no trigraph. */
    private static String string(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte b : text.getBytes(UTF_8)) {
            if (b < ' ' || b > '~') {
                literal.append(String.format("\\%03o", b));
            } else {
                literal.append(b == '"' || b == '\\' || b == '?' ? "\\" : "").append((char) b);
            }
        }
        return literal.append('"').toString();
    }
}
