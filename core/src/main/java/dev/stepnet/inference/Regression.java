package dev.stepnet.inference;

import dev.stepnet.exact.Fractions;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.IntegerColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Regions whose laws are fitted together, as one weighted regression. Its rows are numbered in the table's order. */
final class Regression {
    /** A mean this near to the end of its range leaves a row no information that doubles could hold beside the others'. */
    private static final double AT_END = 1e-12;

    private static final double NEAR_END = 0.01;
    private static final double LONG_STEP = 0.5;

    /** What a leverage of 1, or an influence of 0, may come out as. */
    private static final double ROUNDED = 1e-9;

    private final FittedRows fitted;
    private final LawLayout layout;
    private final int[][] uses;

    /** For each row, its number in the table. */
    private final int[] rows;

    /** Centred and scaled afresh, so that a narrow region far from the others loses no digits. */
    private final List<IntegerColumn> columns;

    private final int rank;
    private int[][] cells;
    private RowSpace space;
    private Triangle factor;

    /** The rows that are fitted exactly whatever their targets. */
    private int @Nullable [] interpolated;

    /** The rows of the block's cells all have weight. */
    Regression(Problem problem, FittedRows fitted, CoupledCells block) {
        this.fitted = fitted;
        layout = problem.layout(block.laws());
        uses = block.uses();
        rows = Arrays.stream(block.rows()).flatMapToInt(Arrays::stream).sorted().toArray();
        cells = Arrays.stream(block.rows())
                .map(cell -> Arrays.stream(cell)
                        .map(row -> Arrays.binarySearch(rows, row))
                        .toArray())
                .toArray(int[][]::new);
        columns = problem.table().regressors().stream()
                .map(column -> rows.length == 0 ? column : column.select(rows).centred())
                .toList();
        space = rowSpace();
        rank = space.basis().length;
        factor = factor();
        if (!fitted.isSquared()) {
            drop(row -> fitted.isNearEnd(rows[row], AT_END));
            boolean separated = true;
            while (separated && factor.isWellConditioned()) {
                separated = drop(separatedRows());
            }
        }
    }

    /** The number of free coefficients. */
    int rank() {
        return rank;
    }

    private RowSpace rowSpace() {
        return new RowSpace(layout, new CoupledCells(layout.laws(), cells, uses), columns);
    }

    private Triangle factor() {
        Triangle whole = new Triangle(space.basis().length);
        for (int cell = 0; cell < cells.length; cell++) {
            Triangle own = new Triangle(layout.lawSize());
            for (int row : cells[cell]) {
                own.add(values(row, Math.sqrt(fitted.information(rows[row]))));
            }
            for (int i = 0; i < layout.lawSize(); i++) {
                whole.add(design(cell, own.row(i)));
            }
        }
        return whole;
    }

    /** A multiple of a row's (1, scaled columns). */
    private double[] values(int row, double multiple) {
        double[] values = new double[layout.lawSize()];
        Arrays.setAll(
                values, j -> j == 0 ? multiple : multiple * columns.get(j - 1).scaled(row));
        return values;
    }

    /** Such values in the places of the basis that a cell uses. */
    private double[] design(int cell, double[] values) {
        double[] design = new double[layout.columns()];
        for (int column : layout.columnsOf(uses[cell])) {
            design[column] = values[layout.entry(column)];
        }
        return Arrays.stream(space.basis())
                .mapToDouble(column -> design[column])
                .toArray();
    }

    /** Each row's output under some coefficients of the basis, and 0 for a row that was dropped. */
    private double[] outputs(double[] coefficients) {
        double[] all = new double[layout.columns()];
        for (int k = 0; k < coefficients.length; k++) {
            all[space.basis()[k]] = coefficients[k];
        }
        double[] outputs = new double[rows.length];
        for (int cell = 0; cell < cells.length; cell++) {
            double[] law = layout.law(uses[cell], all);
            for (int j = 0; j < law.length; j++) {
                for (int i = 0; law[j] != 0 && i < cells[cell].length; i++) {
                    int row = cells[cell][i];
                    outputs[row] +=
                            j == 0 ? law[0] : law[j] * columns.get(j - 1).scaled(row);
                }
            }
        }
        return outputs;
    }

