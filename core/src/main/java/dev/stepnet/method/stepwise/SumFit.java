package dev.stepnet.method.stepwise;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some neurons with their coefficients. Each method gives a changed copy.
 *
 * <p>The Hessian costs far more than a gradient, so it is kept at the curvatures of some earlier moment. It guides the
 * solve and ranks new neurons, and is worked out again only when the curvatures have drifted.
 */
final class SumFit {
    private static final int MAX_STEPS = 60;
    private static final int STEPS_PER_HESSIAN = 10;

    /** The outputs at some coefficients, and what the loss makes of them. */
    private record State(
            double[] coefficients,
            double[] outputs,
            double[] residuals,
            double[] curvatures,
            double loss,
            double objective) {}

    final SumDesign design;
    final List<FloatNeuron> neurons;

    /** The base's columns, and then those of each neuron's term. */
    final List<double[]> columns;

    /** The curvatures that the Hessian was made from. */
    final double[] curvatures;

    /** Each column's ridge. */
    private final double[] ridges;

    /** Packed, and without the ridges. */
    private final double[] hessian;

    private final State state;
    private double @Nullable [] factor;

    private SumFit(
            SumDesign design,
            List<FloatNeuron> neurons,
            List<double[]> columns,
            double[] ridges,
            double[] curvatures,
            double[] hessian,
            State state) {
        this.ridges = ridges;
        this.design = design;
        this.neurons = neurons;
        this.columns = columns;
        this.curvatures = curvatures;
        this.hessian = hessian;
        this.state = state;
    }

    /** The base at 0, without neurons. */
    static SumFit empty(SumDesign design, Meter meter) {
        double[] ridges = new double[design.base.size()];
        Arrays.setAll(ridges, column -> column == 0 ? 0 : design.ridge);
        State start = state(design, ridges, new double[ridges.length], new double[design.rows()], meter);
        return new SumFit(design, List.of(), design.base, ridges, start.curvatures, new double[0], start)
                .withNewHessian(meter);
    }

    private static State state(
            SumDesign design, double[] ridges, double[] coefficients, double[] outputs, Meter meter) {
        meter.spend(300 + design.loss.work * outputs.length);
        double[] residuals = new double[outputs.length];
        double[] curvatures = new double[outputs.length];
        double loss = design.loss.at(design.targets, design.table.weights(), outputs, residuals, curvatures);
        return new State(coefficients, outputs, residuals, curvatures, loss, loss + ridgeOf(ridges, coefficients));
    }

    private static double ridgeOf(double[] ridges, double[] coefficients) {
        double sum = 0;
        for (int k = 0; k < coefficients.length; k++) {
            sum += ridges[k] * coefficients[k] * coefficients[k];
        }
        return sum;
    }

    int width() {
        return neurons.size();
    }

    double objective() {
        return state.objective;
    }

    double loss() {
        return state.loss;
    }

    double[] coefficients() {
        return state.coefficients;
    }

    /** Half of each row's downhill slope. */
    double[] residuals() {
        return state.residuals;
    }

    /** The first column of a neuron's term, which is 1 where the neuron fires. */
    int columnOf(int neuron) {
        return design.base.size() + neuron * design.term.length;
    }

    double hessian(int a, int b) {
        return hessian[Cholesky.at(Math.max(a, b), Math.min(a, b))] + (a == b ? ridges[a] : 0);
    }

    /** The Hessian's Cholesky factor. */
    double[] factor(Meter meter) {
        if (factor == null) {
            meter.spend((long) hessian.length * columns.size() / 2);
            double[] whole = hessian.clone();
            IntStream.range(0, ridges.length).forEach(k -> whole[Cholesky.at(k, k)] += ridges[k]);
            factor = Cholesky.factorWithRidge(whole, columns.size(), 1e-14);
        }
        return factor;
    }

    static double[] product(double[] a, double[] b) {
        double[] product = new double[a.length];
        for (int i = 0; i < product.length; i++) {
            product[i] = a[i] * b[i];
        }
        return product;
    }

