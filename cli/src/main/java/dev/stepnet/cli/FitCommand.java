package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.CodedTable;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.text.Words;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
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
            "  stepnet fit examples/nile.csv --target flow --layers 2 --min-rows 15%% --out nile.json",
            "  stepnet fit examples/nile.csv --target flow --errors robust --break-test 999 --bootstrap 999"
        })
final class FitCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;
    private final Consumer<Trainer.Builder> engine;

    @Parameters(paramLabel = "DATA", description = "A CSV, TSV or xlsx file, or - for standard input.")
    Path data = Path.of("-");

    @Mixin
    final FitOptions what = new FitOptions();

    @Mixin
    final PreparationOptions preparation = new PreparationOptions();

    @Option(
            names = "--layers",
            paramLabel = "3,2",
            order = 3,
            description = "Most neurons in each hidden layer; 0 for none. Default: 1.")
    @Nullable
    String layers;

    @Option(
            names = "--penalty",
            paramLabel = "LAMBDA",
            order = 4,
            description = "Instead of --layers: one layer of free width, paying LAMBDA x the sum of its steps' sizes.")
    @Nullable
    String penalty;

    @Option(
            names = "--break-cost",
            paramLabel = "C",
            order = 4,
            description = "With one input, instead of --layers: any number of breaks, paying C for each.")
    @Nullable
    String breakCost;

    @Mixin
    final ErrorOptions errors = new ErrorOptions();

    @Mixin
    final RefitOptions refits = new RefitOptions();

    @Mixin
    final RunOptions run = new RunOptions();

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
        Budget budget = run.budget();
        Trainer.Builder trainer = run.trainer(budget, interrupts);
        ResultWriter delivery = run.delivery(terminal, data, output.json);
        LayerOption shape = LayerOption.parse(layers, penalty, breakCost);
        Roles roles = what.roles(shape);
        errors.check(refits.bootstrap != null);
        RefitOptions.Plan plan = refits.parse(errors);
        checkpoint.attach(trainer, terminal, data, run.out);

        LoadedTable table = tables.read(data, roles, preparation.parse());
        what.applyTo(trainer, table, shape);
        Supplier<Trainer> plain = () -> budget.finish(what.applyTo(run.trainer(budget, interrupts), table, shape));
        if (errors.areAsked() || !plan.isEmpty()) {
            Trainer asked = plain.get();
            errors.requireSuits(table, asked);
            plan.requireSuits(table, shape, what.noBase, asked);
            WeightAdvice.note(table, terminal::notice);
        }
        HeldOutTable test = run.test == null ? null : tables.readFor(run.test, table.schema(), true);

        Fit fit = search(table.data(), trainer, budget);
        BigDecimal seconds = budget.seconds();
        Model withErrors = errors.addTo(Model.of(fit, CodedTable.of(table)), fit, table.data(), terminal::notice);
        Model model = plan.addTo(withErrors, fit, table.data(), plain, terminal::notice, budget);
        FitResult result = new FitResult(fit, model, test == null ? null : TestScore.of(fit, table, test));
        delivery.deliver(
                model,
                () -> result.json(seconds),
                () -> result.text() + ConstantFit.explain(fit, table.data(), shape) + "Searched "
                        + Words.count(fit.nodes(), "node") + " in " + Numbers.significant(seconds, 2) + " s.\n");
        fit.stoppedBy()
                .ifPresent(reason -> terminal.notice(Stops.adviceForFit(reason, shape)
                        + Stops.adviceOnInputs(reason, ModelClass.of(fit.options()))
                        + Stops.adviceToResume(reason, ModelClass.of(fit.options()), checkpoint.file != null)));
    }

    private Fit search(Dataset rows, Trainer.Builder trainer, Budget budget) {
        ProgressLog log = new ProgressLog(terminal::notice, budget::elapsed);
        trainer.onProgress(now -> log.report(now.objective(), now.lowerBound(), now.nodes()));
        engine.accept(trainer);
        interrupts.searchBegins();
        return budget.finish(trainer).fit(rows);
    }
}