    /**
     * Where a law separates the labels, or a mean can sink to 0, the best coefficients are infinite and a fit stops at
     * large ones. Newton's method then still moves some output by about 1 at each step, while at a finite optimum it
     * moves none. Without those rows, the infinite coefficients are undetermined and the others keep their errors.
     */
    private IntPredicate separatedRows() {
        double[] gradient = new double[space.basis().length];
        for (int cell = 0; cell < cells.length; cell++) {
            double[] sum = new double[layout.lawSize()];
            for (int row : cells[cell]) {
                double[] part = values(row, fitted.score(rows[row]));
                Arrays.setAll(sum, j -> sum[j] + part[j]);
            }
            double[] part = design(cell, sum);
            Arrays.setAll(gradient, k -> gradient[k] + part[k]);
        }
        double[] moves = outputs(factor.solve(gradient));
        return row ->
                fitted.isNearEnd(rows[row], NEAR_END) && moves[row] * Math.signum(fitted.score(rows[row])) > LONG_STEP;
    }

    private boolean drop(IntPredicate unwanted) {
        int[][] kept = Arrays.stream(cells)
                .map(cell -> Arrays.stream(cell).filter(unwanted.negate()).toArray())
                .toArray(int[][]::new);
        if (Arrays.deepEquals(kept, cells)) {
            return false;
        }
        cells = kept;
        space = rowSpace();
        factor = factor();
        return true;
    }

    /** A function of the basis's coefficients: {@code unit} times their product with {@code factors}. */
    record Estimand(double[] factors, BigFraction unit) {}

    /** A sum of contrasts, if the rows determine it and the class does not fix it at 0. */
    Optional<Estimand> estimand(List<Contrast> parts) {
        BigFraction[] exact = new BigFraction[layout.columns()];
        Arrays.fill(exact, BigFraction.ZERO);
        for (Contrast part : parts) {
            BigFraction[] factors = part.on(columns);
            for (int column : layout.columnsOf(uses[part.cell()])) {
                exact[column] = exact[column].add(factors[layout.entry(column)]);
            }
        }
        List<BigFraction> scaled = Arrays.stream(space.basis())
                .mapToObj(column -> layout.entry(column) == 0 || exact[column].signum() == 0
                        ? exact[column]
                        : exact[column].divide(Fractions.powerOfTwo(
                                columns.get(layout.entry(column) - 1).values().bits())))
                .toList();
        BigFraction unit = scaled.stream().map(BigFraction::abs).reduce(BigFraction.ZERO, Fractions::max);
        if (unit.signum() == 0 || !space.contains(exact) || !factor.isWellConditioned()) {
            return Optional.empty();
        }
        return Optional.of(new Estimand(
                scaled.stream()
                        .mapToDouble(each ->
                                each.signum() == 0 ? 0 : each.divide(unit).doubleValue())
                        .toArray(),
                unit));
    }

    /** The estimand's entry of the inverse information matrix. */
    double inverseInformation(Estimand estimand) {
        double[] whitened = factor.whiten(estimand.factors());
        return Triangle.dot(whitened, whitened);
    }

    /**
     * The sandwich estimate of the variance, from the residuals. It is 0 if the estimand leans on a row of leverage 1,
     * whose residual says nothing of its noise, or only on rows that are fitted exactly.
     */
    double sandwich(Estimand estimand, int lags, double dispersion) {
        double[] influence = outputs(factor.solve(estimand.factors()));
        double least = ROUNDED * ROUNDED * inverseInformation(estimand);
        for (int row : interpolated()) {
            if (fitted.information(rows[row]) * influence[row] * influence[row] > least) {
                return 0;
            }
        }
        int[] felt = IntStream.range(0, rows.length)
                .filter(row -> influence[row] != 0)
                .toArray();
        double[] scores = Arrays.stream(felt)
                .mapToDouble(row -> influence[row] * fitted.score(rows[row]) / fitted.count(rows[row]))
                .toArray();
        double variance = NeweyWest.sum(
                scores,
                Arrays.stream(felt).map(row -> fitted.time(rows[row])).toArray(),
                Arrays.stream(felt).map(row -> fitted.count(rows[row])).toArray(),
                lags);
        return variance > least * dispersion ? variance : 0;
    }

    private int[] interpolated() {
        if (interpolated == null) {
            interpolated = IntStream.range(0, cells.length)
                    .flatMap(this::interpolatedIn)
                    .toArray();
        }
        return interpolated;
    }

    private IntStream interpolatedIn(int cell) {
        int size = layout.lawSize();
        double[][] whitened = new double[size][];
        for (int j = 0; j < size; j++) {
            double[] unit = new double[size];
            unit[j] = 1;
            whitened[j] = factor.whiten(design(cell, unit));
        }
        Triangle leverage = new Triangle(size);
        for (int k = 0; k < space.basis().length; k++) {
            int column = k;
            leverage.add(
                    Arrays.stream(whitened).mapToDouble(each -> each[column]).toArray());
        }
        return Arrays.stream(cells[cell])
                .filter(row -> fitted.information(rows[row]) * leverage.squaredLength(values(row, 1))
                        > (1 - ROUNDED) * fitted.count(rows[row]));
    }
}
