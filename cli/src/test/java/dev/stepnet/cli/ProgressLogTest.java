package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressLogTest {
    private long millis;

    @Test
    void isSilentAtFirstThenReportsNewsSoonerThanNone() {
        List<String> lines = new ArrayList<>();
        ProgressLog log =
                new ProgressLog(line -> lines.add(line.strip().replaceAll(" +", " ")), () -> Duration.ofMillis(millis));
        for (millis = 0; millis <= 5000; millis += 100) {
            log.report(millis < 1500 ? 80 : 40, 10, millis);
        }
        assertEquals(
                List.of(
                        "time best bound gap nodes",
                        "1.0 s 80 10 87.5% 1000",
                        "2.0 s 40 10 75% 2000",
                        "5.0 s 40 10 75% 5000"),
                lines);
    }
}
