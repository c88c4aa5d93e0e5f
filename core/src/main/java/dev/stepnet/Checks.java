package dev.stepnet;

import dev.stepnet.data.BadInputException;
import java.time.Duration;

/** The checks of options that the builders share. */
final class Checks {
    private static final int MAX_THREADS = 1024;

    private Checks() {}

    static void require(boolean holds, String message) {
        if (!holds) {
            throw new BadInputException(message);
        }
    }

    static Duration timeLimit(Duration limit) {
        require(!limit.isNegative(), "the time limit cannot be negative");
        return limit;
    }

    static int threads(int threads) {
        require(
                threads >= 1 && threads <= MAX_THREADS,
                "threads must be from 1 to " + MAX_THREADS + ", not " + threads);
        return threads;
    }
}
