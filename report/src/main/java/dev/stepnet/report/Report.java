package dev.stepnet.report;

import dev.stepnet.io.Model;
import dev.stepnet.io.TableReader;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.Predictions;
import dev.stepnet.io.file.OutputFile;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.ColumnEffect;
import dev.stepnet.io.model.DataSummary;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.model.ValidationRecord;
import dev.stepnet.io.prose.Formula;
import dev.stepnet.io.prose.MeasureText;
import dev.stepnet.io.prose.ModelText;
import dev.stepnet.io.prose.Scorecard;
import dev.stepnet.select.Measures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model, and optionally a table, as one HTML page that needs no other file and no network. */
public final class Report {
    private static final int MOST_DEFINITIONS = 60;
    private static final int FEW_DEFINITIONS = 12;
    private static final int LONGEST_DEFINITION = 600;
    private static final int MOST_EFFECTS = 40;

    private final Subject subject;
    private final String source;
    private final boolean trainingRows;
    private final Html html = new Html();
    private final List<String> figures = new ArrayList<>();

    private Report(SavedModel model, @Nullable HeldOutTable table, String source) {
        this.subject = Subject.of(model, table);
        this.source = source;
        this.trainingRows = table != null && isTrainingData(model.training(), table);
        writePage();
    }

    public static Report of(Model model) {
        return new Report(model.contents(), null, "");
    }

    /**
     * A report with the rows of a table, which may lack the target.
     *
     * @throws BadInputException if the table cannot be read or used
     */
    public static Report of(Model model, Path table) {
        return of(TableReader.forModel(model), table);
    }

    /** As {@link #of(Model, Path)}, with the model and the options of a reader from {@link TableReader#forModel}. */
    public static Report of(TableReader reader, Path table) {
        Predictions opened = reader.open(Source.of(table));
        // The page may be passed on, so it does not tell in which folder the table was.
        return new Report(opened.model(), opened.usableRows(), String.valueOf(table.getFileName()));
    }

    /** Not API: a report with rows that were read for this model, and the name that the page gives them. */
    @SuppressWarnings("exports")
    public static Report of(Model model, HeldOutTable table, String source) {
        return new Report(model.contents(), table, source);
    }

    public String html() {
        return html.toString();
    }

    /**
     * Writes the page, whole or not at all.
     *
     * @throws BadInputException if it cannot be written
     */
    public void save(Path file) {
        OutputFile.writeBytes(file, OutputFile.Bytes.ofUtf8(out -> out.write(html())));
    }

    /** The kinds of the figures, in the page's order. */
    public List<String> figures() {
        return List.copyOf(figures);
    }

    private static boolean isTrainingData(@Nullable TrainingRecord training, HeldOutTable table) {
        return training != null
                && table.hasTarget()
                && training.data().rows() == table.totalCount()
                && DataSummary.hash(table.data()).equals(training.data().hash());
    }

    private void writePage() {
        Assets assets = Assets.load();
        html.raw("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n")
                .raw("<meta http-equiv=\"Content-Security-Policy\" content=\"" + assets.policy() + "\">\n")
                .raw("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n")
                .element("title", StatusSection.title(subject))
                .raw("<style>" + assets.style() + "</style>\n</head>\n<body>\n<main>\n");
        StatusSection.write(html, subject);
        html.raw(
                "<noscript><p>The pictures need JavaScript. Save this file, and open it in a browser.</p></noscript>\n");
        Scorecard card = subject.scorecard();
        List<Importance.Entry> importance = card == null ? List.of() : Importance.of(subject);
        if (card != null) {
            writeScorecard(card, importance);
        }
        Pictures.of(subject).forEach(this::writeSection);
        writeValidation();
        Scores scores = subject.scores();
        if (scores != null) {
            writePredictions(scores);
        }
        if (subject.listsRegions()) {
            new RegionSection(html, subject, trainingRows).write();
        }
        CoefficientSection.write(html, subject);
        writeNetwork(NetworkFigure.of(subject, () -> card == null ? Importance.of(subject) : importance));
        if (subject.model().training() != null) {
            html.raw("<section>\n").element("h2", "How the model was made");
            html.lines(ModelText.provenance(subject.model()).strip().lines().toList())
                    .raw("</section>\n");
        }
        html.raw("</main>\n<script>" + assets.script() + "</script>\n</body>\n</html>\n");
    }

    private Html draw(Figure figure) {
        figures.add(figure.kind());
        return html.figure(figure);
    }

    private void writeSection(Figure figure) {
        html.raw("<section>\n").element("h2", figure.heading());
        draw(figure).raw("</section>\n");
    }

