package dev.stepnet.objective;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.lp.ExactSimplex;
import dev.stepnet.lp.Hinges;
import dev.stepnet.lp.Simplex;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A caller's own loss, by Kelley's method on each row: minimise the sum of the rows' {@link Tangents}, add the
 * tangents at that minimum, and repeat. The linear program's exact minimum is the bound.
 */
final class CuttingPlanes implements OutputSolver {
    private static final int MAX_ROUNDS = 200;
    private static final int MAX_EXACT_ROUNDS = 40;

    private final Problem problem;
    private final ConvexLoss function;

    CuttingPlanes(Problem problem, ConvexLoss function) {
        this.problem = problem;
        this.function = function;
    }

    /** The caller's loss, which must be a non-negative number; it may overflow. */
    static double value(ConvexLoss function, double target, double output) {
        double value = function.value(target, output);
        if (!(value >= 0)) {
            throw new BadInputException("the loss is " + value + " at target " + target + " and output " + output
                    + "; it must be at least 0");
        }
        return value;
    }

    @Override
    public Estimate estimate(CoupledCells block, Meter meter) {
        Run run = new Run(block, meter);
        run.converge();
        return new Estimate(0, run.upper);
    }

    @Override
    public Solution solve(CoupledCells block, Meter meter) {
        Run run = new Run(block, meter);
        run.converge();
        BigFraction[] best = run.rows.coefficients(new double[run.design.columns()]);
        double upper = run.atZero;
        double lower = 0;
        for (int round = 0; round < MAX_EXACT_ROUNDS && !run.isTight(lower, upper); round++) {
            double least = run.gather();
            ExactSimplex.Optimum optimum = run.solveExactly();
            lower = Math.max(lower, Fractions.roundDown(optimum.value().add(BigFraction.from(least))));
            double loss = run.cut(run.rows.outputs(optimum.x(), meter));
            if (loss < upper) {
                upper = loss;
                best = run.rows.coefficients(optimum.x(), BigFraction.ONE);
            }
            if (round == 0 && run.upperInDoubles < upper && run.isTight(lower, run.upperInDoubles)) {
                upper = run.upperInDoubles;
                best = run.rows.coefficients(run.bestInDoubles);
            }
        }
        return new Solution(
                best,
                problem.unit().multiply(BigFraction.from(lower)),
                problem.unit().multiply(BigFraction.from(upper)));
    }

    /** The state of the method on one block. */
    private final class Run {
        private final IntegerRows rows;
        private final DesignMatrix design;
        private final Meter meter;
        private final double[] targets;
        private final Tangents[] tangents;
        private final List<Tangents.Kink> kinks = new ArrayList<>();
        private final List<Integer> owners = new ArrayList<>();
        private final double totalWeight;
        private final double atZero;
        private double[] bestOutputs;
        private double upper = Double.POSITIVE_INFINITY;
        private double[] bestInDoubles;
        private double upperInDoubles;

        Run(CoupledCells block, Meter meter) {
            this.meter = meter;
            rows = new IntegerRows(problem, block, meter);
            design = rows.approximate(meter);
            targets = new double[rows.size()];
            Arrays.setAll(targets, i -> problem.customTarget(rows.tableRow(i)));
            tangents = new Tangents[rows.size()];
            Arrays.setAll(tangents, i -> new Tangents());
            totalWeight = Arrays.stream(design.w()).reduce(0, Double::sum);
            bestOutputs = new double[rows.size()];
            bestInDoubles = new double[design.columns()];
            atZero = cut(bestOutputs);
            upperInDoubles = atZero;
        }

        boolean isTight(double lower, double loss) {
            return loss - lower <= Math.max(3e-8 * loss, 3e-11 * totalWeight);
        }

        void converge() {
            for (int round = 0; round < MAX_ROUNDS; round++) {
                double lower = gather();
                Hinges lp = hinges();
                double[] x = Simplex.solve(lp, meter).x();
                for (int k = 0; k < lp.rows(); k++) {
                    double residual = lp.b()[k] - lp.dot(k, x);
                    lower += Math.max(lp.low()[k] * residual, lp.high()[k] * residual);
                }
                double[] outputs = new double[targets.length];
                Arrays.setAll(outputs, i -> design.output(i, x));
                double loss = cut(outputs);
                if (loss < upperInDoubles) {
                    upperInDoubles = loss;
                    bestInDoubles = x;
                }
                if (isTight(lower, upper)) {
                    return;
                }
            }
        }

