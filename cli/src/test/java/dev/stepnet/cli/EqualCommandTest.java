package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EqualCommandTest {
    private static final String OPEN = Models.of(all("x:1;-1.5"), all(";2"), "");
    private static final String CLOSED = Models.of(all("x:-1;1.5", ";1"), all(";-2", ";2"), "");
    private static final String LABELS = ", 'labels': ['no', 'yes']";

    @TempDir
    Path folder = Path.of(".");

    private Run equal(String first, String second, String options) throws IOException {
        return Run.of(first, "equal" + options + " -", Files.writeString(folder.resolve("other.json"), second));
    }

    private static void differs(Run run, String... parts) {
        assertEquals(1, run.status(), run.err());
        new Run(0, run.out(), run.err()).prints(parts);
    }

    @Test
    void equalModelsNeedNotLookAlike() throws IOException {
        String split = Models.of(all("x:2;-3", "z:1;0", "x:4;-6"), all(";0.5", ";0", ";1.5"), "");
        equal(OPEN, split, "").prints("Equal: the models give the same output");
        assertEquals("true", equal(OPEN, split, " --json").json("equal"));
    }

    @Test
    void aDifferenceOnAWallIsFound() throws IOException {
        differs(equal(OPEN, CLOSED, ""), "at x = 1.5, z = 0:", "standard input gives 0", "other.json gives 2");
        differs(equal(OPEN, CLOSED, " --json"), "\"x\": \"1.5\"", "\"first\": \"0\"", "\"second\": \"2\"");
    }

    @Test
    void classifiersAreComparedByLabel() throws IOException {
        String yes = Models.of(all("x:1;0"), all(";2"), LABELS);
        equal(yes, Models.of(all("x:1;0"), all("x:5;0"), LABELS), "").prints("the same label");
        String swapped = Models.of(all("x:1;0", ";1"), all(";-2", ";1"), ", 'labels': ['yes', 'no']");
        equal(yes, swapped, "").prints("the same label");
        differs(equal(yes, yes.replace("yes", "maybe"), ""), "gives 'yes'", "gives 'maybe'");
        equal(yes, OPEN, "").refuses("the second model predicts numbers");
    }

    @Test
    void runningOutIsNoAnswer() throws IOException {
        equal(OPEN, CLOSED, " --max-cells 1").refuses("may be equal or not");
        Run.of(OPEN, "equal - -").refuses("cannot both be standard input");
    }

    @Test
    void codedColumnsAreShownAsTypedAndMustAgree() throws IOException {
        Codings days = new Codings(Map.of("day", TimeScale.DAYS), Map.of());
        differs(equal(step("day", 18_336, days), step("day", 18_337, days), ""), "day = 2020-03-16");
        equal(step("day", 1, days), step("day", 1, Codings.NONE), "").refuses("'day' as time in days");

        Codings two = new Codings(Map.of(), Map.of("site", List.of("a", "b")));
        Run between = equal(step("site=b", 2, two), step("site=b", 3, two), "");
        differs(between, "[site is b] = 3");
        assertTrue(between.out().contains("No row of a table"));
        Codings other = new Codings(Map.of(), Map.of("site", List.of("A", "b")));
        equal(step("site=b", 0, two), step("site=b", 0, other), "").refuses("the categories 'A' and 'b'");
    }

    private static String step(String input, int threshold, Codings codings) {
        Affine neuron = Affine.of(Map.of(0, BigFraction.ONE), BigFraction.of(-threshold));
        List<Affine> terms = List.of(Affine.constant(BigFraction.ONE));
        Network network = Network.of(List.of(input), List.of(List.of(neuron)), Affine.ZERO, terms, List.of());
        return new String(new SavedModel(network, codings, null).toJson(), UTF_8);
    }
}
