package dev.stepnet.io.export;

import dev.stepnet.network.Affine;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** A sparse {@code weights . values + bias} in doubles. */
record DoubleAffine(List<Term> terms, double bias) {
    record Term(int index, double weight) {}

    static DoubleAffine constant(double bias) {
        return new DoubleAffine(List.of(), bias);
    }

    static DoubleAffine of(Affine function, ToDoubleFunction<BigFraction> rounding) {
        return new DoubleAffine(
                function.weights().entrySet().stream()
                        .map(weight -> new Term(weight.getKey(), rounding.applyAsDouble(weight.getValue())))
                        .filter(term -> term.weight() != 0)
                        .toList(),
                rounding.applyAsDouble(function.bias()));
    }

    DoubleAffine withBias(double other) {
        return new DoubleAffine(terms, other);
    }

    /** Each number without its sign. */
    DoubleAffine absolute() {
        return new DoubleAffine(
                terms.stream()
                        .map(term -> new Term(term.index(), Math.abs(term.weight())))
                        .toList(),
                Math.abs(bias));
    }

    /** The sum of the numbers' sizes. */
    double size() {
        return terms.stream().mapToDouble(term -> Math.abs(term.weight())).sum() + Math.abs(bias);
    }
}
