package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.report.Chart.Style;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.Stream;

/** How near a regression's predictions are to the targets. */
final class Agreement {
    private static final int DIGITS = 4;
    private static final MathContext PRECISION = MathContext.DECIMAL64;

    private Agreement() {}

    static Figure figure(Subject subject, Scores scores) {
        Extent window = Extent.of(Stream.concat(scores.each(scores::target), scores.each(scores::prediction)))
                .padded(Axis.MARGIN);
        Axis actual = Axis.numbers("actual " + subject.target(), window);
        Axis predicted = Axis.numbers("predicted " + subject.target(), window);
        Chart chart = new Chart(actual, predicted, 90);
        chart.layer(Style.GUIDE).add(PLAIN, 0, 0, SIDE, SIDE);
        chart.key(Style.ROW, PLAIN, "row");
        chart.key(Style.GUIDE, PLAIN, "predicted = actual");
        new Scatter(scores, actual, scores::target, predicted, scores::prediction).draw(chart, row -> PLAIN);
        return chart.figure(
                "agreement",
                "Predicted against actual",
                "Chart of predicted against actual " + subject.target() + ", with a point for each row.");
    }

    /** A sentence on the errors of all rows. */
    static String errors(Scores scores) {
        BigDecimal weights = BigDecimal.ZERO;
        BigDecimal squares = BigDecimal.ZERO;
        BigDecimal sizes = BigDecimal.ZERO;
        BigDecimal largest = BigDecimal.ZERO;
        for (int row = 0; row < scores.rows(); row++) {
            BigDecimal weight = scores.weight(row);
            BigDecimal error =
                    scores.target(row).subtract(scores.prediction(row)).abs().round(PRECISION);
            weights = weights.add(weight);
            squares = squares.add(error.multiply(error).multiply(weight));
            sizes = sizes.add(error.multiply(weight));
            largest = largest.max(error);
        }
        String worst = "The largest error is " + Numbers.significant(largest, DIGITS) + ".";
        if (weights.signum() == 0) {
            return worst;
        }
        return "The root mean squared error is "
                + Numbers.significant(squares.divide(weights, PRECISION).sqrt(PRECISION), DIGITS)
                + " and the mean absolute error " + Numbers.significant(sizes.divide(weights, PRECISION), DIGITS)
                + (scores.weightName() == null ? ". " : ", weighted by " + scores.weightName() + ". ") + worst;
    }

    /** A sentence for a table without a target. */
    static String range(Scores scores) {
        Extent extent = Extent.of(scores.each(scores::prediction));
        if (extent.span().signum() == 0) {
            return "Every prediction is " + Numbers.significant(extent.low(), Verdict.LOSS_DIGITS) + ".";
        }
        return "The predictions run from " + Numbers.text(extent.shorten(extent.low(), RoundingMode.HALF_EVEN)) + " to "
                + Numbers.text(extent.shorten(extent.high(), RoundingMode.HALF_EVEN)) + ".";
    }
}
