package dev.stepnet.inference;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.IndependentColumns;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Span;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The span of a design's rows. The data determine just those functions of the coefficients that lie in it. */
final class RowSpace {
    private final int[] basis;

    /** The changes of the coefficients that change no row's output. */
    private final List<BigInteger[]> normals;

    /** @param columns the regressors and common columns, which the cells' rows index */
    RowSpace(LawLayout layout, CoupledCells cells, List<IntegerColumn> columns) {
        Meter meter = Meter.unlimited();
        int[][] rows = cells.rows();
        boolean[] isFull = new boolean[rows.length];
        for (int cell = 0; cell < rows.length; cell++) {
            isFull[cell] = hasFullRank(columns, rows[cell], meter);
        }
        if (IntStream.range(0, rows.length).allMatch(cell -> isFull[cell])) {
            // The layout's laws are independent among the cells.
            basis = Sorting.identity(layout.columns());
            normals = List.of();
            return;
        }
        Span span = new Span(layout.columns(), meter);
        for (int cell = 0; cell < rows.length && !span.isFull(); cell++) {
            int[] used = layout.columnsOf(cells.uses()[cell]);
            for (BigInteger[] vector : isFull[cell] ? units(layout.lawSize()) : basis(columns, rows[cell], meter)) {
                BigInteger[] design = zeros(layout.columns());
                Arrays.stream(used).forEach(column -> design[column] = vector[layout.entry(column)]);
                span.add(design);
            }
        }
        basis = span.pivots();
        normals = IntStream.range(0, layout.columns())
                .filter(column -> !span.isPivot(column))
                .mapToObj(span::normal)
                .toList();
    }

    private static boolean hasFullRank(List<IntegerColumn> columns, int[] rows, Meter meter) {
        List<Integers> values =
                columns.stream().map(column -> column.values().select(rows)).toList();
        return rows.length > columns.size()
                && IndependentColumns.besideOnes(values, rows.length, meter).length == columns.size();
    }

    /** These span all that a cell's rows can, in the shortest numbers. */
    private static List<BigInteger[]> units(int size) {
        List<BigInteger[]> units = new ArrayList<>();
        for (int j = 0; j < size; j++) {
            units.add(zeros(size));
            units.get(j)[j] = BigInteger.ONE;
        }
        return units;
    }

    private static List<BigInteger[]> basis(List<IntegerColumn> columns, int[] rows, Meter meter) {
        Span span = new Span(columns.size() + 1, meter);
        List<BigInteger[]> basis = new ArrayList<>();
        for (int row : rows) {
            BigInteger[] vector = IntegerColumn.row(columns, row);
            if (span.add(vector)) {
                basis.add(vector);
            }
        }
        return basis;
    }

    private static BigInteger[] zeros(int size) {
        BigInteger[] zeros = new BigInteger[size];
        Arrays.fill(zeros, BigInteger.ZERO);
        return zeros;
    }

    /** Columns of the design on which the others depend. */
    int[] basis() {
        return basis;
    }

    boolean contains(BigFraction[] vector) {
        if (normals.isEmpty()) {
            return true;
        }
        BigInteger[] whole = Fractions.numerators(Fractions.commonDenominator(vector), vector);
        return normals.stream().allMatch(normal -> Integers.dot(normal, whole).signum() == 0);
    }
}
