package dev.stepnet.cli;

import dev.stepnet.UnfinishedException;
import dev.stepnet.data.BadInputException;
import java.time.Duration;
import java.util.function.LongConsumer;
import picocli.CommandLine.Option;

/** The budget of the commands that cut space into cells, with their progress lines and their advice. */
final class CellOptions {
    private static final int MOST_CELLS = 1_000_000_000;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);

    @Option(names = "--time-limit", paramLabel = "TIME", description = "Then give up: 90, 5m, 2h or none. Default: 5m.")
    String timeLimit = "5m";

    @Option(
            names = "--max-cells",
            paramLabel = "N",
            description = "Give up after cutting space into this many cells. Default: 1000000.")
    String maxCells = "1000000";

    /** Starts the clock. */
    Budget budget() {
        return new Budget(timeLimit, null);
    }

    long maxCells() {
        return OptionValues.number(
                        "--max-cells",
                        maxCells,
                        maxCells,
                        OptionValues.wholeFromOneTo(MOST_CELLS),
                        "a whole number from 1 to " + MOST_CELLS)
                .longValue();
    }

    /** Writes the number of cells so far, at ever longer intervals. */
    static LongConsumer progress(Terminal terminal, Budget budget) {
        Duration[] next = {FIRST_PAUSE};
        return cells -> {
            Duration now = budget.elapsed();
            if (now.compareTo(next[0]) >= 0) {
                next[0] = now.plus(FIRST_PAUSE).plus(now.dividedBy(5));
                terminal.notice(now.toSeconds() + " s: " + cells + " cells so far");
            }
        };
    }

    /** The error for a run that gave up. {@code outcome} says what that leaves, such as "nothing was written". */
    static BadInputException refusal(UnfinishedException stop, String outcome) {
        String advice = switch (stop.reason()) {
            case TIME_LIMIT -> "To go further, raise --time-limit (1h, or none).";
            case INTERRUPTED -> "To go further, run the command again and let it finish.";
            default ->
                "The number of cells can grow exponentially with the inputs. To go further, raise --max-cells,"
                        + " or use a model with fewer inputs or neurons.";
        };
        return new BadInputException(stop.getMessage() + "; " + outcome + ". " + advice, stop);
    }
}
