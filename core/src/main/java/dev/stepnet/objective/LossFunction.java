package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * All that training needs to know of one {@link Loss}. Each loss has one subclass. A method may have a quicker way for
 * some losses, but it falls back on what is declared here.
 */
public abstract class LossFunction {
    private final int degree;
    private final Tolerance tolerance;

    LossFunction(int degree, Tolerance tolerance) {
        this.degree = degree;
        this.tolerance = tolerance;
    }

    public static LossFunction of(Loss loss) {
        return switch (loss.kind()) {
            case SQUARED -> new SquaredLoss();
            case ABSOLUTE -> new QuantileLoss(BigFraction.of(1, 2), 2);
            case QUANTILE -> new QuantileLoss(Fractions.of(loss.parameter().orElseThrow()), 1);
            case MAX -> new MaxLoss();
            case HUBER -> new HuberLoss(Fractions.of(loss.parameter().orElseThrow()));
            case ZERO_ONE -> new ZeroOneLoss();
            case LOGISTIC -> new LogisticLoss();
            case POISSON -> new PoissonLoss();
            case CUSTOM -> new CustomLoss(loss.function().orElseThrow());
        };
    }

    /** The power of the target's unit in which the loss is measured; 0 unless it is a function of the residual. */
    final int degree() {
        return degree;
    }

    /** The gap within which a run counts as optimal. Its absolute part is for each unit of weight. */
    public final Tolerance tolerance(ModelClass modelClass) {
        return modelClass.uses(ModelClass.PENALTY)
                ? new Tolerance(Tolerance.COARSE.relative(), tolerance.absolute())
                : tolerance;
    }

    /** The loss of one law on some rows, with the weights as their column's integers. */
    abstract BigFraction value(Problem problem, Affine law, int[] rows, Meter meter);

    /** The {@link #value} of a network in each of its regions. */
    List<BigFraction> values(Problem problem, NetworkWeights network, RowPartition regions, Meter meter) {
        List<BigFraction> values = new ArrayList<>();
        Function<BitSet, Affine> laws = network.laws();
        for (int region = 0; region < regions.count(); region++) {
            long sums = problem.lawSize == 1 ? 3 + regions.width() / 200 : 1 + regions.width();
            meter.spend(50L * Meter.BIG * problem.lawSize * sums);
            values.add(value(problem, laws.apply(regions.patterns().get(region)), regions.rows()[region], meter));
        }
        return values;
    }

    /** Whether {@link IntegerLaws} would score these regions sooner than a law for each. */
    static boolean areMany(Problem problem, RowPartition regions) {
        return regions.count() > Math.max(256, regions.width() + 1) || (problem.tiesLaws() && regions.count() > 16);
    }

    /** What finds and bounds the best laws. Only a loss that {@link #countsErrors} has none. */
    abstract OutputSolver solver(Problem problem);

    /** The loss for a problem whose laws are constants, if histograms of the targets can bound it. */
    public @Nullable LevelLoss onLevels(Problem problem) {
        return null;
    }

    /** The loss as Newton's method can bound it, if it can. */
    @Nullable
    TangentLoss smooth(Problem problem) {
        return null;
    }

    /** What the local search works on. */
    public abstract Surrogate surrogate(Problem problem);

    /**
     * The mean over the rows of -2 ln(likelihood), for the noise whose likelihood this loss maximises, at its likeliest
     * scale. Empty if there is no such noise.
     *
     * @param mean the loss over the total weight
     */
    public abstract OptionalDouble deviance(BigFraction mean, int rows);

    /** Whether laws that are best for the surrogate are about the best for this loss. */
    public boolean hasFaithfulSurrogate() {
        return true;
    }

    /** Whether only the output's sign matters. Every other loss is convex in the output. */
    public boolean countsErrors() {
        return false;
    }

    /** Whether the best laws follow from the rows' moments. */
    public boolean isQuadratic() {
        return false;
    }

    /** Whether the loss of several rows is the largest of theirs, and not the sum. */
    public boolean takesLargest() {
        return false;
    }

    /** Whether the output is the logarithm of the odds for the second label. */
    public boolean givesLogOdds() {
        return false;
    }

    /** Whether the output is the logarithm of the target's mean. */
    public boolean givesLogMean() {
        return false;
    }

    /** Joins the losses of disjoint sets of rows. */
    public final BigFraction combine(BigFraction a, BigFraction b) {
        return takesLargest() ? Fractions.max(a, b) : a.add(b);
    }

    /** Joins the losses of many regions. Their denominators mostly divide one another, so a sum is reduced only once. */
    public final BigFraction total(List<BigFraction> losses) {
        if (takesLargest()) {
            return losses.stream().reduce(BigFraction.ZERO, Fractions::max);
        }
        Map<BigInteger, BigInteger> byDenominator = new HashMap<>();
        losses.forEach(loss -> byDenominator.merge(loss.getDenominator(), loss.getNumerator(), BigInteger::add));
        return byDenominator.entrySet().stream()
                .map(part -> BigFraction.of(part.getValue(), part.getKey()))
                .reduce(BigFraction.ZERO, BigFraction::add);
    }

    /** The logarithm of a loss, which may lie beyond the range of doubles. */
    static double log(BigFraction value) {
        BigDecimal rounded = Fractions.round(value, MathContext.DECIMAL128);
        return StrictMath.log(rounded.unscaledValue().doubleValue()) - rounded.scale() * StrictMath.log(10);
    }
}
