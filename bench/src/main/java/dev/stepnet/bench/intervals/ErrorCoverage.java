package dev.stepnet.bench.intervals;

import dev.stepnet.Covariance;
import dev.stepnet.Fit;
import dev.stepnet.StandardErrors;
import dev.stepnet.bench.Markdown;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** How often an estimate lies within its 95% interval of the truth. A coefficient without an error counts as a miss. */
final class ErrorCoverage {
    private static final int SERIES = 1000;
    private static final List<Covariance> KINDS =
            List.of(Covariance.classical(), Covariance.robust(), Covariance.hac(4));
    private static final String INTERCEPT = "";
    private static final List<String> Z = List.of("z");

    /** The coefficient is that of the last region. */
    private record Target(Scenario scenario, String column, double truth) {}

    private ErrorCoverage() {}

    private static Target level(String name, double jump, Scenario.Noise noise) {
        return new Target(
                new Scenario(name, 100, Scenario.jump(jump), noise, trainer -> trainer.minRows(15)), INTERCEPT, jump);
    }

    private static Target slope(String name, int rows, Loss loss, Scenario.Noise noise) {
        Scenario.Signal signal = (x, z) -> x < 0.4 * rows ? -1 : 1 + 0.5 * z;
        return new Target(
                new Scenario(
                        name,
                        rows,
                        signal,
                        noise,
                        trainer -> trainer.regressors(Z).loss(loss).minRows(15 * rows / 100)),
                "z",
                0.5);
    }

    private static Target bend(String name, double slope) {
        return new Target(
                new Scenario(
                        name,
                        100,
                        Scenario.bend(slope),
                        Scenario.Noise.EQUAL,
                        trainer -> trainer.continuous().minRows(15)),
                "x",
                slope);
    }

    static void write(Markdown report) {
        report.table(1, List.of("Coefficient; % of " + SERIES + " series covered", "classical", "robust", "hac:4"));
        for (Target target : List.of(
                level("Level after a jump of 2", 2, Scenario.Noise.EQUAL),
                level("Level after a jump of 0.5", 0.5, Scenario.Noise.EQUAL),
                level("Level after a jump of 4, where the deviation rises to 3", 4, Scenario.Noise.RISING),
                level("Level after a jump of 2, correlated noise", 2, Scenario.Noise.CORRELATED),
                slope("Slope in z", 100, Loss.squared(), Scenario.Noise.EQUAL),
                slope("Slope in z, deviation proportional to z", 100, Loss.squared(), Scenario.Noise.WITH_Z),
                slope("Slope in z, logistic, 200 rows", 200, Loss.logistic(), Scenario.Noise.LABELS),
                slope("Slope in z, Poisson", 100, Loss.poisson(), Scenario.Noise.EVENTS),
                bend("Slope after a knot, bend of 0.2", 0.2),
                bend("Slope after a knot, bend of 0.05", 0.05))) {
            List<List<Boolean>> covered = target.scenario()
                    .repeat(
                            SERIES,
                            (fit, data, seed) -> KINDS.stream()
                                    .map(kind -> covers(target, fit, StandardErrors.of(fit, data, kind, 0.95)))
                                    .toList());
            report.row(Stream.concat(
                            Stream.of(target.scenario().name()),
                            IntStream.range(0, KINDS.size())
                                    .mapToObj(kind ->
                                            Scenario.percent(covered.stream().map(each -> each.get(kind)))))
                    .toList());
        }
    }

    private static boolean covers(Target target, Fit fit, StandardErrors errors) {
        int last = fit.regions().size() - 1;
        Affine law = fit.regions().get(last).law();
        boolean isIntercept = target.column().equals(INTERCEPT);
        BigFraction estimate = isIntercept
                ? law.bias()
                : law.weights().getOrDefault(fit.network().inputs().indexOf(target.column()), BigFraction.ZERO);
        OptionalInt degrees = errors.degreesOfFreedom();
        ContinuousDistribution ratio =
                degrees.isPresent() ? TDistribution.of(degrees.getAsInt()) : NormalDistribution.of(0, 1);
        return (isIntercept ? errors.intercept(last) : errors.slope(last, target.column()))
                .filter(error -> Math.abs(estimate.doubleValue() - target.truth())
                        <= ratio.inverseCumulativeProbability(0.975) * error.doubleValue())
                .isPresent();
    }
}
