package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointOptionsTest {
    private static final String TABLE = "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n2,2,0\n";
    private static final String FIT = "fit - --target y --checkpoint";

    @TempDir
    Path folder;

    @Test
    void theSameCommandContinuesToTheModelOfOneRun() {
        Path state = folder.resolve("state");
        Run stopped = Run.of(TABLE, FIT, state, "--time-limit", 0, "--json");
        assertEquals("\"stopped\"", stopped.json("status"));
        stopped.notes("Saved the search in " + state);
        String whole = Run.of(TABLE, "fit - --target y --out -").result();
        assertEquals(
                whole,
                Run.of(TABLE, FIT, state, "--checkpoint-every", 0.5, "--out", "-")
                        .result());
        Run again = Run.of(TABLE, FIT, state, "--out", "-");
        assertEquals(whole, again.result());
        again.notes("holds a finished search");
    }

    @Test
    void aRefusedFileIsLeftAsItWas() throws IOException {
        Path state = folder.resolve("state");
        Run.of(TABLE, FIT, state).result();
        byte[] before = Files.readAllBytes(state);
        Run.of(TABLE, FIT, state, "--layers", 2).refuses("layers: 1 then, 2 now");
        Run.of(TABLE + "3,3,1\n", FIT, state).refuses("5 rows then, 6 now");
        assertArrayEquals(before, Files.readAllBytes(state));
        Path notes = Files.writeString(folder.resolve("notes"), "my notes");
        Run.of(TABLE, FIT, notes).refuses("some other kind of file");
        assertEquals("my notes", Files.readString(notes));
    }

    @Test
    void theFileCannotBeTheDataOrTheModel() throws IOException {
        Path data = Files.writeString(folder.resolve("data.csv"), TABLE);
        Path state = folder.resolve("state");
        Run.of("", "fit --target y --checkpoint", data, data).refuses("is also the data");
        Run.of(TABLE, FIT, state, "--out", folder.resolve("./state")).refuses("is also --out");
        assertFalse(Files.exists(state));
    }

    @Test
    void badValuesAreRefused() {
        Run.of(TABLE, FIT, "-").refuses("needs a file");
        Run.of(TABLE, FIT, folder.resolve("missing/state")).refuses("no such file or folder");
        Run.of(TABLE, FIT, folder.resolve("state"), "--checkpoint-every", 0).refuses("above 0");
        Run.of(TABLE, "fit - --target y --checkpoint-every 5").refuses("needs --checkpoint");
    }
}
