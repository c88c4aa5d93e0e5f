package dev.stepnet.report;

import dev.stepnet.io.model.Training;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.RegionTable;
import dev.stepnet.io.prose.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table of regions. */
final class RegionSection {
    private static final int MOST_REGIONS = 40;
    private static final int LONGEST_CELL = 160;

    private final Html html;
    private final Subject subject;
    private final Regions regions;
    private final boolean trained;

    /** Rows other than the training rows, which get a column of their own. */
    private final @Nullable Scores others;

    RegionSection(Html html, Subject subject, @Nullable Scores others) {
        this.html = html;
        this.subject = subject;
        this.regions = subject.regions();
        this.trained = subject.model().training() != null;
        this.others = others;
    }

    void write() {
        html.raw("<section id=\"regions\">\n").element("h2", "Regions");
        if (regions.size() == 0) {
            html.element("p", "To list the regions of this model would take a search; stepnet analyze counts them.");
        } else {
            html.element("p", introduction());
            html.raw("<div class=\"wide\"><table class=\"regions\">\n");
            writeHead();
            IntStream.range(0, regions.size())
                    .boxed()
                    .sorted(Comparator.comparingInt(region -> -rows(region)))
                    .limit(MOST_REGIONS)
                    .sorted()
                    .forEach(this::writeRow);
            html.raw("</table></div>\n");
        }
        html.raw("</section>\n");
    }

    private int rows(int region) {
        return regions.trainingRows(region) + (others == null ? 0 : others.rowsIn(region));
    }

    private String introduction() {
        String count = (regions.isFull() ? "More than " : "") + Html.count(regions.size(), "region");
        String which = regions.areListed()
                ? count
                : count + " met in the " + (others == null ? "picture" : "data or the picture");
        String shown =
                trained || others != null ? "the " + MOST_REGIONS + " with the most rows" : "the first " + MOST_REGIONS;
        return which + (regions.size() > MOST_REGIONS ? ", of which " + shown + " are listed" : "") + "."
                + (regions.definitions().isEmpty()
                        ? ""
                        : " The neurons in the rules are defined with the network, below.");
    }

    private void writeHead() {
        html.raw("<thead><tr>");
        html.element("th class=\"number\"", "Region").element("th", "Rule");
        html.element("th", subject.isClassifier() ? "Label" : "Law");
        if (trained) {
            html.element("th class=\"number\"", "Training rows").element("th class=\"number\"", "Training loss");
        }
        if (others != null) {
            html.element("th class=\"number\"", "Rows in the data");
        }
        html.raw("</tr></thead>\n");
    }

    private void writeRow(int region) {
        RegionTable.Line line = regions.line(region);
        Training.Region training = line.training();
        html.raw("<tr>").element("td class=\"number\"", Regions.number(line.number()));
        for (String formula : List.of(regions.rule(region), line.law())) {
            html.element("td class=\"formula\"", Html.cut(formula, LONGEST_CELL));
        }
        if (trained) {
            html.element("td class=\"number\"", Html.grouped(regions.trainingRows(region)));
            html.element(
                    "td class=\"number\"",
                    training == null ? "0" : Numbers.significant(training.loss(), Verdict.LOSS_DIGITS));
        }
        if (others != null) {
            html.element("td class=\"number\"", Html.grouped(others.rowsIn(region)));
        }
        html.raw("</tr>\n");
    }
}
