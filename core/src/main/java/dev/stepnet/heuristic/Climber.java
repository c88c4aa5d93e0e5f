package dev.stepnet.heuristic;

import dev.stepnet.loss.Loss;
import dev.stepnet.search.Shape;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.Random;

/** The moves of the local search: give one neuron a fresh start, then improve neurons and laws in turn. */
final class Climber {
    private static final int MAX_SWEEPS = 4;

    /** After a fresh start, at most so many other neurons are improved in each sweep. */
    private static final int NEIGHBOURS = 3;

    private final Sample sample;
    private final Shape shape;
    private final Random random;
    private final Meter meter;
    private final boolean zeroOne;

    Climber(Sample sample, Shape shape, long seed, Meter meter) {
        this.sample = sample;
        this.shape = shape;
        this.random = new Random((seed * 0x9E3779B97F4A7C15L) >>> 16);
        this.meter = meter;
        zeroOne = sample.loss.kind == Loss.Kind.ZERO_ONE;
    }

    /** The network in which no neuron fires. */
    Sketch constant() {
        Workbench bench = bench(Sketch.empty(sample, shape));
        bench.leastSquares(true);
        bench.refit(random);
        return bench.sketch(0);
    }

    /** The classifier that passes one first-layer neuron straight to the output. */
    Sketch classifier(double[] neuron) {
        Sketch sketch = Sketch.empty(sample, shape);
        sketch.layers()[0][0] = neuron;
        for (int depth = 1; depth < shape.depth(); depth++) {
            sketch.layers()[depth][0][0] = -0.5;
            sketch.layers()[depth][0][1] = 1;
        }
        sketch.laws()[0][0] = shape.hasBase() ? -0.5 : 0;
        sketch.laws()[1][0] = 1;
        return bench(sketch).sketch(1);
    }

    private Workbench bench(Sketch sketch) {
        return new Workbench(sample, shape.hasBase(), sketch, meter);
    }

    /** One move. Its result is never worse than the start. */
    Sketch move(Sketch start) {
        boolean growing = start.grown() < shape.width(0);
        int grown = growing ? start.grown() + 1 : start.grown();
        Workbench bench = bench(start);
        int depth = growing || random.nextBoolean() ? 0 : random.nextInt(shape.depth());
        int neuron = growing ? start.grown() : random.nextInt(shape.width(depth));
        // A lone classifying neuron needs no fresh start: heat takes it anywhere.
        boolean fresh = growing || random.nextInt(zeroOne && shape.width(0) == 1 ? 8 : 2) == 0;
        if (fresh) {
            restart(bench, depth, neuron);
        }
        double heat = StrictMath.pow(Math.sqrt(sample.size) / 2, random.nextDouble()) / 2;
        Sketch best = start.copy(grown, start.loss());
        double previous = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            improve(bench, depth, neuron, sweep == 0 ? heat : 0.5, sweep == 0 && zeroOne ? 25 << random.nextInt(4) : 8);
            for (int k = 0; k < Math.min(NEIGHBOURS, grown * shape.depth() - 1); k++) {
                int other = random.nextInt(shape.depth());
                improve(bench, other, random.nextInt(other == 0 ? grown : shape.width(other)), 0.5, 8);
            }
            bench.refit(random);
            Sketch now = bench.sketch(grown);
            best = now.loss() <= best.loss() ? now : best;
            if (!(now.loss() < previous)) {
                break;
            }
            previous = now.loss();
        }
        return best;
    }

    private void improve(Workbench bench, int depth, int neuron, double heat, int stepsPerWeight) {
        double[] weights = bench.layers[depth][neuron];
        Annealer annealer = new Annealer(bench.inputs(depth), bench.firingCosts(depth, neuron), random, meter);
        // Long runs on large samples would hold up everything else.
        int steps = Math.min(stepsPerWeight * weights.length, 40_000_000 / sample.size);
        bench.set(depth, neuron, annealer.run(weights, steps, heat));
    }

    /** Puts a neuron on the best of a few random hyperplanes, and gives it a say in the output. */
    private void restart(Workbench bench, int depth, int neuron) {
        int last = neuron;
        for (int above = depth + 1; above < shape.depth(); above++) {
            int reader = last < shape.width(above) && isIdle(bench.layers[above][last])
                    ? last
                    : random.nextInt(shape.width(above));
            double[] weights = bench.layers[above][reader].clone();
            double sign = isIdle(weights) || random.nextBoolean() ? 1 : -1;
            weights[0] = isIdle(weights) ? -0.5 : weights[0];
            weights[last + 1] = 0;
            weights[last + 1] = 2 * sign * Arrays.stream(weights).map(Math::abs).sum();
            bench.layers[above][reader] = weights;
            last = reader;
        }
        if (zeroOne && bench.laws[0].length == 1 && (depth == shape.depth() - 1 || isIdle(bench.laws[last + 1]))) {
            // Where the neuron fires it overrules the others, as a line of a decision list does.
            bench.laws[last + 1] = new double[1];
            bench.propagate(shape.depth());
            double sign = bench.isConstant() ? (bench.laws[0][0] > 0 ? -1 : 1) : random.nextBoolean() ? 1 : -1;
            bench.laws[last + 1] = new double[] {sign * (bench.largestOutput() > 0 ? 2 * bench.largestOutput() : 1)};
        }
        double[] best = bench.layers[depth][neuron];
        double least = Double.POSITIVE_INFINITY;
        for (int attempt = 1 + random.nextInt(6); attempt > 0; attempt--) {
            double[] weights = randomHyperplane(bench.inputs(depth));
            place(bench, depth, neuron, weights);
            if (bench.loss() <= least) {
                least = bench.loss();
                best = weights;
            }
        }
        place(bench, depth, neuron, best);
        if (!zeroOne || bench.laws[0].length > 1) {
            bench.refit(random);
        }
    }

    private void place(Workbench bench, int depth, int neuron, double[] weights) {
        bench.set(depth, neuron, weights);
        if (!zeroOne || bench.laws[0].length > 1) {
            bench.leastSquares(true);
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
}
