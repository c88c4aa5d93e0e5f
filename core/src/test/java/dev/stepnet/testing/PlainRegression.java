package dev.stepnet.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Weighted least squares by the textbook's formulas, in fractions. The design may have dependent columns. */
public final class PlainRegression {
    private final List<BigFraction[]> design;
    private final List<BigFraction> weights;
    private final int size;

    private final BigFraction[][] gram;
    private final int rank;
    private final List<BigFraction> residuals = new ArrayList<>();

    /** Every weight is above 0. */
    public PlainRegression(List<BigFraction[]> design, List<BigFraction> weights, List<BigFraction> targets) {
        this.design = design;
        this.weights = weights;
        size = design.get(0).length;
        gram = new BigFraction[size][size];
        BigFraction[] products = new BigFraction[size];
        for (int i = 0; i < size; i++) {
            int a = i;
            products[i] =
                    sum(row -> design.get(row)[a].multiply(weights.get(row)).multiply(targets.get(row)));
            for (int j = 0; j < size; j++) {
                int b = j;
                gram[i][j] =
                        sum(row -> design.get(row)[a].multiply(weights.get(row)).multiply(design.get(row)[b]));
            }
        }
        rank = Algebra.reduce(Arrays.stream(gram).map(BigFraction[]::clone).toArray(BigFraction[][]::new), size)
                .size();
        BigFraction[] coefficients = solve(products).orElseThrow();
        for (int row = 0; row < design.size(); row++) {
            residuals.add(targets.get(row).subtract(Algebra.dot(design.get(row), coefficients)));
        }
    }

    private Optional<BigFraction[]> solve(BigFraction[] right) {
        BigFraction[][] equations = new BigFraction[size][];
        for (int i = 0; i < size; i++) {
            equations[i] = Arrays.copyOf(gram[i], size + 1);
            equations[i][size] = right[i];
        }
        return Optional.ofNullable(Algebra.solve(equations, size));
    }

    private BigFraction sum(IntFunction<BigFraction> term) {
        return IntStream.range(0, design.size()).mapToObj(term).reduce(BigFraction.ZERO, BigFraction::add);
    }

    public BigFraction sumOfSquares() {
        return sum(row -> residuals.get(row).pow(2).multiply(weights.get(row)));
    }

    public int degreesOfFreedom() {
        return design.size() - rank;
    }

    /** The classical or HC1 variance of a function of the coefficients, or 0 if it has none. */
    public double variance(BigFraction[] function, boolean robust) {
        BigFraction[] u = solve(function).orElse(null);
        if (u == null || degreesOfFreedom() == 0) {
            return 0;
        }
        if (!robust) {
            return Algebra.dot(function, u).multiply(sumOfSquares()).doubleValue() / degreesOfFreedom();
        }
        for (int row = 0; row < design.size(); row++) {
            BigFraction[] x = design.get(row);
            if (Algebra.dot(x, u).signum() != 0
                    && Algebra.dot(x, solve(x).orElseThrow())
                            .multiply(weights.get(row))
                            .equals(BigFraction.ONE)) {
                return 0;
            }
        }
        return sum(row -> Algebra.dot(design.get(row), u)
                                .multiply(weights.get(row))
                                .multiply(residuals.get(row))
                                .pow(2))
                        .doubleValue()
                * design.size()
                / degreesOfFreedom();
    }
}
