package dev.stepnet.report;

import dev.stepnet.io.prose.CoefficientTable;
import dev.stepnet.io.text.Words;
import java.util.List;

/** The table of coefficients and their standard errors. */
final class CoefficientSection {
    private static final int MOST_REGIONS = 40;
    private static final int LONGEST_TITLE = 300;

    private CoefficientSection() {}

    static void write(Html html, Subject subject) {
        CoefficientTable.of(subject.model(), subject.regions().table(), MOST_REGIONS)
                .ifPresent(table -> write(html, table));
    }

    private static void write(Html html, CoefficientTable table) {
        html.raw("<section id=\"coefficients\">\n").element("h2", table.heading());
        html.raw("<div class=\"wide\"><table class=\"coefficients\">\n<thead>");
        List<String> titles = table.titles();
        writeRow(
                html,
                "th",
                titles.stream()
                        .map(title -> title.length() > 1 ? Words.capitalised(title) : title)
                        .toList());
        html.raw("</thead>\n");
        for (CoefficientTable.Section section : table.sections()) {
            html.raw("<tbody><tr>")
                    .element(
                            "th scope=\"rowgroup\" colspan=\"" + titles.size() + "\"",
                            Html.cut(Words.capitalised(section.title()), LONGEST_TITLE))
                    .raw("</tr>\n");
            section.rows().forEach(row -> writeRow(html, "td", row.cells()));
            html.raw("</tbody>\n");
        }
        html.raw("</table></div>\n")
                .element("p class=\"source\"", String.join(" ", table.notes()))
                .raw("</section>\n");
    }

    private static void writeRow(Html html, String tag, List<String> cells) {
        html.raw("<tr>").element(tag + " class=\"formula\"", cells.get(0));
        cells.stream().skip(1).forEach(cell -> html.element(tag + " class=\"number\"", cell));
        html.raw("</tr>\n");
    }
}
