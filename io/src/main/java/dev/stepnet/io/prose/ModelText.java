package dev.stepnet.io.prose;

import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingOptions;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.model.ValidationRecord;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model as {@code fit} and {@code show} print it for people. */
public final class ModelText {
    static final String NEURONS = "Neurons, each 1 where its condition holds and otherwise 0:";

    private ModelText() {}

    /** The scorecard, or the neurons and the table of regions; and for a trained model, its loss and what is proven of it. */
    public static String result(SavedModel model) {
        TrainingRecord training = model.training();
        RegionTable table = new RegionTable(model);
        Scorecard card = Scorecard.of(model).orElse(null);
        List<String> lines = new ArrayList<>(List.of(title(model, card), ""));
        if (card == null) {
            lines.addAll(regions(model, table));
        } else {
            lines.addAll(ScorecardText.lines(card));
            if (card.goesWith(table)) {
                lines.addAll(List.of("", "The same model by region:"));
                lines.addAll(regions(model, table));
            }
        }
        if (training != null) {
            addParagraph(
                    lines,
                    CoefficientTable.of(model, table, Integer.MAX_VALUE)
                            .map(CoefficientTable::lines)
                            .orElse(List.of()));
            addParagraph(lines, BreakText.lines(model));
            addParagraph(lines, BreakTestText.lines(model));
            ValidationRecord validation = training.validation();
            if (validation != null) {
                lines.add("");
                lines.addAll(MeasureText.lines(
                        "cross-validated",
                        validation.measures(),
                        model.network().labels()));
            }
            lines.addAll(List.of("", Verdict.score(training), Verdict.claim(training, model.codings())));
        }
        return String.join("\n", lines) + "\n";
    }

    private static void addParagraph(List<String> lines, List<String> paragraph) {
        if (!paragraph.isEmpty()) {
            lines.add("");
            lines.addAll(paragraph);
        }
    }

    private static List<String> regions(SavedModel model, RegionTable table) {
        List<String> lines = new ArrayList<>();
        List<Formula> definitions = table.definitions();
        if (!definitions.isEmpty()) {
            lines.add(NEURONS);
            definitions.forEach(definition -> lines.addAll(definition.indented()));
            lines.add("");
        }
        lines.addAll(table.lines().isEmpty() ? output(model) : grid(model, table));
        FillText.of(model).ifPresent(text -> lines.addAll(List.of("", text)));
        return lines;
    }

    private static String title(SavedModel model, @Nullable Scorecard card) {
        TrainingRecord training = model.training();
        List<String> inputs = card == null ? Formulas.names(model.columns()) : List.of(card.share());
        return (training == null
                        ? "Model"
                        : "Model of " + Formulas.name(training.options().target()))
                + (inputs.isEmpty() ? "" : " from " + Words.list(inputs));
    }

    private static List<String> grid(SavedModel model, RegionTable table) {
        TrainingRecord training = model.training();
        Grid<RegionTable.Line> grid = new Grid<>(table.shown());
        grid.right("region", line -> Long.toString(line.number()));
        grid.left("rule", RegionTable.Line::rule);
        if (training != null) {
            grid.right("rows", line -> Integer.toString(trained(line).rows()));
        }
        grid.left(
                table.lawTitle(),
                line -> line.law().isLong() ? "see below" : line.law().toString());
        if (training != null) {
            grid.numbers("loss", Verdict.LOSS_DIGITS, line -> trained(line).loss());
        }
        List<String> lines = new ArrayList<>(table.withOmission(grid.lines()));
        for (RegionTable.Line line : table.shown()) {
            if (line.law().isLong()) {
                lines.add("");
                lines.addAll(line.law()
                        .after("The " + table.lawTitle() + " in region " + line.number() + ":")
                        .indented());
            }
        }
        table.lawNote().ifPresent(note -> lines.addAll(List.of("", note)));
        return lines;
    }

    private static TrainingRecord.Region trained(RegionTable.Line line) {
        return Objects.requireNonNull(line.training());
    }

    /** The output as a formula, for a model whose regions are not listed. */
    private static List<String> output(SavedModel model) {
        Network network = model.network();
        LawText laws = new LawText(model);
        List<String> neurons = new Rules(model).lastNeurons();
        List<String> lines = new ArrayList<>(List.of("output = " + laws.sum(network.base())));
        for (int j = 0; j < neurons.size(); j++) {
            Affine term = network.terms().get(j);
            lines.add("       + " + neurons.get(j) + " * (" + laws.sum(term) + ")");
        }
        if (model.givesLogMeans()) {
            lines.add("The prediction is the mean, exp(output).");
        }
        if (!network.labels().isEmpty()) {
            lines.add("The label is " + Words.quote(network.labels().get(1)) + " where the output is above 0, else "
                    + Words.quote(network.labels().get(0)) + ".");
        }
        return lines;
    }

    /** The options and the data that made the model. */
    public static String provenance(SavedModel model) {
        TrainingRecord training = model.training();
        if (training == null) {
            return "\nThe file does not say how this model was made.\n";
        }
        TrainingOptions options = training.options();
        List<String> words = new ArrayList<>(List.of("--target", Formulas.name(options.target())));
        addNames(words, "--inputs", model.codings().columns(options.inputs()));
        if (!options.modelClass().uses(ModelClass.BREAK_COST)) {
            words.add(shape(options));
        }
        addNames(words, "--regressors", model.codings().columns(options.regressors()));
        addNames(words, "--categories", namedCategories(model));
        if (options.noBase()) {
            words.add("--no-base");
        }
        words.add("--loss " + options.loss());
        addNames(words, "--positive", model.network().labels().stream().skip(1).toList());
        addNames(words, "--weights", options.weights() == null ? List.of() : List.of(options.weights()));
        addNames(
                words,
                "--counts",
                Stream.ofNullable(options.preparation().counts()).toList());
        if (options.preparation().keepsMissing()) {
            words.add("--missing keep");
        }
        if (options.preparation().balances()) {
            words.add("--balance");
        }
        if (options.minRows() > 1) {
            words.add("--min-rows " + options.minRows());
        }
        Map<String, Object> others = options.others();
        others.computeIfPresent(
                ModelClass.COMMON.name(),
                (name, inputs) -> model.codings().columns(options.modelClass().common()));
        others.forEach((name, value) -> words.add("--" + Formulas.option(name, value)));
        return "\nOptions:   " + String.join(" ", words) + "\nData hash: "
                + Words.printable(training.data().hash()) + "\n";
    }

    /** Those that might be read as numbers or dates, were they not named. */
    private static List<String> namedCategories(SavedModel model) {
        return model.codings().columns(model.network().inputs()).stream()
                .filter(column -> model.codings().categories().getOrDefault(column, List.of()).stream()
                        .anyMatch(level -> level.chars().anyMatch(Character::isDigit)))
                .toList();
    }

    private static String shape(TrainingOptions options) {
        if (options.penalty() != null) {
            return "--penalty " + Numbers.text(options.penalty());
        }
        String widths = options.layers().stream().map(String::valueOf).collect(Collectors.joining(","));
        return "--layers " + (widths.isEmpty() ? "0" : widths);
    }

    private static void addNames(List<String> words, String option, List<String> names) {
        if (!names.isEmpty()) {
            words.add(option + " " + String.join(",", Formulas.names(names)));
        }
    }
}
