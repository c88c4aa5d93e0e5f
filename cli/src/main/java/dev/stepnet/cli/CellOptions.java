package dev.stepnet.cli;

import dev.stepnet.Analyzer;
import dev.stepnet.StopReason;
import dev.stepnet.UnfinishedException;
import dev.stepnet.data.BadInputException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The budget of the commands that cut space into cells, with their progress lines and their advice. */
final class CellOptions {
    private static final int MOST_CELLS = 1_000_000_000;

    @Option(names = "--time-limit", paramLabel = "TIME", description = "Then give up: 90, 5m, 2h or none. Default: 5m.")
    @Nullable
    String timeLimit;

    @Option(
            names = "--max-cells",
            paramLabel = "N",
            description = "Give up after cutting space into this many cells. Default: 1000000.")
    String maxCells = "1000000";

    /** Starts the clock. */
    Budget budget() {
        return new Budget(timeLimit == null ? "5m" : timeLimit, null);
    }

    long maxCells() {
        return OptionValues.whole("--max-cells", maxCells, 1, MOST_CELLS);
    }

    /** An analyzer within what is left of the budget, which Ctrl-C stops from here on. */
    Analyzer.Builder analyzer(Budget budget, Terminal terminal, Interrupts interrupts) {
        Analyzer.Builder analyzer = Analyzer.builder()
                .maxCells(maxCells())
                .onProgress(progress(terminal, budget))
                .stopWhen(interrupts::requested);
        budget.remaining().ifPresent(analyzer::timeLimit);
        interrupts.searchBegins();
        return analyzer;
    }

    static LongConsumer progress(Terminal terminal, Budget budget) {
        return new ThrottledCounter(
                terminal::notice, budget::elapsed, cells -> cells > 1 ? cells + " cells so far" : "still working");
    }

    /** The error for a run that gave up. {@code outcome} says what that leaves, such as "nothing was written". */
    static BadInputException refusal(UnfinishedException stop, String outcome) {
        return new BadInputException(stop.getMessage() + "; " + outcome + ". " + advice(stop.reason()), stop);
    }

    static String advice(StopReason reason) {
        return switch (reason) {
            case TIME_LIMIT -> "To go further, raise --time-limit (1h, or none).";
            case INTERRUPTED -> "To go further, run the command again and let it finish.";
            default ->
                "The work can grow exponentially. To go further, use a model with fewer inputs or neurons, or allow"
                        + " more cells (--max-cells) or memory (STEPNET_JAVA_OPTS=-Xmx8g).";
        };
    }
}
