package dev.stepnet.network;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Sums the base and the terms of a region, over one denominator. Each numerator is cut into pieces so short that those of
 * all terms add up in a long, with no carry.
 */
final class OutputLayer {
    private final int[] regressors;
    private final BigDecimal denominator;
    private final int pieceBits;

    /** Where the sums of each coefficient's pieces start, the least significant first. The bias is last. */
    private final int[] firstSum;

    /** Where the pieces of each term start, and lastly those of the base. */
    private final int[] firstPiece;

    private long[] pieces = new long[16];
    private int[] sumOfPiece = new int[16];
    private final long[] ofBase;

    /** The law of {@link #summed}. */
    private final long[] sums;

    private long[] summed;

    OutputLayer(Affine base, List<Affine> terms) {
        List<IntegerAffine> parts = Stream.concat(terms.stream(), Stream.of(base))
                .map(Affine::overIntegers)
                .toList();
        BigInteger common = BigInteger.ONE;
        for (IntegerAffine part : parts) {
            common = Fractions.leastMultiple(common, part.denominator().toBigInteger());
        }
        denominator = new BigDecimal(common);
        regressors = Evaluator.valuesReadBy(parts);
        pieceBits = Long.numberOfLeadingZeros(parts.size()) - 1;
        List<IntegerAffine> over =
                parts.stream().map(part -> part.over(denominator)).toList();
        firstSum = new int[regressors.length + 2];
        for (IntegerAffine part : over) {
            for (int k = 0; k < part.numerators().length; k++) {
                int next = coefficient(part, k) + 1;
                int bits = part.numerators()[k].toBigInteger().abs().bitLength();
                firstSum[next] = Math.max(firstSum[next], bits / pieceBits + 1);
            }
        }
        for (int k = 1; k < firstSum.length; k++) {
            firstSum[k] += firstSum[k - 1];
        }
        firstPiece = new int[over.size() + 1];
        for (int j = 0; j < over.size(); j++) {
            firstPiece[j + 1] = cut(over.get(j), firstPiece[j]);
        }
        sums = new long[firstSum[regressors.length + 1]];
        add(terms.size(), 1);
        ofBase = sums.clone();
        summed = new long[(terms.size() + Long.SIZE - 1) / Long.SIZE];
    }

    private int coefficient(IntegerAffine part, int k) {
        return k == part.indices().length ? regressors.length : Arrays.binarySearch(regressors, part.indices()[k]);
    }

    /** Stores a part's pieces from some place on, and returns the next free one. */
    private int cut(IntegerAffine part, int from) {
        int next = from;
        for (int k = 0; k < part.numerators().length; k++) {
            BigInteger value = part.numerators()[k].toBigInteger();
            int sum = firstSum[coefficient(part, k)];
            for (BigInteger rest = value.abs(); rest.signum() != 0; rest = rest.shiftRight(pieceBits)) {
                if (next == pieces.length) {
                    pieces = Arrays.copyOf(pieces, 2 * next);
                    sumOfPiece = Arrays.copyOf(sumOfPiece, 2 * next);
                }
                pieces[next] = value.signum() * (rest.longValue() & ((1L << pieceBits) - 1));
                sumOfPiece[next++] = sum++;
            }
        }
        return next;
    }

    private void add(int part, long sign) {
        for (int i = firstPiece[part]; i < firstPiece[part + 1]; i++) {
            sums[sumOfPiece[i]] += sign * pieces[i];
        }
    }

    /** Corrects the last region's law, or starts from the base if that takes fewer terms. */
    IntegerAffine law(BitSet region) {
        Objects.checkFromToIndex(0, region.length(), firstPiece.length - 2);
        long[] words = Arrays.copyOf(region.toLongArray(), summed.length);
        int saved = 0;
        for (int w = 0; w < words.length; w++) {
            saved += Long.bitCount(words[w]) - Long.bitCount(words[w] ^ summed[w]);
        }
        if (saved < 0) {
            System.arraycopy(ofBase, 0, sums, 0, sums.length);
            Arrays.fill(summed, 0);
        }
        for (int w = 0; w < words.length; w++) {
            for (long switched = words[w] ^ summed[w]; switched != 0; switched &= switched - 1) {
                int bit = Long.numberOfTrailingZeros(switched);
                add(w * Long.SIZE + bit, 2 * ((words[w] >>> bit) & 1) - 1);
            }
        }
        summed = words;
        BigDecimal[] numerators = new BigDecimal[regressors.length + 1];
        for (int k = 0; k < numerators.length; k++) {
            numerators[k] = joined(firstSum[k], firstSum[k + 1]);
        }
        return new IntegerAffine(regressors, numerators, denominator);
    }

    private BigDecimal joined(int from, int to) {
        if (to == from + 1) {
            return BigDecimal.valueOf(sums[from]);
        }
        BigInteger value = BigInteger.valueOf(sums[to - 1]);
        for (int i = to - 2; i >= from; i--) {
            value = value.shiftLeft(pieceBits).add(BigInteger.valueOf(sums[i]));
        }
        return new BigDecimal(value);
    }
}
