package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** A block's rows in integers, numbered as in its {@link DesignMatrix} and with the same independent columns. */
final class IntegerRows {
    private final Problem problem;
    private final CoupledCells block;
    private final int[] kept;
    private final int[] rows;
    private final int[] cells;

    IntegerRows(Problem problem, CoupledCells block, Meter meter) {
        this.problem = problem;
        this.block = block;
        kept = block.independentColumns(problem, meter);
        rows = Arrays.stream(block.rows()).flatMapToInt(Arrays::stream).toArray();
        cells = new int[rows.length];
        for (int cell = 0, start = 0; cell < block.rows().length; start += block.rows()[cell++].length) {
            Arrays.fill(cells, start, start + block.rows()[cell].length, cell);
        }
    }

    int[] kept() {
        return kept;
    }

    DesignMatrix approximate(Meter meter) {
        return DesignMatrix.of(problem, block, kept, meter);
    }

    int size() {
        return rows.length;
    }

    int tableRow(int i) {
        return rows[i];
    }

    BigInteger[] design(int i) {
        BigInteger[] all = block.design(problem, cells[i], rows[i]);
        return all.length == kept.length
                ? all
                : Arrays.stream(kept).mapToObj(j -> all[j]).toArray(BigInteger[]::new);
    }

    BigInteger target(int i) {
        return problem.target.values().get(rows[i]);
    }

    BigInteger weight(int i) {
        return problem.weight(rows[i]);
    }

    /** Coefficients on all the block's columns, from the leading entries of x, times a factor. */
    BigFraction[] coefficients(BigFraction[] x, BigFraction factor) {
        BigFraction[] all = new BigFraction[problem.layout(block.laws()).columns()];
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
            exact[j] = unscaled(problem, problem.layout(block.laws()).entry(kept[j]), x[j]);
        }
        return coefficients(exact, BigFraction.ONE);
    }

    /** Restates the coefficient of a law's scaled entry as that of its integers. */
    static BigFraction unscaled(Problem problem, int entry, double coefficient) {
        int bits = entry == 0
                ? 0
                : problem.table.regressors().get(entry - 1).values().bits();
        return BigFraction.from(coefficient).divide(Fractions.powerOfTwo(bits));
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
