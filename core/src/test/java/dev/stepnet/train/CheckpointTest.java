package dev.stepnet.train;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.MethodState;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Shelf;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CheckpointTest {
    static final Case LABELS = Case.noisy(new Random(11), 120, 2, Loss.zeroOne(), 3);
    static final Case LAWS =
            Case.noisy(new Random(12), 60, 2, Loss.squared(), 2).withClass(List.of(0), true, 5);

    private static byte[] sample(String name) {
        return ReleasedCheckpointTest.read(name + "-v1");
    }

    private static Fit resume(Case problem, Trainer.Builder trainer, byte[] checkpoint) {
        Fit fit = trainer.checkpoint(Shelf.holding(checkpoint)).build().fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        return fit;
    }

    private static void assertRefused(Case problem, Trainer.Builder trainer, byte[] checkpoint, String reason) {
        Shelf shelf = Shelf.holding(checkpoint);
        Trainer eager = trainer.checkpoint(shelf).checkpointEvery(Duration.ZERO).build();
        String message = assertThrows(BadInputException.class, () -> eager.fit(problem.dataset()))
                .getMessage();
        assertTrue(message.contains(reason), message);
        assertEquals(1, shelf.saves.size());
    }

    private static void assertRefused(Case problem, byte[] checkpoint, String reason) {
        assertRefused(problem, problem.trainer(), checkpoint, reason);
    }

    @Test
    void anyChangedBitAndAnyCutIsRefused() {
        byte[] whole = sample("labels");
        for (int at = 0; at < whole.length; at += at < 40 || at > whole.length - 40 ? 1 : 31) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << at % 8);
            assertRefused(LABELS, changed, "damaged");
            assertRefused(LABELS, Arrays.copyOf(whole, at), "damaged");
        }
    }

    @Test
    void aNewerVersionIsRefusedByNumber() {
        byte[] body = Checkpoint.unseal(sample("labels"));
        body[0] = 3 << 1;
        assertRefused(LABELS, Checkpoint.seal(body), "has version 3");
    }

    @Test
    void otherOptionsAreRefusedByName() {
        byte[] saved = sample("laws");
        assertRefused(LAWS.withWidths(2, 1), saved, "layers: 2 then, 2,1 now");
        assertRefused(LAWS.withLoss(Loss.huber(2)), saved, "loss: squared then, huber:2 now");
        assertRefused(LAWS.withClass(List.of(), true, 5), saved, "regressors: x0 then, none now");
        assertRefused(LAWS.withClass(List.of(0), false, 6), saved, "no_base: false then, true now; min_rows: 5 then");
        assertRefused(LAWS, LAWS.trainer().inputs(List.of("x1", "x0")), saved, "inputs: x0,x1 then, x1,x0 now");
    }

    @Test
    void otherDataAreRefused() {
        byte[] saved = sample("laws");
        assertRefused(LAWS.withRows(LAWS.rows().subList(1, 60)), saved, "60 rows then, 59 now");
        Case.Row row = LAWS.rows().get(0);
        for (Case.Row changed : List.of(
                new Case.Row(List.of(row.x().get(1), row.x().get(0)), row.y(), row.weight()),
                new Case.Row(row.x(), row.y().add(new BigDecimal("1e-30")), row.weight()),
                new Case.Row(row.x(), row.y(), BigDecimal.TEN))) {
            List<Case.Row> rows = new ArrayList<>(LAWS.rows());
            rows.set(0, changed);
            assertRefused(LAWS.withRows(rows), saved, "other values");
        }
    }

    private static byte[] with(Checkpoint saved, NetworkWeights best, MethodState state) {
        return new Checkpoint(saved.problem(), 0, saved.termination(), best, saved.lower(), 0, state).toBytes();
    }

    @Test
    void tasksOfAnotherTreeAreRefused() {
        Checkpoint saved = Checkpoint.of(sample("labels"));
        saved.state().bytes()[0] ^= 2;
        assertRefused(LABELS, with(saved, saved.best(), saved.state()), "divides this search differently");
    }

    @Test
    void theStateOfAnUnknownMethodIsSkipped() {
        Checkpoint saved = Checkpoint.of(sample("labels"));
        byte[] foreign = with(saved, saved.best(), new MethodState("another-1", new byte[] {1}));
        assertEquals(14, resume(LABELS, LABELS.trainer(), foreign).objective());
    }

    @Test
    void anOptionOfALaterReleaseIsRefusedByName() {
        Checkpoint saved = Checkpoint.of(sample("labels"));
        ProblemFingerprint problem = saved.problem();
        Map<String, List<String>> options = new HashMap<>(problem.options());
        options.put("novelty", List.of("3"));
        ProblemFingerprint later = new ProblemFingerprint(options, problem.labels(), problem.rows(), problem.values());
        assertRefused(
                LABELS,
                new Checkpoint(later, 0, saved.termination(), saved.best(), saved.lower(), 0, null).toBytes(),
                "novelty: 3 then, none now");
    }

    @Test
    void theSavedNetworkIsScoredAgainAndMustBeOfTheClass() {
        Checkpoint saved = Checkpoint.of(sample("labels"));
        byte[] poor = with(saved, NetworkWeights.withoutNeurons(Affine.ZERO), null);
        assertTrue(
                resume(LABELS, LABELS.trainer().timeLimit(Duration.ZERO), poor).objective()
                        > Evaluation.of(
                                        Problem.of(LABELS.dataset(), LABELS.modelClass(), Meter.unlimited()),
                                        saved.best(),
                                        Meter.unlimited())
                                .loss()
                                .doubleValue());
        List<Affine> four = Collections.nCopies(4, Affine.ZERO);
        assertRefused(LABELS, with(saved, new NetworkWeights(List.of(four), Affine.ZERO, four), null), "wrong shape");
    }

    @Test
    void whatCannotBeSavedIsRefused() {
        Case plain = LAWS.withClass(List.of(), true, 1);
        assertRefused(plain, plain.trainer().penalty(1), new byte[0], "a penalty cannot be combined with a checkpoint");
        Loss own = Loss.of(new ConvexLoss() {
            @Override
            public double value(double target, double output) {
                return Math.abs(output - target);
            }

            @Override
            public double subgradient(double target, double output) {
                return Math.signum(output - target);
            }
        });
        assertRefused(plain.withLoss(own), new byte[0], "own loss cannot be combined with a checkpoint");
    }
}
