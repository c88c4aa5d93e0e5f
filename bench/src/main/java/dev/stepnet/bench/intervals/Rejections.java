package dev.stepnet.bench.intervals;

import dev.stepnet.BreakTest;
import dev.stepnet.Trainer;
import dev.stepnet.bench.Markdown;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** How often the test for a break has a p-value of at most 0.05: its size where there is no break, and else its power. */
final class Rejections {
    /** With these, 0.05 is one of the possible p-values. */
    private static final int REPLICATES = 39;

    private static final int SERIES = 1000;

    /** For the classes whose refits take a search. */
    private static final int FEWER_SERIES = 400;

    private Rejections() {}

    static void write(Markdown report) {
        report.table(1, List.of("Class and truth", "Series", "% rejected"));
        UnaryOperator<Trainer.Builder> step = trainer -> trainer.minRows(15);
        UnaryOperator<Trainer.Builder> sloping = trainer -> trainer.minRows(15).regressors(List.of("z"));
        Scenario.Signal flat = Scenario.jump(0);
        Scenario.Signal line = (x, z) -> z;
        Stream.of(
                        new Scenario("Step; no break", 100, flat, Scenario.Noise.EQUAL, step),
                        new Scenario(
                                "Step; no break, but the deviation rises to 3", 100, flat, Scenario.Noise.RISING, step),
                        new Scenario("Slopes in z; no break", 100, line, Scenario.Noise.EQUAL, sloping),
                        new Scenario(
                                "Slopes in z; no break, deviation proportional to z",
                                100,
                                line,
                                Scenario.Noise.WITH_Z,
                                sloping),
                        new Scenario("Step; no break, correlated noise", 100, flat, Scenario.Noise.CORRELATED, step),
                        new Scenario("Step; a jump of 0.5", 100, Scenario.jump(0.5), Scenario.Noise.EQUAL, step),
                        new Scenario("Step; a jump of 1", 100, Scenario.jump(1), Scenario.Noise.EQUAL, step))
                .forEach(scenario -> write(report, scenario, SERIES));
        Stream.of(
                        new Scenario(
                                "Knot; no break",
                                100,
                                flat,
                                Scenario.Noise.EQUAL,
                                trainer -> trainer.minRows(15).continuous()),
                        new Scenario(
                                "One of three columns, 60 rows; no break, deviation proportional to z",
                                60,
                                flat,
                                Scenario.Noise.WITH_Z,
                                trainer -> trainer.inputs(List.of("x", "z", "u"))
                                        .maxInputs(1)
                                        .minRows(9)),
                        new Scenario(
                                "Slanted wall, 40 rows; no break, deviation proportional to z",
                                40,
                                flat,
                                Scenario.Noise.WITH_Z,
                                trainer -> trainer.inputs(List.of("x", "z")).minRows(6)))
                .forEach(scenario -> write(report, scenario, FEWER_SERIES));
    }

    private static void write(Markdown report, Scenario scenario, int series) {
        List<Boolean> rejected = scenario.repeat(
                series,
                (fit, data, seed) -> BreakTest.of(fit, data, scenario.trainer(), REPLICATES, seed, done -> {})
                                .pValue()
                        <= 0.05);
        report.row(List.of(scenario.name(), Integer.toString(series), Scenario.percent(rejected.stream())));
    }
}
