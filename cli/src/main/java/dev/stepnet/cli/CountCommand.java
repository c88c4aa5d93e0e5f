package dev.stepnet.cli;

import dev.stepnet.SubsetCount;
import dev.stepnet.SubsetCounter;
import dev.stepnet.data.Column;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "count",
        description = "Count the subsets of a table's rows that one neuron can pick out.",
        footer = "  stepnet count examples/penguins.csv --inputs bill_depth_mm,body_mass_g")
final class CountCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(paramLabel = "DATA", description = "A CSV or xlsx file with a header, or - for standard input.")
    Path data = Path.of("-");

    @Option(
            names = "--inputs",
            paramLabel = "A,B",
            description = "Columns that the neuron reads. Default: every numeric column.")
    @Nullable
    List<String> inputs;

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            description = "Then stop with bounds on the count: 90, 5m, 2h or none. Default: 5m.")
    String timeLimit = "5m";

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
    @Nullable
    String threads;

    @Mixin
    final TableOptions tables;

    @Mixin
    final OutputOptions output;

    CountCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.tables = new TableOptions(terminal);
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted while reading the table; nothing was counted");
        Budget budget = new Budget(timeLimit, threads);
        Roles roles = Roles.inputsOnly(inputs == null ? null : OptionValues.names(inputs));
        List<Column> columns = tables.readInputs(data, roles);
        TableOptions.requireInputs(columns, "");
        SubsetCounter.Builder counter =
                SubsetCounter.builder().threads(budget.threads()).stopWhen(interrupts::requested);
        budget.remaining().ifPresent(counter::timeLimit);
        interrupts.searchBegins();
        SubsetCount count = counter.build().count(columns);

        int rows = columns.get(0).size();
        terminal.print(output.json ? json(count, rows, budget.seconds()) : text(count, rows));
        if (!count.isExact()) {
            count.stoppedBy().ifPresent(reason -> terminal.notice(Stops.adviceForCount(reason)));
        }
    }

    private static String json(SubsetCount count, int rows, BigDecimal seconds) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("separable_subsets", count.isExact() ? count.atLeast() : Json.NULL);
        json.put("status", count.isExact() ? "exact" : "stopped");
        if (!count.isExact()) {
            count.stoppedBy().ifPresent(reason -> json.put("stopped_by", FitRecorder.key(reason)));
        }
        json.put("at_least", count.atLeast());
        json.put("at_most", count.atMost());
        json.put("rows", rows);
        json.put("points", count.points());
        json.put("dimension", count.dimension());
        json.put("general_position", count.generalPosition());
        json.put("seconds", seconds);
        return Json.indented(json);
    }

    private static String text(SubsetCount count, int rows) {
        String found = count.isExact()
                ? "One neuron can pick out " + count.atLeast()
                : "Stopped before the end. One neuron can pick out between " + count.atLeast() + " and "
                        + count.atMost();
        return found + " subsets of " + Words.count(rows, "row") + ", counting the empty and the full set.\n"
                + "The table has " + Words.count(count.points(), "distinct point") + ", spanning "
                + Words.count(count.dimension(), "dimension") + "; general position would give "
                + count.generalPosition() + ".\n";
    }
}
