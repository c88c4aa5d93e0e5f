package dev.stepnet.method.sparse;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.geometry.Incidence;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Directions on a few columns, each with its conflicts: for each copy that should fire, the copies that should not and
 * yet lie at least as high. Whatever the bias, a neuron of that direction gets one of such a pair wrong. The same then
 * holds for every non-negative mix of directions that share the conflict.
 *
 * <p>A <i>literal</i> is twice a column's place, plus 1 if its sign is turned. So that memory grows only linearly, the
 * copies are dealt into blocks, and conflicts are kept only within a block.
 */
final class Directions {
    /** A direction's weights sum to 2 to this power. */
    private static final int DEPTH = 14;

    private static final int MAX_WORDS = 16;

    /** The most words for the conflicts of the literals and their clusters. */
    private static final long MAX_FIXED = 60_000_000;

    /**
     * One direction.
     *
     * @param conflicts {@link #words} words for each copy that should fire
     * @param errors the fewest wrong copies under any bias, as far as the rounded columns tell
     * @param threshold the least height that then fires
     */
    record Direction(Weights weights, long[] conflicts, int errors, long threshold) {}

    /** Ascending literals, each followed by its weight. */
    record Weights(int[] terms) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Weights that && Arrays.equals(terms, that.terms);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (int term : terms) {
                hash = (hash + term) * 0x9E3779B97F4A7C15L;
            }
            return (int) (hash >>> 32);
        }

        int size() {
            return terms.length / 2;
        }

        /** Null if that takes finer weights than there are. */
        @Nullable
        Weights midway(Weights other) {
            int[] sum = new int[terms.length + other.terms.length];
            int size = 0;
            for (int a = 0, b = 0; a < terms.length || b < other.terms.length; size += 2) {
                int literal = Math.min(literalAt(a), other.literalAt(b));
                int weight = 0;
                if (literalAt(a) == literal) {
                    weight += terms[a + 1];
                    a += 2;
                }
                if (other.literalAt(b) == literal) {
                    weight += other.terms[b + 1];
                    b += 2;
                }
                if (weight % 2 != 0) {
                    return null;
                }
                sum[size] = literal;
                sum[size + 1] = weight / 2;
            }
            return new Weights(Arrays.copyOf(sum, size));
        }

        private int literalAt(int at) {
            return at < terms.length ? terms[at] : Integer.MAX_VALUE;
        }
    }

    /** A column's copies as {@code values x factor / 2^shift}, rounded down. The factor evens out the columns' spreads. */
    private record Heights(long[] ofCopies, long factor, int shift) {}

    final RowCopies copies;
    final int blocks;
    final int words;
    final Direction[] axes;
    private final List<IntegerColumn> inputs;
    private final Heights[] heights;
    private final int indexBits;

    /** For each copy, the first word of its block if it should fire, and otherwise its bit. */
    private final int[] places;

    Directions(Problem problem, Meter meter) {
        inputs = problem.table().inputs();
        copies = RowCopies.of(problem.table());
        int most =
                (int) Math.max(1, Math.min(MAX_WORDS, MAX_FIXED / (4L * inputs.size() * Math.max(1, copies.firing()))));
        int needed = Math.max(1, Incidence.wordsFor(copies.silent()));
        blocks = (needed + most - 1) / most;
        words = (needed + blocks - 1) / blocks;
        indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(copies.rows().length);
        places = new int[copies.rows().length];
        Arrays.setAll(
                places,
                i -> i < copies.firing()
                        ? i % blocks * words
                        : (i - copies.firing()) % blocks * words * 64 + (i - copies.firing()) / blocks);
        heights = inputs.stream().map(this::heights).toArray(Heights[]::new);
        axes = new Direction[2 * inputs.size()];
        Buffers buffers = new Buffers();
        for (int column = 0; column < inputs.size(); column++) {
            int[] ranks = ranks(inputs.get(column), problem.table().rows(), meter);
            for (int turned = 0; turned < 2; turned++) {
                meter.spend(work());
                long sign = 1 - 2L * turned;
                Arrays.setAll(buffers.keys, i -> ((sign * ranks[copies.rows()[i]]) << indexBits) | i);
                Direction axis = sweep(new Weights(new int[] {2 * column + turned, 1 << DEPTH}), buffers);
                // Ranks are exact at any number of digits, but give no threshold.
                axes[2 * column + turned] = new Direction(axis.weights, axis.conflicts, Integer.MAX_VALUE, 0);
            }
        }
    }

    static boolean fitInMemory(Problem problem) {
        return 2L * problem.table().inputs().size() * problem.table().rows() <= MAX_FIXED
                && problem.table().inputs().size() <= LiteralClusters.MAX_COLUMNS;
    }

    private static int[] ranks(IntegerColumn input, int rows, Meter meter) {
        DistinctPoints values = DistinctPoints.by(List.of(input), rows, meter);
        int[] ranks = new int[rows];
        for (int rank = 0; rank < values.count(); rank++) {
            for (int at = values.start()[rank]; at < values.start()[rank + 1]; at++) {
                ranks[values.rows()[at]] = rank;
            }
        }
        return ranks;
    }

    private Heights heights(IntegerColumn input) {
        int bits = Long.SIZE - 4 - DEPTH - indexBits;
        Integers values = input.values();
        double mean = Arrays.stream(copies.rows())
                .mapToDouble(row -> Math.abs(input.scaled(row)))
                .average()
                .orElse(0);
        // The mean size is to become 2^-12 of the room, unless the largest value would then not fit.
        double stretch = 1 / Math.max(1, 0x1p12 * mean);
        int shift = Math.max(0, values.bits() - bits - Math.getExponent(stretch));
        long factor = shift > 0 ? 1 : Math.max(1, (long) Math.scalb(stretch, bits - values.bits()));
        return new Heights(
                Arrays.stream(copies.rows())
                        .mapToLong(row -> shift == 0
                                ? values.low(row) * factor
                                : values.get(row).shiftRight(shift).longValue())
                        .toArray(),
                factor,
                shift);
    }

    /** One thread's room for sorting. */
    final class Buffers {
        private final long[] keys = new long[places.length];
        private final long[] sorted = new long[places.length];
        private final int[] counts = new int[2 * places.length + 2];
    }

    /** The words of one direction's conflicts. */
    int size() {
        return copies.firing() * words;
    }

    /** The work of making one. */
    long work() {
        return 300 + 15L * places.length + size();
    }

    /** The first word, among those of all blocks, of the block of a copy that should fire. */
    int blockOf(int copy) {
        return places[copy];
    }

    Direction of(Weights weights, Buffers buffers) {
        long[] keys = buffers.keys;
        Arrays.setAll(keys, i -> i);
        long doubt = 0;
        for (int at = 0; at < weights.terms.length; at += 2) {
            Heights column = heights[weights.terms[at] >> 1];
            long weight = ((1 - 2L * (weights.terms[at] & 1)) * weights.terms[at + 1]) << indexBits;
            long[] values = column.ofCopies;
            for (int i = 0; i < keys.length; i++) {
                keys[i] += weight * values[i];
            }
            doubt += column.shift > 0 ? Math.abs(weight) : 0;
        }
        // Rounding moves a difference by less than 1 in each column, so a conflict must hold with that much to spare.
        for (int i = 0; doubt > 0 && i < copies.firing(); i++) {
            keys[i] += doubt;
        }
        return sweep(weights, buffers);
    }

    /** Goes down the copies. Among equal heights those that should not fire come first, so that ties are conflicts. */
    private Direction sweep(Weights weights, Buffers buffers) {
        long[] sorted = buffers.sorted;
        Sorting.byBuckets(buffers.keys, sorted, buffers.counts);
        long[] conflicts = new long[size()];
        long[] passed = new long[blocks * words];
        int firing = copies.firing();
        int errors = firing;
        int fewest = Integer.MAX_VALUE;
        long threshold = 0;
        for (int at = sorted.length - 1; at >= 0; at--) {
            int copy = (int) (sorted[at] & ((1L << indexBits) - 1));
            if (copy >= firing) {
                passed[places[copy] >> 6] |= 1L << places[copy];
                errors++;
            } else {
                System.arraycopy(passed, places[copy], conflicts, copy * words, words);
                if (--errors < fewest && at > 0 && sorted[at] >> indexBits != sorted[at - 1] >> indexBits) {
                    fewest = errors;
                    threshold = ((sorted[at] >> indexBits) + (sorted[at - 1] >> indexBits) + 1) >> 1;
                }
            }
        }
        return new Direction(weights, conflicts, fewest, threshold);
    }

    /** The neuron of a direction at its best bias. */
    Affine neuron(Direction direction) {
        int[] terms = direction.weights.terms;
        List<IntegerColumn> read = new ArrayList<>();
        BigFraction[] coefficients = new BigFraction[direction.weights.size() + 1];
        coefficients[0] = BigFraction.of(1, 2).subtract(direction.threshold);
        for (int at = 0; at < terms.length; at += 2) {
            Heights column = heights[terms[at] >> 1];
            read.add(inputs.get(terms[at] >> 1));
            coefficients[read.size()] = BigFraction.of((1 - 2L * (terms[at] & 1)) * terms[at + 1] * column.factor)
                    .divide(Fractions.powerOfTwo(column.shift));
        }
        return IntegerColumn.affine(read, coefficients);
    }
}
