package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThrottledCounterTest {
    private long seconds;

    @Test
    void isSilentAtFirstAndThenEverRarer() {
        List<String> lines = new ArrayList<>();
        ThrottledCounter tally =
                new ThrottledCounter(lines::add, () -> Duration.ofSeconds(seconds), count -> count + " done");
        for (seconds = 0; seconds <= 12; seconds++) {
            tally.accept(10 * seconds);
        }
        assertEquals(List.of("2 s: 20 done", "5 s: 50 done", "8 s: 80 done", "12 s: 120 done"), lines);
    }
}
