package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;

import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.shape.SliceLines;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plane of two variables, coloured by the prediction, with the rows as points. */
final class MapFigure {
    /** What fills the plane. */
    interface Ground {
        /** Outputs whose range is that of the whole ground. */
        Stream<BigDecimal> extremes();

        void draw(Chart chart, Colours colours);
    }

    /**
     * What the colours stand for: numbers on a ramp, regions, or otherwise labels.
     *
     * @param byRegion where the laws read further variables, so that a place has no one prediction
     */
    record Colours(@Nullable OutputAxis ramp, boolean byRegion) {}

    private final Subject subject;
    private final Viewport window;
    private final Chart chart;

    private MapFigure(Subject subject, Viewport window) {
        this.subject = subject;
        this.window = window;
        this.chart = new Chart(window.across(), window.up(), 72);
    }

    static Figure of(Subject subject, Variable x, Variable y) {
        Viewport window = new Viewport(subject, x, y);
        MapFigure map = new MapFigure(subject, window);
        List<SliceLines> walls = window.walls();
        Colours colours = map.drawGround(walls);
        Scores scores = subject.scores();
        if (scores != null) {
            map.drawRows(
                    scores,
                    colours,
                    new Scatter(scores, window.across(), scores.column(x), window.up(), scores.column(y)));
        }
        window.explain(map.chart, walls);
        return map.chart.figure(
                "map",
                (colours.byRegion() ? "Regions" : subject.target()) + " by " + x.name() + " and " + y.name(),
                "Map of the model's regions over " + x.name() + " and " + y.name()
                        + (scores == null ? "." : ", with the rows as points."));
    }

    private Colours drawGround(List<SliceLines> walls) {
        boolean byRegion = subject.scores() != null && window.holdsOthers();
        Ground outlined = Outlines.of(subject, walls, subject.isClassifier() && !byRegion);
        Ground ground = outlined == null ? new Pixels(subject, walls) : outlined;
        Colours colours = byRegion && outlined != null
                ? new Colours(null, true)
                : new Colours(subject.isClassifier() ? null : ramp(ground), false);
        explain(colours);
        OutputAxis ramp = colours.ramp();
        if (ramp != null && !ground.extremes().allMatch(ramp::shows)) {
            chart.note("Away from the rows, some predictions lie beyond the ends of the scale.");
        }
        ground.draw(chart, colours);
        return colours;
    }

    private OutputAxis ramp(Ground ground) {
        return subject.outputsOn(Axis.numbers(
                subject.target(), subject.heights(ground.extremes()).padded(1)));
    }

    private void explain(Colours colours) {
        if (colours.byRegion()) {
            chart.note("The colours tell the regions apart. Their laws also read columns that are not on the axes.");
            return;
        }
        if (colours.ramp() == null) {
            keyLabels(Style.AREA, "predicted ");
        } else {
            chart.ramp(colours.ramp().axis());
            chart.note("The colour of a place is the prediction there.");
        }
        if (window.holdsOthers()) {
            chart.note("This is one slice of the model, at " + window.heldText(subject.variables()) + ".");
        }
    }

    private void keyLabels(Style style, String prefix) {
        for (int label = 0; label < 2; label++) {
            chart.key(style, label, prefix + subject.network().labels().get(label));
        }
    }

    /** A row can be compared with the ground under it only if the axes show all that the model reads. */
    private void drawRows(Scores scores, Colours colours, Scatter scatter) {
        OutputAxis ramp = colours.ramp();
        if (scores.hasTarget() && subject.isClassifier()) {
            keyLabels(Style.ROW, "actual ");
            if (!window.holdsOthers()) {
                chart.note("A point on the other label's colour is an error.");
            }
            scatter.drawGroups(chart, row -> scores.target(row).signum());
        } else if (scores.hasTarget() && ramp != null && !window.holdsOthers()) {
            chart.note("A point has the colour of its actual value, so the ones that stand out are fitted worst.");
            scatter.draw(chart, row -> ramp.axis().position(scores.target(row)));
        } else {
            chart.key(Style.ROW, PLAIN, "row");
            scatter.draw(chart, row -> PLAIN);
        }
    }
}
