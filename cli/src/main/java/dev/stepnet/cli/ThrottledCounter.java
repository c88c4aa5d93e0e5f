package dev.stepnet.cli;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Writes how much is done so far, at ever longer intervals. A quick run writes nothing. */
final class ThrottledCounter implements LongConsumer {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);

    private final Consumer<String> lines;
    private final Supplier<Duration> clock;
    private final LongFunction<String> words;
    private Duration next = FIRST_PAUSE;

    ThrottledCounter(Consumer<String> lines, Supplier<Duration> clock, LongFunction<String> words) {
        this.lines = lines;
        this.clock = clock;
        this.words = words;
    }

    @Override
    public void accept(long count) {
        Duration now = clock.get();
        if (now.compareTo(next) >= 0) {
            next = now.plus(FIRST_PAUSE).plus(now.dividedBy(5));
            lines.accept(now.toSeconds() + " s: " + words.apply(count));
        }
    }
}
