package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.Training;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.shape.Profile;
import java.util.List;

/** Marks along the axis of the variable that decides the region. */
final class Breaks {
    private static final int NARROWEST_NAMED = SIDE / 20;
    private static final int ABOVE_THE_FRAME = SIDE + 1;

    private Breaks() {}

    /** Shades the gaps in which the breaks may lie, and their bootstrap intervals. */
    static void draw(Chart chart, Subject subject, Variable variable, Axis axis) {
        Training training = subject.model().training();
        if (training == null || variable.isCategory() || !subject.deciding().equals(List.of(variable))) {
            return;
        }
        BreakGaps breaks = training.breaks();
        for (BreakGaps.Gap gap : breaks.gaps()) {
            shade(chart.layer(Style.GAP), axis, gap.between());
            if (gap.interval() != null) {
                shade(chart.layer(Style.INTERVAL), axis, gap.interval());
            }
        }
        chart.keyIfDrawn(Style.GAP, "gap in which a break may lie");
        if (breaks.bootstrap() != null) {
            chart.keyIfDrawn(Style.INTERVAL, Numbers.percent(breaks.bootstrap().level()) + " bootstrap interval");
        }
    }

    private static void shade(Chart.Layer layer, Axis axis, Training.Range range) {
        layer.add(PLAIN, axis.position(range.least()), axis.position(range.greatest()));
    }

    /** Writes a region's number above its step, if there is room and there are regions to tell apart. */
    static void name(Chart chart, Subject subject, Profile.Step step) {
        int width = step.to() - step.from();
        if (width >= NARROWEST_NAMED && width < SIDE) {
            subject.regions().index(step.pattern());
            chart.layer(Style.LABEL)
                    .add(PLAIN, step.from() + width / 2, ABOVE_THE_FRAME, width, Regions.name(step.pattern()));
        }
    }
}
