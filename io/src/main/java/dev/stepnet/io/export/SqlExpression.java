package dev.stepnet.io.export;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.LogMean;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;

/** One SQL expression. It has no subquery, since several engines let none read the outer row in FROM. */
final class SqlExpression {
    private static final int MAX_LENGTH = 10_000_000;

    /**
     * SQLite's parser holds 100 symbols, and the query needs some. Each chain of 32 operands takes at least 3, so this
     * also keeps within the depth of 1,000 that SQLite and DuckDB allow their trees.
     */
    private static final int MAX_DEPTH = 85;

    private static final String PLUS = "\n    + ";

    private final Lowered model;
    private final SqlSyntax syntax;
    private final SqlColumns columns;
    private final List<Sql> inputs;

    /** When each neuron of the layer below fires. */
    private List<Sql> fires = List.of();

    private SqlExpression(Lowered model, SqlSyntax syntax) {
        this.model = model;
        this.syntax = syntax;
        this.columns = new SqlColumns(model, syntax);
        this.inputs = columns.values();
    }

    static String of(Lowered model, SqlSyntax syntax) {
        SqlNames.check(model, syntax);
        Sql expression = new SqlExpression(model, syntax).expression();
        if (expression.length() > MAX_LENGTH || expression.depth() > MAX_DEPTH) {
            throw new BadInputException("as one SQL expression the model would "
                    + (expression.length() > MAX_LENGTH
                            ? "pass the limit of " + MAX_LENGTH + " characters"
                            : "nest too deeply for engines to parse")
                    + ", since each neuron is written out wherever it is read; export to python, c or onnx"
                    + (model.layers().size() > 3 ? ", or first flatten it with 'stepnet compile'" : ""));
        }
        StringBuilder text = new StringBuilder(SqlHeader.of(model, syntax));
        expression.appendTo(text);
        return text.append('\n').toString();
    }

    private Sql expression() {
        List<List<Neuron>> layers = model.layers();
        layers.subList(0, model.scoreDepth()).forEach(this::addLayer);
        Sql score = model.hasScore() ? asDouble(output(model.scoreParts(), false)) : null;
        layers.subList(model.scoreDepth(), layers.size()).forEach(this::addLayer);
        Sql result = model.isClassifier()
                ? Sql.when(
                        isPositive(),
                        syntax.string(model.labels().get(1)),
                        syntax.string(model.labels().get(0)))
                : prediction(asDouble(output(model.parts(), false)));
        if (score == null) {
            return checked(result);
        }
        List<Sql> results = List.of(result, score, asDouble(logistic(score)));
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < model.results().size(); i++) {
            list.addAll(List.of(
                    i == 0 ? "" : ",\n",
                    checked(results.get(i)),
                    " AS " + model.results().get(i)));
        }
        return Sql.of(0, list.toArray());
    }

    private void addLayer(List<Neuron> layer) {
        fires = layer.stream().map(fires.isEmpty() ? this::wall : this::gate).toList();
    }

    /** The output, or the mean whose logarithm it is. */
    private Sql prediction(Sql output) {
        return !model.predictsMean()
                ? output
                : asDouble(Sql.of(
                        8,
                        "CASE WHEN ",
                        output,
                        " > " + LogMean.LARGEST_OUTPUT + " THEN NULL\nWHEN ",
                        output,
                        " < -" + LogMean.LARGEST_OUTPUT + " THEN " + syntax.literal(0) + "\nELSE EXP(",
                        output,
                        ") END"));
    }

    /** Some engines stop at an EXP that overflows or underflows. */
    private Sql logistic(Sql score) {
        String one = syntax.literal(1);
        return Sql.of(
                12,
                "CASE WHEN ",
                score,
                " > 700 THEN " + one + "\nWHEN ",
                score,
                " < -700 THEN " + syntax.literal(0) + "\nELSE " + one + " / (" + one + " + EXP(-",
                score,
                ")) END");
    }

    private Sql checked(Sql result) {
        List<Sql> checks = columns.checks();
        return checks.isEmpty()
                ? result
                : Sql.of(
                        5,
                        "CASE " + syntax.engineCheck() + "WHEN ",
                        Sql.chain("\n  AND ", checks),
                        "\nTHEN ",
                        result,
                        "\nEND");
    }

    private Sql wall(Neuron neuron) {
        DoubleAffine sum = neuron.sum();
        if (sum.terms().size() == 1 && neuron.tolerance() == 0) {
            DoubleAffine.Term term = sum.terms().get(0);
            return columns.compare(
                    term.index(), inputs.get(term.index()), term.weight() > 0, term.weight() * neuron.threshold());
        }
        return test(overInputs(sum, false), syntax.literal(neuron.threshold()), neuron, overInputs(sum, true));
    }

    private Sql gate(Neuron neuron) {
        DoubleAffine sum = neuron.sum().withBias(0);
        if (sum.terms().size() == 1 && sum.terms().get(0).weight() == 1 && neuron.threshold() == 0) {
            return fires.get(sum.terms().get(0).index());
        }
        // Integer literals may add up in 32 bits.
        DoubleFunction<String> number = sum.size() <= Integer.MAX_VALUE ? this::wholeOrDouble : syntax::literal;
        return test(
                overNeurons(sum, number),
                number.apply(neuron.threshold()),
                neuron,
                overNeurons(sum.absolute(), number));
    }

    private String wholeOrDouble(double value) {
        return value == Math.rint(value) ? Long.toString((long) value) : syntax.literal(value);
    }

    private Sql asDouble(Sql value) {
        return Sql.of(2, "CAST(", value, " AS " + syntax.doubleType() + ")");
    }

    private Sql test(Sql sum, String threshold, Neuron neuron, Sql size) {
        return neuron.tolerance() == 0
                ? Sql.of(0, sum, " > " + threshold)
                : Sql.of(7, sum, " > " + threshold + " + " + syntax.literal(neuron.tolerance()) + " * (", size, ")");
    }

    /** The terms, or their sizes, without the bias. */
    private Sql overInputs(DoubleAffine sum, boolean sizes) {
        List<Sql> terms = new ArrayList<>();
        for (DoubleAffine.Term term : (sizes ? sum.absolute() : sum).terms()) {
            Sql value = sizes ? Sql.of(3, "ABS(", inputs.get(term.index()), ")") : inputs.get(term.index());
            terms.add(term.weight() == 1 ? value : Sql.of(2, syntax.literal(term.weight()) + " * ", value));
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
                : Sql.of(
                        5,
                        output(model.parts(), false),
                        "\n  > " + syntax.literal(model.tolerance()) + " * (",
                        output(model.parts(), true),
                        ")");
    }

    private Sql output(List<Part> parts, boolean sizes) {
        return Sql.chain("\n  + ", parts.stream().map(part -> part(part, sizes)).toList());
    }

    private Sql part(Part part, boolean sizes) {
        Sql sum = overNeurons(sizes ? part.coefficient().absolute() : part.coefficient(), syntax::literal);
        Sql coefficient =
                part.divisor() == 1 ? sum.enclosed() : Sql.of(0, asDouble(sum), " / " + syntax.literal(part.divisor()));
        DoubleAffine factor = part.factor();
        if (factor.terms().isEmpty()) {
            return coefficient;
        }
        Sql input = overInputs(factor, sizes);
        String shift = (factor.bias() < 0 ? " - " : " + ") + syntax.literal(Math.abs(factor.bias()));
        return Sql.of(2, coefficient, " * ", factor.bias() == 0 ? input : Sql.of(1, "(", input, shift + ")"));
    }
}
