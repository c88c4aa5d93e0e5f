package dev.stepnet.inference;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The standard errors of a fit's laws, given its regions.
 *
 * <p>Moving a knot does to a broken line, to first order, what letting its pieces part would. So the pieces of a continuous
 * fit get free laws here, which allows for the estimated knots, and a knot is the point where two of them cross.
 */
public final class LawErrors {
    private static final MathContext DIGITS = new MathContext(12);

    private final Problem problem;
    private final Evaluation fit;
    private final FittedRows fitted;
    private final List<Regression> blocks;
    private final double sumOfSquares;
    private final double dispersion;
    private final int observations;
    private final int degreesOfFreedom;

    /** The problem has squared, logistic or Poisson loss, and no ridge or penalty. */
    public LawErrors(Problem problem, Evaluation fit) {
        this.problem = problem;
        this.fit = fit;
        fitted = new FittedRows(problem, fit);
        blocks = blocks(problem, fit.regions()).stream()
                .map(block -> new Regression(problem, fitted, block))
                .toList();
        sumOfSquares = fitted.sumOfSquares();
        dispersion = fitted.dispersion();
        observations = fitted.observations();
        degreesOfFreedom =
                observations - blocks.stream().mapToInt(Regression::rank).sum();
    }

    /** One block for each region, or one for them all. */
    private static List<CoupledCells> blocks(Problem problem, RowPartition regions) {
        ModelClass asked = problem.modelClass();
        // The patterns along one input are independent, and there may be too many to find that out by elimination.
        if (asked.inputs().size() != 1 || asked.widths().size() > 1 || !asked.hasBase()) {
            return CoupledCells.of(problem, regions, Meter.unlimited());
        }
        List<CoupledCells> free = CoupledCells.free(problem, regions);
        if (!problem.tiesLaws() && !asked.isContinuous()) {
            return free;
        }
        return List.of(new CoupledCells(
                free.size(),
                free.stream().map(cell -> cell.rows()[0]).toArray(int[][]::new),
                IntStream.range(0, free.size())
                        .mapToObj(cell -> new int[] {cell})
                        .toArray(int[][]::new)));
    }

    /** The occurrences of rows with weight, less the free coefficients. A knot is one of those, and a jump's place is not. */
    public int degreesOfFreedom() {
        return degreesOfFreedom;
    }

    /**
     * The error of one coefficient, if it has one.
     *
     * @param entry 0 for the intercept, and then the regressors and the common columns
     */
    public Optional<BigDecimal> coefficient(int region, int entry, Estimator estimator) {
        BigFraction[] factors = zeros();
        factors[entry] = BigFraction.ONE;
        boolean joint = blocks.size() == 1;
        return error(blocks.get(joint ? 0 : region), List.of(new Contrast(joint ? region : 0, factors)), estimator);
    }

    /** The errors of a continuous fit's knots, by their places. Two knots in one gap have none: the rows cannot place them. */
    public Map<BigFraction, BigDecimal> knots(Estimator estimator) {
        Map<BigFraction, BigDecimal> errors = new HashMap<>();
        List<BitSet> patterns = fit.regions().patterns();
        for (int right = 1; right < patterns.size(); right++) {
            BitSet passed = (BitSet) patterns.get(right).clone();
            passed.xor(patterns.get(right - 1));
            Affine term = fit.network().terms().get(passed.nextSetBit(0));
            if (passed.cardinality() == 1 && !term.weights().isEmpty() && hasLine(right - 1) && hasLine(right)) {
                BigFraction knot = NetworkWeights.threshold(term);
                BigFraction bend = term.weights().values().iterator().next();
                // The knot moves by the gap that opens between the two lines there, over the difference of their
                // slopes.
                List<Contrast> gap = List.of(valueAt(right - 1, knot, bend), valueAt(right, knot, bend.negate()));
                error(blocks.get(0), gap, estimator).ifPresent(error -> errors.put(knot, error));
            }
        }
        return errors;
    }

    /** A piece on one value of the input can turn about it, and take its knots along. */
    private boolean hasLine(int region) {
        BigFraction[] slope = zeros();
        slope[1] = BigFraction.ONE;
        return blocks.get(0).estimand(List.of(new Contrast(region, slope))).isPresent();
    }

    private Contrast valueAt(int region, BigFraction input, BigFraction divisor) {
        BigFraction[] factors = zeros();
        factors[0] = divisor.reciprocal();
        factors[1] = input.divide(divisor);
        return new Contrast(region, factors);
    }

    private BigFraction[] zeros() {
        BigFraction[] zeros = new BigFraction[problem.lawSize()];
        Arrays.fill(zeros, BigFraction.ZERO);
        return zeros;
    }

    private Optional<BigDecimal> error(Regression block, List<Contrast> parts, Estimator estimator) {
        return block.estimand(parts).flatMap(estimand -> {
            double variance = variance(block, estimand, estimator);
            if (!(variance > 0 && Double.isFinite(variance))) {
                return Optional.empty();
            }
            BigFraction exact = BigFraction.from(variance)
                    .multiply(estimand.unit().multiply(fitted.residualUnit()).pow(2));
            // Only here does the size of the weights matter: no variance is estimated that would cancel it.
            boolean byLikelihood = estimator.kind() == Estimator.Kind.CLASSICAL && !fitted.isSquared();
            BigFraction whole =
                    byLikelihood ? exact.divide(problem.table().weights().scaledUnit()) : exact;
            return Optional.of(
                    Fractions.round(whole, MathContext.DECIMAL64).sqrt(DIGITS).stripTrailingZeros());
        });
    }

    private double variance(Regression block, Regression.Estimand estimand, Estimator estimator) {
        return switch (estimator.kind()) {
            case CLASSICAL ->
                block.inverseInformation(estimand) * (fitted.isSquared() ? sumOfSquares / degreesOfFreedom : 1);
            case ROBUST -> block.sandwich(estimand, 0, dispersion) * observations / degreesOfFreedom;
            case HAC -> block.sandwich(estimand, estimator.lags(), dispersion);
        };
    }
}
