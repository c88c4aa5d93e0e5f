package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.NestedRegions;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The noise of a series, as a loss sees it. Where there is no break, a split at a given place saves about a
 * <em>dispersion</em> times a chi-squared variable. That dispersion is the sum of the squares of the rows' derivatives
 * over twice the sum of their curvatures, which under squared loss is the variance. All of it is in doubles: it only
 * suggests a cost.
 */
public final class SeriesNoise {
    /** Residuals are clipped to so many standard deviations where outliers must have no say. */
    private static final double CLIP = 4;

    private static final double MOST_CORRELATION = 0.95;

    /** A series without noise is taken to have this share of its last digit. */
    private static final double LEAST_DEVIATION = 0.1;

    /** The middles of 40 equally likely parts of the standard normal distribution, to a hundredth. */
    private static final double[] NORMAL = IntStream.range(0, 40)
            .mapToDouble(part -> NormalDistribution.of(0, 1).inverseCumulativeProbability((part + 0.5) / 40))
            .map(middle -> Math.rint(100 * middle) / 100)
            .toArray();

    /**
     * How noisy a series is.
     *
     * @param dispersion includes what correlation adds
     * @param correlation between neighbours; 0 unless it is clearly positive
     */
    public record Level(double dispersion, double correlation) {}

    /** What a selection found of the noise, for its explanation. */
    public record Summary(Level level, int outliers) {}

    private final Problem problem;
    private final IntegerTable table;
    private final DistinctPoints points;
    private final double[] weights;

    /** From the offset of the problem's target, as outputs are too. */
    private final double[] targets;

    private final PointMeans means;

    /** The derivative of a row's loss by the output, given the target and the output. */
    private final DoubleBinaryOperator derivative;

    public SeriesNoise(Dataset data, ModelClass modelClass) {
        Meter meter = Meter.unlimited();
        problem = Problem.of(data, modelClass, meter);
        table = problem.table();
        points = DistinctPoints.by(table.inputs(), table.rows(), meter);
        weights = doubles(table.weights());
        targets = doubles(problem.target());
        means = PointMeans.of(points, weights, targets);
        derivative = derivative(modelClass.loss(), !problem.labels().isEmpty());
    }

    private static double[] doubles(IntegerColumn column) {
        double unit = column.scaledUnit().doubleValue();
        return IntStream.range(0, column.values().size())
                .mapToDouble(row -> unit * column.scaled(row))
                .toArray();
    }

    private static DoubleBinaryOperator derivative(Loss loss, boolean labels) {
        double parameter = loss.parameter().map(BigDecimal::doubleValue).orElse(0.0);
        return switch (loss.kind()) {
            case SQUARED -> (y, output) -> 2 * (output - y);
            case ABSOLUTE -> (y, output) -> output > y ? 1 : -1;
            case QUANTILE -> (y, output) -> output > y ? 1 - parameter : -parameter;
            case HUBER -> (y, output) -> clipped(output - y, parameter);
            case LOGISTIC -> (y, output) -> 1 / (1 + StrictMath.exp(-output)) - y;
            case POISSON -> (y, output) -> StrictMath.exp(output) - y;
            case CUSTOM -> {
                ConvexLoss own = loss.function().orElseThrow();
                yield (y, output) -> own.subgradient(labels ? 2 * y - 1 : y, output);
            }
            case MAX, ZERO_ONE -> throw new IllegalArgumentException(loss + " loss has no dispersion");
        };
    }

    private static double clipped(double value, double limit) {
        return Math.max(-limit, Math.min(limit, value));
    }

    /** Whether the output is on another scale than the target. */
    private boolean hasLink() {
        return problem.loss().givesLogMean() || !problem.labels().isEmpty();
    }

    /** The distinct values of the input that have weight. */
    public int points() {
        return means.size();
    }

    /** How many of them lie far from their neighbours. Labels have no outliers. */
    public int outliers() {
        return problem.labels().isEmpty() ? means.outliers() : 0;
    }

    /** The series of the points' means, with each outlier replaced by the median of its neighbourhood. */
    public Dataset withoutOutliers() {
        IntegerColumn input = table.inputs().get(0);
        return Dataset.builder()
                .column(
                        table.names().get(input.index()),
                        Arrays.stream(means.firstRows())
                                .mapToDouble(input::scaled)
                                .toArray())
                .target(means.cleaned())
                .weights(means.weights())
                .build();
    }

