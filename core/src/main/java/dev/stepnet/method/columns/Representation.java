package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.Steps;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A network that equals a function exactly: a layer, and {@link Steps} for whatever the layer leaves over.
 *
 * @param rest the function less the layer at each point, or null if that is 0
 * @param cost the sum of the absolute weights when the neurons are written as signs and the constant is one of them
 */
record Representation(WideLayer layer, @Nullable IntegerColumn rest, BigFraction cost) {
    /** A term c on a neuron is c/2 on its sign, and c/2 more on the constant. */
    static Representation of(WideLayer layer, @Nullable IntegerColumn rest) {
        BigFraction[] terms = layer.units().stream().map(WideLayer.Unit::term).toArray(BigFraction[]::new);
        BigInteger common = Fractions.commonDenominator(terms);
        BigInteger sum = BigInteger.ZERO;
        BigInteger size = BigInteger.ZERO;
        for (BigInteger numerator : Fractions.numerators(common, terms)) {
            sum = sum.add(numerator);
            size = size.add(numerator.abs());
        }
        BigFraction constant = layer.base().multiply(2).add(BigFraction.of(sum, common));
        BigFraction signs = BigFraction.of(size, common);
        if (rest != null) {
            Integers values = rest.values();
            BigInteger steps = BigInteger.ZERO;
            for (int point = 1; point < values.size(); point++) {
                steps = steps.add(
                        values.get(point).subtract(values.get(point - 1)).abs());
            }
            constant = constant.add(rest.value(0)).add(rest.value(values.size() - 1));
            signs = signs.add(rest.unit().multiply(steps));
        }
        return new Representation(layer, rest, signs.add(constant.abs()).divide(2));
    }

    NetworkWeights network(Steps steps) {
        NetworkWeights own = layer.network();
        if (rest == null) {
            return own;
        }
        List<Affine> neurons = new ArrayList<>(
                layer.units().stream().map(WideLayer.Unit::neuron).toList());
        List<Affine> terms = new ArrayList<>(own.terms());
        for (int point = 1; point < rest.values().size(); point++) {
            BigInteger rise = rest.values().get(point).subtract(rest.values().get(point - 1));
            if (rise.signum() != 0) {
                neurons.add(steps.neuron(point));
                terms.add(Affine.constant(rest.unit().multiply(rise)));
            }
        }
        return new NetworkWeights(
                neurons.isEmpty() ? List.of() : List.of(neurons),
                own.base().plus(Affine.constant(rest.value(0))),
                terms);
    }
}
