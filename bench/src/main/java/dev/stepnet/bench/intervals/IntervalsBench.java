package dev.stepnet.bench.intervals;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.bench.Markdown;
import java.io.PrintWriter;

/** How often standard errors, intervals and the test for a break are right on simulated series. */
public final class IntervalsBench {
    private IntervalsBench() {}

    public static void main(String[] args) {
        Markdown report = new Markdown(new PrintWriter(System.out, true, UTF_8));
        ErrorCoverage.write(report);
        BreakCoverage.write(report);
        Rejections.write(report);
    }
}