    /** A first guess from the differences between neighbours, which neither breaks nor outliers disturb. */
    public Level fromNeighbours() {
        double guess = hasLink() ? 0 : ofNormal(means.deviation() / Math.sqrt(meanWeight()));
        return new Level(Math.max(least(), guess), 0);
    }

    /** A piece that is fitted exactly has no residuals, but is no surer than its likelihood or its digits say. */
    private double least() {
        return hasLink()
                ? Math.min(1, meanWeight()) / 2
                : Math.max(
                        Double.MIN_NORMAL,
                        ofNormal(LEAST_DEVIATION * problem.target().unit().doubleValue()));
    }

    private double ofNormal(double deviation) {
        // Only a caller's own loss may depend on more than the residual.
        double y = problem.modelClass().loss().function().isPresent() ? targets[0] : 0;
        // The best output need not lie in the middle of the noise: that of a quantile does not.
        double centre = Arrays.stream(NORMAL)
                .boxed()
                .min(Comparator.comparingDouble(shift -> Math.abs(Arrays.stream(NORMAL)
                        .map(part -> derivative.applyAsDouble(y, y + (shift + part) * deviation))
                        .sum())))
                .orElseThrow();
        double squares = 0;
        double rise = 0;
        for (double part : NORMAL) {
            double output = y + (centre + part) * deviation;
            double slope = derivative.applyAsDouble(y, output);
            squares += slope * slope;
            rise += rise(y, output, deviation);
        }
        return rise > 0 ? meanWeight() * squares * deviation / rise : 0;
    }

    private double rows() {
        return sum(table::count);
    }

    private double meanWeight() {
        return sum(row -> weights[row]) / rows();
    }

    /** From the residuals of a fit that has so many parameters. */
    public Level around(Network network, int parameters) {
        double[] outputs = outputs(NetworkWeights.of(network));
        double[] residuals = new double[outputs.length];
        Arrays.setAll(
                residuals,
                row -> hasLink() ? derivative.applyAsDouble(targets[row], outputs[row]) : outputs[row] - targets[row]);
        double deviation = hasLink() ? 0.01 : Spread.of(residuals, row -> weights[row] > 0 ? table.count(row) : 0);
        if (!hasLink()) {
            Arrays.setAll(residuals, row -> clipped(residuals[row], CLIP * deviation));
        }
        double correlation = Math.min(
                MOST_CORRELATION, PointMeans.of(points, weights, residuals).correlation());
        double squares = sum(row -> {
            double slope = weights[row] * derivative.applyAsDouble(targets[row], outputs[row]);
            return slope * slope / table.count(row);
        });
        double rise = sum(row -> weights[row] * rise(targets[row], outputs[row], deviation));
        double dispersion = rise > 0 ? squares * deviation / rise * rows() / Math.max(1, rows() - parameters) : 0;
        return new Level(Math.max(least(), dispersion * (1 + correlation) / (1 - correlation)), correlation);
    }

    /** Twice a width times the mean curvature within it on either side, since a loss with a corner has no other. */
    private double rise(double target, double output, double width) {
        return derivative.applyAsDouble(target, output + width) - derivative.applyAsDouble(target, output - width);
    }

    private double sum(IntToDoubleFunction ofRow) {
        return IntStream.range(0, table.rows())
                .filter(row -> weights[row] > 0)
                .mapToDouble(ofRow)
                .sum();
    }

    private double[] outputs(NetworkWeights network) {
        RowPartition regions = NestedRegions.of(
                network.layers().isEmpty() ? List.of() : network.layers().get(0), table, Meter.unlimited());
        Function<BitSet, Affine> laws = network.laws();
        Affine offset = Affine.constant(problem.target().offset());
        List<IntegerColumn> regressors = table.regressors();
        double[] outputs = new double[targets.length];
        for (int region = 0; region < regions.count(); region++) {
            BigFraction[] law = IntegerColumn.coefficients(
                    regressors, laws.apply(regions.patterns().get(region)).minus(offset));
            double[] rounded =
                    Arrays.stream(law).mapToDouble(BigFraction::doubleValue).toArray();
            for (int row : regions.rows()[region]) {
                outputs[row] = rounded[0];
                for (int j = 1; j < law.length; j++) {
                    outputs[row] += rounded[j] * regressors.get(j - 1).values().toDouble(row, 0);
                }
            }
        }
        return outputs;
    }
}
