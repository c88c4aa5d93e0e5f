package dev.stepnet.data;

import dev.stepnet.naming.Labels;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An immutable training table: named numeric columns, a target, and optionally row weights and counts. */
public final class Dataset {
    private final Map<String, Column> columns;
    private final Column target;
    private final List<String> labels;
    private final @Nullable Column weightsOfOne;
    private final @Nullable Column weights;
    private final @Nullable Counts counts;

    /** What this data set is the balanced form of, if it is one. */
    private final @Nullable Dataset unbalanced;

    private Dataset(Dataset unbalanced) {
        this.columns = unbalanced.columns;
        this.target = unbalanced.target;
        this.labels = unbalanced.labels;
        this.counts = unbalanced.counts;
        this.weightsOfOne = Balance.of(target, unbalanced.weightsOfOne, unbalanced::count);
        this.weights = counts == null ? weightsOfOne : counts.times(weightsOfOne);
        this.unbalanced = unbalanced;
    }

    private Dataset(Builder builder, Column target) {
        this.unbalanced = null;
        Counts given = builder.counts;
        Map<String, Column> filled = new LinkedHashMap<>(builder.columns);
        if (given != null) {
            filled.replaceAll((name, column) -> column.counted(given::get));
        }
        this.columns = Collections.unmodifiableMap(filled);
        this.target = target;
        this.labels = builder.labels;
        this.counts = given;
        this.weightsOfOne = builder.weights;
        this.weights = given == null ? weightsOfOne : given.times(weightsOfOne);
    }

    public static Builder builder() {
        return new Builder();
    }

    public int rows() {
        return target.size();
    }

    /** The columns that a network may read, in the order in which they were added. */
    public Map<String, Column> columns() {
        return columns;
    }

    /** The target; for labelled data, 0 for the first label and 1 for the second. */
    public Column target() {
        return target;
    }

    /** The two labels, or none if the target is a number. */
    public List<String> labels() {
        return labels;
    }

    /** What each row weighs in a sum: the weight that it was given, times its count. Empty if it has neither. */
    public Optional<Column> weights() {
        return Optional.ofNullable(weights);
    }

    /** What one occurrence of each row weighs. Without counts these are the {@link #weights}. */
    public Optional<Column> weightsOfOne() {
        return Optional.ofNullable(weightsOfOne);
    }

    public Optional<Column> counts() {
        return Optional.ofNullable(counts).map(Counts::column);
    }

    /** How often a row occurred, which is 1 without counts. */
    public int count(int row) {
        return counts == null ? 1 : counts.get(row);
    }

    /** The rows that the table would have if each were repeated as often as it occurred. */
    public int totalCount() {
        return counts == null ? rows() : counts.total();
    }

    /**
     * The same rows, reweighted so that the two labels weigh the same in total. The sum of all weights changes by less
     * than 0.1%. Each fold and each bootstrap sample of such a data set is balanced afresh.
     *
     * @throws BadInputException if the target is numbers
     */
    public Dataset balanced() {
        return isBalanced() ? this : new Dataset(this);
    }

    public boolean isBalanced() {
        return unbalanced != null;
    }

    /** The rows with the weights that they had before {@link #balanced}. */
    public Dataset unbalanced() {
        return unbalanced == null ? this : unbalanced;
    }

    /** Collects the parts of a data set. */
    public static final class Builder {
        private final Map<String, Column> columns = new LinkedHashMap<>();
        private @Nullable Column target;
        private List<String> labels = List.of();
        private @Nullable Column weights;
        private @Nullable Counts counts;

        private Builder() {}

        public Builder column(String name, Column values) {
            if (columns.putIfAbsent(name, values) != null) {
                throw new BadInputException("two columns are named '" + name + "'");
            }
            return this;
        }

        /** Adds a column, read as by {@link Column#of(double...)}. */
        public Builder column(String name, double... values) {
            return column(name, Column.of(values));
        }

        public Builder target(Column values) {
            target = values;
            labels = List.of();
            return this;
        }

        public Builder target(double... values) {
            return target(Column.of(values));
        }

        /** A target of at most two labels, which are taken in sorted order. */
        public Builder labels(List<String> values) {
            TreeSet<String> distinct = new TreeSet<>(values);
            if (distinct.isEmpty() || distinct.size() > 2) {
                throw new BadInputException(
                        "the target has " + distinct.size() + " labels; name the positive one, against all others");
            }
            return labels(values, List.of("0", "1").containsAll(distinct) ? "1" : distinct.last());
        }

        /**
         * A target of one label against all others. The first label is the other one if there is just one, and
         * otherwise {@code "not " + positive}; labels among "0" and "1" are always those two.
         */
        public Builder labels(List<String> values, String positive) {
            TreeSet<String> others = new TreeSet<>(values);
            boolean present = others.remove(positive);
            if (List.of("0", "1").contains(positive) && List.of("0", "1").containsAll(others)) {
                others.add(positive.equals("1") ? "0" : "1");
            } else if (!present) {
                throw new BadInputException("no row has the label '" + positive + "'");
            }
            Column.Builder codes = Column.builder();
            values.forEach(value -> codes.add(value.equals(positive) ? BigDecimal.ONE : BigDecimal.ZERO));
            target = codes.build();
            labels = List.of(others.size() == 1 ? others.first() : Labels.allBut(positive), positive);
            return this;
        }

        /** Non-negative row weights. Without them every row weighs 1. Training needs one that is above 0. */
        public Builder weights(Column values) {
            for (int row = 0; row < values.size(); row++) {
                if (values.get(row).signum() < 0) {
                    throw new BadInputException("row " + (row + 1) + " has the negative weight " + values.get(row));
                }
            }
            weights = values;
            return this;
        }

        public Builder weights(double... values) {
            return weights(Column.of(values));
        }

        /**
         * How often each row occurred: whole numbers from 1, whose sum is within {@link Limits#totalCount}. Every result is
         * then that of the table with its rows repeated.
         */
        public Builder counts(Column values) {
            counts = new Counts(values);
            return this;
        }

        public Builder counts(double... values) {
            return counts(Column.of(values));
        }

        public Dataset build() {
            if (target == null || target.size() == 0) {
                throw new BadInputException("a data set needs a target with at least one row");
            }
            if (columns.size() > Limits.columns()) {
                throw new BadInputException(columns.size() + " columns are more than the limit of " + Limits.columns());
            }
            int rows = target.size();
            columns.forEach((name, column) -> requireRows("column '" + name + "'", column, rows));
            if (weights != null) {
                requireRows("the weight column", weights, rows);
            }
            if (counts != null) {
                requireRows("the count column", counts.column(), rows);
            }
            return new Dataset(this, target);
        }

        private static void requireRows(String what, Column column, int rows) {
            if (column.size() != rows) {
                throw new BadInputException(what + " has " + column.size() + " rows, but the target has " + rows);
            }
        }
    }
}
