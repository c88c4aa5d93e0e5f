package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.loss.Loss;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** A table that is being drawn: the columns of a training table's rows, with new targets, weights and counts. */
final class DrawnTable {
    private static final BigDecimal LEAST = BigDecimal.ONE.scaleByPowerOfTen(-Limits.exponent());
    private static final BigDecimal GREATEST = new BigDecimal("9.999").scaleByPowerOfTen(Limits.exponent());

    private final Dataset training;
    private final IntStream.Builder rows = IntStream.builder();
    private final Column.Builder targets = Column.builder();
    private final Column.Builder weights = Column.builder();
    private final Column.Builder counts = Column.builder();

    /** The training table is {@link #sorted}. Without counts, each of its rows must be added once, in order. */
    DrawnTable(Dataset training) {
        this.training = training;
    }

    /** The rows by their values, so that what is drawn does not depend on the order in which they came. */
    static Dataset sorted(Dataset data, Loss loss) {
        return Rows.pick(data, Rows.canonical(data), loss);
    }

    /** Adds so many occurrences of a row's columns, which may be none. */
    void add(int row, BigDecimal target, BigDecimal weight, int count) {
        if (count > 0) {
            rows.add(row);
            targets.add(withinLimits(target));
            weights.add(weight);
            counts.add(BigDecimal.valueOf(count));
        }
    }

    /** Targets at the limits of a column can give sums beyond them, which must not cost the user the fit. */
    private static BigDecimal withinLimits(BigDecimal value) {
        return value.abs().compareTo(LEAST) < 0
                ? BigDecimal.ZERO
                : value.min(GREATEST).max(GREATEST.negate());
    }

    Dataset build() {
        Dataset.Builder table = Dataset.builder().target(targets.build());
        if (training.counts().isPresent()) {
            int[] drawn = rows.build().toArray();
            training.columns().forEach((name, column) -> table.column(name, Rows.column(drawn, column::get)));
            table.counts(counts.build());
        } else {
            training.columns().forEach(table::column);
        }
        if (training.unbalanced().weightsOfOne().isPresent()) {
            table.weights(weights.build());
        }
        return training.isBalanced() ? table.build().balanced() : table.build();
    }
}
