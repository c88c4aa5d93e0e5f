package dev.stepnet.cli;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.prose.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A solver's log: at most a line a second when the best loss falls, and ever rarer ones while it does not. */
final class ProgressLog {
    private static final long LEAST_PAUSE_MILLIS = 1_000;
    private static final long LONGEST_PAUSE_MILLIS = 60_000;
    private static final int DIGITS = 8;

    private final Consumer<String> lines;
    private final Supplier<Duration> clock;
    private long lastMillis;
    private double lastObjective = Double.POSITIVE_INFINITY;

    ProgressLog(Consumer<String> lines, Supplier<Duration> clock) {
        this.lines = lines;
        this.clock = clock;
    }

    void report(double objective, double bound, long nodes) {
        long now = clock.get().toMillis();
        boolean news = lastMillis == 0 || objective < lastObjective;
        long pause = news ? LEAST_PAUSE_MILLIS : Math.min(LONGEST_PAUSE_MILLIS, 2 * LEAST_PAUSE_MILLIS + now / 5);
        if (now - lastMillis < pause) {
            return;
        }
        if (lastMillis == 0) {
            row("time", "best", "bound", "gap", "nodes");
        }
        lastMillis = now;
        lastObjective = objective;
        boolean finite = Double.isFinite(objective) && Double.isFinite(bound);
        row(
                BigDecimal.valueOf(now / 100, 1) + " s",
                figure(objective, RoundingMode.HALF_EVEN),
                figure(bound, RoundingMode.FLOOR),
                finite ? Numbers.percent(Numbers.gap(new BigDecimal(objective), new BigDecimal(bound))) : "-",
                Long.toString(nodes));
    }

    private static String figure(double value, RoundingMode mode) {
        return Double.isFinite(value)
                ? Numbers.text(Fractions.shortestDecimal(value).round(new MathContext(DIGITS, mode)))
                : "-";
    }

    private void row(String time, String best, String bound, String gap, String nodes) {
        lines.accept(String.format(Locale.ROOT, "%9s %15s %15s %8s %13s", time, best, bound, gap, nodes));
    }
}
