package dev.stepnet.method.sparse;

import dev.stepnet.loss.Loss;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Tables of some tens of rows for the sparse search: too large for the oracle, and as awkward. */
final class Tables {
    private static final List<List<String>> WEIGHTS = List.of(
            List.of("1"),
            List.of("1"),
            List.of("1"),
            List.of("0", "1", "2", "3"),
            List.of("0.61", "2.37"),
            List.of("0.3333333333333333333", "1"));

    private Tables() {}

    /** Each column has few or many values, which may be long or far apart. The target depends on the columns, faintly. */
    static Case awkward(Random random, int size, int columns, Loss loss, int width) {
        int[] levels = IntStream.range(0, columns)
                .map(j -> Case.pick(random, List.of(1, 2, 3, 6, 20, 1000, 1000)))
                .toArray();
        int[] spellings = random.ints(columns, 0, 6).toArray();
        double[] slopes = random.doubles(columns, -1, 1).toArray();
        List<String> weights = Case.pick(random, WEIGHTS);
        double noise = Case.pick(random, List.of(0.05, 0.3, 1.0));
        List<Case.Row> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            List<BigDecimal> x = new ArrayList<>();
            double signal = noise * random.nextGaussian();
            for (int j = 0; j < columns; j++) {
                int level = random.nextInt(levels[j]);
                signal += slopes[j] * ((level + 0.5) / levels[j] - 0.5);
                x.add(spelt(level, spellings[j], random));
            }
            BigDecimal y = loss.needsLabels()
                    ? BigDecimal.valueOf(signal > 0 ? 1 : 0)
                    : BigDecimal.valueOf(Math.round(20 * signal), 1);
            rows.add(new Case.Row(x, y, new BigDecimal(i == 0 ? "1" : Case.pick(random, weights))));
        }
        return Case.noisy(random, 1, columns, loss, width)
                .withRows(rows)
                .withClass(List.of(), true, random.nextInt(4) == 0 ? 2 + random.nextInt(size / 4) : 1);
    }

    private static BigDecimal spelt(int level, int spelling, Random random) {
        return switch (spelling) {
            case 0 -> BigDecimal.valueOf(level).add(BigDecimal.valueOf(random.nextInt(3), 25));
            case 1 -> BigDecimal.valueOf(level).pow(5);
            default -> BigDecimal.valueOf(level);
        };
    }

    static Problem problem(Case table, int limit) {
        return Problem.of(table.dataset(), table.modelClass().with(ModelClass.MAX_INPUTS, limit), Meter.unlimited());
    }

    static SparseSpace space(Problem problem, Roots roots) {
        return new SparseSpace(
                problem,
                DistinctPoints.by(problem.table().inputs(), problem.table().rows(), Meter.unlimited()),
                roots,
                Meter.unlimited());
    }
}
