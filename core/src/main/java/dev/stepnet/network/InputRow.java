package dev.stepnet.network;

import dev.stepnet.exact.DecimalRow;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One row's values in two forms.
 *
 * @param near within {@link Rounding#EPSILON} of each value that the first layer reads, underflow aside
 */
record InputRow(double[] near, IntFunction<BigDecimal> exact) {
    static InputRow of(List<BigDecimal> values, int[] rounded) {
        double[] near = new double[values.size()];
        for (int input : rounded) {
            near[input] = values instanceof DecimalRow row ? row.near(input) : Rounding.toDouble(values.get(input));
        }
        return new InputRow(near, values::get);
    }

    /** Each double stands for its shortest decimal, which is worked out only if it is asked for. */
    static InputRow of(double[] values) {
        @Nullable BigDecimal[] known = new BigDecimal[values.length];
        return new InputRow(values, input -> {
            BigDecimal value = known[input];
            if (value == null) {
                value = Fractions.shortestDecimal(values[input]);
                known[input] = value;
            }
            return value;
        });
    }
}
