package dev.stepnet.method.columns;

import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Moves one neuron along random lines while its correlation with the duals grows. It holds one thread's buffers. */
final class HalfspaceAscent {
    /** On many points, a halfspace that will do is worth more than the top: with one in hand, climb for this much work. */
    private static final long ENOUGH_WORK = 20_000_000;

    private final FloatPoints floats;
    private final double[] duals;
    private final Meter meter;
    private final LineSearch line;
    private final double[] oriented;
    private final double[] values;
    private final double[] speeds;
    private final Random random = new Random(0);

    HalfspaceAscent(FloatPoints floats, double[] duals, Meter meter) {
        this.floats = floats;
        this.duals = duals;
        this.meter = meter;
        line = new LineSearch(floats.size());
        oriented = new double[floats.size()];
        values = new double[floats.size()];
        speeds = new double[floats.size()];
    }

    /** A neuron on the points' coordinates, with its absolute correlation. */
    record Top(double[] weights, double correlation) {}

    /**
     * Climbs to a top, or on many points for a while if that takes it above a threshold.
     *
     * @param start null to start anywhere
     * @param shaken whether to leave the start by a random jump
     */
    Top climb(@Nullable HalfspaceColumn start, boolean shaken, double threshold, long seed) {
        random.setSeed(seed);
        long enough = meter.used() + ENOUGH_WORK;
        double[] weights = start == null ? anywhere() : unit(start.guide());
        if (shaken) {
            meter.spend(floats.evaluate(weights, values));
            Vectors.add(weights, between(0.05, 0.7), turn());
        }
        meter.spend(floats.evaluate(unit(weights), values));
        System.arraycopy(duals, 0, oriented, 0, duals.length);
        Vectors.scale(oriented, correlation() < 0 ? -1 : 1);
        double best = correlation();
        double reach = between(0.05, 2);
        int inputs = floats.inputs();
        int patience = Math.min(30, inputs * (inputs + 1) / 2 + 1);
        for (int left = 6 * patience, idle = 0;
                left > 0 && idle < patience && (best <= threshold || meter.used() < enough);
                left--) {
            double[] direction = direction();
            meter.spend(floats.evaluate(direction, speeds));
            double step = line.step(values, speeds, oriented, reach, 0.2 + 0.6 * random.nextDouble());
            Vectors.add(weights, step, direction);
            Vectors.add(values, step, speeds);
            meter.spend(300 + 4L * floats.size() + 15L * line.crossings());
            double now = correlation();
            idle = now > best ? 0 : idle + 1;
            best = now;
        }
        return new Top(unit(weights), best);
    }

    private double correlation() {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += Math.copySign(1, values[i]) * oriented[i];
        }
        return sum;
    }

    private double[] anywhere() {
        return through(randomWeights(), random.nextInt(floats.size()));
    }

    private double[] direction() {
        return floats.inputs() > 2 && random.nextInt(6) == 0 ? gradient() : turn();
    }

    /** Turns the wall about a point near it, or shifts it. */
    private double[] turn() {
        if (random.nextInt(8) == 0 || floats.inputs() == 1) {
            double[] shift = new double[floats.columns().length];
            shift[0] = 1;
            return shift;
        }
        int pivot = random.nextInt(floats.size());
        for (int left = (int) between(1, Math.min(1000, floats.size())), point = pivot; left > 0; left--) {
            point = (point + 7919) % floats.size();
            pivot = Math.abs(values[point]) < Math.abs(values[pivot]) ? point : pivot;
        }
        return through(randomWeights(), pivot);
    }

    /** Weights on a few inputs. */
    private double[] randomWeights() {
        double[] weights = new double[floats.columns().length];
        for (int left = (int) between(1, Math.min(12, 2 * floats.inputs() + 1)); left > 0; left--) {
            weights[1 + random.nextInt(floats.inputs())] = random.nextDouble() - 0.5;
        }
        return weights;
    }

    private double[] through(double[] weights, int point) {
        for (int j = 1; j < weights.length; j++) {
            weights[0] -= weights[j] * floats.columns()[j][point];
        }
        return unit(weights);
    }

    /** The steepest ascent of the correlation of a neuron whose step is smoothed over a random width. */
    private double[] gradient() {
        double sharpness = between(1, 30);
        for (int i = 0; i < speeds.length; i++) {
            double spread = 1 + sharpness * sharpness * values[i] * values[i];
            speeds[i] = oriented[i] / (spread * spread);
        }
        double[] gradient = new double[floats.columns().length];
        for (int j = 0; j < gradient.length; j++) {
            gradient[j] = Vectors.dot(speeds, floats.columns()[j]);
        }
        meter.spend((long) floats.size() * (gradient.length + 4) / 2);
        return unit(gradient);
    }

    /** A number whose logarithm is uniform. */
    private double between(double low, double high) {
        return low * StrictMath.exp(random.nextDouble() * StrictMath.log(high / low));
    }

    private static double[] unit(double[] vector) {
        double length = Math.sqrt(Vectors.dot(vector, vector));
        Vectors.scale(vector, length > 0 ? 1 / length : 0);
        return vector;
    }
}
