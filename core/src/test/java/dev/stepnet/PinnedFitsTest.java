package dev.stepnet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.testing.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/**
 * Holds a spread of runs to their networks and node counts, so that a change meant to keep behaviour is seen to. After
 * one that is meant to change them, run with {@code -Dpin} and check that no objective in the file has moved.
 */
class PinnedFitsTest {
    private static final Path PINNED = Path.of("src/test/resources/dev/stepnet/pinned-fits.txt");
    private static final List<String> LOSSES =
            List.of("zero-one", "squared", "absolute", "quantile:0.8", "max", "huber:0.5", "logistic");
    private static final Loss FOURTH_POWER = Loss.of(new ConvexLoss() {
        @Override
        public double value(double target, double output) {
            return StrictMath.pow(output - target, 4);
        }

        @Override
        public double subgradient(double target, double output) {
            return 4 * StrictMath.pow(output - target, 3);
        }
    });

    private final List<String> lines = new ArrayList<>();
    private final Random random = new Random(12);

    @Test
    void everyRunRepeatsItsPinnedResult() throws IOException {
        LOSSES.stream().map(Loss::parse).forEach(this::fitEachMethod);
        fit(Case.noisy(random, 12, 2, FOURTH_POWER, 1));
        fit(Case.noisy(random, 20, 1, FOURTH_POWER, 2));
        fitLongSearches();
        generateColumns();
        refit();
        if (Boolean.getBoolean("pin")) {
            Files.write(PINNED, lines);
        }
        assertEquals(String.join("\n", Files.readAllLines(PINNED)), String.join("\n", lines));
    }

    private void fitEachMethod(Loss loss) {
        fit(Case.noisy(random, 40, 2, loss));
        fit(Case.noisy(random, 40, 2, loss).withClass(List.of(0, 1), true, 1));
        fit(Case.noisy(random, 40, 2, loss).withClass(List.of(0), false, 1));
        fit(Case.noisy(random, 150, 1, loss, 3).withClass(List.of(), true, 6));
        fit(Case.noisy(random, 40, 1, loss, 2).withClass(List.of(0), true, 1));
        fit(Case.noisy(random, 50, 2, loss, 1));
        fit(Case.noisy(random, 25, 2, loss, 1).withClass(List.of(1), true, 4));
        fit(Case.noisy(random, 14, 2, loss, 2).withClass(List.of(), false, 1));
        fit(Case.noisy(random, 10, 2, loss, 2, 1));
        fit(Case.noisy(random, 20, 2, loss, 20));
        for (int i = 0; i < 4; i++) {
            fit(Case.random(random, 8, 2, loss, false, 1 + i % 2));
        }
    }

    private void fitLongSearches() {
        fit(Case.noisy(random, 200, 4, Loss.zeroOne(), 1));
        fit(Case.noisy(random, 80, 2, Loss.zeroOne(), 3));
        fit(Case.noisy(random, 60, 2, Loss.squared(), 2));
        fit(Case.noisy(random, 16, 2, Loss.squared(), 2, 2));
        fit(Case.noisy(random, 3000, 1, Loss.squared(), 6));
        Case rough = Case.noisy(random, 200, 4, Loss.zeroOne(), 1);
        pin("gap 0.3", rough.trainer().gap(0.3).build().fit(rough.dataset()));
    }

    private void generateColumns() {
        for (Loss loss : List.of(Loss.squared(), Loss.logistic())) {
            for (int inputs = 1; inputs <= 3; inputs++) {
                Case table = Case.noisy(random, 30, inputs, loss, 1);
                pin(
                        loss + " penalty, inputs " + inputs,
                        table.trainer().penalty(1.5).build().fit(table.dataset()));
            }
        }
        for (Hadamard matrix : List.of(Hadamard.sylvester(4), Hadamard.pseudoNoise(4))) {
            for (var function : List.of(matrix.onCube(), matrix.onGrid())) {
                Variation found =
                        VariationSolver.builder().noTimeLimit().build().solve(function);
                pin(
                        "variation, inputs " + function.columns().size(),
                        found.upperBound(),
                        found.nodes(),
                        found.network());
            }
        }
    }

    private void refit() {
        Case series = Case.noisy(random, 60, 1, Loss.squared(), 1).withClass(List.of(), true, 5);
        Trainer trainer = series.trainer().build();
        for (String loss : LOSSES) {
            Case table = Case.noisy(random, 40, 1, Loss.parse(loss), 1).withClass(List.of(), true, 4);
            Selection selection = Selector.widthsUpTo(2)
                    .crossValidated(3, 0)
                    .select(table.trainer().build(), table.dataset());
            for (Candidate each : selection.path()) {
                pin(
                        String.format(
                                Locale.ROOT,
                                "%s select, width %d, BIC %.8g, held out %.8g",
                                loss,
                                each.width(),
                                each.bic().orElseThrow(),
                                each.heldOutLoss().orElseThrow().doubleValue()),
                        each.fit());
            }
        }
        Break found = Breaks.bootstrap(trainer.fit(series.dataset()), series.dataset(), trainer, 39, 0.95, 0)
                .list()
                .get(0);
        lines.add("bootstrap: " + found.lowest().orElseThrow() + " to "
                + found.highest().orElseThrow());
    }

    private void fit(Case problem) {
        pin(
                problem.loss() + " " + Arrays.toString(problem.widths()) + ", rows "
                        + problem.rows().size() + ", inputs " + problem.inputs() + ", regressors "
                        + problem.regressors() + ", base " + problem.hasBase() + ", least " + problem.minRows(),
                problem.trainer().build().fit(problem.dataset()));
    }

    private void pin(String name, Fit fit) {
        pin(
                name + ", " + fit.stoppedBy().map(Enum::name).orElse("OPTIMAL"),
                fit.objective(),
                fit.nodes(),
                fit.network());
    }

    private void pin(String name, double objective, long nodes, Network network) {
        CRC32 weights = new CRC32();
        weights.update(network.toString().getBytes(UTF_8));
        lines.add(String.format(
                Locale.ROOT,
                "%s: objective %.10g, nodes %d, network %08x",
                name,
                objective,
                nodes,
                weights.getValue()));
    }
}
