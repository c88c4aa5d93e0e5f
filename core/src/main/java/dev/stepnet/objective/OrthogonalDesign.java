package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A block restated so that doubles lose nothing on it: exact Gram-Schmidt makes its columns orthogonal and replaces its
 * target by the least-squares residual, and only then is anything rounded.
 */
final class OrthogonalDesign {
    final IntegerRows rows;
    final DesignMatrix design;

    /** What a step of 1 in the design's target is in the data's units. */
    final BigFraction targetUnit;

    /** Each new column as a combination of the old, the last being the residual times {@link #denominator}. */
    private final BigInteger[][] combinations;

    private final List<Ridge.Row> ridge;
    private final int[] shifts;
    private final BigInteger denominator;
    private final BigFraction unit;

    OrthogonalDesign(Problem problem, CoupledCells block, Meter meter) {
        this(problem, block, new IntegerRows(problem, block, meter), ExactMoments.of(problem, block, meter), meter);
    }

    /** The columns become orthogonal under the given moments of all the block's columns and its target. */
    private OrthogonalDesign(Problem problem, CoupledCells block, IntegerRows rows, BigInteger[][] gram, Meter meter) {
        this.rows = rows;
        unit = problem.target.unit();
        int columns = rows.kept().length;
        int[] kept = Arrays.copyOf(rows.kept(), columns + 1);
        kept[columns] = gram.length - 1;
        combinations = new BigInteger[columns + 1][];
        Span span = new Span(columns + 1, meter);
        for (int j = 0; j < columns; j++) {
            combinations[j] = span.normal(j);
            BigInteger[] moments = gram[kept[j]];
            span.add(Arrays.stream(kept).mapToObj(k -> moments[k]).toArray(BigInteger[]::new));
        }
        combinations[columns] = span.normal(columns);
        denominator = span.determinant();
        ridge = block.ridge() == null ? List.of() : block.ridge().rows(problem.layout(block.laws()));
        design = DesignMatrix.allocate(rows.size() + ridge.size(), columns);
        shifts = new int[columns + 1];
        round(problem, meter);
        targetUnit = unit.multiply(Fractions.powerOfTwo(shifts[columns])).divide(denominator);
    }

    /**
     * The same block with columns that are orthogonal under other weights, which must be positive. Only the columns are
     * meant: the design keeps its own weights, and its target says nothing.
     *
     * @param weights one for each row of this design
     */
    OrthogonalDesign orthogonalUnder(Problem problem, CoupledCells block, double[] weights, Meter meter) {
        int[] kept = rows.kept();
        int order = problem.layout(block.laws()).columns() + 1;
        BigInteger[][] gram = new BigInteger[order][order];
        Arrays.stream(gram).forEach(row -> Arrays.fill(row, BigInteger.ZERO));
        int[] exponents = new int[weights.length];
        Arrays.setAll(exponents, i -> Math.getExponent(weights[i]) + 2 * rowShift(problem, i));
        int least = Arrays.stream(exponents).min().orElseThrow();
        for (int i = 0; i < weights.length; i++) {
            meter.spend(4L * Meter.BIG * kept.length * kept.length);
            BigInteger[] row = integers(i);
            for (int j = 0; j < kept.length; j++) {
                BigInteger weighted = row[j].shiftLeft(exponents[i] - least);
                for (int k = 0; k < kept.length; k++) {
                    gram[kept[j]][kept[k]] = gram[kept[j]][kept[k]].add(weighted.multiply(row[k]));
                }
            }
        }
        return new OrthogonalDesign(problem, block, rows, gram, meter);
    }

