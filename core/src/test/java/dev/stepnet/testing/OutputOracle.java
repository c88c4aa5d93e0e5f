package dev.stepnet.testing;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The least loss of a linear output on a few design vectors, by methods that the product does not use. */
public final class OutputOracle {
    private final Loss loss;
    private final List<BigFraction[]> design = new ArrayList<>();
    private final List<BigFraction> targets = new ArrayList<>();
    private final List<BigFraction> weights = new ArrayList<>();
    private final int columns;

    /** What the square of each coefficient costs. */
    private final List<BigFraction> prices;

    private OutputOracle(Case problem, List<BigFraction[]> all, List<BigFraction> allPrices) {
        loss = problem.loss();
        List<BigFraction[]> weighted = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Case.Row row = problem.rows().get(i);
            if (row.weight().signum() > 0) {
                weighted.add(all.get(i));
                targets.add(Fractions.of(row.y()));
                weights.add(Fractions.of(row.weight()));
            }
        }
        List<BigFraction[]> spanning = new ArrayList<>(weighted);
        for (int j = 0; j < allPrices.size(); j++) {
            spanning.add(Algebra.zeros(allPrices.size()));
            spanning.get(spanning.size() - 1)[j] = allPrices.get(j);
        }
        List<Integer> kept = Algebra.reduce(spanning.toArray(BigFraction[][]::new), all.get(0).length);
        prices = kept.stream()
                .map(j -> allPrices.isEmpty() ? BigFraction.ZERO : allPrices.get(j))
                .toList();
        weighted.forEach(vector -> design.add(kept.stream().map(j -> vector[j]).toArray(BigFraction[]::new)));
        columns = kept.size();
    }

    public static BigFraction least(Case problem, List<BigFraction[]> design) {
        return ridged(problem, design, List.of());
    }

    /** The least of a smooth loss plus each coefficient's square at its price. */
    static BigFraction ridged(Case problem, List<BigFraction[]> design, List<BigFraction> prices) {
        OutputOracle oracle = new OutputOracle(problem, design, prices);
        return oracle.design.isEmpty()
                ? BigFraction.ZERO
                : switch (problem.loss().kind()) {
                    case SQUARED -> oracle.lossAt(oracle.leastSquares());
                    case ABSOLUTE, QUANTILE -> oracle.bestVertex();
                    case MAX -> oracle.worstCircuit();
                    case ZERO_ONE -> oracle.bestSubset();
                    default -> oracle.iterate();
                };
    }

    /** One row's loss, which for logistic and Poisson loss is rounded. */
    public static BigFraction rowLoss(Loss loss, BigFraction target, BigFraction output) {
        BigFraction r = target.subtract(output);
        BigFraction parameter = loss.parameter().map(Fractions::of).orElse(BigFraction.ONE);
        return switch (loss.kind()) {
            case SQUARED -> r.pow(2);
            case ABSOLUTE, MAX -> r.abs();
            case QUANTILE ->
                Fractions.max(parameter.multiply(r), parameter.subtract(1).multiply(r));
            case HUBER ->
                r.abs().compareTo(parameter) <= 0
                        ? r.pow(2).divide(2)
                        : parameter.multiply(r.abs().subtract(parameter.divide(2)));
            case ZERO_ONE -> BigFraction.of((output.signum() > 0) == (target.signum() > 0) ? 0 : 1);
            case LOGISTIC -> {
                double wrong = (target.signum() > 0 ? -1 : 1) * output.doubleValue();
                yield BigFraction.from(wrong > 40 ? wrong : Math.log1p(Math.exp(wrong)));
            }
            case POISSON -> {
                double y = target.doubleValue();
                double t = output.doubleValue() - (y == 0 ? 0 : Math.log(y));
                yield BigFraction.from(Math.min(1e300, y == 0 ? Math.exp(t) : y * (Math.expm1(t) - t)));
            }
            case CUSTOM ->
                BigFraction.from(loss.function().orElseThrow().value(target.doubleValue(), output.doubleValue()));
        };
    }

    private BigFraction lossAt(BigFraction[] x) {
        return IntStream.range(0, design.size())
                .mapToObj(i -> weights.get(i).multiply(rowLoss(loss, targets.get(i), Algebra.dot(design.get(i), x))))
                .reduce(BigFraction.ZERO, BigFraction::add)
                .add(IntStream.range(0, columns)
                        .mapToObj(j -> prices.get(j).multiply(x[j].pow(2)))
                        .reduce(BigFraction.ZERO, BigFraction::add));
    }

    private BigFraction[] equation(int row) {
        BigFraction[] equation = Arrays.copyOf(design.get(row), columns + 1);
        equation[columns] = targets.get(row);
        return equation;
    }

    private BigFraction[] leastSquares() {
        BigFraction[][] normal = new BigFraction[columns][];
        Arrays.setAll(
                normal,
                j -> IntStream.range(0, design.size())
                        .mapToObj(i -> Algebra.scale(equation(i), weights.get(i).multiply(design.get(i)[j])))
                        .reduce(Algebra::add)
                        .orElseThrow());
        IntStream.range(0, columns).forEach(j -> normal[j][j] = normal[j][j].add(prices.get(j)));
        return Algebra.solve(normal, columns);
    }

    /** Some optimum passes through as many rows as there are columns. */
    private BigFraction bestVertex() {
        BigFraction best = lossAt(Algebra.zeros(columns));
        for (int subset = 0; subset < 1 << design.size(); subset++) {
            int mask = subset;
            BigFraction[] x = Integer.bitCount(mask) != columns
                    ? null
                    : Algebra.solve(
                            IntStream.range(0, design.size())
                                    .filter(i -> (mask >> i & 1) != 0)
                                    .mapToObj(this::equation)
                                    .toArray(BigFraction[][]::new),
                            columns);
            best = x == null ? best : Fractions.min(best, lossAt(x));
        }
        return best;
    }

    /** The least largest error is that of the worst circuit (de la Vallee Poussin). */
    private BigFraction worstCircuit() {
        BigFraction worst = BigFraction.ZERO;
        for (BigFraction[] circuit : Algebra.circuits(design)) {
            BigFraction norm = IntStream.range(0, circuit.length)
                    .mapToObj(i -> circuit[i].abs().divide(weights.get(i)))
                    .reduce(BigFraction.ZERO, BigFraction::add);
            worst = Fractions.max(
                    worst,
                    Algebra.dot(circuit, targets.toArray(BigFraction[]::new))
                            .abs()
                            .divide(norm));
        }
        return worst;
    }

    private BigFraction bestSubset() {
        return Algebra.separableSubsets(design).stream()
                .map(subset -> IntStream.range(0, design.size())
                        .filter(i -> (subset >> i & 1) != targets.get(i).signum())
                        .mapToObj(weights::get)
                        .reduce(BigFraction.ZERO, BigFraction::add))
                .reduce(Fractions::min)
                .orElseThrow();
    }

    /** Iteratively reweighted least squares in doubles, for Huber, logistic and Poisson loss on tame tables. */
    private BigFraction iterate() {
        double[][] a = design.stream()
                .map(row ->
                        Arrays.stream(row).mapToDouble(BigFraction::doubleValue).toArray())
                .toArray(double[][]::new);
        double[] x = new double[columns];
        boolean huber = loss.kind() == Loss.Kind.HUBER;
        boolean poisson = loss.kind() == Loss.Kind.POISSON;
        double delta = huber ? loss.parameter().orElseThrow().doubleValue() : 0;
        BigFraction best = lossAt(Algebra.zeros(columns));
        for (int step = 0; step < (huber ? 3000 : poisson ? 45 : 28) && columns > 0; step++) {
            double[][] hessian = new double[columns][columns];
            double[][] gradient = new double[columns][1];
            for (int i = 0; i < a.length; i++) {
                double[] row = a[i];
                double output = IntStream.range(0, columns)
                        .mapToDouble(j -> row[j] * x[j])
                        .sum();
                double p = poisson ? Math.exp(output) : 1 / (1 + Math.exp(-output));
                double r = targets.get(i).doubleValue() - (huber ? output : p);
                double curvature = huber ? Math.min(1, delta / Math.abs(r)) : p * (poisson ? 1 : 1 - p) + 1e-13;
                double weight = weights.get(i).doubleValue();
                for (int j = 0; j < columns; j++) {
                    gradient[j][0] += weight * row[j] * (huber ? curvature * r : r);
                    for (int k = 0; k < columns; k++) {
                        hessian[j][k] += weight * curvature * row[j] * row[k];
                    }
                }
            }
            for (int j = 0; j < columns; j++) {
                gradient[j][0] -= 2 * prices.get(j).doubleValue() * x[j];
                hessian[j][j] += 2 * prices.get(j).doubleValue();
            }
            double[] move = solve(hessian, gradient);
            // A mean that must rise is overshot, so no output moves up by more than 2.
            double rise = Arrays.stream(a)
                    .mapToDouble(row -> IntStream.range(0, columns)
                            .mapToDouble(j -> row[j] * move[j])
                            .sum())
                    .reduce(2, Math::max);
            Arrays.setAll(x, j -> x[j] + move[j] * (poisson ? 2 / rise : 1));
            if (!Arrays.stream(x).allMatch(Double::isFinite)) {
                break;
            }
            boolean still = Arrays.stream(move).allMatch(entry -> Math.abs(entry) < 1e-10);
            if (!huber || still || step == 2999) {
                best = Fractions.min(
                        best,
                        lossAt(Arrays.stream(x).mapToObj(BigFraction::from).toArray(BigFraction[]::new)));
            }
            if (still) {
                break;
            }
        }
        return best;
    }

    /** Gaussian elimination of a positive definite system. */
    private static double[] solve(double[][] matrix, double[][] right) {
        for (int k = 0; k < matrix.length; k++) {
            for (int i = 0; i < matrix.length; i++) {
                double share = i == k ? 0 : matrix[i][k] / matrix[k][k];
                right[i][0] -= share * right[k][0];
                for (int j = 0; j < matrix.length; j++) {
                    matrix[i][j] -= share * matrix[k][j];
                }
            }
        }
        return IntStream.range(0, matrix.length)
                .mapToDouble(k -> right[k][0] / matrix[k][k])
                .toArray();
    }
}
