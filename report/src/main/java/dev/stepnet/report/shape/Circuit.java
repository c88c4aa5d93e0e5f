package dev.stepnet.report.shape;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Everything after a network's first layer, exactly. Each call only corrects the one before for the neurons that
 * switch, so neighbouring places cost little. Not for several threads.
 */
public final class Circuit {
    /** A pattern of the last hidden layer, and the output there. All laws of a circuit share one denominator. */
    public record Region(BitSet pattern, Form law) {}

    private final List<Gates> gates = new ArrayList<>();
    private final BitSet[] fired;
    private final List<Form> terms;
    private final int[] regressors;
    private final BigDecimal[] sums;
    private final BigDecimal denominator;

    public Circuit(Network network) {
        List<List<Affine>> layers = network.layers();
        for (int i = 1; i < layers.size(); i++) {
            gates.add(new Gates(layers.get(i), layers.get(i - 1).size()));
        }
        this.fired = Stream.generate(BitSet::new).limit(gates.size() + 1L).toArray(BitSet[]::new);
        List<Affine> parts = Stream.concat(Stream.of(network.base()), network.terms().stream())
                .toList();
        BigInteger common = Fractions.commonDenominator(parts.stream()
                .flatMap(part -> Stream.of(Form.coefficients(part)))
                .toArray(BigFraction[]::new));
        this.denominator = new BigDecimal(common);
        this.terms = network.terms().stream().map(term -> Form.of(term, common)).toList();
        this.regressors = parts.stream()
                .flatMap(part -> part.weights().keySet().stream())
                .mapToInt(Integer::intValue)
                .distinct()
                .sorted()
                .toArray();
        this.sums = new BigDecimal[regressors.length + 1];
        Arrays.fill(sums, BigDecimal.ZERO);
        add(Form.of(network.base(), common), true);
    }

    /** The region in which these neurons of the first layer fire. */
    public Region region(BitSet first) {
        BitSet pattern = (BitSet) first.clone();
        for (int i = 0; i < gates.size(); i++) {
            pattern = gates.get(i).firing(pattern, switched(i, pattern));
        }
        BitSet switched = switched(gates.size(), pattern);
        for (int j = switched.nextSetBit(0); j >= 0; j = switched.nextSetBit(j + 1)) {
            add(terms.get(j), pattern.get(j));
        }
        return new Region(pattern, new Form(regressors, sums.clone(), denominator));
    }

    private BitSet switched(int layer, BitSet now) {
        BitSet switched = (BitSet) fired[layer].clone();
        switched.xor(now);
        fired[layer] = now;
        return switched;
    }

    private void add(Form term, boolean on) {
        int[] indices = term.indices();
        for (int k = 0; k <= indices.length; k++) {
            int at = k == indices.length ? regressors.length : Arrays.binarySearch(regressors, indices[k]);
            sums[at] = on ? sums[at].add(term.numerators()[k]) : sums[at].subtract(term.numerators()[k]);
        }
    }
}
