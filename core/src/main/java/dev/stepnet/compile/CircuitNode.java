package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Hyperplane;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A set of points, as a part of a {@link Circuit}. A literal is twice the index of an earlier node, plus 1 for its
 * complement; {@link #NEVER} and {@link #ALWAYS} are literals too.
 */
sealed interface CircuitNode {
    int NEVER = -2;
    int ALWAYS = -1;

    static int not(int literal) {
        return literal ^ 1;
    }

    static boolean isNegated(int literal) {
        return (literal & 1) != 0;
    }

    static int constant(boolean holds) {
        return holds ? ALWAYS : NEVER;
    }

    /** Passes on the index of each node that this one reads. */
    void forEachInput(IntConsumer action);

    /** Where a form is above 0. */
    record Step(Hyperplane form) implements CircuitNode {
        @Override
        public void forEachInput(IntConsumer action) {}
    }

    /** Where a sum with slopes is above 0: a shortcut classifier's label, whose wall depends on the region. */
    record Sign(Sum sum) implements CircuitNode {
        @Override
        public void forEachInput(IntConsumer action) {
            sum.terms().keySet().forEach(action::accept);
        }
    }

    /** Where the positive weights of the literals that hold reach a threshold; without weights, where all hold. */
    final class Gate implements CircuitNode {
        final int[] literals;
        final List<BigInteger> weights;
        final BigInteger threshold;

        Gate(int[] literals, List<BigInteger> weights, BigInteger threshold) {
            this.literals = literals;
            this.weights = weights;
            this.threshold = threshold;
        }

        boolean isConjunction() {
            return weights.isEmpty();
        }

        BigInteger weight(int i) {
            return isConjunction() ? BigInteger.ONE : weights.get(i);
        }

        @Override
        public void forEachInput(IntConsumer action) {
            for (int literal : literals) {
                action.accept(literal >> 1);
            }
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Gate that
                    && Arrays.equals(literals, that.literals)
                    && weights.equals(that.weights)
                    && threshold.equals(that.threshold);
        }

        @Override
        public int hashCode() {
            int hash = weights.hashCode();
            for (int literal : literals) {
                hash = hash * 0x9E3779B1 + literal;
            }
            return hash;
        }
    }
}
