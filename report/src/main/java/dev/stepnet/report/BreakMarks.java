package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.ErrorsRecord;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.BreakText;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.shape.Profile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Marks along the axis of the variable that decides the region. */
final class BreakMarks {
    private static final int MOST_NAMED = 12;
    private static final int ABOVE_THE_FRAME = SIDE + 1;

    private BreakMarks() {}

    /** Shades the gaps in which the breaks may lie, and their intervals, if they are few enough to be told in words. */
    static void draw(Chart chart, Subject subject, Variable variable, Axis axis) {
        TrainingRecord training = subject.model().training();
        if (training == null
                || BreakText.lines(subject.model()).isEmpty()
                || variable.isCategory()
                || !subject.deciding().equals(List.of(variable))) {
            return;
        }
        BreakGaps breaks = training.breaks();
        for (BreakGaps.Gap gap : breaks.gaps()) {
            // A knot has one place, which the line itself shows.
            if (gap.at() == null) {
                shade(chart.layer(Style.GAP), axis, gap.between());
            }
            if (gap.interval() != null) {
                shade(chart.layer(Style.INTERVAL), axis, gap.interval());
            }
        }
        chart.keyIfDrawn(Style.GAP, "gap in which a break may lie");
        if (breaks.bootstrap() != null) {
            chart.keyIfDrawn(Style.INTERVAL, Numbers.percent(breaks.bootstrap().level()) + " bootstrap interval");
        }
        ErrorsRecord errors = training.errors();
        if (errors != null && breaks.bootstrap() == null) {
            shadeIntervals(chart, axis, errors);
        }
    }

    private static void shadeIntervals(Chart chart, Axis axis, ErrorsRecord errors) {
        Stream.concat(
                        Stream.ofNullable(errors.profile()),
                        errors.knots().stream().flatMap(Optional::stream).map(ErrorsRecord.Knot::interval))
                .forEach(range -> shade(chart.layer(Style.INTERVAL), axis, range));
        chart.keyIfDrawn(
                Style.INTERVAL,
                Numbers.percent(errors.level())
                        + (errors.profile() == null ? " Wald interval of a knot" : " profile interval"));
    }

    private static void shade(Chart.Layer layer, Axis axis, TrainingRecord.Range range) {
        layer.add(PLAIN, axis.position(range.least()), axis.position(range.greatest()));
    }

    /** Writes each region's number above its step, if there are a few to tell apart. */
    static void name(Chart chart, Subject subject, Profile profile) {
        if (profile.steps().size() > MOST_NAMED) {
            return;
        }
        for (Profile.Step step : profile.steps()) {
            int width = step.to() - step.from();
            subject.regions().index(step.pattern());
            if (width < SIDE) {
                chart.layer(Style.LABEL)
                        .add(
                                PLAIN,
                                step.from() + width / 2,
                                ABOVE_THE_FRAME,
                                width,
                                subject.regions().nameOf(step.pattern()));
            }
        }
    }
}
