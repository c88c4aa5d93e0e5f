package dev.stepnet.cli;

import dev.stepnet.Variation;
import dev.stepnet.VariationSolver;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.CodedTable;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.table.Roles;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "variation",
        description = "Measure how hard a function is for one hidden layer: its least sum of output weights.",
        footer = {
            "  stepnet variation examples/nile.csv --target flow --max-weight 100",
            "  stepnet hadamard sylvester 4 | stepnet variation - --target f --out network.json"
        })
final class VariationCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(paramLabel = "DATA", description = "A CSV, TSV or xlsx file, or - for standard input.")
    Path data = Path.of("-");

    @Option(
            names = "--target",
            required = true,
            paramLabel = "COLUMN",
            description = "The function's values. Numbers are taken as they are, and two labels as -1 and +1.")
    String target = "";

    @Option(names = "--inputs", paramLabel = "A,B", description = "Its arguments. Default: every other numeric column.")
    @Nullable
    List<String> inputs;

    @Option(names = "--positive", paramLabel = "LABEL", description = "Take this label as +1, and all others as -1.")
    @Nullable
    String positive;

    @Option(
            names = "--max-weight",
            paramLabel = "W",
            description = "Say how many perceptrons are needed if no output weight is larger. Default: 1.")
    String maxWeight = "1";

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            order = 50,
            description = "Then stop with the best network and a bound: 90, 5m, 2h or none. Default: 60 seconds.")
    String timeLimit = "60";

    @Option(names = "--threads", paramLabel = "N", order = 52, description = "Default: all cores.")
    @Nullable
    String threads;

    @Option(
            names = "--out",
            paramLabel = "MODEL",
            order = 53,
            description = "Save the network, which equals the function; - for standard output.")
    @Nullable
    Path out;

    @Mixin
    final TableOptions tables;

    @Mixin
    final OutputOptions output;

    VariationCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.tables = new TableOptions(terminal);
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted while reading the table; there is no network yet, and nothing was saved");
        Budget budget = new Budget(timeLimit, threads);
        BigDecimal weight = OptionValues.number(
                "--max-weight", maxWeight, maxWeight, number -> number.signum() > 0, "a number above 0");
        ResultWriter delivery =
                new ResultWriter(terminal, out == null ? null : Destination.checked(terminal, out, data), output.json);
        LoadedTable table = tables.read(
                data,
                new Roles(
                        target.strip(),
                        inputs == null ? null : OptionValues.names(inputs),
                        List.of(),
                        null,
                        positive,
                        null));
        Variation variation = solve(table, budget);

        VariationResult result = new VariationResult(variation, weight, budget.seconds());
        delivery.deliver(Model.of(variation.network(), CodedTable.of(table)), result::json, result::text);
        result.advice().ifPresent(terminal::notice);
    }

    private Variation solve(LoadedTable table, Budget budget) {
        TableOptions.requireInputs(table.inputs(), "");
        ProgressLog log = new ProgressLog(terminal::notice, budget::elapsed);
        VariationSolver.Builder solver = VariationSolver.builder()
                .threads(budget.threads())
                .stopWhen(interrupts::requested)
                .rowNames(row -> "line " + table.line(row))
                .onProgress(now -> log.report(now.objective(), now.lowerBound(), now.nodes()));
        budget.remaining().ifPresentOrElse(solver::timeLimit, solver::noTimeLimit);
        interrupts.searchBegins();
        return solver.build().solve(function(table.data()));
    }

    /** Tables read 0 and 1 as labels. Here they stay numbers, so that the network gives back the column as it is. */
    private Dataset function(Dataset read) {
        if (positive != null || !read.labels().equals(List.of("0", "1"))) {
            return read;
        }
        Dataset.Builder numbers = Dataset.builder().target(read.target());
        read.columns().forEach(numbers::column);
        return numbers.build();
    }
}
