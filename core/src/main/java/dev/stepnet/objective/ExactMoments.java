package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Limbs;
import dev.stepnet.exact.NormalEquations;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Weighted sums of products of the integer columns (1, regressors, target): all that squared loss needs of the rows. */
public final class ExactMoments {
    /** With more columns than this, it pays to cut each into {@link Limbs} first. */
    static final int FEW_COLUMNS = 13;

    /** So many rows are cut at a time, which keeps their limbs in the cache. */
    private static final int ROWS_AT_ONCE = 2048;

    private ExactMoments() {}

    public static BigInteger[][] of(Problem problem, int[] rows, Meter meter) {
        int order = problem.lawSize + 1;
        Integers[] columns = new Integers[order];
        Arrays.setAll(
                columns,
                j -> j == 0
                        ? problem.table.weights().values()
                        : j == order - 1
                                ? problem.target.values()
                                : problem.table.regressors().get(j - 1).values());
        if (order > FEW_COLUMNS) {
            return byLimbs(columns, rows, meter);
        }
        BigInteger[][] moments = new BigInteger[order][order];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j <= i; j++) {
                moments[i][j] = sum(columns, i, j, rows, meter);
                moments[j][i] = moments[i][j];
            }
        }
        return moments;
    }

    /** What a step of 1 in a sum of squares of the target's integers is in the data's units. */
    public static BigFraction unit(Problem problem) {
        return problem.target.unit().pow(2).multiply(problem.table.weights().unit());
    }

    /** The squared loss of the best law on some rows: exact, or for many columns above that by at most 2^-64 of it. */
    public static BigFraction leastLoss(Problem problem, int[] rows, Meter meter) {
        return new NormalEquations(of(problem, rows, meter), meter)
                .least()
                .upper()
                .multiply(unit(problem));
    }

    private static BigInteger[][] byLimbs(Integers[] columns, int[] rows, Meter meter) {
        Integers weights = columns[0];
        boolean isWeighted =
                Arrays.stream(rows).anyMatch(row -> !weights.get(row).equals(BigInteger.ONE));
        BigInteger[][] moments = zeros(columns.length);
        for (int from = 0; from < rows.length; from += ROWS_AT_ONCE) {
            int[] some = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + ROWS_AT_ONCE));
            Limbs[] plain = new Limbs[columns.length];
            for (int i = 0; i < columns.length; i++) {
                IntFunction<BigInteger> values = i == 0 ? row -> BigInteger.ONE : columns[i]::get;
                int bits = i == 0 ? 1 : columns[i].bits();
                plain[i] = limbs(some, bits, values, meter);
                Limbs weighted = isWeighted
                        ? limbs(
                                some,
                                bits + weights.bits(),
                                row -> values.apply(row).multiply(weights.get(row)),
                                meter)
                        : plain[i];
                for (int j = 0; j <= i; j++) {
                    meter.spend(weighted.cost(plain[j], some.length));
                    moments[i][j] = moments[i][j].add(weighted.dot(plain[j], some.length));
                    moments[j][i] = moments[i][j];
                }
            }
        }
        return moments;
    }

    private static Limbs limbs(int[] rows, int bits, IntFunction<BigInteger> values, Meter meter) {
        meter.spend((long) Meter.BIG * rows.length);
        Limbs limbs = new Limbs(rows.length, bits);
        for (int i = 0; i < rows.length; i++) {
            limbs.set(i, values.apply(rows[i]));
        }
        return limbs;
    }

    private static BigInteger[][] zeros(int order) {
        BigInteger[][] matrix = new BigInteger[order][order];
        Arrays.stream(matrix).forEach(row -> Arrays.fill(row, BigInteger.ZERO));
        return matrix;
    }

    /** Column 0 holds the weights, and as a factor stands for 1. */
    static BigInteger sum(Integers[] columns, int i, int j, int[] rows, Meter meter) {
        Integers weights = columns[0];
        int bits = weights.bits() + (i == 0 ? 0 : columns[i].bits()) + (j == 0 ? 0 : columns[j].bits());
        if (bits + Integer.SIZE - Integer.numberOfLeadingZeros(rows.length) <= 62) {
            meter.spend(100 + 4L * rows.length);
            return BigInteger.valueOf(shortSum(weights, i == 0 ? null : columns[i], j == 0 ? null : columns[j], rows));
        }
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

    /** A sum that fits a long. An absent factor is 1. */
    private static long shortSum(Integers weights, @Nullable Integers a, @Nullable Integers b, int[] rows) {
        long sum = 0;
        for (int row : rows) {
            sum += weights.low(row) * (a == null ? 1 : a.low(row)) * (b == null ? 1 : b.low(row));
        }
        return sum;
    }

    /** The moments of a block's design with any ridge, times the {@link #scale}. The target is the last column. */
    static BigInteger[][] of(Problem problem, CoupledCells block, Meter meter) {
        LawLayout layout = problem.layout(block.laws());
        BigInteger[][] gram = ofDesign(layout, block.uses(), cell -> of(problem, block.rows()[cell], meter), meter);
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

    /** The moments of a design, from those of each of its cells and the laws that each sums. */
    public static BigInteger[][] ofDesign(
            LawLayout layout, int[][] uses, IntFunction<BigInteger[][]> cells, Meter meter) {
        int size = layout.lawSize();
        int last = layout.columns();
        BigInteger[][] gram = zeros(last + 1);
        for (int cell = 0; cell < uses.length; cell++) {
            BigInteger[][] moments = cells.apply(cell);
            int[] used = layout.columnsOf(uses[cell]);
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
