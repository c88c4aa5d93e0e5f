package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Draws tables in which a law explains all there is. Each row keeps its columns and weight, and takes as target its own
 * residual from that law, with a random sign for each occurrence. So each keeps its own variance too.
 */
public final class WildResampler {
    /** Of the largest residual. */
    private static final int DIGITS = 14;

    private final Dataset data;
    private final Draws draws;
    private final BigDecimal[] residuals;

    /** @param law a network without neurons */
    public WildResampler(Network law, Dataset training, long seed) {
        data = DrawnTable.sorted(training, Loss.squared());
        draws = new Draws(seed);
        List<Column> columns = law.inputs().stream()
                .map(name -> Objects.requireNonNull(data.columns().get(name)))
                .toList();
        residuals = new BigDecimal[data.rows()];
        Arrays.setAll(
                residuals,
                row -> Fractions.round(
                        Fractions.of(data.target().get(row))
                                .subtract(law.base()
                                        .apply(j -> Fractions.of(columns.get(j).get(row)))),
                        MathContext.DECIMAL128));
        BigDecimal largest =
                Rows.weighty(data).mapToObj(row -> residuals[row].abs()).reduce(BigDecimal.ZERO, BigDecimal::max);
        int places = DIGITS - largest.precision() + largest.scale();
        Arrays.setAll(
                residuals,
                row -> Rows.weight(data, row).signum() == 0
                        ? BigDecimal.ZERO
                        : residuals[row]
                                .setScale(places, RoundingMode.HALF_EVEN)
                                .stripTrailingZeros());
    }

    public Dataset next() {
        DrawnTable table = new DrawnTable(data);
        for (int row = 0; row < residuals.length; row++) {
            BigDecimal weight = Rows.weightOfOne(data, row);
            int kept = draws.successes(data.count(row), 1);
            table.add(row, residuals[row], weight, kept);
            table.add(row, residuals[row].negate(), weight, data.count(row) - kept);
        }
        return table.build();
    }
}
