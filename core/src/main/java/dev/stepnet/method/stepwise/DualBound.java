package dev.stepnet.method.stepwise;

import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.objective.PoissonLoss;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.Ridge;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A lower bound on every ridged network of one hidden layer, from any numbers u on the rows.
 *
 * <p>A row's loss at an output o is at least c(u) - u o, where c is the least of the loss plus u o. So the objective is
 * at least sum c(u), less sum u o, plus the ridge. If the u sum to 0, the base's constant drops out. Any other
 * coefficient b then adds price x b^2 - b x its column's product with u, which is at least -product^2 / 4 price. Every
 * neuron is charged as the worst one, and not as the next worst, since a layer may hold copies of it.
 *
 * <p>The u are whole multiples of a power of two, so that their sum is exactly 0. All else is rounded safely.
 */
final class DualBound {
    /** The sum of the absolute integers stays below two to this power, so that doubles hold every partial sum. */
    private static final int BITS = 50;

    /**
     * A bound, with the neurons that lower it most.
     *
     * @param lower in the problem's unit
     * @param worst for each input, the step that is charged most; the worst of all comes first
     */
    record Result(double lower, List<FloatNeuron> worst) {}

    private record Charged(FloatNeuron neuron, double charge) {}

    private final Problem problem;
    private final Ridge ridge;
    private final List<SortedDirection> inputs;
    private final int width;
    private final SmoothLoss loss;
    private final double[] weights;
    private final double[] targets;
    private final Meter meter;

    DualBound(Problem problem, List<SortedDirection> inputs, Meter meter) {
        this.problem = problem;
        this.inputs = inputs;
        this.meter = meter;
        ridge = Objects.requireNonNull(problem.ridge());
        width = problem.shape().width(0);
        loss = SmoothLoss.of(problem.modelClass().loss()).orElseThrow();
        IntegerTable table = problem.table();
        weights = IntStream.range(0, table.rows())
                .mapToDouble(table.weights()::scaled)
                .toArray();
        double unit = loss == SmoothLoss.POISSON ? problem.target().scaledUnit().doubleValue() : 1;
        targets = IntStream.range(0, table.rows())
                .mapToDouble(row -> loss == SmoothLoss.LOGISTIC
                        ? (table.isPositive(row) ? 1 : -1)
                        : problem.target().scaled(row) * unit)
                .toArray();
    }

    /** The bound from about the downhill slopes of a fit's loss, or from a share of them if that gives more. */
    Result of(SumFit fit) {
        double scale = 2
                * fit.design
                        .unit()
                        .divide(fit.design.outputUnit())
                        .multiply(loss == SmoothLoss.SQUARED ? problem.target().scaledUnit() : BigFraction.ONE)
                        .divide(problem.unit())
                        .doubleValue();
        double[] slopes = fit.residuals().clone();
        Vectors.scale(slopes, scale);
        return of(slopes);
    }

    /** The bound from any guess at the u, in the problem's unit for each unit of the scaled target. */
    Result of(double[] guess) {
        double[] duals = feasible(guess);
        int size = problem.termSize();
        double[][] products = new double[size][];
        double[] errors = new double[size];
        double[] prices = new double[size];
        double charge = 0;
        for (int entry = 0; entry < problem.lawSize(); entry++) {
            meter.spend(6L * duals.length);
            double[] product = new double[duals.length];
            double error = products(entry, duals, product);
            // A constant column less its mean is 0 on every row with a dual.
            double price = ridge.isConstantColumn(entry) ? Double.POSITIVE_INFINITY : ridge.scaledPrice(entry);
            if (entry > 0 && problem.hasBase()) {
                charge += charge(sum(product), error, price);
            }
            if (entry < size) {
                products[entry] = product;
                errors[entry] = error;
                prices[entry] = price;
            }
        }
        List<Charged> steps = inputs.stream()
                .map(input -> worstStep(input, products, errors, prices))
                .sorted(Comparator.comparingDouble(Charged::charge).reversed())
                .toList();
        boolean onlySteps = problem.modelClass().maxInputs() == 1;
        charge += width * (onlySteps ? steps.get(0).charge : ofAnyRows(products, errors, prices));
        return new Result(
                bestShare(duals, charge * (1 + (problem.lawSize() + 12) * Rounding.EPSILON) + Rounding.TINY),
                steps.stream().map(Charged::neuron).toList());
    }

    /** Duals near the guess at which every c(u) is finite, and whose sum is 0 if there is a base. */
    private double[] feasible(double[] guess) {
        meter.spend(15L * guess.length);
        double[] duals = new double[guess.length];
        Arrays.setAll(
                duals,
                row -> !Double.isFinite(guess[row]) || weights[row] < 1e-100 ? 0 : withinDomain(row, guess[row]));
        double norm = Vectors.norm(duals);
        if (!(norm > 1e-100 && norm < 1e100)) {
            return new double[guess.length];
        }
        double unit = Math.scalb(1.0, Math.getExponent(norm) + 1 - BITS);
        double excess = problem.hasBase() ? sum(duals) : 0;
        double share = Math.max(0, (norm - Math.abs(excess)) / (norm + Math.abs(excess)));
        long[] whole = new long[duals.length];
        Arrays.setAll(whole, row -> (long) (duals[row] * (duals[row] * excess > 0 ? share : 1) / unit));
        // Every change is towards 0, which keeps a dual feasible.
        long left = problem.hasBase() ? Arrays.stream(whole).sum() : 0;
        for (int row = 0; left != 0; row++) {
            long taken = left > 0 ? Math.max(0, Math.min(left, whole[row])) : Math.min(0, Math.max(left, whole[row]));
            whole[row] -= taken;
            left -= taken;
        }
        Arrays.setAll(duals, row -> whole[row] * unit);
        return duals;
    }

