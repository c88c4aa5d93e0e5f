package dev.stepnet.bench.intervals;

import dev.stepnet.Breaks;
import dev.stepnet.Covariance;
import dev.stepnet.Fit;
import dev.stepnet.StandardErrors;
import dev.stepnet.bench.Markdown;
import dev.stepnet.data.Dataset;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** How often a 95% interval holds the true break or knot. A missing interval counts as a miss of infinite length. */
final class BreakCoverage {
    private static final int SERIES = 1000;
    private static final int BOOTSTRAPPED = 300;
    private static final int REPLICATES = 99;

    private BreakCoverage() {}

    private static Scenario jump(String name, double size, Scenario.Noise noise) {
        return new Scenario(name, 100, Scenario.jump(size), noise, UnaryOperator.identity());
    }

    private static Scenario bend(double slope) {
        return new Scenario(
                "Knot, bend of " + slope,
                100,
                Scenario.bend(slope),
                Scenario.Noise.EQUAL,
                trainer -> trainer.continuous().minRows(5));
    }

    static void write(Markdown report) {
        report.table(
                1,
                List.of(
                        "Break",
                        "Profile or Wald: % of " + SERIES,
                        "Median length",
                        "Bootstrap: % of " + BOOTSTRAPPED,
                        "Median length"));
        for (Scenario scenario : List.of(
                jump("Jump of 0.5", 0.5, Scenario.Noise.EQUAL),
                jump("Jump of 1", 1, Scenario.Noise.EQUAL),
                jump("Jump of 2", 2, Scenario.Noise.EQUAL),
                jump("Jump of 2, where the deviation rises to 3", 2, Scenario.Noise.RISING),
                jump("Jump of 1, correlated noise", 1, Scenario.Noise.CORRELATED),
                bend(0.05),
                bend(0.2))) {
            List<String> cells = new ArrayList<>(List.of(scenario.name()));
            cells.addAll(summary(scenario.repeat(SERIES, (fit, data, seed) -> withoutRefits(fit, data))));
            cells.addAll(summary(scenario.repeat(
                    BOOTSTRAPPED,
                    (fit, data, seed) ->
                            Breaks.bootstrap(fit, data, scenario.trainer(), REPLICATES, 0.95, seed).list().stream()
                                    .findFirst()
                                    .map(found -> new StandardErrors.Range(
                                            found.lowest().orElseThrow(),
                                            found.highest().orElseThrow())))));
            report.row(cells);
        }
    }

    /** A profile interval is of the last value before the break, so it reaches to the value after its upper end. */
    private static Optional<StandardErrors.Range> withoutRefits(Fit fit, Dataset data) {
        StandardErrors errors = StandardErrors.of(fit, data, Covariance.classical(), 0.95);
        return errors.profileInterval()
                .map(ends ->
                        new StandardErrors.Range(ends.lowest(), ends.highest().add(BigDecimal.ONE)))
                .or(() -> errors.knots().stream()
                        .flatMap(Optional::stream)
                        .findFirst()
                        .map(StandardErrors.Knot::interval));
    }

    private static List<String> summary(List<Optional<StandardErrors.Range>> intervals) {
        double[] lengths = intervals.stream()
                .mapToDouble(interval -> interval.map(
                                ends -> ends.highest().subtract(ends.lowest()).doubleValue())
                        .orElse(Double.POSITIVE_INFINITY))
                .sorted()
                .toArray();
        return List.of(
                Scenario.percent(intervals.stream()
                        .map(interval -> interval.filter(ends -> ends.lowest().doubleValue() < Scenario.BREAK
                                        && Scenario.BREAK < ends.highest().doubleValue())
                                .isPresent())),
                Markdown.whole(lengths[lengths.length / 2]));
    }
}
