package dev.stepnet.bench;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.bench.Measurement.Figure;
import dev.stepnet.bench.Measurement.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(value = 30, unit = SECONDS)
class ChildTest {
    @TempDir
    Path folder;

    private ProcessBuilder shell(String script) {
        return new ProcessBuilder("sh", "-c", script).directory(folder.toFile());
    }

    @Test
    void startUpDoesNotCountTowardsTheCap() throws Exception {
        Measurement run = Child.measure(
                shell("echo noise; sleep 0.7; echo start; echo result proved loss=4 seconds=1e-3; cat"), 0.5);
        assertEquals(Status.PROVED, run.status());
        assertEquals(4, run.get(Figure.LOSS));
        assertEquals(0.001, run.get(Figure.SECONDS));
        assertTrue(run.get(Figure.PEAK_MB) > 0);
    }

    @Test
    void theCapEndsAStubbornSolverAndItsChildren() throws Exception {
        Measurement run =
                Child.measure(shell("trap '' TERM INT; (sleep 1; touch survived) & echo start; sleep 20"), 0.1);
        assertEquals(Status.CAPPED, run.status());
        assertEquals(0.1, run.get(Figure.SECONDS));
        Thread.sleep(1300);
        assertFalse(Files.exists(folder.resolve("survived")));
    }

    @Test
    void theAllowanceCanShrinkDuringARun() throws Exception {
        Path signal = folder.resolve("signal");
        Measurement run = Child.measure(
                shell("echo start; sleep 0.3; touch signal; sleep 20"), () -> Files.exists(signal) ? 0.1 : 60);
        assertEquals(Status.CAPPED, run.status());
    }

    @Test
    void aCrashIsReportedWithItsCause() throws Exception {
        Measurement run = Child.measure(shell("echo start; echo no memory >&2; echo '  at frame'; exit 1"), 10);
        assertEquals(Status.FAILED, run.status());
        assertEquals("no memory", run.note());
    }

    @Test
    void aMissingProgramOrPackageHasNoVersion() throws Exception {
        assertEquals(Optional.of("1.2 (R 4)"), Child.version(shell("echo 'version 1.2 (R 4)'")));
        assertEquals(Optional.empty(), Child.version(shell("echo no such package; exit 1")));
        assertEquals(Optional.empty(), Child.version(new ProcessBuilder(folder + "/missing")));
    }
}
