package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The ridge of one problem: lambda times the squares of each term's value at the means, and of each slope times its
 * column's standard deviation. Means and variances are exact, and are those of the whole table under its weights.
 *
 * <p>To a solver it is some more rows of the design, each with squared loss and a target of 0. They depend on no
 * neuron, so a bound on some of the table's rows may count them in full.
 */
public final class Ridge {
    /** Lowering a weight keeps every bound true, and below this one no underflow in its row can matter. */
    static final double HEAVIEST = 0x1p100;

    /** It adds weight x (design . coefficients)^2, for a design of integers. */
    record Row(BigInteger[] design, BigFraction weight) {}

    /** The same on the scaled columns and in the problem's unit, with the weight rounded down. */
    public record ScaledRow(double[] design, double weight) {}

    private final IntegerTable table;
    private final BigFraction lambda;

    /** For each entry of a law, the sum of its integers times the weights' integers. */
    private final BigInteger[] sums;

    private final int termSize;
    private final boolean hasBase;

    /** What a term pays for its value at the means. */
    private final Row level;

    /** For each entry of a law, lambda x the variance of its integers; 0 for the constant. */
    private final BigFraction[] slopes;

    private final Map<Integer, List<ScaledRow>> scaled = new ConcurrentHashMap<>();

    Ridge(IntegerTable table, BigFraction lambda, int termSize, boolean hasBase) {
        this.table = table;
        this.lambda = lambda;
        this.termSize = termSize;
        this.hasBase = hasBase;
        Integers weights = table.weights().values();
        BigInteger total = weights.sum().max(BigInteger.ONE);
        int[] all = Sorting.identity(table.rows());
        sums = new BigInteger[table.regressors().size() + 1];
        slopes = new BigFraction[sums.length];
        sums[0] = total;
        slopes[0] = BigFraction.ZERO;
        for (int j = 1; j < sums.length; j++) {
            Integers[] columns = {weights, table.regressors().get(j - 1).values()};
            sums[j] = ExactMoments.sum(columns, 1, 0, all, Meter.unlimited());
            BigInteger squares = ExactMoments.sum(columns, 1, 1, all, Meter.unlimited());
            slopes[j] = lambda.multiply(BigFraction.of(squares.multiply(total).subtract(sums[j].pow(2)), total.pow(2)));
        }
        BigInteger divisor = Arrays.stream(sums, 0, termSize).reduce(total, BigInteger::gcd);
        level = new Row(
                Arrays.stream(sums, 0, termSize).map(sum -> sum.divide(divisor)).toArray(BigInteger[]::new),
                lambda.multiply(BigFraction.of(divisor, total).pow(2)));
    }

    BigFraction charge(NetworkWeights network) {
        BigFraction sum = ofSlopes(IntegerColumn.coefficients(table.regressors(), network.base()));
        for (Affine term : network.terms()) {
            BigFraction[] coefficients =
                    IntegerColumn.coefficients(term.weights().isEmpty() ? List.of() : table.regressors(), term);
            BigFraction value = BigFraction.ZERO;
            for (int j = 0; j < Math.min(termSize, coefficients.length); j++) {
                value = value.add(coefficients[j].multiply(level.design[j]));
            }
            sum = sum.add(ofSlopes(coefficients)).add(level.weight.multiply(value.pow(2)));
        }
        return sum;
    }

    private BigFraction ofSlopes(BigFraction[] coefficients) {
        return IntStream.range(1, coefficients.length)
                .mapToObj(j -> slopes[j].multiply(coefficients[j].pow(2)))
                .reduce(BigFraction.ZERO, BigFraction::add);
    }

    /**
     * The independent columns of any design that includes these rows. A column of no variance is a multiple of the
     * constant, in these rows as in the table's. The ridge gives every other a row of its own, but for the base's
     * constant, which needs one of the table.
     */
    int[] independentColumns(LawLayout layout, boolean hasRows) {
        return IntStream.range(0, layout.columns())
                .filter(column -> layout.entry(column) > 0
                        ? slopes[layout.entry(column)].signum() > 0
                        : hasRows || !isBase(column))
                .toArray();
    }

    private boolean isBase(int column) {
        return hasBase && column < termSize;
    }

