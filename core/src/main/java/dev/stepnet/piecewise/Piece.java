package dev.stepnet.piecewise;

import dev.stepnet.network.Affine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of {@link Pieces}: a value, and the conditions that must all hold for it. */
public final class Piece {
    private final Affine value;
    private final List<Condition> conditions;

    Piece(Affine value, List<Condition> conditions) {
        this.value = value;
        this.conditions = List.copyOf(conditions);
    }

    public Affine value() {
        return value;
    }

    /** None for {@code otherwise}. */
    public List<Condition> conditions() {
        return conditions;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Piece that && value.equals(that.value) && conditions.equals(that.conditions);
    }

    @Override
    public int hashCode() {
        return 31 * value.hashCode() + conditions.hashCode();
    }

    @Override
    public String toString() {
        return value + (conditions.isEmpty() ? " otherwise" : " if " + conditions);
    }
}
