package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A network's base and terms as integers over one denominator. A wide sum has about a region for each row, and this
 * gives their outputs without a fraction to reduce.
 */
final class IntegerLaws {
    private final Problem problem;
    private final List<IntegerColumn> columns;
    private final BigInteger[] base;
    private final BigInteger[][] terms;
    private final BigInteger denominator;

    /** The outputs are measured from the target's offset, in multiples of a unit. */
    IntegerLaws(Problem problem, NetworkWeights network, BigFraction unit) {
        this.problem = problem;
        columns = problem.table.regressors();
        List<BigFraction[]> laws = Stream.concat(
                        Stream.of(network.base().minus(Affine.constant(problem.target.offset()))),
                        network.terms().stream())
                .map(law -> IntegerColumn.coefficients(
                        law.weights().isEmpty() ? List.of() : columns, law.times(unit.reciprocal())))
                .toList();
        denominator = Fractions.commonDenominator(
                laws.stream().flatMap(Arrays::stream).toArray(BigFraction[]::new));
        base = new BigInteger[problem.lawSize];
        Arrays.fill(base, BigInteger.ZERO);
        add(base, Fractions.numerators(denominator, laws.get(0)));
        terms = laws.stream()
                .skip(1)
                .map(law -> Fractions.numerators(denominator, law))
                .toArray(BigInteger[][]::new);
    }

    private static void add(BigInteger[] into, BigInteger[] law) {
        for (int j = 0; j < law.length; j++) {
            into[j] = into[j].add(law[j]);
        }
    }

    BigInteger denominator() {
        return denominator;
    }

    /** For one region, each row's output times the {@link #denominator}. */
    IntFunction<BigInteger> in(BitSet pattern, Meter meter) {
        BigInteger[] law = base.clone();
        for (int j = pattern.nextSetBit(0); j >= 0; j = pattern.nextSetBit(j + 1)) {
            add(law, terms[j]);
        }
        meter.spend(Meter.BIG * (20L + (long) terms.length * problem.termSize / 2));
        return row -> {
            meter.spend(2L * Meter.BIG * (2 + law.length));
            return Integers.dot(law, IntegerColumn.row(columns, row));
        };
    }
}