    /** Small figures, side by side where there is room. */
    private void drawPanels(List<Figure> panels) {
        html.raw("<div class=\"panels\">\n");
        for (Figure panel : panels) {
            html.raw("<div>").element("h3", panel.heading());
            draw(panel).raw("</div>\n");
        }
        html.raw("</div>\n");
    }

    private void writeScorecard(Scorecard card, List<Importance.Entry> importance) {
        ScorecardSection.write(html, card);
        if (!importance.isEmpty()) {
            writeSection(ImportanceFigure.of(subject, importance));
        }
        List<String> order = importance.stream().map(Importance.Entry::column).toList();
        List<ColumnEffect> effects = card.form().effects().stream()
                .sorted(Comparator.comparingInt(effect -> order.indexOf(effect.column())))
                .toList();
        if (!effects.isEmpty()) {
            html.raw("<section id=\"effects\">\n").element("h2", "Points by column");
            html.element(
                    "p class=\"source\"",
                    EffectFigures.explanation(subject)
                            + (card.conditions().isEmpty() ? "" : " The points of the conditions come on top of these.")
                            + (effects.size() > MOST_EFFECTS
                                    ? " Only the " + MOST_EFFECTS + " most important columns are drawn."
                                    : ""));
            drawPanels(EffectFigures.of(subject, effects.subList(0, Math.min(effects.size(), MOST_EFFECTS))));
            html.raw("</section>\n");
        }
    }

    private void writeValidation() {
        TrainingRecord training = subject.model().training();
        ValidationRecord validation = training == null ? null : training.validation();
        if (validation == null) {
            return;
        }
        html.raw("<section id=\"validation\">\n")
                .element("h2", "Cross-validation")
                .element(
                        "p class=\"source\"",
                        "On " + Html.count(validation.rows(), "held-out row") + ", when the model was chosen.")
                .measures(MeasureText.cells(
                        validation.measures(), subject.network().labels()));
        if (!validation.path().isEmpty()) {
            Figure sizes = SizeFigure.of(validation);
            html.element("h3", sizes.heading());
            draw(sizes);
        }
        html.raw("</section>\n");
    }

    /** For a classifier whose scores say more than their signs, on rows of both labels. */
    private void writeRanking(Scores scores) {
        Measures measures = scores.measures(subject.network());
        List<Measures.Corner> corners = measures.roc();
        if (corners.isEmpty()) {
            return;
        }
        html.measures(MeasureText.cells(measures.lines(), subject.network().labels()));
        List<Figure> panels = new ArrayList<>(List.of(ClassifierFigures.roc(subject, corners)));
        if (subject.model().givesProbabilities()) {
            panels.add(ClassifierFigures.calibration(subject, scores));
        }
        drawPanels(panels);
        if (trainingRows) {
            html.element(
                    "p class=\"source\"", "The model was fitted to these rows, so expect it to do worse on new ones.");
        }
    }

    private void writePredictions(Scores scores) {
        html.raw("<section id=\"predictions\">\n")
                .element("h2", scores.hasTarget() ? "Predicted against actual" : "Predictions");
        html.element(
                "p class=\"source\"",
                Html.count(scores.totalCount(), "row") + " of " + source
                        + (trainingRows
                                ? ", the same as in training."
                                : scores.hasTarget() ? "." : ", with no target to compare with."));
        if (subject.isClassifier()) {
            figures.add("confusion");
            new Confusion(scores, subject.network().labels()).write(html);
            if (scores.hasTarget() && (subject.model().givesProbabilities() || subject.scorecard() != null)) {
                writeRanking(scores);
            }
        } else if (scores.hasTarget()) {
            html.element("p", Agreement.errors(scores));
            draw(Agreement.figure(subject, scores));
        } else {
            html.element("p", Agreement.range(scores));
        }
        html.raw("</section>\n");
    }

    private void writeNetwork(Figure network) {
        html.raw("<section>\n").element("h2", network.heading());
        draw(network);
        List<Formula> definitions = subject.regions().definitions();
        if (!definitions.isEmpty()) {
            html.raw(definitions.size() <= FEW_DEFINITIONS ? "<details open>" : "<details>");
            html.element("summary", "Where each neuron is 1");
            html.lines(definitions.stream()
                    .limit(MOST_DEFINITIONS)
                    .flatMap(definition -> definitions.size() <= FEW_DEFINITIONS
                            ? definition.lines().stream()
                            : Stream.of(definition.toString()))
                    .map(line -> Html.cut(line, LONGEST_DEFINITION))
                    .toList());
            if (definitions.size() > MOST_DEFINITIONS) {
                html.element(
                        "p",
                        "These are the first " + MOST_DEFINITIONS + " of " + Html.grouped(definitions.size())
                                + "; stepnet show prints them all.");
            }
            html.raw("</details>\n");
        }
        html.raw("</section>\n");
    }
}
