package dev.stepnet.cli;

import dev.stepnet.BreakTest;
import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.StopReason;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.LoadedTable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that refit drawn tables, to tell whether there is a break and how sure its position is. */
final class RefitOptions {
    private static final int MOST_REPLICATES = 1_000_000;

    @Option(
            names = "--bootstrap",
            paramLabel = "N",
            order = 42,
            description = "With one input: an interval for each break, from N refits, such as 999.")
    @Nullable
    String bootstrap;

    @Option(
            names = "--break-test",
            paramLabel = "N",
            order = 43,
            description = "Test the fit against no break, by N refits, such as 999.")
    @Nullable
    String breakTest;

    @Option(names = "--seed", paramLabel = "N", order = 44, description = "The seed of those refits. Default: 0.")
    @Nullable
    String seed;

    /** Checks the options, before any file is read. */
    Plan parse(ErrorOptions errors) {
        if (seed != null && bootstrap == null && breakTest == null) {
            throw new BadInputException(
                    "--seed belongs to --bootstrap and --break-test, and a fit itself is not random;"
                            + " add --bootstrap 999, or leave it out");
        }
        double level = errors.level();
        return new Plan(
                bootstrap == null
                        ? 0
                        : OptionValues.whole("--bootstrap", bootstrap, Breaks.fewestReplicates(level), MOST_REPLICATES),
                breakTest == null ? 0 : OptionValues.whole("--break-test", breakTest, 1, MOST_REPLICATES),
                level,
                OptionValues.seed(seed));
    }

    /** The numbers of refits, each 0 if they are not asked for. */
    record Plan(int bootstrap, int breakTest, double level, int seed) {
        boolean isEmpty() {
            return bootstrap == 0 && breakTest == 0;
        }

        /** Refuses what would be invalid, before the search. */
        void requireSuits(LoadedTable table, LayerOption shape, boolean noBase, Trainer trainer) {
            if (bootstrap > 0) {
                requireBreaks(table, shape, noBase);
                ErrorOptions.refuse("--bootstrap", Breaks.obstacle(trainer, table.data()));
            }
            if (breakTest > 0) {
                ErrorOptions.refuse("--break-test", BreakTest.obstacle(trainer, table.data()));
            }
        }

        private static void requireBreaks(LoadedTable table, LayerOption shape, boolean noBase) {
            if (shape.penalty() != null || shape.breakCost() != null) {
                throw new BadInputException("--bootstrap needs a fixed number of breaks; give --layers instead of "
                        + (shape.penalty() != null ? "--penalty" : "--break-cost"));
            }
            if (!table.codings().isOneAxis(table.inputs()) || shape.layers().size() != 1) {
                throw new BadInputException("--bootstrap is for breaks along one column of numbers or dates;"
                        + " name one with --inputs, and the number of breaks with --layers");
            }
            if (noBase) {
                throw new BadInputException("--bootstrap needs a free law on every piece; leave out --no-base");
            }
        }

        /** The model with the test and the intervals. {@code trainers} gives the fit's trainer, with the time that is left. */
        Model addTo(
                Model model,
                Fit fit,
                Dataset data,
                Supplier<Trainer> trainers,
                Consumer<String> notices,
                Budget budget) {
            Model tested =
                    breakTest == 0 ? model : model.withBreakTest(test(fit, data, trainers.get(), notices, budget));
            return bootstrap == 0
                    ? tested
                    : tested.withIntervals(intervals(fit, data, trainers.get(), notices, budget), level, seed);
        }

        private BreakTest test(Fit fit, Dataset data, Trainer trainer, Consumer<String> notices, Budget budget) {
            ThrottledCounter tally = new ThrottledCounter(
                    notices, budget::elapsed, done -> done + " of " + breakTest + " refits of the test");
            BreakTest test = BreakTest.of(fit, data, trainer, breakTest, seed, tally::accept);
            test.stoppedBy()
                    .ifPresent(reason -> notices.accept("The test left " + test.undecided() + " of " + breakTest
                            + " refits unfinished, so its p-value is only an upper bound. " + advice(reason)));
            return test;
        }

        /** Only a stop can leave the breaks without intervals. */
        private Breaks intervals(Fit fit, Dataset data, Trainer trainer, Consumer<String> notices, Budget budget) {
            ThrottledCounter tally =
                    new ThrottledCounter(notices, budget::elapsed, done -> done + " of " + bootstrap + " refits");
            Breaks breaks = Breaks.bootstrap(fit, data, trainer, bootstrap, level, seed, tally::accept);
            boolean enough =
                    breaks.list().stream().anyMatch(found -> found.lowest().isPresent());
            breaks.stoppedBy()
                    .ifPresent(reason ->
                            notices.accept("The bootstrap stopped after " + breaks.replicates() + " of " + bootstrap
                                    + " refits" + (enough ? ". " : ", too few for an interval. ") + advice(reason)));
            if (breaks.list().isEmpty()) {
                notices.accept("The model has no break, so there is nothing to bootstrap.");
            }
            return breaks;
        }

        private static String advice(StopReason reason) {
            return Stops.adviceForRefits(reason, LayerOption.ofWidth(1));
        }
    }
}
