package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Workers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Series for tests, and their optima by the plain recurrence on every piece. */
final class Samples {
    private static final List<List<String>> WEIGHTS = List.of(
            List.of("1"),
            List.of("1"),
            List.of("0", "0", "1", "2.5"),
            List.of("1e-12", "1", "1e6"),
            List.of("0.3333333333333333333", "0.6666666666666666667", "1"));

    private Samples() {}

    /**
     * Steps, trends, plateaus or plain noise, with ties in the input. Column 1 is a dummy, 2 is noise and 3 twice the
     * input. A tame series has no jumps or offsets that dwarf its noise.
     */
    static Case series(Random random, int size, Loss loss, boolean tame, int breaks) {
        List<String> weights = Case.pick(random, tame ? WEIGHTS.subList(0, 3) : WEIGHTS);
        BigDecimal jump =
                new BigDecimal(Case.pick(random, tame ? List.of("0", "1") : List.of("0", "1", "1e5", "1e13")));
        BigDecimal offset = new BigDecimal(!tame && random.nextInt(3) == 0 ? "1e9" : "0");
        int noise = Case.pick(random, List.of(1, 2, 300, 300, 300));
        int trend = random.nextInt(4) == 0 ? 7 : 0;
        boolean ties = random.nextBoolean();
        List<Case.Row> rows = new ArrayList<>();
        for (int i = 0, x = 0, level = 0; i < size; i++) {
            x += ties ? random.nextInt(3) : 1;
            level = random.nextInt(size) < 3 ? random.nextInt(4) : level;
            BigDecimal y = loss.needsLabels()
                    ? BigDecimal.valueOf(random.nextInt(5) <= level ? 1 : 0)
                    : jump.multiply(BigDecimal.valueOf(level))
                            .add(BigDecimal.valueOf(random.nextInt(noise) + (long) trend * x, 2))
                            .add(offset);
            rows.add(new Case.Row(
                    Stream.of(x, i / 9 % 2, random.nextInt(50), 2 * x)
                            .map(value -> offset.add(BigDecimal.valueOf(value)))
                            .toList(),
                    y,
                    new BigDecimal(Case.pick(random, weights))));
        }
        List<Integer> regressors = loss.kind() == Loss.Kind.ZERO_ONE || random.nextBoolean()
                ? List.of()
                : Case.pick(random, List.of(List.of(0), List.of(0), List.of(1), List.of(1, 2), List.of(0, 3)));
        int minRows = random.nextBoolean() ? 1 : 1 + random.nextInt(1 + size / 5);
        return new Case(rows, List.of(0), regressors, new int[] {breaks}, true, loss, minRows);
    }

    static Case constant(Case problem) {
        return problem.withClass(List.of(), true, problem.minRows());
    }

    static Series prepare(Case problem) {
        Problem prepared =
                Problem.of(problem.dataset(), problem.modelClass().with(ModelClass.NO_BASE, false), Meter.unlimited());
        return new Series(
                prepared,
                DistinctPoints.by(prepared.table().inputs(), prepared.table().rows(), Meter.unlimited()),
                problem.minRows(),
                problem.widths()[0] + 1);
    }

    static List<String> labels(Case problem) {
        return problem.loss().needsLabels() ? List.of("0", "1") : List.of();
    }

    /** The loss of a piece's best law, which is exact unless the loss is Huber's or logistic. */
    static BigFraction cost(Series series, int from, int to) {
        Problem objective = series.problem();
        if (!objective.loss().countsErrors()) {
            return new ConvexOutput(objective)
                    .fit(series.cell(from, to), Meter.unlimited())
                    .upper();
        }
        IntegerTable table = objective.table();
        BigFraction[] weights = {BigFraction.ZERO, BigFraction.ZERO};
        for (int row : series.rows(from, to)) {
            int label = table.isPositive(row) ? 1 : 0;
            weights[label] = weights[label].add(table.weights().value(row));
        }
        return Fractions.min(weights[0], weights[1]);
    }

    static BigFraction cost(Series series, int[] path) {
        return IntStream.range(1, path.length)
                .mapToObj(i -> cost(series, path[i - 1], path[i]))
                .reduce(BigFraction.ZERO, series.problem().loss()::combine);
    }

    static BigFraction optimum(Series series) {
        @Nullable BigFraction[][] least = new BigFraction[series.end() + 1][series.pieces() + 1];
        Arrays.fill(least[0], BigFraction.ZERO);
        for (int to = 1; to <= series.end(); to++) {
            for (int from = 0; series.offset(to) - series.offset(from) >= series.minRows(); from++) {
                BigFraction cost = cost(series, from, to);
                for (int k = 1; k <= series.pieces(); k++) {
                    BigFraction before = least[from][k - 1];
                    BigFraction known = least[to][k];
                    if (before != null) {
                        BigFraction total = series.problem().loss().combine(before, cost);
                        least[to][k] = known == null ? total : Fractions.min(known, total);
                    }
                }
            }
        }
        return Objects.requireNonNull(least[series.end()][series.pieces()]);
    }

    /** The least total of any path, with a price for each break. */
    static BigFraction optimum(Series series, BigFraction price) {
        @Nullable BigFraction[] least = new BigFraction[series.end() + 1];
        least[0] = price.negate();
        for (int to = 1; to <= series.end(); to++) {
            for (int from = 0; series.offset(to) - series.offset(from) >= series.minRows(); from++) {
                if (least[from] != null) {
                    BigFraction total = least[from].add(price).add(cost(series, from, to));
                    least[to] = least[to] == null ? total : Fractions.min(least[to], total);
                }
            }
        }
        return Objects.requireNonNull(least[series.end()]);
    }

    /** A ledger that knows only the network that is zero everywhere. */
    static PathFitter fitter(Series series) {
        Problem objective = series.problem();
        Evaluation zero = Evaluation.of(objective, NetworkWeights.withoutNeurons(Affine.ZERO), Meter.unlimited());
        Tolerance tolerance = new Tolerance(objective.tolerance().relative().divide(2), BigFraction.ZERO);
        return new PathFitter(series, new Incumbent<>(zero, Evaluation::loss, tolerance), bounds -> {});
    }

    static void withCrew(Consumer<ForkJoin> work) {
        try (Workers workers = new Workers(2, () -> false)) {
            work.accept(new ForkJoin(workers, new Deadline(null, () -> false), () -> {}));
        }
    }

    static void assertAtMost(BigFraction low, BigFraction high, Case problem) {
        assertTrue(low.compareTo(high) <= 0, () -> low.doubleValue() + " > " + high.doubleValue() + " for " + problem);
    }
}
