package dev.stepnet.piecewise;

import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable piecewise affine function: the first piece whose conditions all hold gives the value. Every {@link
 * Affine} in it indexes {@link #inputs()}.
 */
public final class Pieces {
    private final List<String> inputs;
    private final List<Piece> pieces;

    private Pieces(List<String> inputs, List<Piece> pieces) {
        this.inputs = inputs;
        this.pieces = List.copyOf(pieces);
    }

    /** Begins a function of these inputs, whose names must differ. */
    public static Builder builder(List<String> inputs) {
        return new Builder(Parts.inputs(inputs));
    }

    public List<String> inputs() {
        return inputs;
    }

    /** In order. An {@code otherwise} is a piece without conditions. */
    public List<Piece> pieces() {
        return pieces;
    }

    /** The exact value on a row, or nothing if no piece covers it. */
    public Optional<BigFraction> output(List<BigDecimal> row) {
        List<BigFraction> point = Parts.row(row, inputs);
        return pieces.stream()
                .filter(piece -> piece.conditions().stream().allMatch(condition -> condition.holds(point::get)))
                .findFirst()
                .map(piece -> piece.value().apply(point::get));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pieces that && inputs.equals(that.inputs) && pieces.equals(that.pieces);
    }

    @Override
    public int hashCode() {
        return 31 * inputs.hashCode() + pieces.hashCode();
    }

    @Override
    public String toString() {
        return "Pieces[inputs=" + inputs + ", pieces=" + pieces + "]";
    }

    /** Collects pieces in order. A weight on an input that does not exist gets a {@link BadInputException}. */
    public static final class Builder {
        private final List<String> inputs;
        private final List<Piece> pieces = new ArrayList<>();

        private Builder(List<String> inputs) {
            this.inputs = inputs;
        }

        /** Gives a value to the points that meet all the conditions and that no earlier piece covers. */
        public Builder piece(Affine value, List<Condition> conditions) {
            Parts.requireIndices(value, inputs.size());
            conditions.forEach(condition -> Parts.requireIndices(condition.form(), inputs.size()));
            pieces.add(new Piece(value, conditions));
            return this;
        }

        /** As {@link #piece(Affine, List)}. */
        public Builder piece(Affine value, Condition... conditions) {
            return piece(value, List.of(conditions));
        }

        /** Gives a value to every point that is not yet covered. */
        public Builder otherwise(Affine value) {
            return piece(value, List.of());
        }

        /** Whether the pieces cover every point is found when they are compiled. */
        public Pieces build() {
            Parts.require(!pieces.isEmpty(), "a function needs at least one piece");
            return new Pieces(inputs, pieces);
        }
    }
}
