package dev.stepnet.cli;

import dev.stepnet.Difference;
import dev.stepnet.UnfinishedException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.prose.Places;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.numbers.fraction.BigFraction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "equal",
        description = {
            "Decide whether two models compute the same function everywhere.",
            "Inputs are matched by name, and classifiers are compared by their labels. The exit status is 0 if the"
                    + " models are equal, 1 if they differ, and 2 if that could not be decided."
        },
        footer = "  stepnet equal deep.json flat.json")
final class EqualCommand implements Callable<Integer> {
    private static final int DIFFERENT = 1;

    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file, or - for standard input.")
    Path firstFile = Path.of("-");

    @Parameters(index = "1", paramLabel = "OTHER", description = "The model to compare it with.")
    Path secondFile = Path.of("-");

    @Mixin
    final CellOptions limits = new CellOptions();

    @Mixin
    final OutputOptions output;

    EqualCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.output = new OutputOptions(terminal);
    }

    @Override
    public Integer call() {
        Terminal.requireOneFile("MODEL and OTHER", firstFile, secondFile);
        interrupts.ifAbandoned("interrupted while reading the models; nothing was decided");
        Budget budget = limits.budget();
        SavedModel first = SavedModel.read(terminal.source(firstFile));
        SavedModel second = SavedModel.read(terminal.source(secondFile));
        Codings codings = shared(first, second);
        if (first.givesLogMeans() || second.givesLogMeans()) {
            terminal.notice("Outputs are compared. That of a Poisson model is its log-mean"
                    + (first.givesLogMeans() == second.givesLogMeans()
                            ? "."
                            : ", so equal outputs here do not make equal predictions."));
        }
        Optional<Difference> difference;
        try {
            difference =
                    limits.analyzer(budget, terminal, interrupts).build().difference(first.network(), second.network());
        } catch (UnfinishedException e) {
            throw CellOptions.refusal(e, "the models may be equal or not");
        }
        try {
            terminal.print(
                    output.json ? json(difference, first, second, budget) : text(difference, first, second, codings));
        } catch (Terminal.ReaderLeft e) {
            // The status is the answer, whether or not the text is read.
        }
        return difference.isPresent() ? DIFFERENT : 0;
    }

    /** The codings of both models. One number would mean two things in a column that they code differently. */
    private static Codings shared(SavedModel first, SavedModel second) {
        List<String> others = second.codings().columns(second.network().inputs());
        for (String column : first.codings().columns(first.network().inputs())) {
            if (others.contains(column)
                    && !(first.codings().time(column).equals(second.codings().time(column))
                            && first.codings()
                                    .levels(column)
                                    .equals(second.codings().levels(column)))) {
                throw new BadInputException("the models cannot be compared: the first reads " + Words.quote(column)
                        + " as " + coding(first.codings(), column) + ", and the second as "
                        + coding(second.codings(), column) + "; fit both to tables that agree in that column");
            }
            if (others.contains(column)
                    && !first.codings().fill(column).equals(second.codings().fill(column))) {
                throw new BadInputException("the models cannot be compared: they treat a missing " + Words.quote(column)
                        + " differently; fit both to one table, with the same --missing");
            }
        }
        Map<String, TimeScale> times = new HashMap<>(first.codings().times());
        Map<String, List<String>> categories = new HashMap<>(first.codings().categories());
        times.putAll(second.codings().times());
        categories.putAll(second.codings().categories());
        return new Codings(times, categories);
    }

    private static String coding(Codings codings, String column) {
        List<String> levels = codings.levels(column);
        return codings.time(column)
                .map(scale -> "time in " + scale.unit())
                .orElse(levels.isEmpty() ? "numbers" : "the categories " + Words.quoteAll(levels));
    }

    private static String json(Optional<Difference> difference, SavedModel first, SavedModel second, Budget budget) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("equal", difference.isEmpty());
        json.put("compared", first.network().labels().isEmpty() ? "outputs" : "labels");
        difference.ifPresent(found -> {
            json.put("point", ExactJson.point(found.inputs(), found.point()));
            json.put("first", label(first, found.firstOutput()).orElse(Fractions.text(found.firstOutput())));
            json.put("second", label(second, found.secondOutput()).orElse(Fractions.text(found.secondOutput())));
        });
        json.put("seconds", budget.seconds());
        return Json.indented(json);
    }

    private String text(Optional<Difference> difference, SavedModel first, SavedModel second, Codings codings) {
        boolean labels = !first.network().labels().isEmpty();
        if (difference.isEmpty()) {
            return labels
                    ? "Equal: the classifiers give the same label at every point. Their scores may differ.\n"
                    : "Equal: the models give the same output at every point.\n";
        }
        Difference found = difference.get();
        Places places = new Places(found.inputs(), codings);
        return "Different" + (labels ? " labels" : "") + " at " + places.point(found.point()) + ":\n"
                + gives(firstFile, first, found.firstOutput())
                + gives(secondFile, second, found.secondOutput())
                + (places.fitsCategories(found.point())
                        ? ""
                        : "Indicators of categories are compared as numbers. No row of a table gives this point, so"
                                + " the models may still agree on all rows.\n");
    }

    private String gives(Path file, SavedModel model, BigFraction value) {
        return "  " + Words.printable(terminal.source(file).name()) + " gives "
                + label(model, value).map(Words::quote).orElse(Places.number(value)) + "\n";
    }

    private static Optional<String> label(SavedModel model, BigFraction output) {
        List<String> labels = model.network().labels();
        return labels.isEmpty() ? Optional.empty() : Optional.of(labels.get(output.signum() > 0 ? 1 : 0));
    }
}
