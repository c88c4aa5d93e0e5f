package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, copied out of the checkout. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(300)
class JarIT {
    @TempDir
    Path folder;

    private Child child;

    /** A background shell ignores SIGINT, children inherit that, and only a program such as Perl can undo it. */
    private void start(String arguments) throws IOException {
        Files.copy(Path.of("target/stepnet.jar"), folder.resolve("stepnet.jar"));
        List<Object> command = new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
        command.addAll(List.of(Path.of(System.getProperty("java.home"), "bin", "java"), "-Duser.language=tr"));
        command.addAll(List.of(("-jar stepnet.jar " + arguments).split(" ")));
        child = Child.start(folder, Map.of("LC_ALL", "C"), command.toArray());
    }

    @AfterEach
    void stop() {
        child.process().destroyForcibly();
    }

    private Run interrupt() throws Exception {
        assertEquals(
                0,
                new ProcessBuilder("sh", "-c", "kill -INT " + child.process().pid())
                        .start()
                        .waitFor());
        return child.finish();
    }

    @Test
    void runsAloneAndPrintsUtf8InAnyLocale() throws Exception {
        start("fit - --target y");
        child.feed("h\u00f6he,y\n1,0.5\n2,7\n").prints("h\u00f6he <= 1.5 1 0.5 0\n");
    }

    @Test
    void ctrlCPrintsAndSavesTheBestModel() throws Exception {
        Files.writeString(folder.resolve("hard.csv"), Run.hardTable());
        start("fit hard.csv --target y --time-limit none --out m.json --json");
        while (child.process().isAlive() && !Files.readString(child.err()).contains("nodes")) {
            Thread.sleep(50);
        }
        Run run = interrupt();
        assertEquals("\"interrupted\"", run.json("stopped_by"));
        assertEquals(
                run.json("objective"),
                Run.of("", "show --json", folder.resolve("m.json")).json("objective"));
    }

    @Test
    void ctrlCWhileReadingSaysThatThereIsNoModel() throws Exception {
        start("fit - --target y --out m.json");
        // More than a pipe holds, so the write returns only once the table is being read.
        child.process().getOutputStream().write(("x,y\n" + "1,2\n".repeat(500_000)).getBytes(UTF_8));
        Run run = interrupt();
        assertEquals(130, run.status());
        run.notes("there is no model yet");
        assertFalse(Files.exists(folder.resolve("m.json")));
    }
}
