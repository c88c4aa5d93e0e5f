package dev.stepnet.report;

import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** A classifier's rows, all of them, counted by actual and by predicted label. */
final class Confusion {
    private final Scores scores;
    private final List<String> labels;
    private final long[][] counts = new long[2][2];
    private final BigDecimal[][] weights = new BigDecimal[2][2];

    /** Without a target, every row counts as having the first label. */
    Confusion(Scores scores, List<String> labels) {
        this.scores = scores;
        this.labels = labels;
        Arrays.stream(weights).forEach(row -> Arrays.fill(row, BigDecimal.ZERO));
        for (int row = 0; row < scores.rows(); row++) {
            int actual = scores.hasTarget() ? scores.target(row).signum() : 0;
            int predicted = scores.prediction(row).signum();
            counts[actual][predicted] += scores.count(row);
            weights[actual][predicted] = weights[actual][predicted].add(scores.weight(row));
        }
    }

    void write(Html html) {
        long errors = counts[0][1] + counts[1][0];
        if (scores.hasTarget()) {
            html.element(
                    "p",
                    Html.count(errors, "error") + " in " + Html.count(scores.totalCount(), "row") + " ("
                            + share(errors, scores.totalCount()) + ").");
        }
        html.raw("<div class=\"wide\"><table class=\"confusion\">\n<thead><tr><td></td>\n");
        labels.forEach(label -> html.element("th scope=\"col\"", "predicted " + label));
        html.raw("</tr></thead>\n");
        for (int actual = 0; actual < (scores.hasTarget() ? 2 : 1); actual++) {
            html.raw("<tr>")
                    .element("th scope=\"row\"", scores.hasTarget() ? "actual " + labels.get(actual) : "all rows");
            writeCell(html, actual, 0);
            writeCell(html, actual, 1);
            html.raw("</tr>\n");
        }
        html.raw("</table></div>\n");
    }

    private void writeCell(Html html, int actual, int predicted) {
        long count = counts[actual][predicted];
        long total = counts[actual][0] + counts[actual][1];
        html.raw(
                !scores.hasTarget() || count == 0
                        ? "<td>"
                        : actual == predicted ? "<td class=\"right\">" : "<td class=\"wrong\">");
        html.element("b", Html.grouped(count));
        if (total > 0) {
            html.element("small", share(count, total) + " of " + Html.grouped(total));
        }
        if (scores.weightName() != null) {
            html.element("small", "weight " + Numbers.significant(weights[actual][predicted], Verdict.LOSS_DIGITS));
        }
        html.raw("</td>\n");
    }

    private static String share(long part, long whole) {
        return Numbers.percent(BigDecimal.valueOf(part).divide(BigDecimal.valueOf(whole), MathContext.DECIMAL64));
    }
}
