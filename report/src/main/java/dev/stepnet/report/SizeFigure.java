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
    /** A loss of more than this many times the smallest candidate's would flatten the differences that matter. */
    private static final BigDecimal MOST_EXCESS = new BigDecimal("1.5");

    private SizeFigure() {}

    /** The record's path must not be empty. */
    static Figure of(ValidationRecord validation) {
        List<Point> path = validation.path().stream()
                .sorted(Comparator.comparingInt(Point::size))
                .toList();
        BigDecimal ceiling = path.get(0).heldOutLoss().multiply(MOST_EXCESS);
        Axis across = Axis.numbers(
                "size, in numbers",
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
            int[] last = {};
            for (Point point :
                    path.stream().filter(one -> one.family().equals(family)).toList()) {
                int x = across.position(BigDecimal.valueOf(point.size()));
                int y = up.position(point.heldOutLoss());
                if (last.length > 0) {
                    chart.layer(Style.PATH).add(paint, last[0], last[1], x, y);
                }
                chart.layer(Style.POINT).add(paint, x, y);
                if (point.chosen()) {
                    chart.layer(Style.RING).add(PLAIN, x, y);
                }
                last = new int[] {x, y};
            }
            chart.key(Style.POINT, paint, family);
        }
        chart.keyIfDrawn(Style.RING, "this model");
        chart.note(
                "Each point is a candidate, measured on rows that its fits did not see. Its size is its count of numbers that are not 0.");
        if (!path.stream().map(Point::heldOutLoss).allMatch(up::shows)) {
            chart.note("Points on the upper edge lie above it.");
        }
        return chart.figure(
                "sizes",
                "Held-out loss against size",
                "Chart of held-out loss against size, for " + Html.count(path.size(), "candidate") + ".");
    }
}
