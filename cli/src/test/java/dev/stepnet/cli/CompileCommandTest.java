package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.ModelFile;
import dev.stepnet.network.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
    private static final String SQUARE = "inputs x, y\n1 if 0 <= x <= 1 and 0 <= y <= 1\n0 otherwise\n";

    @TempDir
    Path folder;

    @Test
    void compilesTheExamples() {
        Path model = folder.resolve("model.json");
        Run.of("", "compile ../examples/diamond.pieces --out", model)
                .prints("a plain network with 5 neurons in 2 hidden layers (4 + 1)", "every point", "Theorem 2.7");
        assertEquals(1, ModelFile.load(model).predict(0.5, 0.5));

        Run.of("", "compile ../examples/shipping.pieces --out", model).prints("a shortcut network");
        Network shipping = ModelFile.load(model);
        assertEquals(4.9, shipping.predict(2, 100));
        assertEquals(9.1, shipping.predict(2, 100.001));
        assertEquals(40, shipping.predict(20, 500));
    }

    @Test
    void labelsMakeAClassifierOfTwoScores() {
        String command = "compile ../io/src/test/resources/dev/stepnet/io/onnx/pytorch-logits.onnx";
        Run.of("", command).refuses("--labels no,yes");
        assertEquals(
                "[\"female\", \"male\"]",
                Run.of("", command + " --labels female,male --json").json("labels"));
    }

    @Test
    void saysWhenAConstantIsRounded() {
        String command = "compile ../io/src/test/resources/dev/stepnet/io/onnx/pytorch-external.onnx";
        Run.of("", command).prints("With BatchNormalization's factors rounded to doubles, it equals the source");
        assertEquals("true", Run.of("", command + " --json").json("rounded_constants"));
        assertEquals("false", Run.of(SQUARE, "compile - --json").json("rounded_constants"));
    }

    @Test
    void otherCommandsAskForASourceToBeCompiled() {
        Run.of("", "analyze ../examples/diamond.pieces").refuses("compile it first");
    }

    @Test
    void reportsAsJson() {
        Run run = Run.of(SQUARE, "compile - --json");
        assertEquals("\"pieces\"", run.json("source"));
        assertEquals("[4, 1]", run.json("widths"));
        assertEquals("true", run.json("exact"));
        assertTrue(run.json("bounds").contains("\"faces\""));
    }

    @Test
    void almostEverywhereDropsALine() {
        Run run = Run.of("inputs x, y\n1 if x = y\n0 otherwise\n", "compile - --almost-everywhere --json");
        assertEquals("0", run.json("neurons"));
        assertEquals("false", run.json("exact"));
    }

    @Test
    void aFlattenedModelKeepsItsCodingsAndLabels() {
        String table = "colour,y\nred,a\nred,a\nblue,b\nblue,b\n";
        Run fit = Run.of(table, "fit - --target y --inputs colour --out -");
        Run flat = Run.of(fit.result(), "compile - --out -");
        assertEquals(fit.json("codings"), flat.json("codings"));
        assertEquals(fit.json("labels"), flat.json("labels"));
    }

    @Test
    void refusesBadSources() {
        Run.of("inputs x\n1 if x*x > 0\n", "compile -").refuses("standard input: line 2, column 7");
        Run.of("inputs x\n1 if x < 5\n2 if x > 5\n", "compile -").refuses("x = 5");
        Run.of(SQUARE, "compile - --names a,b").refuses("--names is for ONNX");
        Run.of(SQUARE, "compile - --names ,").refuses("--names is empty");
        Run.of(SQUARE, "compile - --labels a,b").refuses("--labels is for ONNX");
        Run.of(SQUARE, "compile - --labels a").refuses("two names");
    }

    @Test
    void givingUpWritesNothing() {
        String hard = IntStream.range(1, 40)
                .mapToObj(i -> i + " if " + i + "*x + " + i * i % 17 + "*y - " + i * i * i % 23 + "*z > " + i % 5
                        + " and x - " + i + "*y + " + i % 7 + "*z < " + i % 3)
                .collect(Collectors.joining("\n", "inputs x, y, z\n", "\n0 otherwise\n"));
        Path model = folder.resolve("model.json");
        Run.of(hard, "compile - --max-cells 3 --out", model).refuses("more cells (--max-cells)");
        Run.of(hard, "compile - --time-limit 0 --out", model).refuses("raise --time-limit");
        Interrupts interrupts = new Interrupts();
        interrupts.request();
        Run.of(interrupts, hard, "compile - --out", model).refuses("nothing was written");
        assertFalse(Files.exists(model));
    }
}
