package dev.stepnet.method.local;

import dev.stepnet.problem.Shape;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.Arrays;
import java.util.Random;

/** The moves of the local search: give one neuron a fresh start, then improve neurons and laws in turn. */
final class Moves {
    private static final int MAX_SWEEPS = 4;
    private static final int MAX_STEPS = 25;

    /** After a fresh start, at most so many other neurons are improved in each sweep. */
    private static final int NEIGHBOURS = 3;

    private final Sample sample;
    private final Shape shape;
    private final Random random;
    private final Meter meter;
    private final boolean zeroOne;

    Moves(Sample sample, Shape shape, long seed, Meter meter) {
        this.sample = sample;
        this.shape = shape;
        this.random = new Random((seed * 0x9E3779B97F4A7C15L) >>> 16);
        this.meter = meter;
        zeroOne = sample.countsErrors;
    }

    /** The network in which no neuron fires. */
    FloatNetwork constant() {
        SampleEvaluator evaluator = evaluator(FloatNetwork.empty(sample, shape));
        evaluator.leastSquares(true);
        evaluator.refit(random);
        return evaluator.floats(0);
    }

    /** The base that is best for a convex surrogate, to a few digits. A stop leaves the last whole step. */
    FloatNetwork bestLaw() {
        SampleEvaluator evaluator = evaluator(FloatNetwork.empty(sample, shape));
        evaluator.leastSquares(true);
        FloatNetwork best = evaluator.floats(0);
        try {
            for (int step = 0, idle = 0; step < MAX_STEPS && idle < 2 && !sample.loss.isQuadratic(); step++) {
                evaluator.leastSquares(false);
                FloatNetwork now = evaluator.floats(0);
                idle = now.loss() < best.loss() * (1 - 1e-5) ? 0 : idle + 1;
                best = now.loss() < best.loss() ? now : best;
            }
            return best;
        } catch (Stopped e) {
            return best;
        }
    }

    /** The classifier that passes one first-layer neuron straight to the output. */
    FloatNetwork classifier(double[] neuron) {
        FloatNetwork floats = FloatNetwork.empty(sample, shape);
        floats.layers()[0][0] = neuron;
        for (int depth = 1; depth < shape.depth(); depth++) {
            floats.layers()[depth][0][0] = -0.5;
            floats.layers()[depth][0][1] = 1;
        }
        floats.laws()[0][0] = shape.hasBase() ? -0.5 : 0;
        floats.laws()[1][0] = 1;
        return evaluator(floats).floats(1);
    }

    private SampleEvaluator evaluator(FloatNetwork floats) {
        return new SampleEvaluator(sample, shape.hasBase(), floats, meter);
    }

