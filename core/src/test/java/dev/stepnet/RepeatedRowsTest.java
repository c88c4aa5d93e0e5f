package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table with counts gives what it would with its rows repeated. */
class RepeatedRowsTest {
    private record Tables(Case plain, Dataset counted, Dataset repeated) {
        static Tables of(Case plain, Random random) {
            int[] counts = random.ints(plain.rows().size(), 0, 4)
                    .map(kind -> kind == 3 ? 6 : 1 + kind)
                    .toArray();
            Dataset once = plain.dataset();
            Dataset.Builder counted = Dataset.builder()
                    .target(once.target())
                    .weights(once.weights().orElseThrow())
                    .counts(IntStream.of(counts).asDoubleStream().toArray());
            once.columns().forEach(counted::column);
            List<Case.Row> rows = IntStream.range(0, counts.length)
                    .boxed()
                    .flatMap(
                            row -> Collections.nCopies(counts[row], plain.rows().get(row)).stream())
                    .toList();
            return new Tables(plain, counted.build(), plain.withRows(rows).dataset());
        }

        void agree(Random random, UnaryOperator<Trainer.Builder> options) {
            int least = random.nextInt(4) == 0 ? 1 : 2 + random.nextInt(repeated.rows() / 2);
            Trainer trainer =
                    options.apply(plain.trainer().minRows(least).threads(1)).build();
            Fit expected = trainer.fit(repeated);
            Fit fit = trainer.fit(counted);
            assertTrue(fit.isOptimal(), plain::toString);
            assertEquals(expected.objective(), fit.objective(), 1e-7 + 3e-6 * expected.objective(), plain::toString);
            assertEquals(repeated.rows(), fit.rows());
            assertEquals(fit.lossOn(repeated).doubleValue(), fit.lossOn(counted).doubleValue(), 1e-9);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zero-one", "squared", "absolute", "max", "logistic", "poisson"})
    void theOptimumIsTheSame(String name) {
        Loss loss = Loss.parse(name);
        Seeds.repeat(30, name, random -> {
            int[] widths = Case.pick(random, List.of(new int[] {1}, new int[] {2}, new int[] {2, 1}));
            Case plain = Case.random(random, 5 + random.nextInt(3), 1 + random.nextInt(2), loss, true, widths);
            Tables.of(plain, random).agree(random, options -> options);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"zero-one", "squared"})
    void soItIsWithFewInputs(String name) {
        Seeds.repeat(30, name, random -> {
            Case plain = Case.noisy(random, 8, 3, Loss.parse(name), 1 + random.nextInt(2));
            Tables.of(plain, random).agree(random, options -> options.maxInputs(1 + random.nextInt(2)));
        });
    }

    @Test
    void soItIsWithKnotsARidgeOrABreakCost() {
        Seeds.repeat(25, "ties", random -> {
            Tables tables = Tables.of(Case.noisy(random, 9, 1, Loss.squared(), 2), random);
            tables.agree(random, options -> options.regressors(List.of("x0")).continuous());
            tables.agree(random, options -> options.ridge(0.5));
            tables.agree(random, options -> options.breakCost(0.7));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"zero-one", "squared", "max", "logistic"})
    void theBicAndTheFoldsInTimeOrderAreTheSame(String name) {
        Seeds.repeat(4, name, random -> {
            Tables tables = Tables.of(Case.noisy(random, 14, 1, Loss.parse(name)), random);
            Trainer trainer = tables.plain.trainer().minRows(3).threads(1).build();
            Selector selector = Selector.widthsUpTo(1).crossValidatedInTimeOrder(3);
            Selection expected = selector.select(trainer, tables.repeated);
            Selection counted = selector.select(trainer, tables.counted);
            assertEquals(expected.heldOutRows(), counted.heldOutRows());
            assertEquals(
                    expected.path().get(0).heldOutLoss().orElseThrow().doubleValue(),
                    counted.path().get(0).heldOutLoss().orElseThrow().doubleValue(),
                    1e-2);
            for (int width = 0; width < 2; width++) {
                assertEquals(
                        expected.path().get(width).bic().orElseThrow(),
                        counted.path().get(width).bic().orElseThrow(),
                        1e-3);
            }
        });
    }

    @Test
    void theLabelsAreBalancedByOccurrences() {
        Dataset data = Dataset.builder()
                .labels(List.of("a", "b", "b"))
                .counts(30, 4, 6)
                .build()
                .balanced();
        Column weights = data.weights().orElseThrow();
        assertEquals(20, weights.get(0).doubleValue(), 0.01);
        assertEquals(0, weights.get(0).compareTo(weights.get(1).add(weights.get(2))));
    }

    @Test
    void aGapIsFilledWithTheMedianOfTheOccurrences() {
        Column x = Column.builder()
                .add(BigDecimal.ONE)
                .add(BigDecimal.valueOf(2))
                .add(BigDecimal.TEN)
                .addMissing()
                .build();
        Dataset.Builder data = Dataset.builder().column("x", x).target(0, 0, 0, 0);
        assertEquals(10, fill(data.counts(1, 1, 3, 9)));
        assertEquals(6, fill(data.counts(1, 1, 2, 9)));
    }

    private static double fill(Dataset.Builder data) {
        return data.build().columns().get("x").get(3).doubleValue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 1.5, 1e9})
    void aBadCountIsRefused(double count) {
        assertThrows(BadInputException.class, () -> Dataset.builder().counts(1, count));
    }
}
