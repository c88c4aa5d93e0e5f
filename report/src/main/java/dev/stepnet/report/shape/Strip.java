package dev.stepnet.report.shape;

import java.math.BigDecimal;
import java.util.Map;

/**
 * A stretch of an axis, and what it stands for: a number that grows along it, or one level of a category.
 *
 * @param start the inputs that the strip sets, with their values at coordinate 0
 * @param input the one that grows by {@code step} with each unit, or -1
 */
public record Strip(int from, int to, Map<Integer, BigDecimal> start, int input, BigDecimal step) {
    /** Pictures have whole coordinates from 0 to this, whatever the size and offset of the numbers that they show. */
    public static final int SIDE = 10_000;

    public static final Strip EMPTY = fixed(0, SIDE, Map.of());

    public static Strip fixed(int from, int to, Map<Integer, BigDecimal> values) {
        return new Strip(from, to, values, -1, BigDecimal.ZERO);
    }

    public static Strip growing(int input, BigDecimal start, BigDecimal step) {
        return new Strip(0, SIDE, Map.of(input, start), input, step);
    }
}