    /** One move. Its result is never worse than the start. */
    FloatNetwork move(FloatNetwork start) {
        boolean growing = start.grown() < shape.width(0);
        int grown = growing ? start.grown() + 1 : start.grown();
        SampleEvaluator evaluator = evaluator(start);
        int depth = growing || random.nextBoolean() ? 0 : random.nextInt(shape.depth());
        int neuron = growing ? start.grown() : random.nextInt(shape.width(depth));
        // A lone classifying neuron needs no fresh start: heat takes it anywhere.
        boolean fresh = growing || random.nextInt(zeroOne && shape.width(0) == 1 ? 8 : 2) == 0;
        if (fresh) {
            restart(evaluator, depth, neuron);
        }
        double heat = StrictMath.pow(Math.sqrt(sample.size) / 2, random.nextDouble()) / 2;
        FloatNetwork best = start.copy(grown, start.loss());
        double previous = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            improve(
                    evaluator,
                    depth,
                    neuron,
                    sweep == 0 ? heat : 0.5,
                    sweep == 0 && zeroOne ? 25 << random.nextInt(4) : 8);
            for (int k = 0; k < Math.min(NEIGHBOURS, grown * shape.depth() - 1); k++) {
                int other = random.nextInt(shape.depth());
                improve(evaluator, other, random.nextInt(other == 0 ? grown : shape.width(other)), 0.5, 8);
            }
            evaluator.refit(random);
            FloatNetwork now = evaluator.floats(grown);
            best = now.loss() <= best.loss() ? now : best;
            if (!(now.loss() < previous)) {
                break;
            }
            previous = now.loss();
        }
        return best;
    }

    private void improve(SampleEvaluator evaluator, int depth, int neuron, double heat, int stepsPerWeight) {
        double[] weights = evaluator.layers[depth][neuron];
        if (depth == 0 && sample.sparse != null) {
            evaluator.set(
                    0,
                    neuron,
                    sample.sparse
                            .improve(weights, evaluator.firingCosts(0, neuron), random, meter)
                            .weights());
            return;
        }
        Annealer annealer = new Annealer(evaluator.inputs(depth), evaluator.firingCosts(depth, neuron), random, meter);
        // Long runs on large samples would hold up everything else.
        int steps = Math.min(stepsPerWeight * weights.length, 40_000_000 / sample.size);
        evaluator.set(depth, neuron, annealer.run(weights, steps, heat));
    }

    /** Puts a neuron on the best of a few random hyperplanes, and gives it a say in the output. */
    private void restart(SampleEvaluator evaluator, int depth, int neuron) {
        int last = neuron;
        for (int above = depth + 1; above < shape.depth(); above++) {
            int reader = last < shape.width(above) && isIdle(evaluator.layers[above][last])
                    ? last
                    : random.nextInt(shape.width(above));
            double[] weights = evaluator.layers[above][reader].clone();
            double sign = isIdle(weights) || random.nextBoolean() ? 1 : -1;
            weights[0] = isIdle(weights) ? -0.5 : weights[0];
            weights[last + 1] = 0;
            weights[last + 1] = 2 * sign * Arrays.stream(weights).map(Math::abs).sum();
            evaluator.layers[above][reader] = weights;
            last = reader;
        }
        if (zeroOne
                && evaluator.laws[0].length == 1
                && (depth == shape.depth() - 1 || isIdle(evaluator.laws[last + 1]))) {
            // Where the neuron fires it overrules the others, as a line of a decision list does.
            evaluator.laws[last + 1] = new double[1];
            evaluator.propagate(shape.depth());
            double sign = evaluator.isConstant() ? (evaluator.laws[0][0] > 0 ? -1 : 1) : random.nextBoolean() ? 1 : -1;
            evaluator.laws[last + 1] =
                    new double[] {sign * (evaluator.largestOutput() > 0 ? 2 * evaluator.largestOutput() : 1)};
        }
        double[] best = evaluator.layers[depth][neuron];
        double least = Double.POSITIVE_INFINITY;
        for (int attempt = 1 + random.nextInt(6); attempt > 0; attempt--) {
            double[] weights = depth == 0 && sample.sparse != null
                    ? randomStep(evaluator.inputs(0))
                    : randomHyperplane(evaluator.inputs(depth));
            place(evaluator, depth, neuron, weights);
            if (evaluator.loss() <= least) {
                least = evaluator.loss();
                best = weights;
            }
        }
        place(evaluator, depth, neuron, best);
        if (!zeroOne || evaluator.laws[0].length > 1) {
            evaluator.refit(random);
        }
    }

    private void place(SampleEvaluator evaluator, int depth, int neuron, double[] weights) {
        evaluator.set(depth, neuron, weights);
        if (!zeroOne || evaluator.laws[0].length > 1) {
            evaluator.leastSquares(true);
        }
    }

    private static boolean isIdle(double[] weights) {
        return Annealer.length(weights) == 0;
    }

    /** A hyperplane between two random rows, with a random normal that is often sparse. */
    private double[] randomHyperplane(double[][] columns) {
        double[] weights = new double[columns.length];
        boolean sparse = random.nextBoolean();
        int a = random.nextInt(sample.size);
        int b = random.nextInt(sample.size);
        weights[0] = 1e-3 * (random.nextDouble() - 0.5);
        for (int j = 1, sure = 1 + random.nextInt(Math.max(1, columns.length - 1)); j < columns.length; j++) {
            weights[j] = j == sure || !sparse || random.nextInt(columns.length) == 0 ? 2 * random.nextDouble() - 1 : 0;
            weights[0] -= weights[j] * (0.8 * columns[j][a] + 0.2 * columns[j][b]);
        }
        return weights;
    }

    /** A neuron on one random column, whose wall passes a random row. */
    private double[] randomStep(double[][] columns) {
        double[] weights = new double[columns.length];
        int column = 1 + random.nextInt(columns.length - 1);
        weights[column] = random.nextBoolean() ? 1 : -1;
        weights[0] =
                1e-6 * (random.nextDouble() - 0.5) - weights[column] * columns[column][random.nextInt(sample.size)];
        return weights;
    }
}
