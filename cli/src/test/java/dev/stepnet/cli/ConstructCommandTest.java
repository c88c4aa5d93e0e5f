package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.Constructions;
import dev.stepnet.io.ModelFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConstructCommandTest {
    @Test
    void savesTheNetworkAndPrintsItsSize(@TempDir Path folder) {
        Path model = folder.resolve("braid.json");
        Run.of("", "construct braid 4 --out", model).prints("19 neurons in 2 hidden layers (12 + 7)");
        assertEquals(Constructions.braid(4), ModelFile.load(model));
        assertEquals("[4, 4]", Run.of("", "construct inner-product 8 --json").json("widths"));
    }

    @Test
    void theModelMayTakeStandardOutput() {
        Run run = Run.of("", "construct sign-product 2 --out -");
        assertEquals("[\"x1\", \"x2\"]", run.json("inputs"));
        run.notes("7 neurons");
        Run.of("", "construct sign-product 2 --out - --json").refuses("both need standard output");
    }

    @Test
    void refusesUnknownNamesAndSizes() {
        Run.of("", "construct parity 4").refuses("not 'parity'");
        Run.of("", "construct braid 2.5").refuses("SIZE must be");
        Run.of("", "construct inner-product 7").refuses("even number");
    }
}
