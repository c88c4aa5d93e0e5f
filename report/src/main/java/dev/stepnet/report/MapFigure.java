package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;

import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.shape.Walls;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plane of two variables, coloured by the prediction, with the rows as points. */
final class MapFigure {
    /** What fills the plane. */
    interface Ground {
        /** Predictions whose range is that of the whole ground. */
        Stream<BigDecimal> extremes();

        void draw(Chart chart, Colours colours);
    }

    /**
     * What the colours stand for: numbers on a ramp, regions, or otherwise labels.
     *
     * @param byRegion where the laws read further variables, so that a place has no one prediction
     */
    record Colours(@Nullable Axis ramp, boolean byRegion) {}

    private MapFigure() {}

    static Figure of(Subject subject, Variable x, Variable y) {
        Window window = new Window(subject, x, y);
        List<Walls> walls = window.walls();
        Scores scores = subject.scores();
        boolean byRegion = scores != null && window.holdsOthers();
        Ground outlined = Outlines.of(subject, walls, subject.isClassifier() && !byRegion);
        Ground ground = outlined == null ? new Pixels(subject, walls) : outlined;
        Colours colours = colours(subject, ground, byRegion && outlined != null);
        Chart chart = new Chart(window.across(), window.up(), 72);
        explain(chart, subject, colours);
        if (window.holdsOthers() && !colours.byRegion()) {
            chart.note("This is one slice of the model, at " + window.heldText(subject.variables()) + ".");
        }
        ground.draw(chart, colours);
        if (scores != null) {
            drawRows(
                    chart,
                    subject,
                    scores,
                    colours,
                    new Scatter(scores, window.across(), scores.column(x), window.up(), scores.column(y)));
        }
        window.explain(chart, walls);
        String heading = (colours.byRegion() ? "Regions" : subject.target()) + " by " + x.name() + " and " + y.name();
        return chart.figure(
                "map",
                heading,
                "Map of the model's regions over " + x.name() + " and " + y.name()
                        + (scores == null ? "." : ", with the rows as points."));
    }

    private static Colours colours(Subject subject, Ground ground, boolean byRegion) {
        if (byRegion || subject.isClassifier()) {
            return new Colours(null, byRegion);
        }
        Scores scores = subject.scores();
        Stream<BigDecimal> rows = scores == null ? Stream.empty() : scores.each(scores::shown);
        return new Colours(
                Axis.numbers(
                        subject.target(),
                        Extent.of(Stream.concat(ground.extremes(), rows)).padded(1)),
                false);
    }

    private static void explain(Chart chart, Subject subject, Colours colours) {
        if (colours.byRegion()) {
            chart.note("Each colour is a region. Its law also reads variables that are not on the axes.");
        } else if (colours.ramp() != null) {
            chart.ramp(colours.ramp());
            chart.note("The colour of a place is the prediction there.");
        } else {
            for (int label = 0; label < 2; label++) {
                chart.key(
                        Style.AREA,
                        label,
                        "predicted " + subject.network().labels().get(label));
            }
        }
    }

    private static void drawRows(Chart chart, Subject subject, Scores scores, Colours colours, Scatter scatter) {
        Axis ramp = colours.ramp();
        if (scores.hasTarget() && subject.isClassifier()) {
            for (int label = 0; label < 2; label++) {
                chart.key(
                        Style.ROW, label, "actual " + subject.network().labels().get(label));
            }
            if (!colours.byRegion()) {
                chart.note("A point on the other label's colour is an error.");
            }
            scatter.drawGroups(chart, row -> scores.target(row).signum());
        } else if (scores.hasTarget() && ramp != null) {
            chart.note("A point has the colour of its actual value, so the ones that stand out are fitted worst.");
            scatter.draw(chart, row -> ramp.position(scores.target(row)));
        } else {
            chart.key(Style.ROW, PLAIN, "row");
            scatter.draw(chart, row -> PLAIN);
        }
    }
}
