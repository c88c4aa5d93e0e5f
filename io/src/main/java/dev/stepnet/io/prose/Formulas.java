package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Option;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Affine functions and inequalities as exact text. */
final class Formulas {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*+");

    private Formulas() {}

    /** An option of training with its plain value, as in {@code max-inputs 2}. */
    static String option(String key, Object plain) {
        String values = Option.texts(plain).stream()
                .map(text -> plain instanceof BigDecimal number
                        ? Numbers.text(number)
                        : Decimals.isNumber(text) ? text : name(text))
                .collect(Collectors.joining(","));
        return key.replace('_', '-') + (plain.equals(true) ? "" : " " + values);
    }

    /** A column's name, in quotes unless it reads as one word of a formula. */
    static String name(String column) {
        return WORD.matcher(column).matches() ? column : '"' + Words.printable(column.replace("\"", "\"\"")) + '"';
    }

    static List<String> names(List<String> columns) {
        return columns.stream().map(Formulas::name).toList();
    }

    static String number(BigFraction value) {
        return number(value, Numbers::text);
    }

    private static String number(BigFraction value, Function<BigDecimal, String> format) {
        return Fractions.exactDecimal(value).map(format).orElseGet(() -> Fractions.text(value));
    }

    /** One {@link Numbers#format} for these numbers. */
    static Function<BigFraction, String> format(Collection<BigFraction> column) {
        Function<BigDecimal, String> format = Numbers.format(column.stream()
                .flatMap(value -> Fractions.exactDecimal(value).stream())
                .toList());
        return value -> number(value, format);
    }

    /** As in {@code 2 * x - y + 0.5}. */
    static Formula sum(Affine function, List<String> names) {
        List<String> terms = new ArrayList<>();
        Function<BigFraction, String> format = format(function.weights().values());
        function.weights()
                .forEach((index, weight) -> append(
                        terms,
                        weight.signum(),
                        (weight.abs().equals(BigFraction.ONE) ? "" : format.apply(weight.abs()) + " * ")
                                + names.get(index)));
        if (terms.isEmpty() || function.bias().signum() != 0) {
            append(terms, function.bias().signum(), number(function.bias().abs()));
        }
        return new Formula(terms);
    }

    private static void append(List<String> terms, int sign, String term) {
        terms.add((terms.isEmpty() ? (sign < 0 ? "-" : "") : (sign < 0 ? "- " : "+ ")) + term);
    }

    /** Where a neuron fires, or where it does not, turned so that the leading weight is positive. */
    static Formula inequality(Affine neuron, boolean fires, List<String> names) {
        if (neuron.weights().isEmpty()) {
            return Formula.of((neuron.bias().signum() > 0) == fires ? "always" : "never");
        }
        BigFraction lead = leadingWeight(neuron);
        Affine turned = neuron.times(neuron.weights().size() == 1 ? lead.reciprocal() : BigFraction.of(lead.signum()));
        String relation = lead.signum() > 0 ? (fires ? "> " : "<= ") : (fires ? "< " : ">= ");
        return sum(Affine.of(turned.weights(), BigFraction.ZERO), names)
                .then(relation + number(turned.bias().negate()));
    }

    static BigFraction leadingWeight(Affine neuron) {
        Map.Entry<Integer, BigFraction> first =
                neuron.weights().entrySet().iterator().next();
        return first.getValue();
    }

    /** Where a neuron of one weight switches. */
    static BigFraction threshold(Affine neuron) {
        return neuron.bias().negate().divide(leadingWeight(neuron));
    }
}