    /** The Hessian of some columns, given that of the first so many. */
    private double[] extend(double[] known, int count, List<double[]> all, double[] weights, Meter meter) {
        double[] whole = Arrays.copyOf(known, Cholesky.size(all.size()));
        for (int a = count; a < all.size(); a++) {
            meter.spend((a + 3L) * weights.length * 2 / 3);
            double[] weighted = product(all.get(a), weights);
            for (int b = 0; b <= a; b++) {
                whole[Cholesky.at(a, b)] = Vectors.dot(weighted, all.get(b));
            }
        }
        return whole;
    }

    private SumFit withNewHessian(Meter meter) {
        return new SumFit(
                design,
                neurons,
                columns,
                ridges,
                state.curvatures,
                extend(new double[0], 0, columns, state.curvatures, meter),
                state);
    }

    /** The same, with a new Hessian if the curvatures have moved by more than this share since the last. */
    SumFit refreshed(double drift, Meter meter) {
        double moved = 0;
        for (int i = 0; i < curvatures.length; i++) {
            moved += Math.abs(curvatures[i] - state.curvatures[i]);
        }
        meter.spend(2L * curvatures.length);
        return moved > drift * Vectors.norm(state.curvatures) ? withNewHessian(meter) : this;
    }

    /** One more neuron, with a term of 0. */
    SumFit with(FloatNeuron neuron, Meter meter) {
        double[] fires = neuron.column();
        List<double[]> more = new ArrayList<>(columns);
        for (int j = 0; j < design.term.length; j++) {
            more.add(j == 0 ? fires : product(fires, design.term[j]));
        }
        List<FloatNeuron> wider = new ArrayList<>(neurons);
        wider.add(neuron);
        double[] moreRidges = Arrays.copyOf(ridges, more.size());
        Arrays.fill(moreRidges, ridges.length, more.size(), design.ridge);
        return new SumFit(
                design,
                wider,
                more,
                moreRidges,
                curvatures,
                extend(hessian, columns.size(), more, curvatures, meter),
                new State(
                        Arrays.copyOf(state.coefficients, more.size()),
                        state.outputs,
                        state.residuals,
                        state.curvatures,
                        state.loss,
                        state.objective));
    }

    /**
     * One neuron fewer, with the other coefficients as they are. Its residuals are those of the quadratic model at this
     * fit, which is the better guide to a neuron that could take the place.
     */
    SumFit without(int neuron, Meter meter) {
        int from = columnOf(neuron);
        int to = columnOf(neuron + 1);
        int[] kept = IntStream.range(0, columns.size())
                .filter(k -> k < from || k >= to)
                .toArray();
        double[] outputs = state.outputs.clone();
        double[] residuals = state.residuals.clone();
        for (int k = from; k < to; k++) {
            meter.spend(4L * outputs.length + hessian.length);
            Vectors.add(outputs, -state.coefficients[k], columns.get(k));
            Vectors.add(residuals, state.coefficients[k], product(columns.get(k), curvatures));
        }
        double[] smaller = new double[Cholesky.size(kept.length)];
        for (int a = 0; a < kept.length; a++) {
            for (int b = 0; b <= a; b++) {
                smaller[Cholesky.at(a, b)] = hessian[Cholesky.at(kept[a], kept[b])];
            }
        }
        List<FloatNeuron> narrower = new ArrayList<>(neurons);
        narrower.remove(neuron);
        double[] coefficients =
                Arrays.stream(kept).mapToDouble(k -> state.coefficients[k]).toArray();
        return new SumFit(
                design,
                narrower,
                Arrays.stream(kept).mapToObj(columns::get).toList(),
                Arrays.stream(kept).mapToDouble(k -> ridges[k]).toArray(),
                curvatures,
                smaller,
                new State(
                        coefficients,
                        outputs,
                        residuals,
                        state.curvatures,
                        Double.POSITIVE_INFINITY,
                        Double.POSITIVE_INFINITY));
    }

    /** The same with each neuron standing for so many copies, which share its term and so pay that much less. */
    SumFit withCopies(double[] copies) {
        double[] shared = ridges.clone();
        for (int j = 0; j < copies.length; j++) {
            Arrays.fill(shared, columnOf(j), columnOf(j + 1), design.ridge / copies[j]);
        }
        return new SumFit(
                design,
                neurons,
                columns,
                shared,
                curvatures,
                hessian,
                new State(
                        state.coefficients,
                        state.outputs,
                        state.residuals,
                        state.curvatures,
                        state.loss,
                        state.loss + ridgeOf(shared, state.coefficients)));
    }

