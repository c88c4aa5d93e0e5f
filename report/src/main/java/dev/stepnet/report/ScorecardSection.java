package dev.stepnet.report;

import dev.stepnet.io.prose.Scorecard;
import java.util.List;

/** The tables of a scorecard. */
final class ScorecardSection {
    private static final int MOST_LINES = 200;
    private static final int LONGEST_CELL = 600;

    private ScorecardSection() {}

    static void write(Html html, Scorecard card) {
        html.raw("<section id=\"scorecard\">\n").element("h2", "Scorecard").element("p", card.instruction());
        writeColumns(html, card);
        List<Scorecard.Condition> conditions = card.conditions();
        if (!conditions.isEmpty()) {
            writeConditions(html, conditions.subList(0, Math.min(MOST_LINES, conditions.size())));
        }
        if (conditions.size() > MOST_LINES) {
            html.element(
                    "p",
                    "These are the first " + MOST_LINES + " of " + Html.count(conditions.size(), "condition")
                            + "; stepnet show prints them all.");
        }
        if (!card.definitions().isEmpty()) {
            html.element("p", "The neurons in the conditions are defined with the network, below.");
        }
        html.element("p class=\"source\"", String.join(" ", card.notes())).raw("</section>\n");
    }

    private static void writeColumns(Html html, Scorecard card) {
        List<Scorecard.Group> groups = card.groups();
        boolean fills = groups.stream().anyMatch(group -> !group.missing().isEmpty());
        html.raw("<div class=\"wide\"><table class=\"scorecard\">\n<thead><tr><th>Column</th><th>Value</th>")
                .raw("<th class=\"number\">Points</th>" + (fills ? "<th class=\"number\">If missing</th>" : ""))
                .raw("</tr></thead>\n<tbody><tr><td colspan=\"2\">Every row</td>")
                .element("td class=\"number\"", card.start())
                .raw((fills ? "<td></td>" : "") + "</tr></tbody>\n");
        for (Scorecard.Group group : groups) {
            String span = " rowspan=\"" + group.lines().size() + "\"";
            html.raw("<tbody>");
            for (int k = 0; k < group.lines().size(); k++) {
                Scorecard.Line line = group.lines().get(k);
                html.raw("<tr>");
                if (k == 0) {
                    html.element("th scope=\"rowgroup\"" + span, group.column());
                }
                html.element("td", line.values()).element("td class=\"number\"", line.points());
                if (k == 0 && fills) {
                    html.element("td class=\"number\"" + span, group.missing());
                }
                html.raw("</tr>\n");
            }
            html.raw("</tbody>\n");
        }
        html.raw("</table></div>\n");
    }

    private static void writeConditions(Html html, List<Scorecard.Condition> conditions) {
        html.raw("<div class=\"wide\"><table class=\"scorecard\">\n")
                .raw("<thead><tr><th>Condition</th><th class=\"number\">Points</th></tr></thead>\n");
        for (Scorecard.Condition condition : conditions) {
            html.raw("<tbody><tr>")
                    .element("td", String.join(", or ", condition.alternatives()))
                    .element(
                            condition.points().parts().size() == 1 ? "td class=\"number\"" : "td class=\"formula\"",
                            Html.cut(condition.points().toString(), LONGEST_CELL))
                    .raw("</tr></tbody>\n");
        }
        html.raw("</table></div>\n");
    }
}
