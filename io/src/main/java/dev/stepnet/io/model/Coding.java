package dev.stepnet.io.model;

import dev.stepnet.io.text.PeriodSpelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one column of a table becomes inputs of a network. Training, prediction and the exports all follow it.
 *
 * <p>A cell comes here as a number: itself, a moment's seconds since 1970, or a level's position among the levels.
 */
public sealed interface Coding {
    String column();

    /** The inputs that training makes of the column. */
    List<String> inputs();

    /** From a cell to the value of one of the column's inputs. */
    UnaryOperator<BigDecimal> encoder(String input);

    /** Handles each kind, so that a further kind stops the build until every caller knows it. */
    <T> T match(Function<Numeric, T> numeric, Function<Time, T> time, Function<Category, T> category);

    /** Numbers, taken as they are. */
    record Numeric(String column) implements Coding {
        @Override
        public List<String> inputs() {
            return List.of(column);
        }

        @Override
        public UnaryOperator<BigDecimal> encoder(String input) {
            return UnaryOperator.identity();
        }

        @Override
        public <T> T match(Function<Numeric, T> numeric, Function<Time, T> time, Function<Category, T> category) {
            return numeric.apply(this);
        }
    }

    /**
     * What a missing cell counts as. In a category, so does a level that training did not see.
     *
     * @param cell as a coding takes it
     * @param indicated whether the column also makes the input {@link #indicator}, which is 1 where the cell is missing
     */
    record Fill(BigDecimal cell, boolean indicated) {
        public Fill {
            cell = cell.stripTrailingZeros();
        }

        public static String indicator(String column) {
            return column + " is " + Category.MISSING;
        }
    }

    /**
     * Dates or times, as a count of days or seconds under the column's own name.
     *
     * @param periods how the column writes its months or quarters, if it holds such; it affects only words
     */
    record Time(String column, TimeScale scale, @Nullable PeriodSpelling periods) implements Coding {
        public Time(String column, TimeScale scale) {
            this(column, scale, null);
        }

        @Override
        public List<String> inputs() {
            return List.of(column);
        }

        @Override
        public UnaryOperator<BigDecimal> encoder(String input) {
            return scale::ofSeconds;
        }

        @Override
        public <T> T match(Function<Numeric, T> numeric, Function<Time, T> time, Function<Category, T> category) {
            return time.apply(this);
        }
    }

    /**
     * Categories, as an input {@code column=level} for each level but the first. It is 1 at that level, and otherwise 0.
     *
     * @param levels all that training saw
     */
    record Category(String column, List<String> levels) implements Coding {
        /** The level of the rows that have none, where those are kept. */
        public static final String MISSING = "missing";

        public Category {
            levels = List.copyOf(levels);
        }

        /** The name of a level's indicator. */
        public String input(String level) {
            return column + "=" + level;
        }

        /** The level that an indicator stands for. */
        public String level(String input) {
            return input.substring(column.length() + 1);
        }

        @Override
        public List<String> inputs() {
            return levels.stream().skip(1).map(this::input).toList();
        }

        @Override
        public UnaryOperator<BigDecimal> encoder(String input) {
            int own = levels.indexOf(level(input));
            return position -> position.intValue() == own ? BigDecimal.ONE : BigDecimal.ZERO;
        }

        @Override
        public <T> T match(Function<Numeric, T> numeric, Function<Time, T> time, Function<Category, T> category) {
            return category.apply(this);
        }
    }
}
