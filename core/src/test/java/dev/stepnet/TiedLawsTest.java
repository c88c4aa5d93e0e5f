package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.OptionSamples;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import dev.stepnet.testing.TiedOracle;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A ridge and common slopes against the oracle, on tables full of ties. */
class TiedLawsTest {
    private static final List<int[]> SHALLOW =
            List.of(new int[0], new int[] {1}, new int[] {1}, new int[] {2}, new int[] {2}, new int[] {3});
    private static final List<int[]> DEEP =
            List.of(new int[] {1, 2}, new int[] {1, 3}, new int[] {2, 1}, new int[] {2, 2}, new int[] {1, 1, 2});

    private static void assertMatches(TiedCase tied) {
        Fit fit = tied.audited(tied.trainer());
        assertTrue(fit.isOptimal(), () -> fit.stoppedBy() + " at " + fit.gap() + " for " + tied);
        BigFraction optimum = TiedOracle.optimum(tied);
        Loss.Kind kind = tied.plain().loss().kind();
        if (kind == Loss.Kind.LOGISTIC || kind == Loss.Kind.POISSON || kind == Loss.Kind.HUBER) {
            assertTrue(fit.lowerBound() <= optimum.doubleValue() * (1 + 1e-13), () -> "false bound for " + tied);
            assertEquals(optimum.doubleValue(), fit.objective(), 1e-5 * fit.objective() + 1e-8, tied::toString);
        } else {
            assertTrue(fit.exactLowerBound().compareTo(optimum) <= 0, () -> "false bound for " + tied);
            assertTrue(fit.exactObjective().compareTo(optimum) >= 0, () -> "the oracle missed a network for " + tied);
        }
    }

    private static TiedCase random(Random random, String name, int[] widths) {
        Loss loss = Loss.parse(name);
        int rows = widths.length > 1 || (widths.length > 0 && widths[0] > 2) ? 4 : 2 + random.nextInt(5);
        // The oracle's fractions grow too long on extreme tables with several neurons.
        boolean tame = name.equals("logistic")
                || name.equals("poisson")
                || name.startsWith("huber")
                || Arrays.stream(widths).sum() > 1;
        return TiedCase.of(Case.random(random, rows, 1 + random.nextInt(2), loss, tame, widths), random);
    }

    @ParameterizedTest
    @CsvSource({"squared, 100", "logistic, 40", "poisson, 25", "absolute, 12", "max, 12", "zero-one, 20", "huber:0.7, 6"
    })
    void oneLayer(String loss, int tables) {
        Seeds.repeat(tables, "tied " + loss, random -> assertMatches(random(random, loss, Case.pick(random, SHALLOW))));
    }

    @ParameterizedTest
    @CsvSource({"squared, 25", "logistic, 8", "poisson, 5", "zero-one, 5"})
    void severalLayers(String loss, int tables) {
        Seeds.repeat(tables, "deep " + loss, random -> assertMatches(random(random, loss, Case.pick(random, DEEP))));
    }

