package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.model.LogOdds;
import dev.stepnet.io.text.Words;
import dev.stepnet.report.Chart.Style;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** How well a classifier's scores rank the rows, and whether its probabilities come true. */
final class ClassifierFigures {
    private static final Extent SHARES = new Extent(BigDecimal.ZERO, BigDecimal.ONE).padded(2);
    private static final int HEIGHT = 90;
    private static final int GROUPS = 10;
    /** Corners that are nearer to each other than this cannot be told apart. */
    private static final double FINEST = 0.003;

    private ClassifierFigures() {}

    /** {@code corners} run from (0, 0) to (1, 1). */
    static Figure roc(Subject subject, List<Measures.Corner> corners) {
        List<String> labels = subject.network().labels();
        Axis across = Axis.numbers("false positive rate", SHARES);
        Axis up = Axis.numbers("true positive rate", SHARES);
        Chart chart = diagonal(across, up, "chance");
        Measures.Corner last = corners.get(0);
        for (int k = 1; k < corners.size(); k++) {
            Measures.Corner next = corners.get(k);
            double way = next.falsePositives() - last.falsePositives() + next.truePositives() - last.truePositives();
            if (way >= FINEST || k == corners.size() - 1) {
                chart.layer(Style.PATH)
                        .add(
                                PLAIN,
                                across.position(last.falsePositives()),
                                up.position(last.truePositives()),
                                across.position(next.falsePositives()),
                                up.position(next.truePositives()));
                last = next;
            }
        }
        chart.key(Style.PATH, PLAIN, "model");
        chart.note("The share of " + Words.quote(labels.get(1)) + " whose score reaches a threshold, against that of "
                + Words.quote(labels.get(0)) + ", for every threshold. The area under the curve is the AUC.");
        return chart.figure("roc", "ROC curve", "The ROC curve of the model on these rows.");
    }

    /** Weights that only balance the labels are left out, since the question is how often a label really occurs. */
    static Figure calibration(Subject subject, Scores scores) {
        String label = Words.quote(subject.network().labels().get(1));
        Axis across = Axis.numbers("predicted probability", SHARES);
        Axis up = Axis.numbers("actual share", SHARES);
        Chart chart = diagonal(across, up, "predicted = actual");
        double[] chances =
                scores.each(scores::output).mapToDouble(LogOdds::probability).toArray();
        double[] shares = scores.unbalancedShares();
        IntToDoubleFunction weight = row -> shares[row];
        List<List<Integer>> groups = Quantiles.groups(
                IntStream.range(0, scores.rows()).boxed().toList(), row -> chances[row], weight, GROUPS);
        int[] last = {};
        for (List<Integer> rows : groups) {
            int x = across.position(Quantiles.mean(rows, row -> chances[row], weight));
            int y = up.position(Quantiles.mean(rows, row -> scores.target(row).signum(), weight));
            if (last.length > 0) {
                chart.layer(Style.PATH).add(PLAIN, last[0], last[1], x, y);
            }
            chart.layer(Style.CLOSED).add(PLAIN, x, y);
            last = new int[] {x, y};
        }
        chart.key(Style.CLOSED, PLAIN, "group of rows");
        chart.note("The rows in " + Words.count(groups.size(), "group") + " by their probability of " + label
                + ", and the share of each that has this label.");
        if (subject.isBalanced()) {
            chart.note("The model was fitted with --balance, so it overstates the probability of the rarer label.");
        }
        return chart.figure(
                "calibration", "Calibration", "Chart of the actual share of " + label + " against its probability.");
    }

    private static Chart diagonal(Axis across, Axis up, String meaning) {
        Chart chart = new Chart(across, up, HEIGHT);
        chart.layer(Style.GUIDE).add(PLAIN, 0, 0, SIDE, SIDE);
        chart.key(Style.GUIDE, PLAIN, meaning);
        return chart;
    }
}
