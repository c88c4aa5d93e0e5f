package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.inference.SupF;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.WildResampler;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BreakTestTest {
    private static final int REPLICATES = 19;

    private static Dataset table(Random random, int rows, int levels, double jump) {
        double[] x = random.ints(rows, 0, 9).asDoubleStream().toArray();
        return Dataset.builder()
                .column("x", x)
                .column("z", random.ints(rows, 0, 5).asDoubleStream().toArray())
                .target(Arrays.stream(x)
                        .map(value -> 2 + random.nextInt(levels) + (value > 4 ? jump : 0))
                        .toArray())
                .build();
    }

    private static BreakTest test(Trainer trainer, Dataset data) {
        return BreakTest.of(trainer.fit(data), data, trainer, REPLICATES, 7, done -> {});
    }

    private static Trainer.Builder shape(int kind) {
        Trainer.Builder oneInput = Trainer.builder().inputs(List.of("x"));
        return switch (kind) {
            case 0 -> oneInput.layers(2).minRows(2);
            case 1 -> oneInput.regressors(List.of("z"));
            case 2 -> oneInput.common(List.of("z"));
            case 3 -> oneInput.continuous();
            case 4 -> oneInput.noBase();
            case 5 -> Trainer.builder().maxInputs(1);
            default -> Trainer.builder();
        };
    }

    @Test
    void countsWhatWholeRefitsWouldOnAnyThreads() {
        Random random = new Random(8);
        for (int trial = 0; trial < 14; trial++) {
            Dataset data = table(random, 6 + random.nextInt(10), trial % 2 == 0 ? 2 : 100, 0);
            Trainer trainer = shape(trial % 7).threads(1).build();
            Trainer none = shape(trial % 7).layers(0).build();
            double share = trainer.fit(data).objective() / none.fit(data).objective();
            WildResampler resampler = new WildResampler(none.fit(data).network(), data, 7);
            int above = 0;
            for (int i = 0; i < REPLICATES; i++) {
                Dataset sample = resampler.next();
                above += shape(trial % 7)
                                        .loss(Loss.squared())
                                        .build()
                                        .fit(sample)
                                        .objective()
                                <= (share + 1e-10)
                                        * shape(trial % 7)
                                                .layers(0)
                                                .loss(Loss.squared())
                                                .build()
                                                .fit(sample)
                                                .objective()
                        ? 1
                        : 0;
            }
            for (int threads : new int[] {1, 3}) {
                BreakTest test = test(shape(trial % 7).threads(threads).build(), data);
                assertEquals(List.of(above, 0), List.of(test.atOrAbove(), test.undecided()), "trial " + trial);
                assertEquals((1.0 + above) / (1 + REPLICATES), test.pValue());
            }
        }
    }

    @Test
    void theStatisticIsF() {
        Dataset data =
                Dataset.builder().column("x", 1, 2, 3, 4).target(0, 2, 10, 12).build();
        // RSS0 = 104 and RSS = 4, with 2 degrees of freedom.
        assertEquals(
                50,
                test(Trainer.builder().build(), data).statistic().orElseThrow().doubleValue(),
                1e-9);
    }

    @Test
    void aPerfectFitHasNoStatisticAndAConstantOneNoEvidence() {
        Trainer trainer = shape(0).build();
        assertEquals(
                Optional.empty(), test(trainer, table(new Random(1), 30, 1, 5)).statistic());
        BreakTest flat = test(trainer, table(new Random(1), 30, 1, 0));
        assertEquals(1, flat.pValue());
        assertEquals(Optional.of(BigDecimal.ZERO), flat.statistic());
    }

    @Test
    void aStopNeverLowersThePValue() {
        Dataset data = table(new Random(9), 40, 100, 45);
        Fit fit = Trainer.builder().build().fit(data);
        double whole = test(Trainer.builder().build(), data).pValue();
        assertTrue(whole < 0.2);
        for (int polls = 0; polls < 200; polls += 19) {
            AtomicInteger left = new AtomicInteger(polls);
            Trainer stopping = Trainer.builder()
                    .threads(1)
                    .stopWhen(() -> left.decrementAndGet() < 0)
                    .build();
            BreakTest test = BreakTest.of(fit, data, stopping, REPLICATES, 7, done -> {});
            assertTrue(test.pValue() >= whole);
            assertEquals((1.0 + test.atOrAbove() + test.undecided()) / (1 + REPLICATES), test.pValue());
            assertEquals(
                    test.undecided() > 0 ? Optional.of(StopReason.INTERRUPTED) : Optional.empty(), test.stoppedBy());
        }
    }

    @Test
    void anInterruptEndsTheRefits() {
        Dataset data = table(new Random(9), 40, 100, 45);
        Trainer trainer = Trainer.builder().noTimeLimit().build();
        BreakTest test = BreakTest.of(
                trainer.fit(data),
                data,
                trainer,
                1_000_000_000,
                7,
                done -> Thread.currentThread().interrupt());
        assertTrue(Thread.interrupted());
        assertEquals(Optional.of(StopReason.INTERRUPTED), test.stoppedBy());
    }

    @Test
    void aRefitThatIsCutShortHasNoSide() {
        Dataset data = table(new Random(9), 40, 100, 0);
        Fit fit = Trainer.builder().layers(2).build().fit(data);
        Problem problem = Problem.of(data, ModelClass.of(fit.options()), Meter.unlimited());
        // The optimum reaches this share, but no network that a stopped search has by then.
        SupF supF = new SupF(fit.exactObjective()
                .divide(Trainer.builder().layers(0).build().fit(data).exactObjective()));
        assertEquals(
                SupF.Side.UNKNOWN,
                supF.compare(problem, RunSettings.quiet(0, 1, new Deadline(null, () -> true)))
                        .side());
        assertEquals(
                SupF.Side.AT_OR_ABOVE,
                supF.compare(problem, RunSettings.quiet(0, 1, new Deadline(null, () -> false)))
                        .side());
    }

    @Test
    void countsAreAsRepeatedRows() {
        Random random = new Random(4);
        Dataset few = table(random, 12, 100, 0);
        int[] counts = random.ints(12, 1, 4).toArray();
        int[] copies = IntStream.range(0, 12)
                .flatMap(row -> IntStream.range(0, counts[row]).map(copy -> row))
                .toArray();
        Function<Column, Column> repeat =
                column -> Column.of(Arrays.stream(copies).mapToObj(column::get).toList());
        Column x = few.columns().get("x");
        List<BreakTest> tests = Stream.of(
                        Dataset.builder()
                                .column("x", x)
                                .target(few.target())
                                .counts(Arrays.stream(counts).asDoubleStream().toArray())
                                .build(),
                        Dataset.builder()
                                .column("x", repeat.apply(x))
                                .target(repeat.apply(few.target()))
                                .build())
                .map(data -> BreakTest.of(
                        Trainer.builder().build().fit(data),
                        data,
                        Trainer.builder().build(),
                        999,
                        0,
                        done -> {}))
                .toList();
        assertEquals(tests.get(1).statistic(), tests.get(0).statistic());
        assertEquals(tests.get(1).pValue(), tests.get(0).pValue(), 0.06);
    }
}
