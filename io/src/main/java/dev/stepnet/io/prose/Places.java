package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** Points and hyperplanes among some inputs, exactly and in the terms of the user's table. */
public final class Places {
    /** Of more inputs than this, those at 0 are not listed. */
    private static final int FEW = 12;

    private final Inputs inputs;

    public Places(List<String> names, Codings codings) {
        inputs = new Inputs(
                new SavedModel(Network.of(names, List.of(), Affine.ZERO, List.of(), List.of()), codings, null));
    }

    /** A decimal if there is one, and otherwise p/q. */
    public static String number(BigFraction value) {
        return Formulas.number(value);
    }

    /** As in {@code x = 0.5, day = 2020-03-15}. */
    public String point(List<BigFraction> point) {
        List<String> parts = new ArrayList<>();
        for (int input = 0; input < point.size(); input++) {
            if (point.size() <= FEW || point.get(input).signum() != 0) {
                parts.add(equation(input, point.get(input)));
            }
        }
        if (parts.size() < point.size()) {
            parts.add(parts.isEmpty() ? "all inputs = 0" : "all other inputs = 0");
        }
        return parts.isEmpty() ? "every point" : String.join(", ", parts);
    }

    /** Where a function is 0, as in {@code x + 2 * y = 3}. */
    public String hyperplane(Affine function) {
        return function.weights().size() == 1
                ? equation(function.weights().firstKey(), Formulas.threshold(function))
                : Formulas.sum(Affine.of(function.weights(), BigFraction.ZERO), inputs.terms()) + " = "
                        + number(function.bias().negate());
    }

    private String equation(int input, BigFraction value) {
        Optional<BigDecimal> decimal = Fractions.exactDecimal(value);
        return inputs.time(input)
                .flatMap(scale -> decimal.map(moment -> inputs.name(input) + " = " + scale.text(moment)))
                .orElseGet(() -> inputs.terms().get(input) + " = " + number(value));
    }

    /** Whether a row of a table can give this point: each column of categories then sets one indicator at most, to 1. */
    public boolean fitsCategories(List<BigFraction> point) {
        Set<String> set = new HashSet<>();
        for (int input = 0; input < point.size(); input++) {
            Codings.Indicator indicator = inputs.indicator(input).orElse(null);
            if (indicator != null
                    && point.get(input).signum() != 0
                    && !(point.get(input).equals(BigFraction.ONE) && set.add(indicator.column()))) {
                return false;
            }
        }
        return true;
    }
}
