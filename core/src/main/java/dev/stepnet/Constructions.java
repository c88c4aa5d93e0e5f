package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Small networks with two hidden layers for functions with exponentially many pieces. The inputs are x1 to xn. */
public final class Constructions {
    /** The second layer is dense, so a model file grows with the square of this. */
    private static final int MAX_FACTORS = 500;

    /** The most strands with at most {@link #MAX_FACTORS} pairs. */
    private static final int MAX_STRANDS = 32;

    private static final BigFraction ONE = BigFraction.ONE;
    private static final BigFraction HALF = BigFraction.of(1, 2);

    private Constructions() {}

    /**
     * 1 where the product of the n inputs is above 0, and otherwise 0, with 3n + 1 neurons.
     *
     * @throws BadInputException unless n is from 1 to 500
     */
    public static Network signProduct(int n) {
        Checks.require(n >= 1 && n <= MAX_FACTORS, "sign-product takes from 1 to " + MAX_FACTORS + " inputs, not " + n);
        return positiveProduct(
                n,
                IntStream.range(0, n)
                        .mapToObj(i -> Affine.of(Map.of(i, ONE), BigFraction.ZERO))
                        .toList());
    }

    /**
     * 1 where the product of {@code xj - xi} over all {@code i < j} is above 0, and otherwise 0, with 3n(n - 1)/2 + 1
     * neurons. That is where the inputs all differ and an even permutation sorts them.
     *
     * @throws BadInputException unless n is from 2 to 32
     */
    public static Network braid(int n) {
        Checks.require(n >= 2 && n <= MAX_STRANDS, "braid takes from 2 to " + MAX_STRANDS + " inputs, not " + n);
        List<Affine> differences = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            for (int j = i + 1; j < n; j++) {
                differences.add(Affine.of(Map.of(i, ONE.negate(), j, ONE), BigFraction.ZERO));
            }
        }
        return positiveProduct(n, differences);
    }

    /**
     * On d inputs of 0 or 1: 1 where the inner product of the first half with the second is even, and -1 where it is
     * odd, with d neurons.
     *
     * @throws BadInputException unless d is even and from 2 to 1000
     */
    public static Network innerProduct(int d) {
        Checks.require(
                d >= 2 && d <= 2 * MAX_FACTORS && d % 2 == 0,
                "inner-product takes an even number of inputs from 2 to " + 2 * MAX_FACTORS + ", not " + d);
        int pairs = d / 2;
        List<Affine> both = new ArrayList<>();
        Map<Integer, BigFraction> count = new HashMap<>();
        for (int i = 0; i < pairs; i++) {
            both.add(Affine.of(Map.of(i, ONE, i + pairs, ONE), BigFraction.of(-3, 2)));
            count.put(i, ONE);
        }
        return alternating(d, both, Affine.of(count, ONE.negate()), pairs, ONE, BigFraction.of(-2));
    }

    /**
     * Two neurons tell each factor's sign. The score is the number of negative factors, less m + 1 for each factor that
     * is 0, so that one zero switches every step off.
     */
    private static Network positiveProduct(int inputs, List<Affine> factors) {
        int m = factors.size();
        List<Affine> signs = new ArrayList<>();
        Map<Integer, BigFraction> score = new HashMap<>();
        for (Affine factor : factors) {
            score.put(signs.size(), BigFraction.of(m + 1));
            signs.add(factor);
            score.put(signs.size(), BigFraction.of(m + 2));
            signs.add(factor.times(ONE.negate()));
        }
        return alternating(inputs, signs, Affine.of(score, BigFraction.of(-m * (m + 1))), m + 1, BigFraction.ZERO, ONE);
    }

    /** Step k fires where a whole-numbered score is at least k. The steps add and take away the jump in turn. */
    private static Network alternating(
            int inputs, List<Affine> first, Affine score, int steps, BigFraction base, BigFraction jump) {
        List<Affine> second = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int k = 0; k < steps; k++) {
            second.add(score.plus(Affine.constant(HALF.subtract(k))));
            terms.add(Affine.constant(k % 2 == 0 ? jump : jump.negate()));
        }
        List<String> names =
                IntStream.rangeClosed(1, inputs).mapToObj(i -> "x" + i).toList();
        return Network.of(names, List.of(first, second), Affine.constant(base), terms, List.of());
    }
}
