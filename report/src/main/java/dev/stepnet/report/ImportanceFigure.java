package dev.stepnet.report;

import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.report.Chart.Style;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A bar for each column that the model reads, the longest on top. */
final class ImportanceFigure {
    private static final int MOST_BARS = 40;

    private ImportanceFigure() {}

    static Figure of(Subject subject, List<Importance.Entry> all) {
        List<Importance.Entry> shown = all.subList(0, Math.min(all.size(), MOST_BARS));
        int count = shown.size();
        boolean measured = subject.scores() != null;
        Extent amounts = Extent.of(
                Stream.concat(Stream.of(BigDecimal.ZERO), shown.stream().map(Importance.Entry::amount)));
        Axis across = Axis.numbers(
                measured ? "mean change in points" : "range of points",
                new Extent(BigDecimal.ZERO, amounts.padded(Axis.MARGIN).high()));
        Axis up = Axis.bands(
                "",
                IntStream.range(0, count)
                        .mapToObj(k -> shown.get(count - 1 - k).column())
                        .toList());
        Chart chart = Chart.listing(across, up);
        int half = SIDE / count / 3;
        for (int k = 0; k < count; k++) {
            int middle = up.position(BigDecimal.valueOf(count - 1 - k));
            chart.layer(Style.BAR)
                    .add(0, 0, middle - half, across.position(shown.get(k).amount()), middle + half);
        }
        chart.note(
                measured
                        ? "How far a row's sum of points moves, on average, when the row takes this column from another row."
                        : "How far the column can move the sum of points. With a table, the bars would also count how often it does.");
        if (count < all.size()) {
            chart.note("These are the first " + count + " of " + Html.count(all.size(), "column") + ".");
        }
        int unread = subject.model().columns().size() - all.size();
        if (unread > 0) {
            chart.note("The model does not use the other " + (unread == 1 ? "column" : Html.count(unread, "column"))
                    + ".");
        }
        return chart.figure(
                "importance",
                "Columns by importance",
                "Bar chart of the columns by importance, led by " + shown.get(0).column() + ".");
    }
}