    @Test
    void anObjectiveAsSmallAsItsRounding() {
        Seeds.repeat(3, "faint", random -> {
            Case faint = Case.faint(random, 6, 1, Loss.squared(), 1);
            assertMatches(new TiedCase(faint, List.of(), Case.pick(random, List.of(1e-30, 1e-12)), 0));
            assertMatches(new TiedCase(faint.withClass(List.of(), true, 1), List.of(1), 0, 0));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "logistic"})
    void extremeRidgesAndTablesAreProved(String loss) {
        Seeds.repeat(15, "extreme " + loss, random -> {
            TiedCase any =
                    TiedCase.of(Case.random(random, 8, 2, Loss.parse(loss), false, 1 + random.nextInt(2)), random);
            TiedCase tied = new TiedCase(
                    any.plain(), any.common(), Case.pick(random, List.of(1e-9, 1.0, 1e9, 1e300)), any.maxInputs());
            Fit fit = tied.audited(tied.trainer());
            assertTrue(fit.isOptimal(), () -> fit.stoppedBy() + " at " + fit.gap() + " for " + tied);
        });
    }

    private static final Dataset STEP = Dataset.builder()
            .column("x", Column.of(0, 0, 1, 1))
            .target(Column.of(0, 0, 6, 6))
            .build();

    /** With k copies and a jump of t, the objective is (6 - t)^2 + t^2 / k, whose least value is 36 / (k + 1). */
    @Test
    void copiesOfANeuronShareItsTerm() {
        for (int copies = 1; copies <= 3; copies++) {
            Fit fit = Trainer.builder().layers(copies).ridge(1).build().fit(STEP);
            assertTrue(fit.isOptimal());
            assertEquals(36.0 / (copies + 1), fit.objective(), 1e-9);
            assertEquals(copies, fit.network().terms().size());
        }
    }

    /** The flat side should belong to the base, whose slope then costs nothing. */
    @Test
    void aSlopingTermKeepsItsSide() {
        Dataset data = Dataset.builder()
                .column("x", Column.of(0, 1, 2, 3, 4, 5, 6, 7))
                .target(Column.of(30, 20, 10, 0, 0, 0, 0, 0))
                .build();
        Fit fit = Trainer.builder().shortcut().ridge(0.01).build().fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(-1, fit.network().layers().get(0).get(0).weights().get(0).signum());
    }

    /** Columns of 0 and 1 have one threshold each, however many distinct rows they make together. */
    @Test
    void aWideSumWithFewThresholdsIsProved() {
        Random random = new Random(1);
        Dataset.Builder data = Dataset.builder()
                .target(Column.of(random.ints(250, 0, 50).asDoubleStream().toArray()));
        for (int j = 0; j < 7; j++) {
            data.column(
                    "x" + j, Column.of(random.ints(250, 0, 2).asDoubleStream().toArray()));
        }
        Trainer.Builder trainer = Trainer.builder().layers(7).maxInputs(1).ridge(1);
        assertTrue(trainer.noTimeLimit().build().fit(data.build()).isOptimal());
    }

    @Test
    void aCommonInputIsNoDefaultRegressor() {
        Fit fit = Trainer.builder().shortcut().common(List.of("x1")).build().fit(OptionSamples.DATA);
        assertEquals(List.of("x0"), fit.options().get("regressors"));
    }

    @Test
    void labelsUnderARidgeGetLogisticLoss() {
        Dataset labels = Case.noisy(new Random(1), 20, 1, Loss.logistic()).dataset();
        assertEquals(
                Loss.logistic(), Trainer.builder().ridge(1).build().fit(labels).loss());
    }

    @Test
    void theBicCountsCommonSlopesOnceAndLeavesTheRidgeOut() {
        Dataset data = OptionSamples.DATA;
        Trainer trainer = Trainer.builder()
                .inputs(List.of("x0"))
                .common(List.of("x1"))
                .ridge(3)
                .build();
        Candidate one = Selector.widthsUpTo(1).select(trainer, data).path().get(1);
        double variance = one.fit().lossOn(data).doubleValue() / 12;
        assertEquals(5, one.parameters());
        assertEquals(
                12 * (Math.log(2 * Math.PI * variance) + 1) + 5 * Math.log(12),
                one.bic().orElseThrow(),
                1e-9);
    }

    @Test
    void aFoldPaysItsShareOfTheRidge() {
        assertEquals(
                new BigDecimal("0.25"),
                OptionSamples.using(ModelClass.RIDGE)
                        .forPart(BigFraction.of(3, 5), 0.5)
                        .get(ModelClass.RIDGE));
    }

    /** With a fold for each row, the folds are known, and each can be fitted by itself. */
    @Test
    void crossValidationFitsEachFoldWithBoth() {
        Case table = Case.noisy(new Random(3), 8, 2, Loss.squared(), 1);
        Trainer.Builder trainer = table.trainer().inputs(List.of("x0")).common(List.of("x1"));
        Candidate one = Selector.widthsUpTo(1)
                .crossValidated(8, 0)
                .select(trainer.ridge(4).build(), table.dataset())
                .path()
                .get(1);
        double byHand = 0;
        for (Case.Row out : table.rows()) {
            List<Case.Row> others =
                    table.rows().stream().filter(row -> !row.equals(out)).toList();
            byHand += trainer.ridge(3.5)
                    .build()
                    .fit(table.withRows(others).dataset())
                    .lossOn(table.withRows(List.of(out)).dataset())
                    .doubleValue();
        }
        assertEquals(byHand, one.heldOutLoss().orElseThrow().doubleValue(), 1e-9 * byHand);
    }

    @Test
    void whatCannotGoTogetherIsRefusedByName() {
        List<String> x1 = List.of("x1");
        Map.of(
                        "a ridge needs squared, logistic or poisson loss",
                                Trainer.builder().ridge(1).loss(Loss.absolute()),
                        "a ridge or common columns", Trainer.builder().ridge(1).penalty(1),
                        "both a regressor and common",
                                Trainer.builder().regressors(x1).common(x1),
                        "common columns appear in the base",
                                Trainer.builder().noBase().common(x1),
                        "no column 'z'", Trainer.builder().common(List.of("z")))
                .forEach((words, trainer) -> {
                    String message = assertThrows(
                                    BadInputException.class,
                                    () -> trainer.build().fit(OptionSamples.DATA))
                            .getMessage();
                    assertTrue(message.contains(words), message);
                });
        assertThrows(BadInputException.class, () -> Trainer.builder().ridge(-1));
        assertThrows(BadInputException.class, () -> Trainer.builder().ridge(Double.NaN));
    }
}
