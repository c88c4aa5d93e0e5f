package dev.stepnet.io.export;

import static dev.stepnet.io.export.Numerics.literal;

import dev.stepnet.data.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** One expression in standard SQL. It has no subquery, since several engines let none read the outer row in FROM. */
final class SqlExpression {
    private static final String USAGE = "The expression gives %s, or NULL if a column is NULL, is not a number in"
            + " range, or has a category not seen in training.";
    private static final String DATE_USAGE =
            " A date is a DATE, a TIMESTAMP or ISO 8601 text, in UTC and without an" + " offset; any other gives NULL.";

    private static final int MAX_LENGTH = 10_000_000;

    /**
     * SQLite's parser holds 100 symbols, and the query needs some. Each chain of 32 operands takes at least 3, so this
     * also keeps within its trees' depth of 1,000.
     */
    private static final int MAX_DEPTH = 85;

    private static final String PLUS = "\n    + ";

    private final Lowered model;
    private final SqlColumns columns;
    private final List<Sql> inputs;

    /** When each neuron of the layer below fires. */
    private List<Sql> fires = List.of();

    private SqlExpression(Lowered model) {
        this.model = model;
        this.columns = new SqlColumns(model);
        this.inputs = IntStream.range(0, model.inputs().size())
                .mapToObj(columns::value)
                .toList();
    }

    static String of(Lowered model) {
        Sql expression = new SqlExpression(model).expression();
        if (expression.length() > MAX_LENGTH || expression.depth() > MAX_DEPTH) {
            throw new BadInputException("as one SQL expression the model would "
                    + (expression.length() > MAX_LENGTH
                            ? "pass the limit of " + MAX_LENGTH + " characters"
                            : "nest too deeply for engines to parse")
                    + ", since each neuron is written out wherever it is read; export to python, c or onnx"
                    + (model.layers().size() > 3 ? ", or first flatten it with 'stepnet compile'" : ""));
        }
        String usage = USAGE.formatted(model.isClassifier() ? "the predicted label" : "the prediction")
                + (model.codings().times().isEmpty() ? "" : DATE_USAGE);
        StringBuilder text = new StringBuilder("/* " + Preface.of(model, usage, " * ") + " */\n");
        expression.appendTo(text);
        return text.append('\n').toString();
    }

    private Sql expression() {
        for (List<Neuron> layer : model.layers()) {
            fires = layer.stream()
                    .map(fires.isEmpty() ? this::wall : this::gate)
                    .toList();
        }
        Sql result = model.isClassifier()
                ? Sql.when(
                        isPositive(),
                        SqlColumns.string(model.labels().get(1)),
                        SqlColumns.string(model.labels().get(0)))
                : Sql.asDouble(output(false));
        List<Sql> checks = columns.checks();
        return checks.isEmpty()
                ? result
                : Sql.of(5, "CASE WHEN ", Sql.chain("\n  AND ", checks), "\nTHEN ", result, "\nEND");
    }

    private Sql wall(Neuron neuron) {
        DoubleAffine sum = neuron.sum();
        if (sum.terms().size() == 1 && neuron.tolerance() == 0) {
            DoubleAffine.Term term = sum.terms().get(0);
            return columns.compare(term.index(), term.weight() > 0, term.weight() * neuron.threshold());
        }
        return test(overInputs(sum, false), literal(neuron.threshold()), neuron, overInputs(sum, true));
    }

    private Sql gate(Neuron neuron) {
        DoubleAffine sum = neuron.sum().withBias(0);
        if (sum.terms().size() == 1 && sum.terms().get(0).weight() == 1 && neuron.threshold() == 0) {
            return fires.get(sum.terms().get(0).index());
        }
        // Integer literals may add up in 32 bits.
        DoubleFunction<String> number =
                sum.size() <= Integer.MAX_VALUE ? value -> literal(value).replaceFirst("\\.0$", "") : Numerics::literal;
        return test(
                overNeurons(sum, number),
                number.apply(neuron.threshold()),
                neuron,
                overNeurons(sum.absolute(), number));
    }

    private static Sql test(Sql sum, String threshold, Neuron neuron, Sql size) {
        return neuron.tolerance() == 0
                ? Sql.of(0, sum, " > " + threshold)
                : Sql.of(7, sum, " > " + threshold + " + " + literal(neuron.tolerance()) + " * (", size, ")");
    }

    /** The terms, or their sizes, without the bias. */
    private Sql overInputs(DoubleAffine sum, boolean sizes) {
        List<Sql> terms = new ArrayList<>();
        for (DoubleAffine.Term term : (sizes ? sum.absolute() : sum).terms()) {
            Sql value = sizes ? Sql.of(3, "ABS(", inputs.get(term.index()), ")") : inputs.get(term.index());
            terms.add(term.weight() == 1 ? value : Sql.of(2, literal(term.weight()) + " * ", value));
        }
        return terms.isEmpty() ? Sql.text("0") : Sql.chain(" + ", terms);
    }

    private Sql overNeurons(DoubleAffine sum, DoubleFunction<String> number) {
        List<Sql> terms = new ArrayList<>();
        if (sum.bias() != 0 || sum.terms().isEmpty()) {
            terms.add(Sql.text(number.apply(sum.bias())));
        }
        sum.terms().forEach(term -> terms.add(Sql.when(fires.get(term.index()), number.apply(term.weight()), "0")));
        return Sql.chain(PLUS, terms);
    }

    /** Without a tolerance, the last layer's one neuron is the decision. */
    private Sql isPositive() {
        return model.tolerance() == 0
                ? fires.get(0)
                : Sql.of(5, output(false), "\n  > " + literal(model.tolerance()) + " * (", output(true), ")");
    }

    private Sql output(boolean sizes) {
        return Sql.chain(
                "\n  + ", model.parts().stream().map(part -> part(part, sizes)).toList());
    }

    private Sql part(Part part, boolean sizes) {
        Sql sum = overNeurons(sizes ? part.coefficient().absolute() : part.coefficient(), Numerics::literal);
        Sql coefficient =
                part.divisor() == 1 ? sum.enclosed() : Sql.of(0, Sql.asDouble(sum), " / " + literal(part.divisor()));
        DoubleAffine factor = part.factor();
        if (factor.terms().isEmpty()) {
            return coefficient;
        }
        Sql input = overInputs(factor, sizes);
        String shift = (factor.bias() < 0 ? " - " : " + ") + literal(Math.abs(factor.bias()));
        return Sql.of(2, coefficient, " * ", factor.bias() == 0 ? input : Sql.of(1, "(", input, shift + ")"));
    }
}