    /** The x that gives this design the outputs which another's x gives that. Both must restate one block. */
    double[] translate(OrthogonalDesign other, double[] x) {
        BigFraction[] all = other.coefficients(x, BigFraction.ONE);
        BigFraction[] left = Arrays.stream(rows.kept()).mapToObj(j -> all[j]).toArray(BigFraction[]::new);
        double[] translated = new double[x.length];
        for (int j = x.length - 1; j >= 0; j--) {
            BigFraction weight = left[j].divide(combinations[j][j]);
            translated[j] = weight.multiply(Fractions.powerOfTwo(shifts[j])).doubleValue();
            for (int k = 0; k < j; k++) {
                left[k] = left[k].subtract(weight.multiply(combinations[j][k]));
            }
        }
        return translated;
    }

    /** A row of the table or the ridge on the old columns, and then its target. */
    private BigInteger[] integers(int i) {
        int columns = rows.kept().length;
        if (i < rows.size()) {
            BigInteger[] row = Arrays.copyOf(rows.design(i), columns + 1);
            row[columns] = rows.target(i);
            return row;
        }
        BigInteger[] extra = ridge.get(i - rows.size()).design();
        BigInteger[] row = new BigInteger[columns + 1];
        Arrays.setAll(row, j -> j < columns ? extra[rows.kept()[j]] : BigInteger.ZERO);
        return row;
    }

    /** The exponent of the power of two by which a row's integers are multiplied in the design. */
    private int rowShift(Problem problem, int i) {
        return i < rows.size()
                ? 0
                : -Objects.requireNonNull(problem.ridge()).shiftToUnitWeight(ridge.get(i - rows.size()));
    }

    private void round(Problem problem, Meter meter) {
        int columns = design.columns();
        int size = design.rows();
        // Each entry is first kept as a mantissa and an exponent, since its column's scale is not known yet.
        double[][] mantissas = new double[columns + 1][size];
        int[][] exponents = new int[columns + 1][size];
        for (int i = 0; i < size; i++) {
            meter.spend((long) Meter.BIG * (columns + 2) * (columns + 2));
            BigInteger[] row = integers(i);
            int shift = rowShift(problem, i);
            design.w()[i] = i < rows.size()
                    ? problem.table.weights().scaled(rows.tableRow(i))
                    : Objects.requireNonNull(problem.ridge()).scaledWeight(ridge.get(i - rows.size()), -shift);
            for (int j = 0; j <= columns; j++) {
                BigInteger entry = Integers.dot(combinations[j], row);
                int bits = entry.abs().bitLength();
                exponents[j][i] = bits == 0 ? 0 : bits + shift;
                mantissas[j][i] = Rounding.toDouble(entry, bits);
                shifts[j] = Math.max(shifts[j], exponents[j][i]);
            }
        }
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < columns; j++) {
                design.a()[i * columns + j] = Rounding.scale(mantissas[j][i], exponents[j][i] - shifts[j]);
            }
            design.y()[i] = Rounding.scale(mantissas[columns][i], exponents[columns][i] - shifts[columns]);
        }
    }

    /** The block's coefficients whose output is {@code factor} x the design's. */
    BigFraction[] coefficients(double[] x, BigFraction factor) {
        BigFraction[] sum = new BigFraction[x.length];
        Arrays.fill(sum, BigFraction.ZERO);
        for (int j = 0; j < x.length; j++) {
            BigFraction weight = BigFraction.from(x[j]).divide(Fractions.powerOfTwo(shifts[j]));
            for (int k = 0; k <= j; k++) {
                sum[k] = sum[k].add(weight.multiply(combinations[j][k]));
            }
        }
        return rows.coefficients(sum, factor);
    }

    /** The block's coefficients whose residuals are those of x on the design. */
    BigFraction[] regression(double[] x) {
        BigFraction[] correction = coefficients(x, targetUnit);
        BigFraction[] leastSquares = rows.coefficients(
                Arrays.stream(combinations[x.length]).map(BigFraction::of).toArray(BigFraction[]::new),
                unit.negate().divide(denominator));
        Arrays.setAll(correction, j -> correction[j].add(leastSquares[j]));
        return correction;
    }
}