    /** The length of a neuron's term, whose square the ridge prices. */
    double termLength(int neuron) {
        double[] term = Arrays.copyOfRange(state.coefficients, columnOf(neuron), columnOf(neuron + 1));
        return Math.sqrt(Vectors.dot(term, term));
    }

    /** Half the objective's downhill slope in each coefficient. */
    private double[] gradient(State at, Meter meter) {
        meter.spend((long) columns.size() * design.rows() * 2 / 3);
        double[] gradient = new double[columns.size()];
        Arrays.setAll(gradient, k -> Vectors.dot(columns.get(k), at.residuals) - ridges[k] * at.coefficients[k]);
        return gradient;
    }

    private double[] newtonStep(double[] gradient, Meter meter) {
        double[] step = gradient.clone();
        meter.spend(2L * hessian.length);
        Cholesky.forward(factor(meter), step.length, step);
        Cholesky.backward(factor(meter), step.length, step);
        return step;
    }

    private double[] outputsOf(double[] coefficients, Meter meter) {
        meter.spend((long) columns.size() * design.rows() / 2);
        double[] outputs = new double[design.rows()];
        for (int k = 0; k < coefficients.length; k++) {
            Vectors.add(outputs, coefficients[k], columns.get(k));
        }
        return outputs;
    }

    /** The residuals that the quadratic model would leave at its best coefficients. */
    double[] residualsAtBest(Meter meter) {
        double[] residuals = state.residuals.clone();
        Vectors.add(residuals, -1, product(curvatures, outputsOf(newtonStep(gradient(state, meter), meter), meter)));
        return residuals;
    }

    /**
     * The best coefficients, by conjugate gradients with the Hessian as their preconditioner.
     *
     * @param tolerance the share of the objective that may be left
     * @param toBeat the solve is given up once it is far from likely to get below this
     */
    SumFit solved(double tolerance, double toBeat, Meter meter) {
        SumFit guide = this;
        State at =
                Double.isFinite(state.loss) ? state : state(design, ridges, state.coefficients, state.outputs, meter);
        double[] direction = new double[columns.size()];
        double[] before = direction;
        double lastGain = Double.POSITIVE_INFINITY;
        for (int step = 1; step <= MAX_STEPS; step++) {
            if (step % STEPS_PER_HESSIAN == 0) {
                guide = guide.at(at).withNewHessian(meter);
                lastGain = Double.POSITIVE_INFINITY;
            }
            double[] gradient = gradient(at, meter);
            double[] next = guide.newtonStep(gradient, meter);
            double gain = Vectors.dot(gradient, next);
            if (!(gain > tolerance * at.objective) || (step > 1 && at.objective - 4 * gain > toBeat)) {
                break;
            }
            Vectors.add(next, Math.max(0, (gain - Vectors.dot(before, next)) / lastGain), direction);
            direction = next;
            State moved = along(at, direction, Vectors.dot(gradient, direction), meter);
            if (moved == null) {
                break;
            }
            at = moved;
            before = gradient;
            lastGain = gain;
        }
        return guide.at(at);
    }

    private SumFit at(State other) {
        SumFit moved = new SumFit(design, neurons, columns, ridges, curvatures, hessian, other);
        moved.factor = factor;
        return moved;
    }

    /** Newton's step on a line, shortened until it gains. Null if none does. */
    private @Nullable State along(State from, double[] direction, double slope, Meter meter) {
        double[] change = outputsOf(direction, meter);
        double length = slope / (Vectors.dot(product(change, change), from.curvatures) + ridgeOf(ridges, direction));
        for (int attempt = 0; attempt < 16 && Double.isFinite(length); attempt++, length /= 4) {
            double[] coefficients = from.coefficients.clone();
            double[] outputs = from.outputs.clone();
            Vectors.add(coefficients, length, direction);
            Vectors.add(outputs, length, change);
            State next = state(design, ridges, coefficients, outputs, meter);
            if (next.objective < from.objective) {
                return next;
            }
        }
        return null;
    }
}