        /** Adds the tangents at some outputs, and returns the loss there. */
        double cut(double[] outputs) {
            meter.spend(200L * outputs.length);
            CompensatedSum loss = new CompensatedSum();
            boolean finite = true;
            for (int i = 0; i < outputs.length; i++) {
                double at = outputs[i];
                double value = value(function, targets[i], at);
                finite &= Double.isFinite(value);
                loss.add(design.w()[i] * value);
                // A tangent nearer to the best outputs excludes a wild step as well, and cannot overflow.
                for (int step = 0; step < 2200 && design.w()[i] * value > 16 * upper; step++) {
                    at = (at + bestOutputs[i]) / 2;
                    value = value(function, targets[i], at);
                }
                double slope = function.subgradient(targets[i], at);
                if (!Double.isFinite(value) || !Double.isFinite(slope)) {
                    throw new BadInputException(
                            "the loss or its subgradient is not finite at target " + targets[i] + " and output " + at);
                }
                tangents[i].add(at, value, slope + 0.0);
            }
            if (finite && loss.value() < upper) {
                upper = loss.value();
                bestOutputs = outputs;
            }
            return finite ? loss.value() : Double.POSITIVE_INFINITY;
        }

        /** Lists the kinks of all rows, and returns the constant that goes with them, from below. */
        double gather() {
            kinks.clear();
            owners.clear();
            CompensatedSum least = new CompensatedSum();
            for (int i = 0; i < tangents.length; i++) {
                tangents[i].forgetAbove(1e3 * Math.max(upper, 1e-9 * totalWeight) / design.w()[i]);
                Tangents.Envelope envelope = tangents[i].envelope();
                meter.spend(200L * (1 + envelope.kinks().size()));
                least.add(design.w()[i] * envelope.least());
                for (Tangents.Kink kink : envelope.kinks()) {
                    kinks.add(kink);
                    owners.add(i);
                }
            }
            return least.atLeast(3);
        }

        private Hinges hinges() {
            int columns = design.columns();
            Hinges lp = Hinges.allocate(kinks.size(), columns);
            for (int k = 0; k < kinks.size(); k++) {
                Tangents.Kink kink = kinks.get(k);
                int i = owners.get(k);
                System.arraycopy(design.a(), i * columns, lp.a(), k * columns, columns);
                lp.b()[k] = kink.at();
                lp.low()[k] = design.w()[i] * (Math.max(kink.left(), 0) - Math.max(kink.right(), 0));
                lp.high()[k] = design.w()[i] * (Math.min(kink.right(), 0) - Math.min(kink.left(), 0));
            }
            return lp;
        }

        /** The program of {@link #hinges}, with its doubles made integers by two powers of two. */
        ExactSimplex.Optimum solveExactly() {
            int places =
                    kinks.stream().mapToInt(kink -> places(kink.at())).max().orElse(0);
            int slopes = kinks.stream()
                    .mapToInt(kink -> Math.max(places(kink.left()), places(kink.right())))
                    .max()
                    .orElse(0);
            ExactSimplex.Optimum optimum = ExactSimplex.solve(
                    k -> {
                        Tangents.Kink kink = kinks.get(k);
                        BigInteger weight = rows.weight(owners.get(k));
                        BigInteger left = integer(kink.left(), slopes).multiply(weight);
                        BigInteger right = integer(kink.right(), slopes).multiply(weight);
                        return new ExactSimplex.Row(
                                Arrays.stream(rows.design(owners.get(k)))
                                        .map(a -> a.shiftLeft(places))
                                        .toArray(BigInteger[]::new),
                                integer(kink.at(), places),
                                left.max(BigInteger.ZERO).subtract(right.max(BigInteger.ZERO)),
                                right.min(BigInteger.ZERO).subtract(left.min(BigInteger.ZERO)));
                    },
                    hinges(),
                    meter);
            int scale = places + slopes + problem.table.weights().values().bits();
            return new ExactSimplex.Optimum(optimum.x(), optimum.value().divide(Fractions.powerOfTwo(scale)));
        }
    }

    /** Enough binary places to make a double an integer. */
    private static int places(double value) {
        return value == 0 ? 0 : Math.max(0, 52 - Math.getExponent(value));
    }

    private static BigInteger integer(double value, int places) {
        int own = 52 - Math.getExponent(value);
        return BigInteger.valueOf((long) Math.scalb(value, own)).shiftLeft(places - own);
    }
}
