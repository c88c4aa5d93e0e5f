package dev.stepnet.cli;

import dev.stepnet.Candidate;
import dev.stepnet.Fit;
import dev.stepnet.Selection;
import dev.stepnet.Selector;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.io.CodedTable;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
        name = "select",
        description = "Find a small model that predicts well, or choose a width, a penalty or a break cost.",
        footer = {
            "  stepnet select examples/penguins.csv --target sex --out sex.json",
            "  stepnet select examples/nile.csv --target flow --up-to 4 --min-rows 15%% --out nile.json",
            "  stepnet select examples/nile.csv --target flow --up-to 4 --by cv --time-order",
            "  stepnet select examples/nile.csv --target flow --break-cost auto",
            "  stepnet select examples/nile.csv --target flow --penalty auto"
        })
final class SelectCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(paramLabel = "DATA", description = "A CSV, TSV or xlsx file, or - for standard input.")
    Path data = Path.of("-");

    @Mixin
    final FitOptions what = new FitOptions();

    @Mixin
    final PreparationOptions preparation = new PreparationOptions();

    @Mixin
    final SelectOptions how = new SelectOptions();

    @Mixin
    final ChoiceErrors errors = new ChoiceErrors();

    @Mixin
    final RunOptions run = new RunOptions();

    @Mixin
    final TableOptions tables;

    @Mixin
    final OutputOptions output;

    SelectCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.tables = new TableOptions(terminal);
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted while reading the table; there is no model yet, and nothing was saved");
        Budget budget = run.budget();
        Trainer.Builder trainer = run.trainer(budget, interrupts);
        ResultWriter delivery = run.delivery(terminal, data, output.json);
        errors.check(how.breakCosts == null && how.choosesBySize());
        ParseResult typed = Objects.requireNonNull(spec).commandLine().getParseResult();
        if (how.breakCosts != null) {
            new SelectBreaks(this, typed, terminal, interrupts).run(budget, trainer, delivery);
            return;
        }
        if (how.choosesBySize()) {
            new SelectBySize(this, typed, terminal, interrupts).run(budget, trainer, delivery);
            return;
        }
        LayerOption widest = how.widest();
        if (how.inputsUpTo != null && what.maxInputs != null) {
            throw new BadInputException("--inputs-up-to chooses --max-inputs; give only one of them");
        }
        Roles roles = what.roles(widest);
        Selector selector = how.selector().onCandidate(candidate -> log(candidate, budget));

        LoadedTable table = tables.read(data, roles, preparation.parse());
        WeightAdvice.note(table, terminal::notice);
        what.applyTo(trainer, table, widest);
        BiFunction<Model, Fit, Model> withErrors = errors.prepare(table, trainer.build(), terminal::notice);
        if (how.timeOrder) {
            noteDisorder(table);
        }
        HeldOutTable test = run.test == null ? null : tables.readFor(run.test, table.schema(), true);

        interrupts.searchBegins();
        Selection selection = selector.select(budget.finish(trainer), table.data());
        CodedTable coded = CodedTable.of(table);
        SelectResult result = new SelectResult(selection, coded, how);
        Fit fit = selection.chosen().fit();
        FitResult chosen = new FitResult(
                fit,
                withErrors.apply(Model.of(selection, coded), fit),
                test == null ? null : TestScore.of(fit, table, test));
        delivery.deliver(
                chosen.model(),
                () -> result.json(chosen, budget.seconds()),
                () -> result.text(chosen) + "\n" + chosen.text() + ConstantFit.explain(fit, table.data(), widest)
                        + result.verdict());
        selection.stoppedBy().ifPresent(reason -> terminal.notice(Stops.adviceForRefits(reason, widest)));
        result.edgeAdvice().ifPresent(terminal::notice);
    }

    private void log(Candidate candidate, Budget budget) {
        BigDecimal seconds = budget.seconds();
        if (seconds.compareTo(BigDecimal.valueOf(2)) >= 0) {
            terminal.notice(
                    "Fitted " + SelectResult.name(candidate) + " after " + Numbers.significant(seconds, 2) + " s.");
        }
    }

    /** A column of dates need not be the rows' time, so this is no refusal. */
    void noteDisorder(LoadedTable table) {
        table.data().columns().forEach((name, column) -> {
            if (table.codings().time(name).isPresent() && !isRising(column)) {
                terminal.notice("--time-order takes the rows as they stand, but " + Words.quote(name)
                        + " is not in order; sort the file, oldest first, if that is their time.");
            }
        });
    }

    private static boolean isRising(Column column) {
        return IntStream.range(1, column.size())
                .allMatch(row -> column.get(row - 1).compareTo(column.get(row)) <= 0);
    }
}