    /** The rows for a design whose laws are the base, if there is one, and then every term. */
    List<Row> rows(LawLayout layout) {
        List<Row> rows = new ArrayList<>();
        for (int column = 0; column < layout.columns(); column++) {
            BigInteger[] design = new BigInteger[layout.columns()];
            Arrays.fill(design, BigInteger.ZERO);
            int entry = layout.entry(column);
            if (slopes[entry].signum() > 0) {
                design[column] = BigInteger.ONE;
                rows.add(new Row(design, slopes[entry]));
            } else if (entry == 0 && !isBase(column)) {
                System.arraycopy(level.design, 0, design, column, termSize);
                rows.add(new Row(design, level.weight));
            }
        }
        return rows;
    }

    /** The {@link #rows} in doubles. Each entry is within a relative {@link Rounding#EPSILON}. Not to be changed. */
    public List<ScaledRow> scaledRows(LawLayout layout) {
        return scaled.computeIfAbsent(
                layout.laws(),
                laws -> rows(layout).stream().map(row -> scale(row, layout)).toList());
    }

    private ScaledRow scale(Row row, LawLayout layout) {
        IntUnaryOperator bits = column -> bits(layout.entry(column));
        int shift = IntStream.range(0, row.design.length)
                .filter(column -> row.design[column].signum() != 0)
                .map(column -> row.design[column].abs().bitLength() - bits.applyAsInt(column))
                .max()
                .orElseThrow();
        double[] design = new double[row.design.length];
        Arrays.setAll(design, column -> Rounding.toDouble(row.design[column], shift + bits.applyAsInt(column)));
        return new ScaledRow(design, Math.min(HEAVIEST, scaledWeight(row, shift)));
    }

    /** A row's weight from below, in the unit of the table's scaled weights, once its design is divided by 2^shift. */
    double scaledWeight(Row row, int shift) {
        return Fractions.roundDown(inScaledUnit(row).multiply(Fractions.powerOfTwo(2 * shift)));
    }

    /** The shift at which a row's {@link #scaledWeight} lies between 1/16 and 1. */
    int shiftToUnitWeight(Row row) {
        BigFraction weight = inScaledUnit(row);
        return Math.floorDiv(
                weight.getDenominator().abs().bitLength()
                        - weight.getNumerator().abs().bitLength()
                        - 1,
                2);
    }

    private BigFraction inScaledUnit(Row row) {
        return row.weight.divide(table.weights().scaledUnit());
    }

    /** What the table's integer weights must be multiplied by for the rows' weights to be integers on that scale too. */
    BigInteger denominator() {
        return Fractions.commonDenominator(Stream.concat(Stream.of(level.weight), Arrays.stream(slopes))
                .map(weight -> weight.divide(table.weights().unit()))
                .toArray(BigFraction[]::new));
    }

    /** The mean of an entry of a law on the scaled columns, within a few roundings. That of the constant is 0 here. */
    public double scaledMean(int entry) {
        return entry == 0 ? 0 : Rounding.ratio(sums[entry], sums[0].shiftLeft(bits(entry)));
    }

    /**
     * The price of the square of a slope on the scaled columns, or for entry 0 of a term's value at the means, in the
     * problem's unit and rounded down. It is 0 for a constant column, and for a price too small for a double.
     */
    public double scaledPrice(int entry) {
        return Math.min(
                HEAVIEST, scaledWeight(new Row(level.design, entry == 0 ? lambda : slopes[entry]), -bits(entry)));
    }

    /** Whether an entry of a law is a column that has one value in all rows with any weight. */
    public boolean isConstantColumn(int entry) {
        return entry > 0 && slopes[entry].signum() == 0;
    }

    private int bits(int entry) {
        return entry == 0 ? 0 : table.regressors().get(entry - 1).values().bits();
    }

    /** Adds the rows to the packed moments of a design, and returns how many there are. */
    public int addTo(double[] gram, LawLayout layout) {
        List<ScaledRow> rows = scaledRows(layout);
        for (ScaledRow row : rows) {
            for (int i = 0; i < row.design.length; i++) {
                for (int j = 0; j <= i && row.design[i] != 0; j++) {
                    gram[Cholesky.at(i, j)] += row.weight * row.design[i] * row.design[j];
                }
            }
        }
        return rows.size();
    }
}
