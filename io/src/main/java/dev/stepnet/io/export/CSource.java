package dev.stepnet.io.export;

import static dev.stepnet.io.export.Numerics.literal;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;

/** C99. The network is data for a short loop, since compilers take minutes over thousands of long statements. */
final class CSource {
    private static final String USAGE = "stepnet_predict(x) takes one value for each name in stepnet_inputs, in that"
            + " order, and returns %s. It returns NAN if a value is NAN, infinite, or so large that a product could"
            + " overflow. Do not compile with -ffast-math.";

    private static final String DECLARATIONS = """
            #include <math.h>

            double stepnet_predict(const double *x);

            /* A weight on an input or, from index INPUTS on, on a neuron. */
            struct term { long index; double weight; };

            /* The bias plus the terms from first to before end. */
            struct sum { long first, end; double bias; };

            /* Fires when its sum is above the tolerance times the size of its terms. */
            struct neuron { struct sum sum; double tolerance; };

            /* The output is the sum of coefficient / divisor * factor over the parts. */
            struct part { struct sum coefficient; double divisor; struct sum factor; };

            """;

    private static final String CODE = """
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

            double stepnet_predict(const double *x)
            {
                unsigned char fired[NEURONS + 1] = {0};
                double size, output = 0%s;
                for (long i = 0; i < INPUTS; i++) {
                    if (!(magnitude(x[i]) <= limits[i])) {
                        return (double) NAN;
                    }
                }
                for (long j = 0; j < NEURONS; j++) {
                    double total = add(&neurons[j].sum, x, fired, &size);
                    fired[j] = total > neurons[j].tolerance * size - neurons[j].sum.bias;
                }
                for (long p = 0; p < PARTS; p++) {
                    const struct part *part = &parts[p];
                    double factor = add(&part->factor, x, fired, &size) + part->factor.bias;
                    double coefficient = add(&part->coefficient, x, fired, &size) + part->coefficient.bias;
                    output += coefficient / part->divisor * factor;%s
                }
                return %s;
            }
            """;

    private static final String ADD_SIZE =
            "\n        output_size += (size + magnitude(part->coefficient.bias)) * magnitude(factor);";

    private final Lowered model;
    private final int[] starts;
    private final StringBuilder terms = new StringBuilder();
    private int termCount;

    private CSource(Lowered model) {
        this.model = model;
        this.starts = model.starts();
    }

    static String of(Lowered model) {
        return new CSource(model).text();
    }

    private String text() {
        String result =
                model.isClassifier() ? "0 or 1, the predicted label's index in stepnet_labels" : "the prediction";
        int inputs = model.inputs().size();
        return "/* " + Preface.of(model, USAGE.formatted(result), " * ") + " */\n\n" + DECLARATIONS + names()
                + "enum { INPUTS = " + inputs + ", NEURONS = " + (starts[starts.length - 1] - inputs) + ", PARTS = "
                + model.parts().size() + " };\n\n" + tables() + code();
    }

    private String names() {
        StringBuilder text = new StringBuilder("const char *const stepnet_inputs[] = {\n");
        for (String input : model.inputs()) {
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
        StringBuilder parts = new StringBuilder();
        for (Part part : model.parts()) {
            parts.append("    {" + sum(part.coefficient(), layers.size()) + ", " + literal(part.divisor()) + ", "
                    + sum(part.factor(), 0) + "},\n");
        }
        return table("double limits", limits, "0")
                + table("struct term terms", terms, "{0, 0}")
                + table("struct neuron neurons", neurons, "{{0, 0, 0}, 0}")
                + table("struct part parts", parts, "");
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
        return model.isClassifier()
                ? CODE.formatted(
                        ", output_size = 0", ADD_SIZE, "output > " + literal(model.tolerance()) + " * output_size")
                : CODE.formatted("", "", "output");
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
