package dev.stepnet.output;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** A block's rows in integers, numbered as in its {@link Design} and with the same independent columns. */
final class IntegerRows {
    private final Objective objective;
    private final Block block;
    private final int[] kept;
    private final int[] rows;
    private final int[] cells;

    IntegerRows(Objective objective, Block block, Meter meter) {
        this.objective = objective;
        this.block = block;
        kept = block.independentColumns(objective, meter);
        rows = Arrays.stream(block.rows()).flatMapToInt(Arrays::stream).toArray();
        cells = new int[rows.length];
        for (int cell = 0, start = 0; cell < block.rows().length; start += block.rows()[cell++].length) {
            Arrays.fill(cells, start, start + block.rows()[cell].length, cell);
        }
    }

    int[] kept() {
        return kept;
    }

    Design approximate(Meter meter) {
        return Design.of(objective, block, kept, meter);
    }

    int size() {
        return rows.length;
    }

    int tableRow(int i) {
        return rows[i];
    }

    BigInteger[] design(int i) {
        BigInteger[] all = block.design(objective, cells[i], rows[i]);
        return all.length == kept.length
                ? all
                : Arrays.stream(kept).mapToObj(j -> all[j]).toArray(BigInteger[]::new);
    }

    BigInteger target(int i) {
        return objective.target.values().get(rows[i]);
    }

    BigInteger weight(int i) {
        return objective.weight(rows[i]);
    }

    /** Coefficients on all the block's columns, from the leading entries of x, times a factor. */
    BigFraction[] coefficients(BigFraction[] x, BigFraction factor) {
        BigFraction[] all = new BigFraction[block.laws() * objective.lawSize];
        Arrays.fill(all, BigFraction.ZERO);
        for (int j = 0; j < kept.length; j++) {
            all[kept[j]] = x[j].multiply(factor);
        }
        return all;
    }

    /** Coefficients on all the block's columns that give the outputs of x on {@link #approximate}. */
    BigFraction[] coefficients(double[] x) {
        BigFraction[] exact = new BigFraction[x.length];
        for (int j = 0; j < x.length; j++) {
            int regressor = kept[j] % objective.lawSize - 1;
            int bits = regressor < 0
                    ? 0
                    : objective.table.regressors().get(regressor).values().bits();
            exact[j] = BigFraction.from(x[j]).divide(Fractions.powerOfTwo(bits));
        }
        return coefficients(exact, BigFraction.ONE);
    }

    /** Each row's output under exact x, rounded only at the end. */
    double[] outputs(BigFraction[] x, Meter meter) {
        BigInteger common = Fractions.commonDenominator(x);
        BigInteger[] numerators = Fractions.numerators(common, x);
        double[] outputs = new double[size()];
        for (int i = 0; i < outputs.length; i++) {
            meter.spend(2L * Meter.BIG * (x.length + 2));
            outputs[i] = Rounding.ratio(Integers.dot(numerators, design(i)), common);
        }
        return outputs;
    }
}
