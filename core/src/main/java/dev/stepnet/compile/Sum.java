package dev.stepnet.compile;

import dev.stepnet.network.Affine;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** A base, plus a term that is not zero for each of some nodes, which counts where that node holds. */
record Sum(Affine base, Map<Integer, Affine> terms) {

    static Affine negated(Affine function) {
        return function.negate();
    }

    static Affine difference(Affine first, Affine second) {
        return first.plus(negated(second));
    }

    /** 1 where a literal holds, and otherwise 0. */
    static Sum indicator(int literal) {
        return new Builder().add(literal, Affine.constant(BigFraction.ONE)).build();
    }

    /** Whether the base and all terms are constants. */
    boolean isPlain() {
        return base.weights().isEmpty()
                && terms.values().stream().allMatch(term -> term.weights().isEmpty());
    }

    Sum minus(Sum other) {
        Builder sum = new Builder().add(this).add(CircuitNode.ALWAYS, negated(other.base));
        other.terms.forEach((node, term) -> sum.add(2 * node, negated(term)));
        return sum.build();
    }

    /** Adds up terms. Those of one node merge, and may cancel. */
    static final class Builder {
        private final Map<Integer, Affine> terms = new LinkedHashMap<>();
        private Affine base = Affine.ZERO;

        Builder add(int literal, Affine term) {
            if (CircuitNode.isNegated(literal)) {
                base = base.equals(Affine.ZERO) ? term : base.plus(term);
            }
            if (literal >= 0) {
                terms.merge(literal >> 1, CircuitNode.isNegated(literal) ? negated(term) : term, Affine::plus);
            }
            return this;
        }

        Builder add(Sum other) {
            other.terms.forEach((node, term) -> add(2 * node, term));
            return add(CircuitNode.ALWAYS, other.base);
        }

        Sum build() {
            terms.values().removeIf(Affine.ZERO::equals);
            return new Sum(base, terms);
        }
    }
}
