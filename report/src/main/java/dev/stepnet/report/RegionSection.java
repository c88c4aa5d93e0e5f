package dev.stepnet.report;

import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.FillText;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table of regions. */
final class RegionSection {
    private static final int MOST_REGIONS = 40;
    private static final int FEW_REGIONS = 8;
    private static final int LONGEST_CELL = 300;

    private record Column(String title, String style, IntFunction<String> cell) {}

    private final Html html;
    private final Subject subject;
    private final RegionIndex regions;

    /** Whether the model records the training rows and loss of its regions. */
    private final boolean trained;

    /** Rows that the model's record does not count, which get a column of their own. */
    private final @Nullable Scores others;

    RegionSection(Html html, Subject subject, boolean trainingRows) {
        this.html = html;
        this.subject = subject;
        this.regions = subject.regions();
        this.trained = subject.model().training() != null && regions.areListed();
        this.others = trained && trainingRows ? null : subject.scores();
    }

    void write() {
        html.raw("<section id=\"regions\">\n").element("h2", "Regions");
        if (regions.size() == 0) {
            html.element("p", "To list the regions of this model would take a search; stepnet analyze counts them.");
        } else {
            html.element("p", introduction());
            regions.table().lawNote().ifPresent(note -> html.element("p", note));
            writeTable(IntStream.range(0, regions.size())
                    .boxed()
                    .sorted(Comparator.comparingInt(region -> -rows(region)))
                    .limit(MOST_REGIONS)
                    .sorted()
                    .toList());
        }
        FillText.of(subject.model()).ifPresent(text -> html.element("p", text));
        html.raw("</section>\n");
    }

    private int rows(int region) {
        return regions.trainingRows(region) + (others == null ? 0 : others.rowsIn(region));
    }

    private String introduction() {
        String first = trained || others != null ? MOST_REGIONS + " with the most rows" : "first " + MOST_REGIONS;
        return census()
                + (regions.size() > MOST_REGIONS
                        ? (regions.isFull() ? " Of those met first, the " : " The ") + first + " are listed."
                        : "")
                + (regions.definitions().isEmpty()
                        ? ""
                        : " The neurons in the rules are defined with the network, below.");
    }

    private String census() {
        TrainingRecord training = subject.model().training();
        if (training != null && trained) {
            return "The training rows lie in " + Html.count(training.regions().size(), "region") + ".";
        }
        String count = (regions.isFull() ? "more than " : "") + Html.count(regions.size(), "region") + ".";
        return (regions.areListed()
                        ? "The model has "
                        : others == null ? "The picture meets " : "The rows, and any picture of them, meet ")
                + count;
    }

    private List<Column> columns(List<Integer> listed) {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column(
                "Region", "number", region -> Long.toString(regions.line(region).number())));
        columns.add(new Column("Rule", "formula", regions::rule));
        columns.add(new Column(
                Words.capitalised(regions.table().lawTitle()),
                "formula",
                region -> regions.line(region).law().toString()));
        if (trained) {
            columns.add(new Column("Training rows", "number", region -> Html.grouped(regions.trainingRows(region))));
            Function<BigDecimal, String> format =
                    Numbers.format(listed.stream().map(this::loss).toList());
            columns.add(new Column("Training loss", "number", region -> format.apply(loss(region))));
        }
        Scores rows = others;
        if (rows != null) {
            columns.add(new Column("Rows in the data", "number", region -> Html.grouped(rows.rowsIn(region))));
        }
        return columns;
    }

    private BigDecimal loss(int region) {
        TrainingRecord.Region training = regions.line(region).training();
        return training == null
                ? BigDecimal.ZERO
                : Numbers.rounded(training.loss(), Verdict.LOSS_DIGITS, RoundingMode.HALF_EVEN);
    }

    private void writeTable(List<Integer> listed) {
        List<Column> columns = columns(listed);
        html.raw("<div class=\"wide\"><table class=\"regions\">\n<thead><tr>");
        columns.forEach(column -> html.element("th class=\"" + column.style() + "\"", column.title()));
        html.raw("</tr></thead>\n");
        for (int region : listed) {
            html.raw("<tr>");
            for (Column column : columns) {
                String tag = "td class=\"" + column.style() + "\" data-column=\"" + column.title() + "\"";
                html.element(
                        tag,
                        Html.cut(
                                column.cell().apply(region),
                                listed.size() <= FEW_REGIONS ? FEW_REGIONS * LONGEST_CELL : LONGEST_CELL));
            }
            html.raw("</tr>\n");
        }
        html.raw("</table></div>\n");
    }
}
