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
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** Runs a line of bash in which {@code stepnet} is the jar under a small heap. */
    private Run shell(String line) throws Exception {
        String stepnet = "stepnet() { \"$JAVA\" -Xmx48m -jar \"$JAR\" \"$@\"; }; set -o pipefail; ";
        Map<String, String> names = Map.of(
                "JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "JAR", Path.of("target/stepnet.jar").toAbsolutePath().toString());
        child = Child.start(folder, names, "bash", "-c", stepnet + line);
        return child.finish();
    }

    /** The jar leaves out much of the workbook reader, so these take in all that it is asked to do. */
    @ParameterizedTest
    @ValueSource(strings = {"iso-dates", "strict", "shared-formula", "conditional-format", "styled"})
    void readsAWorkbookWithoutAWordFromItsLibraries(String name) throws Exception {
        Files.copy(Path.of("src/test/resources/workbooks", name + ".xlsx"), folder.resolve("t.xlsx"));
        Run run = shell("stepnet fit <(cat t.xlsx) --target y --inputs x --json --quiet");
        assertEquals("10", run.json("rows"));
        assertEquals("0", run.json("objective"));
        assertEquals("", run.err());
    }

    @Test
    void anOversizedFileIsRefusedAsSuchUnderASmallHeap() throws Exception {
        shell("stepnet fit <(printf 'PK\\3\\4'; head -c 537000000 /dev/zero) --target y")
                .refuses("limit of 512 MiB");
        shell("stepnet compile <(head -c 68000000 /dev/zero) --out m").refuses("limit of 64 MiB");
    }

    @Test
    void aClosedPipeIsQuiet() throws Exception {
        Files.writeString(folder.resolve("t.csv"), "x,y\n" + "1,2\n3,4\n".repeat(50_000));
        Run run = shell("head -3 t.csv | stepnet fit /dev/stdin --target y --out m --quiet >/dev/null"
                + " && stepnet predict <(cat m) t.csv | head -1");
        assertEquals("x,y,region,prediction\n", run.result());
        assertEquals("", run.err());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNoClosedPipe() throws Exception {
        shell("stepnet --help >/dev/full").refuses("cannot write standard output");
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
