package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.inference.Estimator;
import dev.stepnet.inference.LawErrors;
import dev.stepnet.inference.ProfileInterval;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.ValueGaps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The standard errors of a fit's laws, and the intervals of its breaks that follow without refits. They take the regions
 * as given, except that those of a continuous fit allow for its estimated knots.
 *
 * <pre>{@code
 * StandardErrors errors = StandardErrors.of(fit, data, Covariance.robust(), 0.95);
 * errors.slope(0, "x");
 * }</pre>
 *
 * <p>A coefficient has no error where none would be valid: the rows do not determine it, the class fixes it at 0, it is
 * infinite because labels are separated, or the rows on which it rests leave no residual to tell their noise by.
 */
public final class StandardErrors {
    private static final MathContext DIGITS = new MathContext(12);

    /** The ends of an interval. */
    public record Range(BigDecimal lowest, BigDecimal highest) {}

    /** A knot's error, and the interval of so many errors on either side as Student's t has for the level. */
    public record Knot(BigDecimal error, Range interval) {}

    private final Covariance covariance;
    private final double level;
    private final List<String> columns;
    private final List<List<Optional<BigDecimal>>> errors;
    private final OptionalInt degreesOfFreedom;
    private final List<Optional<Knot>> knots;
    private final Optional<Range> profile;

    private StandardErrors(Fit fit, Dataset training, Covariance covariance, double level) {
        this.covariance = covariance;
        this.level = level;
        RestoredFit restored = RestoredFit.of(fit, training, covariance.lags().isPresent());
        Problem problem = restored.problem();
        columns = problem.modelClass().lawColumns();
        LawErrors laws = new LawErrors(problem, restored.evaluation());
        Estimator estimator = covariance.estimator();
        List<Optional<BigDecimal>> common = IntStream.range(problem.termSize(), problem.lawSize())
                .mapToObj(entry -> laws.coefficient(0, entry, estimator))
                .toList();
        errors = IntStream.range(0, fit.regions().size())
                .mapToObj(region -> Stream.concat(
                                IntStream.range(0, problem.termSize())
                                        .mapToObj(entry -> laws.coefficient(region, entry, estimator)),
                                common.stream())
                        .toList())
                .toList();
        degreesOfFreedom = problem.loss().isQuadratic() ? OptionalInt.of(laws.degreesOfFreedom()) : OptionalInt.empty();
        knots = fit.isContinuous()
                ? knots(fit, training, problem.modelClass().inputs().get(0), laws)
                : List.of();
        profile = laws.degreesOfFreedom() > 0 && hasProfile(fit, training, problem)
                ? Optional.of(ProfileInterval.of(problem, restored.evaluation(), level))
                        .map(ends -> new Range(Breaks.decimal(ends.get(0)), Breaks.decimal(ends.get(1))))
                : Optional.empty();
    }

    /**
     * Works them out.
     *
     * @param level of the intervals, such as 0.95
     * @throws BadInputException if there is an {@link #obstacle}, or these are not the fit's training rows
     */
    public static StandardErrors of(Fit fit, Dataset training, Covariance covariance, double level) {
        Checks.require(level > 0 && level < 1, "the level must lie between 0 and 1, as in 0.95");
        obstacle(RestoredFit.modelClass(fit), training, covariance).ifPresent(reason -> {
            throw new BadInputException(reason);
        });
        return new StandardErrors(fit, training, covariance, level);
    }

    /** Why a fit by this trainer would have no valid errors, if so. This takes no search. */
    public static Optional<String> obstacle(Trainer trainer, Dataset data, Covariance covariance) {
        return obstacle(trainer.resolve(data), data, covariance);
    }

    private static Optional<String> obstacle(ModelClass asked, Dataset data, Covariance covariance) {
        if (!Set.of(Loss.Kind.SQUARED, Loss.Kind.LOGISTIC, Loss.Kind.POISSON)
                .contains(asked.loss().kind())) {
            return Optional.of("standard errors need squared, logistic or poisson loss, not " + asked.loss());
        }
        if (asked.uses(ModelClass.RIDGE) || asked.uses(ModelClass.PENALTY)) {
            return Optional.of("a " + (asked.uses(ModelClass.RIDGE) ? "ridge" : "penalty")
                    + " shrinks the coefficients, and standard errors would not show that bias");
        }
        if (data.isBalanced() && covariance.equals(Covariance.classical())) {
            return Optional.of(
                    "weights that balance the labels are no numbers of trials, as classical errors assume; robust ones do not");
        }
        if (covariance.lags().isPresent() && asked.inputs().size() != 1) {
            return Optional.of("hac errors need exactly one input to order the rows by, not "
                    + asked.inputs().size());
        }
        return covariance.lags().orElse(0) >= data.totalCount()
                ? Optional.of("hac errors need fewer lags than the " + data.totalCount() + " rows")
                : Optional.empty();
    }

    private List<Optional<Knot>> knots(Fit fit, Dataset training, String input, LawErrors laws) {
        Map<BigFraction, BigDecimal> byPlace = laws.knots(covariance.estimator());
        return ValueGaps.around(fit.network(), training, input).knots(fit.network()).stream()
                .map(knot -> Optional.ofNullable(byPlace.get(knot.at())).map(error -> {
                    double quantile =
                            TDistribution.of(laws.degreesOfFreedom()).inverseSurvivalProbability((1 - level) / 2);
                    BigDecimal reach = error.multiply(new BigDecimal(quantile), DIGITS);
                    BigDecimal at = Breaks.decimal(knot.at())
                            .setScale(
                                    DIGITS.getPrecision() - reach.precision() + reach.scale(), RoundingMode.HALF_EVEN);
                    return new Knot(error, new Range(at.subtract(reach), at.add(reach)));
                }))
                .toList();
    }

    private static boolean hasProfile(Fit fit, Dataset training, Problem problem) {
        return problem.loss().isQuadratic()
                && problem.table().inputs().size() == 1
                && fit.isOptimal()
                && !fit.isContinuous()
                && fit.regions().size() == 2
                && Breaks.of(fit, training).list().size() == 1;
    }

    public Covariance covariance() {
        return covariance;
    }

    public double level() {
        return level;
    }

    /** The number of {@link Fit#regions}, which the next two methods index. */
    public int regions() {
        return errors.size();
    }

    /** The error of a region's intercept, if it has one. */
    public Optional<BigDecimal> intercept(int region) {
        return errors.get(region).get(0);
    }

    /**
     * The error of a region's slope, if it has one.
     *
     * @throws BadInputException unless the column is a regressor or common
     */
    public Optional<BigDecimal> slope(int region, String column) {
        Checks.require(columns.contains(column), "the laws have no slope in '" + column + "'");
        return errors.get(region).get(1 + columns.indexOf(column));
    }

    /**
     * Under squared loss, the rows with weight less the free coefficients: an estimate over its error has Student's t with
     * so many degrees. Under the other losses it is taken as normal.
     */
    public OptionalInt degreesOfFreedom() {
        return degreesOfFreedom;
    }

    /** For a continuous fit, one entry for each of its {@link Breaks}. It is empty if the rows cannot place the knot. */
    public List<Optional<Knot>> knots() {
        return knots;
    }

    /**
     * Hansen's (2000) interval for the last value before the break. Whatever the covariance, it assumes independent rows of
     * one variance. Only an optimal least-squares fit on one input, with one break that is no knot, has it.
     */
    public Optional<Range> profileInterval() {
        return profile;
    }
}
