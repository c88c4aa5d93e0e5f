package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.SizeSelection;
import dev.stepnet.SizeSelector;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.CodedTable;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import java.util.List;
import picocli.CommandLine.ParseResult;

/** {@code select} without {@code --up-to} or {@code --penalty}: it chooses a family and a size. */
record SelectBySize(SelectCommand options, ParseResult typed, Terminal terminal, Interrupts interrupts) {
    private static final LayerOption ONE_LAYER = LayerOption.ofWidth(1);

    /** The options that say what form the laws have, or when a proof is good enough. */
    private static final List<String> NOT_TAKEN =
            List.of("--shortcut", "--regressors", "--common", "--continuous", "--no-base", "--gap");

    void run(Budget budget, Trainer.Builder trainer, ResultWriter delivery) {
        Roles roles = roles();
        ThrottledCounter progress = new ThrottledCounter(
                terminal::notice, budget::elapsed, folds -> "cross-validated " + Words.count(folds, "fold") + ".");
        SizeSelector selector = options.how.sizeSelector().onProgress(progress::accept);
        LoadedTable table = options.tables.read(options.data, roles, preparation());
        WeightAdvice.note(table, terminal::notice);
        SelectBreaks breaks = new SelectBreaks(options, typed, terminal, interrupts);
        if (breaks.takesOver(table)) {
            breaks.run(table, roles, budget, trainer, delivery);
            return;
        }
        options.what.applyTo(trainer, table, ONE_LAYER);
        if (options.how.timeOrder) {
            options.noteDisorder(table);
        }
        HeldOutTable test =
                options.run.test == null ? null : options.tables.readFor(options.run.test, table.schema(), true);
        CodedTable coded = CodedTable.of(table);

        interrupts.searchBegins();
        SizeSelection selection = budget.limit()
                .map(selector::plannedFor)
                .orElse(selector)
                .grouped(coded.groups())
                .select(budget.finish(trainer), table.data());
        Fit fit = selection.fit();
        FitResult chosen =
                new FitResult(fit, Model.of(selection, coded), test == null ? null : TestScore.of(fit, table, test));
        SizeResult result =
                new SizeResult(selection, chosen, options.how, FitCommandLine.of(typed, options.data, table, fit));
        delivery.deliver(chosen.model(), () -> result.json(budget.seconds()), result::text);
        result.advice().ifPresent(terminal::notice);
    }

    private Roles roles() {
        for (String option : NOT_TAKEN) {
            if (typed.hasMatchedOption(option)) {
                throw new BadInputException("select chooses the form of the model itself; leave out " + option
                        + ", or add --up-to K to choose only a width");
            }
        }
        Roles roles = options.what.roles(ONE_LAYER);
        Loss loss = roles.loss();
        if (loss != null && !ModelClass.RIDGE_LOSSES.contains(loss)) {
            throw new BadInputException("select chooses a size under --loss squared, logistic or poisson, not " + loss
                    + "; add --up-to K to choose a width under any loss");
        }
        return roles;
    }

    /** All columns and all rows, unless the user says otherwise. */
    private Preparation preparation() {
        Preparation asked = options.preparation.parse();
        return new Preparation(
                asked.allColumns() || options.what.inputs == null,
                asked.excluded(),
                asked.keepsMissing() || options.preparation.missing == null,
                asked.balances(),
                asked.counts());
    }
}
