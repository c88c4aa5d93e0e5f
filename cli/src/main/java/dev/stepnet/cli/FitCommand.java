package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.DataSummary;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.model.Training;
import dev.stepnet.io.prose.ModelText;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.Table;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fit",
        description = "Train a network on a table, to a proven optimum.",
        footer = {
            "  stepnet fit examples/penguins.csv --target sex --inputs bill_depth_mm,body_mass_g",
            "  stepnet fit examples/nile.csv --target flow --layers 2 --min-rows 15%% --out nile.json"
        })
final class FitCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;
    private final Consumer<Trainer.Builder> engine;

    @Parameters(paramLabel = "DATA", description = "A CSV file with a header, or - for standard input.")
    Path data = Path.of("-");

    @Mixin
    final FitOptions problem = new FitOptions();

    @Option(
            names = "--layers",
            paramLabel = "3,2",
            order = 10,
            description = "Most neurons in each hidden layer; 0 for none. Default: 1.")
    @Nullable
    String layers;

    @Option(
            names = "--penalty",
            paramLabel = "LAMBDA",
            order = 11,
            description = "Instead of --layers: one layer of free width, paying LAMBDA x the sum of its steps' sizes.")
    @Nullable
    String penalty;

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

    @Option(names = "--out", paramLabel = "MODEL", order = 53, description = "Save the model; - for standard output.")
    @Nullable
    Path out;

    @Mixin
    final CheckpointOptions checkpoint = new CheckpointOptions();

    @Mixin
    final TableOptions tables;

    @Mixin
    final OutputOptions output;

    FitCommand(Terminal terminal, Interrupts interrupts, Consumer<Trainer.Builder> engine) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.engine = engine;
        this.tables = new TableOptions(terminal);
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted while reading the table; there is no model yet, and nothing was saved");
        Budget budget = new Budget(timeLimit, threads);
        Trainer.Builder trainer = Trainer.builder().gap(allowedGap());
        Destination destination = out == null ? null : Destination.checked(terminal, out, data);
        boolean modelTakesOutput = destination != null && destination.isStandardOutput();
        if (modelTakesOutput && output.json) {
            throw new BadInputException("--json and --out - both need standard output; give --out a file");
        }
        Shape shape = Shape.parse(layers, penalty);
        Roles roles = problem.roles(shape);
        checkpoint.check(terminal);
        Table table = tables.read(data, roles);
        Training.Options options = problem.resolve(table, shape);
        Training.Data summary = DataSummary.of(table.data(), options.target(), options.regressors());

        ProgressLog log = new ProgressLog(terminal::notice, budget::elapsed);
        trainer.threads(budget.threads())
                .stopWhen(interrupts::requested)
                .onProgress(now -> log.report(now.objective(), now.lowerBound(), now.nodes()));
        checkpoint.attach(trainer, options, summary, terminal);
        engine.accept(trainer);
        budget.remaining().ifPresentOrElse(trainer::timeLimit, trainer::noTimeLimit);
        interrupts.searchBegins();
        Fit fit = Fits.configure(trainer, options).build().fit(table.data());

        Model model = Fits.model(fit, table.codings(), options, summary);
        try {
            if (destination != null) {
                destination.write(writer -> writer.write(model.toJson()));
            }
        } finally {
            // A full disk should not cost the user the sight of a long search's result.
            print(fit, model, budget.seconds(), modelTakesOutput);
        }
        fit.stoppedBy().ifPresent(reason -> terminal.notice(Stops.adviceForFit(reason)));
        if (destination != null && !modelTakesOutput) {
            terminal.notice("Saved the model to " + destination.path() + ".");
        }
    }

    private double allowedGap() {
        return OptionValues.number(
                        "--gap",
                        gap,
                        gap,
                        number -> number.signum() >= 0 && number.doubleValue() < 1,
                        "at least 0 and below 1, as in 0.01")
                .doubleValue();
    }

    private void print(Fit fit, Model model, BigDecimal seconds, boolean aside) {
        if (output.json) {
            terminal.print(Json.indented(ResultJson.of(model, Fits.figures(fit, seconds))));
            return;
        }
        String text = ModelText.result(model) + "Searched " + Words.count(fit.nodes(), "node") + " in "
                + Numbers.significant(seconds, 2) + " s.\n";
        if (aside) {
            text.lines().forEach(terminal::notice);
        } else {
            terminal.print(text);
        }
    }
}
