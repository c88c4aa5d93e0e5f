package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** Weighted sums of products of the integer columns (1, regressors, target): all that squared loss needs of the rows. */
final class ExactMoments {
    private ExactMoments() {}

    static BigInteger[][] of(Problem problem, int[] rows, Meter meter) {
        int order = problem.lawSize + 1;
        Integers[] columns = new Integers[order];
        Arrays.setAll(
                columns,
                j -> j == 0
                        ? problem.table.weights().values()
                        : j == order - 1
                                ? problem.target.values()
                                : problem.table.regressors().get(j - 1).values());
        BigInteger[][] moments = new BigInteger[order][order];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j <= i; j++) {
                moments[i][j] = sum(columns, i, j, rows, meter);
                moments[j][i] = moments[i][j];
            }
        }
        return moments;
    }

    /** Column 0 holds the weights, and as a factor stands for 1. */
    static BigInteger sum(Integers[] columns, int i, int j, int[] rows, Meter meter) {
        Integers weights = columns[0];
        ProductSum sum = new ProductSum();
        if (columns[i].isSmall() && weights.bits() + (j == 0 ? 0 : columns[j].bits()) <= 62) {
            meter.spend(100 + 4L * rows.length);
            for (int row : rows) {
                sum.add(weights.low(row) * (j == 0 ? 1 : columns[j].low(row)), i == 0 ? 1 : columns[i].low(row));
            }
        } else {
            for (int row : rows) {
                meter.spend(3L * Meter.BIG);
                BigInteger product =
                        j == 0 ? weights.get(row) : weights.get(row).multiply(columns[j].get(row));
                sum.add(i == 0 ? product : product.multiply(columns[i].get(row)));
            }
        }
        return sum.value();
    }

    /** The moments of a block's design with any ridge, times the {@link #scale}. The target is the last column. */
    static BigInteger[][] of(Problem problem, CoupledCells block, Meter meter) {
        int size = problem.lawSize;
        LawLayout layout = problem.layout(block.laws());
        int last = layout.columns();
        BigInteger[][] gram = new BigInteger[last + 1][last + 1];
        Arrays.stream(gram).forEach(row -> Arrays.fill(row, BigInteger.ZERO));
        for (int cell = 0; cell < block.rows().length; cell++) {
            BigInteger[][] moments = of(problem, block.rows()[cell], meter);
            int[] used = layout.columnsOf(block.uses()[cell]);
            int count = used.length;
            for (int a = 0; a <= count; a++) {
                meter.spend((long) Meter.BIG * count);
                BigInteger[] into = gram[a == count ? last : used[a]];
                BigInteger[] from = moments[a == count ? size : layout.entry(used[a])];
                for (int b = 0; b < count; b++) {
                    int column = used[b];
                    into[column] = into[column].add(from[layout.entry(column)]);
                }
                into[last] = into[last].add(from[size]);
            }
        }
        if (block.ridge() != null) {
            addRidge(
                    gram,
                    block.ridge().rows(layout),
                    scale(block),
                    problem.table.weights().unit(),
                    meter);
        }
        return gram;
    }

    /** What keeps a block's moments integers. */
    static BigInteger scale(CoupledCells block) {
        return block.ridge() == null ? BigInteger.ONE : block.ridge().denominator();
    }

    private static void addRidge(
            BigInteger[][] gram, List<Ridge.Row> rows, BigInteger scale, BigFraction unit, Meter meter) {
        meter.spend(2L * Meter.BIG * gram.length * gram.length);
        Arrays.stream(gram).forEach(row -> Arrays.setAll(row, j -> row[j].multiply(scale)));
        for (Ridge.Row row : rows) {
            BigInteger weight = Fractions.numerators(scale, row.weight().divide(unit))[0];
            BigInteger[] design = row.design();
            for (int i = 0; i < design.length; i++) {
                for (int j = 0; j < design.length && design[i].signum() != 0; j++) {
                    gram[i][j] = gram[i][j].add(weight.multiply(design[i]).multiply(design[j]));
                }
            }
        }
    }
}
