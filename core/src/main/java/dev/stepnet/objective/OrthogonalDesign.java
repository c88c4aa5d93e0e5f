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

    private final int[] shifts;
    private final BigInteger denominator;
    private final BigFraction unit;

    OrthogonalDesign(Problem problem, CoupledCells block, Meter meter) {
        rows = new IntegerRows(problem, block, meter);
        unit = problem.target.unit();
        BigInteger[][] gram = ExactMoments.of(problem, block, meter);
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
        List<Ridge.Row> ridge =
                block.ridge() == null ? List.of() : block.ridge().rows(problem.layout(block.laws()));
        design = DesignMatrix.allocate(rows.size() + ridge.size(), columns);
        shifts = new int[columns + 1];
        round(problem, ridge, meter);
        targetUnit = unit.multiply(Fractions.powerOfTwo(shifts[columns])).divide(denominator);
    }

    private void round(Problem problem, List<Ridge.Row> ridge, Meter meter) {
        int columns = design.columns();
        int size = design.rows();
        // Each entry is first kept as a mantissa and an exponent, since its column's scale is not known yet.
        double[][] mantissas = new double[columns + 1][size];
        int[][] exponents = new int[columns + 1][size];
        for (int i = 0; i < size; i++) {
            meter.spend((long) Meter.BIG * (columns + 2) * (columns + 2));
            BigInteger[] row;
            int shift = 0;
            if (i < rows.size()) {
                row = Arrays.copyOf(rows.design(i), columns + 1);
                row[columns] = rows.target(i);
                design.w()[i] = problem.table.weights().scaled(rows.tableRow(i));
            } else {
                Ridge.Row extra = ridge.get(i - rows.size());
                row = new BigInteger[columns + 1];
                Arrays.setAll(row, j -> j < columns ? extra.design()[rows.kept()[j]] : BigInteger.ZERO);
                Ridge whole = Objects.requireNonNull(problem.ridge());
                shift = whole.shiftToUnitWeight(extra);
                design.w()[i] = whole.scaledWeight(extra, shift);
            }
            for (int j = 0; j <= columns; j++) {
                BigInteger entry = Integers.dot(combinations[j], row);
                int bits = entry.abs().bitLength();
                exponents[j][i] = bits == 0 ? 0 : bits - shift;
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
