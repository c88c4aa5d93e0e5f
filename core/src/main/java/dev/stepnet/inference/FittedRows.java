package dev.stepnet.inference;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.Residuals;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.LinearForm;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** What a fit leaves in each row, as the normal, binomial or Poisson likelihood sees it. */
final class FittedRows {
    /** Rounding a fit's laws adds at most this share to its loss, so a region that has no more is fitted exactly. */
    private static final BigFraction ROUNDING = BigFraction.of(1, 1_000_000_000_000L);

    private final Problem problem;

    /** Target less fitted mean, in multiples of {@link #residualUnit}. */
    private final double[] residuals;

    /** The likelihood's variance at the fitted mean, and 1 under squared loss. */
    private final double[] variances;

    private final int[] times;
    private final BigFraction residualUnit;
    private final double scale;

    FittedRows(Problem problem, Evaluation fit) {
        this.problem = problem;
        IntegerTable table = problem.table();
        residuals = new double[table.rows()];
        variances = new double[table.rows()];
        times = new int[table.rows()];
        for (int row = 1; row < times.length; row++) {
            times[row] = times[row - 1] + count(row - 1);
        }
        BigFraction loss = problem.loss().total(fit.losses());
        BigFraction meanSquare = loss.divide(table.totalWeight());
        residualUnit = isSquared()
                ? Fractions.powerOfTwo((meanSquare.getNumerator().bitLength()
                                - meanSquare.getDenominator().bitLength())
                        / 2)
                : BigFraction.ONE;
        Function<BitSet, Affine> laws = fit.network().laws();
        BigFraction negligible = loss.multiply(ROUNDING);
        for (int region = 0; region < fit.regions().count(); region++) {
            Affine law = laws.apply(fit.regions().patterns().get(region));
            int[] rows = CoupledCells.weighted(problem, fit.regions().rows()[region]);
            if (!isSquared()) {
                takeMeans(law, rows);
            } else if (fit.losses().get(region).compareTo(negligible) > 0) {
                takeResiduals(law, rows);
            }
        }
        if (isSquared()) {
            Arrays.fill(variances, 1);
        }
        scale = problem.modelClass().loss().kind() == Loss.Kind.POISSON ? meanVariance() : 1;
    }

    private void takeResiduals(Affine law, int[] rows) {
        LinearForm form =
                new LinearForm(Residuals.of(law).times(residualUnit.reciprocal()), Residuals.columns(problem));
        for (int row : rows) {
            residuals[row] = Rounding.ratio(form.numerator(row), form.denominator());
        }
    }

    private void takeMeans(Affine law, int[] rows) {
        IntegerTable table = problem.table();
        LinearForm output = new LinearForm(law, table.regressors());
        LinearForm target = new LinearForm(Residuals.of(Affine.ZERO), List.of(table.target()));
        for (int row : rows) {
            double link = Rounding.ratio(output.numerator(row), output.denominator());
            if (problem.loss().givesLogOdds()) {
                double second = 1 / (1 + StrictMath.exp(-link));
                double first = 1 / (1 + StrictMath.exp(link));
                residuals[row] = table.isPositive(row) ? first : -second;
                variances[row] = first * second;
            } else {
                variances[row] = StrictMath.exp(link);
                residuals[row] = Rounding.ratio(target.numerator(row), target.denominator()) - variances[row];
            }
        }
    }

    private double meanVariance() {
        return IntStream.range(0, variances.length)
                        .mapToDouble(this::information)
                        .sum()
                / problem.scaledWeight();
    }

    boolean isSquared() {
        return problem.loss().isQuadratic();
    }

    int count(int row) {
        return problem.table().counts().of(row);
    }

    /** The occurrences of the rows that have weight. */
    int observations() {
        return problem.table().counts().of(CoupledCells.weighted(problem, Sorting.identity(times.length)));
    }

    /** The occurrences of all the rows before this one. */
    int time(int row) {
        return times[row];
    }

    /** The curvature of a row's loss in its output, with all its occurrences, in the unit of the scaled weights. */
    double information(int row) {
        return problem.table().weights().scaled(row) * variances[row];
    }

    /** The slope of that loss, with its sign changed. */
    double score(int row) {
        return problem.table().weights().scaled(row) * residuals[row];
    }

    double sumOfSquares() {
        return IntStream.range(0, times.length)
                .mapToDouble(row -> score(row) * residuals[row])
                .sum();
    }

    /** The mean squared score for a unit of information. */
    double dispersion() {
        return IntStream.range(0, times.length)
                        .mapToDouble(row -> score(row) * score(row) / count(row))
                        .sum()
                / IntStream.range(0, times.length)
                        .mapToDouble(this::information)
                        .sum();
    }

    BigFraction residualUnit() {
        return residualUnit;
    }

    /** Whether the target lies at the end of the means' range, and the fitted mean within this of it. */
    boolean isNearEnd(int row, double distance) {
        return !isSquared()
                && (problem.loss().givesLogOdds() || !problem.table().isPositive(row))
                && Math.abs(residuals[row]) <= distance * scale;
    }
}
