package dev.stepnet.cli;

import dev.stepnet.Trainer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The time and the threads that a command may use. The clock starts here, so that reading the table counts. */
final class Budget {
    private static final int MAX_THREADS = 1024;
    private static final Map<String, Integer> UNITS = Map.of("s", 1, "m", 60, "h", 3600, "d", 86_400);

    private final long start = System.nanoTime();
    private final Optional<Duration> limit;
    private final int threads;

    Budget(String timeLimit, @Nullable String threads) {
        this.limit = duration(timeLimit);
        this.threads = threads == null
                ? Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors())
                : OptionValues.whole("--threads", threads, 1, MAX_THREADS);
    }

    private static Optional<Duration> duration(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        if (text.equals("none")) {
            return Optional.empty();
        }
        Integer unit = UNITS.get(text.substring(Math.max(0, text.length() - 1)));
        BigDecimal seconds = OptionValues.number(
                        "--time-limit",
                        typed,
                        unit == null ? text : text.substring(0, text.length() - 1),
                        number -> number.signum() >= 0,
                        "seconds, or a time such as 90s, 5m, 2h or 1d, or none")
                .multiply(BigDecimal.valueOf(unit == null ? 1 : unit));
        return Optional.of(OptionValues.duration(seconds));
    }

    /** Empty if there is none. */
    Optional<Duration> limit() {
        return limit;
    }

    int threads() {
        return threads;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    BigDecimal seconds() {
        return BigDecimal.valueOf(elapsed().toNanos(), 9).setScale(3, RoundingMode.HALF_EVEN);
    }

    /** Builds a trainer with the time that is left now. */
    Trainer finish(Trainer.Builder trainer) {
        remaining().ifPresentOrElse(trainer::timeLimit, trainer::noTimeLimit);
        return trainer.build();
    }

    /** Empty if there is no limit. */
    Optional<Duration> remaining() {
        return limit.map(whole -> whole.minus(elapsed())).map(left -> left.isNegative() ? Duration.ZERO : left);
    }
}
