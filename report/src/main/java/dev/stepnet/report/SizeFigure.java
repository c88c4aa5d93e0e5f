package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;

import dev.stepnet.io.model.ValidationRecord;
import dev.stepnet.io.model.ValidationRecord.Point;
import dev.stepnet.report.Chart.Style;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The held-out loss of the candidates of cross-validation against their size, with a curve for each family. */
final class SizeFigure {
    /** A loss of more than this many times the least would flatten the differences that matter. */
    private static final BigDecimal MOST_EXCESS = new BigDecimal("2.5");

    private static final int FEW_POINTS = 8;

    private SizeFigure() {}

    /** The record's path must not be empty. */
    static Figure of(ValidationRecord validation) {
        List<Point> path = validation.path().stream()
                .sorted(Comparator.comparingInt(Point::size))
                .toList();
        List<BigDecimal> losses = path.stream().map(Point::heldOutLoss).sorted().toList();
        BigDecimal ceiling = losses.size() <= FEW_POINTS
                ? losses.get(losses.size() - 1)
                : losses.get(0).multiply(MOST_EXCESS).max(losses.get(losses.size() / 2));
        Axis across = Axis.numbers(
                "size: the numbers that are not 0",
                Extent.of(Stream.concat(Stream.of(0), path.stream().map(Point::size))
                                .map(BigDecimal::valueOf))
                        .padded(Axis.MARGIN));
        Axis up = Axis.numbers(
                "held-out loss",
                Extent.of(path.stream().map(point -> point.heldOutLoss().min(ceiling)))
                        .padded(2 * Axis.MARGIN));
        Chart chart = new Chart(across, up, 45);
        List<String> families =
                validation.path().stream().map(Point::family).distinct().toList();
        for (int k = 0; k < families.size(); k++) {
            String family = families.get(k);
            int paint = k % Chart.PALETTE;
            drawCurve(
                    chart,
                    across,
                    up,
                    paint,
                    path.stream().filter(point -> point.family().equals(family)).toList());
            chart.key(Style.POINT, paint, family);
        }
        chart.keyIfDrawn(Style.RING, "this model");
        chart.note("Each point is a candidate, measured on rows that its fits did not see.");
        if (!path.stream().map(Point::heldOutLoss).allMatch(up::shows)) {
            chart.note("The worst candidates lie above the picture.");
        }
        return chart.figure(
                "sizes",
                "Held-out loss against size",
                "Chart of held-out loss against size, for " + Html.count(path.size(), "candidate") + ".");
    }

    private static void drawCurve(Chart chart, Axis across, Axis up, int paint, List<Point> points) {
        for (int k = 0; k < points.size(); k++) {
            Point point = points.get(k);
            BigDecimal loss = point.heldOutLoss();
            int x = across.position(point.size());
            if (up.shows(loss)) {
                chart.layer(Style.POINT).add(paint, x, up.position(loss));
            }
            if (point.chosen()) {
                chart.layer(Style.RING).add(PLAIN, x, up.position(loss));
            }
            Point last = points.get(Math.max(0, k - 1));
            if (k > 0 && (up.shows(loss) || up.shows(last.heldOutLoss()))) {
                int width = x - across.position(last.size());
                chart.layer(Style.PATH)
                        .add(
                                paint,
                                x - (int) (width * (1 - up.entry(last.heldOutLoss(), loss))),
                                up.position(last.heldOutLoss()),
                                x - (int) (width * up.entry(loss, last.heldOutLoss())),
                                up.position(loss));
            }
        }
    }
}
