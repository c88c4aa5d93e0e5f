package dev.stepnet.piecewise;

import dev.stepnet.network.Affine;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A comparison of two affine functions of the inputs, kept as one function that is compared with 0. */
public final class Condition {
    /** How {@link #form()} must compare with 0. */
    public enum Relation {
        LESS,
        AT_MOST,
        EQUAL
    }

    private final Affine form;
    private final Relation relation;

    private Condition(Affine smaller, Relation relation, Affine larger) {
        this.form = smaller.minus(larger);
        this.relation = relation;
    }

    public static Condition less(Affine left, Affine right) {
        return new Condition(left, Relation.LESS, right);
    }

    public static Condition atMost(Affine left, Affine right) {
        return new Condition(left, Relation.AT_MOST, right);
    }

    public static Condition equal(Affine left, Affine right) {
        return new Condition(left, Relation.EQUAL, right);
    }

    public static Condition atLeast(Affine left, Affine right) {
        return new Condition(right, Relation.AT_MOST, left);
    }

    public static Condition greater(Affine left, Affine right) {
        return new Condition(right, Relation.LESS, left);
    }

    /** The side that must be the smaller, less the other. */
    public Affine form() {
        return form;
    }

    public Relation relation() {
        return relation;
    }

    boolean holds(IntFunction<BigFraction> point) {
        int sign = form.apply(point).signum();
        return sign == 0 ? relation != Relation.LESS : sign < 0 && relation != Relation.EQUAL;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition that && form.equals(that.form) && relation == that.relation;
    }

    @Override
    public int hashCode() {
        return 31 * form.hashCode() + relation.name().hashCode();
    }

    @Override
    public String toString() {
        return form
                + switch (relation) {
                    case LESS -> " < 0";
                    case AT_MOST -> " <= 0";
                    case EQUAL -> " = 0";
                };
    }
}
