package dev.stepnet.cli;

import dev.stepnet.Trainer;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code fit} and {@code select} that say how long to search, and what to do with the model. */
final class RunOptions {
    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            order = 50,
            description = "Then stop with the best model and a bound: 90, 5m, 2h or none. Default: 60 seconds.")
    String timeLimit = "60";

    @Option(names = "--gap", paramLabel = "GAP", order = 51, description = "Stop at this relative gap, such as 0.01.")
    String gap = "0";

    @Option(names = "--threads", paramLabel = "N", order = 52, description = "Default: all cores.")
    @Nullable
    String threads;

    @Option(
            names = "--test",
            paramLabel = "FILE",
            order = 53,
            description = "Also score the model on these held-out rows.")
    @Nullable
    Path test;

    @Option(names = "--out", paramLabel = "MODEL", order = 54, description = "Save the model; - for standard output.")
    @Nullable
    Path out;

    Budget budget() {
        return new Budget(timeLimit, threads);
    }

    Trainer.Builder trainer(Budget budget, Interrupts interrupts) {
        double allowed = OptionValues.number(
                        "--gap",
                        gap,
                        gap,
                        number -> number.signum() >= 0 && number.doubleValue() < 1,
                        "at least 0 and below 1, as in 0.01")
                .doubleValue();
        return Trainer.builder().gap(allowed).threads(budget.threads()).stopWhen(interrupts::requested);
    }

    /** Checks the files named, before any is read. */
    ResultWriter delivery(Terminal terminal, Path data, boolean json) {
        Terminal.requireOneFile("DATA and --test", data, test);
        Path[] inputs = Stream.concat(Stream.of(data), Stream.ofNullable(test)).toArray(Path[]::new);
        return new ResultWriter(terminal, out == null ? null : Destination.checked(terminal, out, inputs), json);
    }
}
