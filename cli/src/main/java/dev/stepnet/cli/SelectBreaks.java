package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.Selection;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.CodedTable;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** {@code select --break-cost}, and {@code select} on a long series: it chooses the number of breaks. */
record SelectBreaks(SelectCommand options, ParseResult typed, Terminal terminal, Interrupts interrupts) {
    private static final LayerOption ANY_BREAKS = LayerOption.ofBreakCost(1);

    /** A shorter series has few breaks, which the choice by size can afford. */
    private static final int LONG_SERIES = 500;

    /** The options of the other kinds of selection. */
    private static final List<String> NOT_TAKEN = List.of(
            "--max-size",
            "--up-to",
            "--inputs-up-to",
            "--penalty",
            "--by",
            "--folds",
            "--seed",
            "--time-order",
            "--max-inputs",
            "--ridge");

    void run(Budget budget, Trainer.Builder trainer, ResultWriter delivery) {
        for (String option : NOT_TAKEN) {
            if (typed.hasMatchedOption(option)) {
                throw new BadInputException(
                        "select --break-cost chooses the number of breaks by a criterion of its own; leave out "
                                + option);
            }
        }
        Roles roles = options.what.roles(ANY_BREAKS);
        options.how.breakSelector();
        LoadedTable table = options.tables.read(options.data, roles, options.preparation.parse());
        WeightAdvice.note(table, terminal::notice);
        run(table, roles, budget, trainer, delivery);
    }

    /** Whether a table is a long series, and no option asks for the choice by size. */
    boolean takesOver(LoadedTable table) {
        Dataset data = table.data();
        if (table.inputs().size() != 1
                || data.rows() < LONG_SERIES
                || NOT_TAKEN.stream().anyMatch(typed::hasMatchedOption)) {
            return false;
        }
        String input = table.inputs().get(0);
        Column values = Objects.requireNonNull(data.columns().get(input));
        return table.codings().time(input).isPresent() || hasEvenSteps(values);
    }

    /** Whether the values rise or fall from row to row, and mostly by the step before. */
    private static boolean hasEvenSteps(Column values) {
        int direction = values.get(1).compareTo(values.get(0));
        BigDecimal last = BigDecimal.ZERO;
        int repeated = 0;
        for (int row = 1; row < values.size(); row++) {
            BigDecimal step = values.get(row).subtract(values.get(row - 1));
            if (step.signum() * direction <= 0) {
                return false;
            }
            // A step such as a twelfth is written with a rounding.
            repeated += step.subtract(last).abs().movePointRight(1).compareTo(step.abs()) < 0 ? 1 : 0;
            last = step;
        }
        return 2 * repeated > values.size();
    }

    void run(LoadedTable table, Roles roles, Budget budget, Trainer.Builder trainer, ResultWriter delivery) {
        applyTo(trainer, table, roles.loss());
        BiFunction<Model, Fit, Model> withErrors = options.errors.prepare(table, trainer.build(), terminal::notice);
        HeldOutTable test =
                options.run.test == null ? null : options.tables.readFor(options.run.test, table.schema(), true);
        ThrottledCounter progress = new ThrottledCounter(
                terminal::notice, budget::elapsed, fits -> "tried " + Words.count(fits, "break cost") + ".");
        AtomicInteger fits = new AtomicInteger();
        interrupts.searchBegins();
        Selection selection = options.how
                .breakSelector()
                .onCandidate(candidate -> progress.accept(fits.incrementAndGet()))
                .select(budget.finish(trainer), table.data());
        Fit fit = selection.chosen().fit();
        FitResult chosen = new FitResult(
                fit,
                withErrors.apply(Model.of(fit, CodedTable.of(table)), fit),
                test == null ? null : TestScore.of(fit, table, test));
        BreaksResult result = new BreaksResult(selection, chosen, FitCommandLine.of(typed, options.data, table, fit));
        delivery.deliver(chosen.model(), () -> result.json(budget.seconds()), result::text);
        result.advice().ifPresent(terminal::notice);
        selection.stoppedBy().ifPresent(reason -> terminal.notice(Stops.adviceForRefits(reason, ANY_BREAKS)));
    }

    /** Unlike a fit, it leaves the loss and the least number of rows open unless they were typed. */
    private void applyTo(Trainer.Builder trainer, LoadedTable table, @Nullable Loss loss) {
        FitOptions what = options.what;
        TableOptions.requireInputs(table.inputs(), "");
        ANY_BREAKS.applyTo(trainer).inputs(table.inputs());
        what.ties.applyTo(trainer, table, what.shortcut && what.regressors == null);
        if (typed.hasMatchedOption("--min-rows")) {
            trainer.minRows(MinRows.parse(what.minRows).of(table.data().totalCount()));
        }
        if (loss != null) {
            trainer.loss(loss);
        }
        if (what.continuous || what.noBase) {
            throw new BadInputException("--break-cost cannot be combined with --continuous or --no-base");
        }
    }
}
