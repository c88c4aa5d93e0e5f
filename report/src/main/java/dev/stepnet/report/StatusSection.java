package dev.stepnet.report;

import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.BreakTestText;
import dev.stepnet.io.prose.BreakText;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Scorecard;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The head of the page: what the model is, and what is proven of it. */
final class StatusSection {
    private StatusSection() {}

    static String title(Subject subject) {
        List<String> names = subject.model().columns();
        Scorecard card = subject.scorecard();
        return (subject.model().training() == null ? "Model" : "Model of " + subject.target())
                + (names.isEmpty()
                        ? ""
                        : " from "
                                + (card != null
                                        ? card.share()
                                        : names.size() > 4 ? Html.count(names.size(), "column") : Words.list(names)));
    }

    static void write(Html html, Subject subject) {
        TrainingRecord training = subject.model().training();
        html.raw("<header>\n").element("p class=\"brand\"", "stepnet report").element("h1", title(subject));
        html.raw("<dl class=\"facts\">\n");
        if (training == null) {
            writeSizes(html, subject);
            html.raw("</dl>\n").element("p", "The file has no training record, so there is no loss or bound to show.");
        } else {
            writeOutcome(html, training);
            html.raw("</dl>\n")
                    .element(
                            "p",
                            Verdict.score(training) + " "
                                    + Verdict.claim(training, subject.model().codings()));
            BreakText.lines(subject.model()).forEach(line -> html.element("p", line));
            List<String> test = BreakTestText.lines(subject.model());
            if (!test.isEmpty()) {
                html.element("p", String.join(" ", test));
            }
        }
        html.raw("</header>\n");
    }

    private static void writeSizes(Html html, Subject subject) {
        fact(html, "", "Inputs", Html.grouped(subject.model().columns().size()));
        fact(html, "", "Hidden layers", Html.grouped(subject.network().layers().size()));
        fact(
                html,
                "",
                "Neurons",
                Html.grouped(
                        subject.network().layers().stream().mapToInt(List::size).sum()));
    }

    private static void writeOutcome(Html html, TrainingRecord training) {
        TrainingRecord.Outcome outcome = training.outcome();
        BigDecimal bound = outcome.lowerBound();
        String objective = Numbers.significant(outcome.objective(), Verdict.LOSS_DIGITS);
        String measure = training.options()
                .charge()
                .map(charge -> "Loss and " + charge)
                .orElse(Verdict.countsErrors(training.options()) ? "Errors" : "Loss");
        fact(html, outcome.status(), "Status", outcome.stoppedBy() == null ? "Optimal" : "Stopped");
        fact(html, "", measure, objective);
        fact(
                html,
                "",
                "Lower bound",
                bound == null
                        ? "\u2248 " + objective
                        : Numbers.significant(bound, Verdict.LOSS_DIGITS, RoundingMode.FLOOR));
        fact(html, "", "Gap", bound == null ? "\u2248 0%" : Numbers.percent(Numbers.gap(outcome.objective(), bound)));
    }

    private static void fact(Html html, String style, String name, String value) {
        html.raw(style.isEmpty() ? "<div>" : "<div class=\"" + style + "\">")
                .element("dt", name)
                .element("dd", value)
                .raw("</div>\n");
    }
}