    /** A dual stands for a chance under logistic loss, and for the mean y - u / w under Poisson loss. */
    private double withinDomain(int row, double dual) {
        double most = weights[row] * (1 - 1e-9);
        return switch (loss) {
            case SQUARED -> dual;
            case LOGISTIC -> targets[row] * Math.max(0, Math.min(targets[row] * dual, most));
            case POISSON -> Math.min(dual, most * targets[row]);
        };
    }

    private static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    /** Writes the duals times an entry of the law less its mean, and returns the most that a sum or a difference of two sums of those errs by. */
    private double products(int entry, double[] duals, double[] into) {
        if (entry == 0) {
            System.arraycopy(duals, 0, into, 0, duals.length);
            return 0;
        }
        IntegerColumn column = problem.table().regressors().get(entry - 1);
        double mean = ridge.scaledMean(entry);
        double magnitude = 0;
        for (int row = 0; row < duals.length; row++) {
            double value = column.scaled(row);
            into[row] = duals[row] * (value - mean);
            magnitude += Math.abs(duals[row]) * (Math.abs(value) + Math.abs(mean));
        }
        return 2 * (duals.length + 10.0) * Rounding.EPSILON * magnitude + 1e-140;
    }

    private static double charge(double product, double error, double price) {
        double most = Math.abs(product) + error;
        return most == 0 ? 0 : most * (most / (4 * price));
    }

    /** Either side of every threshold of one input, and a neuron that always fires. */
    private Charged worstStep(SortedDirection input, double[][] products, double[] errors, double[] prices) {
        int[] order = input.order();
        int[] cuts = input.cuts();
        meter.spend(products.length * (3L * order.length + 8L * cuts.length));
        double[] above = new double[cuts.length + 1];
        double[] below = new double[cuts.length + 1];
        for (int entry = 0; entry < products.length; entry++) {
            double total = sum(products[entry]);
            double before = 0;
            for (int k = 0, i = 0; k <= cuts.length; k++) {
                for (int end = k == 0 ? 0 : cuts[k - 1]; i < end; i++) {
                    before += products[entry][order[i]];
                }
                above[k] += charge(total - before, errors[entry], prices[entry]);
                below[k] += charge(before, errors[entry], prices[entry]);
            }
        }
        int worst = 0;
        double most = 0;
        for (int k = 0; k <= cuts.length; k++) {
            if (above[k] > most || below[k] > most) {
                most = Math.max(above[k], below[k]);
                worst = k;
            }
        }
        return new Charged(
                new FloatNeuron(input, worst == 0 ? 0 : cuts[worst - 1], above[worst] >= below[worst]), most);
    }

    /** No neuron, on however many inputs, does worse than all the rows of one sign. */
    private double ofAnyRows(double[][] products, double[] errors, double[] prices) {
        double charge = 0;
        for (int entry = 0; entry < products.length; entry++) {
            double most = (Vectors.norm(products[entry]) + Math.abs(sum(products[entry]))) / 2;
            charge += charge(most * (1 + Rounding.EPSILON), errors[entry], prices[entry]);
        }
        return charge;
    }

    /** Any share of the duals is feasible, and is charged its square. The bound is concave in the share. */
    private double bestShare(double[] duals, double charge) {
        double best = Double.NEGATIVE_INFINITY;
        for (double share = 1, step = 1.0 / 32; share > 1e-12; share /= 1 + step, step = Math.min(1, 2 * step)) {
            double bound = conjugates(duals, share) - share * share * charge * (1 + 4 * Rounding.EPSILON);
            if (!(bound > best)) {
                break;
            }
            best = bound;
        }
        return Rounding.down(best, 2);
    }

    /** The sum of c(share x u), from below. */
    private double conjugates(double[] duals, double share) {
        meter.spend((loss == SmoothLoss.SQUARED ? 4L : 70L) * duals.length);
        double sum = 0;
        double magnitude = 0;
        for (int row = 0; row < duals.length; row++) {
            if (duals[row] == 0) {
                continue;
            }
            double u = share * duals[row];
            double gain;
            double cost = 0;
            if (loss == SmoothLoss.SQUARED) {
                gain = u * targets[row];
                cost = u * u / (4 * weights[row]);
            } else if (loss == SmoothLoss.LOGISTIC) {
                gain = weights[row] * entropy(Math.abs(u) / weights[row]);
            } else {
                // The least lies at the mean y - u / w. One that is d off gives at most w d^2 / mean more.
                double mean = targets[row] - u / weights[row];
                double off = 4 * Rounding.EPSILON * (targets[row] + Math.abs(u) / weights[row]);
                double rowLoss = weights[row] * PoissonLoss.atMean(targets[row], mean);
                gain = u * StrictMath.log(mean);
                cost = weights[row] * off * (off / mean);
                sum += rowLoss * (1 - PoissonLoss.ROUNDINGS * Rounding.EPSILON);
                magnitude += 2 * rowLoss + Math.abs(u);
            }
            sum += gain - cost;
            magnitude += Math.abs(gain) + cost;
        }
        return sum - (duals.length + 16.0) * Rounding.EPSILON * magnitude - Rounding.TINY;
    }

    /** From below, for a chance that is a few roundings off. The entropy rises towards a chance of a half. */
    private static double entropy(double chance) {
        double p = Math.min(chance, 1 - chance) - 4 * Rounding.EPSILON * chance;
        return p > 0 ? -(p * StrictMath.log(p) + (1 - p) * StrictMath.log1p(-p)) : 0;
    }
}
