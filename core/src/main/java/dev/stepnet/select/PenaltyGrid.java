package dev.stepnet.select;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.LossFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;

/** Penalties to try, in the target's own units: each is half the one before, and the first gives a constant. */
public final class PenaltyGrid {
    private static final int STEPS = 16;
    private static final MathContext SHORT = new MathContext(4, RoundingMode.UP);

    private PenaltyGrid() {}

    public static List<Double> of(Dataset data, Loss loss) {
        BigDecimal top = steepestSlope(data, loss);
        if (top.signum() == 0) {
            return List.of(1.0);
        }
        List<Double> grid = IntStream.range(0, STEPS)
                .mapToObj(step ->
                        top.divide(BigDecimal.valueOf(1L << step), SHORT).doubleValue())
                .toList();
        if (!grid.stream().allMatch(penalty -> penalty > 0 && Double.isFinite(penalty))) {
            throw new BadInputException("the target's size is too extreme to choose penalties for; rescale it");
        }
        return grid;
    }

    /** From the best constant, no step lowers the loss faster than one that covers just the rows above the mean. */
    private static BigDecimal steepestSlope(Dataset data, Loss loss) {
        BigDecimal weight = BigDecimal.ZERO;
        BigDecimal sum = BigDecimal.ZERO;
        for (int row = 0; row < data.rows(); row++) {
            weight = weight.add(Rows.weight(data, row));
            sum = sum.add(Rows.weight(data, row).multiply(data.target().get(row)));
        }
        BigDecimal above = BigDecimal.ZERO;
        for (int row = 0; row < data.rows(); row++) {
            BigDecimal residual = data.target().get(row).multiply(weight).subtract(sum);
            above = above.add(residual.max(BigDecimal.ZERO).multiply(Rows.weight(data, row)));
        }
        BigDecimal slope = LossFunction.of(loss).isQuadratic() ? above.add(above) : above;
        return slope.signum() == 0 ? slope : slope.divide(weight, MathContext.DECIMAL128);
    }
}
