package dev.stepnet.method.knot;

import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A table for a continuous fit, with its options. */
record KnotCase(double[] x, double[] y, double[] weights, double[][] common, int knots, int minRows) {
    /** Small whole numbers, so that inputs, targets and whole placements tie. */
    static KnotCase tied(Random random, int rows, int knots) {
        int heights = 2 + random.nextInt(8);
        double[][] common = new double[Math.max(0, random.nextInt(5) - 2)][];
        Arrays.setAll(common, j -> whole(random, rows, 0, 2 + random.nextInt(2)));
        return new KnotCase(
                whole(random, rows, -3, 2 + random.nextInt(2 * rows)),
                whole(random, rows, -2, heights),
                weights(random, rows),
                common,
                knots,
                random.nextBoolean() ? 1 : 1 + random.nextInt((rows + 1) / 2));
    }

    /** A wave with noise, on uneven inputs that are all different. */
    static KnotCase wavy(Random random, int rows, int knots) {
        double[] x = IntStream.range(0, rows)
                .mapToDouble(i -> 4 * i + random.nextInt(4))
                .toArray();
        double pace = 3 * random.nextDouble() / rows;
        int noise = 1 + random.nextInt(60);
        double[] y = Arrays.stream(x)
                .map(at -> Math.rint(100 * StrictMath.sin(pace * at) + noise * random.nextGaussian()))
                .toArray();
        double[][] common = random.nextInt(3) == 0 ? new double[][] {whole(random, rows, 0, 9)} : new double[0][];
        return new KnotCase(x, y, weights(random, rows), common, knots, random.nextInt(3) == 0 ? 3 : 1);
    }

    private static double[] whole(Random random, int rows, int least, int count) {
        return random.ints(rows, least, least + count).asDoubleStream().toArray();
    }

    /** Equal, unequal, or with zeros. */
    private static double[] weights(Random random, int rows) {
        int kind = random.nextInt(3);
        double[] weights = whole(random, rows, kind == 2 ? 0 : 1, kind == 0 ? 1 : 3);
        weights[random.nextInt(rows)] = 1;
        return weights;
    }

    KnotCase with(double[] inputs, double[] targets) {
        return new KnotCase(inputs, targets, weights, common, knots, minRows);
    }

    private List<String> commonNames() {
        return IntStream.range(0, common.length).mapToObj(j -> "z" + j).toList();
    }

    Dataset data() {
        Dataset.Builder data = Dataset.builder().column("x", x).target(y).weights(weights);
        IntStream.range(0, common.length).forEach(j -> data.column("z" + j, common[j]));
        return data.build();
    }

    Trainer.Builder trainer() {
        return Trainer.builder()
                .inputs(List.of("x"))
                .continuous()
                .layers(knots)
                .common(commonNames())
                .minRows(minRows);
    }

    RunContext run() {
        ModelClass asked = ModelClass.USUAL
                .with(ModelClass.INPUTS, List.of("x"))
                .with(ModelClass.CONTINUOUS, true)
                .with(ModelClass.LAYERS, List.of(knots))
                .with(ModelClass.COMMON, commonNames())
                .with(ModelClass.MIN_ROWS, minRows);
        return new RunContext(
                Problem.of(data(), asked.resolve(data(), false), Meter.unlimited()),
                RunSettings.quiet(0, 1, new Deadline(null, () -> false)),
                null);
    }

    @Override
    public String toString() {
        return Arrays.deepToString(new Object[] {x, y, weights, common, knots, minRows});
    }
}
