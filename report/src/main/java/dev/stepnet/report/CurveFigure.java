package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;

import dev.stepnet.io.text.Words;
import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.shape.Profile;
import dev.stepnet.report.shape.SliceLines;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The target against one variable, with the fitted steps or lines: one curve, or one for each level of a category. */
final class CurveFigure {
    private static final int MOST_JUMPS_WITH_DOTS = 24;

    private final Subject subject;
    private final Variable x;
    private final @Nullable Variable group;
    private final Viewport window;
    private final List<SliceLines> walls;
    private final List<Profile> profiles;
    private final OutputAxis up;
    private final Chart chart;

    private CurveFigure(Subject subject, Variable x, @Nullable Variable group) {
        this.subject = subject;
        this.x = x;
        this.group = group;
        this.window = new Viewport(subject, x, group);
        this.walls = window.walls();
        this.profiles = walls.stream()
                .map(slice -> new Profile(slice, subject.evaluator(), subject.isClassifier()))
                .toList();
        Axis heights = subject.isClassifier()
                ? Axis.bands(subject.target(), subject.network().labels())
                : Axis.numbers(subject.target(), subject.heights(outputs()).padded(Axis.MARGIN));
        this.up = subject.outputsOn(heights);
        this.chart = new Chart(window.across(), heights, subject.isClassifier() ? 40 : 54);
    }

    static Figure of(Subject subject, Variable x, @Nullable Variable group) {
        return new CurveFigure(subject, x, group).draw();
    }

    private Stream<BigDecimal> outputs() {
        return profiles.stream()
                .flatMap(profile -> Stream.concat(
                        profile.steps().stream().flatMap(step -> Stream.of(step.first(), step.last())),
                        profile.jumps().stream().map(Profile.Jump::at)));
    }

    private Figure draw() {
        int jumps =
                profiles.stream().mapToInt(profile -> profile.jumps().size()).sum();
        for (int k = 0; k < profiles.size(); k++) {
            drawSteps(profiles.get(k), group == null ? PLAIN : k);
            drawJumps(profiles.get(k), group == null ? PLAIN : k, jumps <= MOST_JUMPS_WITH_DOTS);
        }
        if (jumps > 0) {
            chart.note("The prediction jumps at the dashed " + (jumps == 1 ? "line" : "lines")
                    + (jumps <= MOST_JUMPS_WITH_DOTS ? "; a filled dot is its value on the wall itself." : "."));
        }
        if (!outputs().allMatch(up::shows)) {
            chart.note("Away from the rows, the prediction leaves the picture.");
        }
        noteSharedCurves();
        drawRows();
        chart.keyIfDrawn(Style.ISOLATED, "a value at one point only");
        BreakMarks.draw(chart, subject, x, window.across());
        window.explain(chart, walls);
        String heading = subject.target() + " against " + x.name() + (group == null ? "" : ", by " + group.name());
        return chart.figure(
                "curve",
                heading,
                "Chart of " + heading + (subject.scores() == null ? "" : ", with the rows as points")
                        + ". The model's prediction has " + Words.count(jumps, "jump") + ".");
    }

    private void drawSteps(Profile profile, int paint) {
        for (Profile.Step step : profile.steps()) {
            int width = step.to() - step.from();
            int inset = x.isCategory() ? width / 10 : 0;
            int from = step.from() + inset + (int) (width * up.entry(step.first(), step.last()));
            int to = step.to() - inset - (int) (width * up.entry(step.last(), step.first()));
            if (from <= to) {
                up.draw(chart, paint, from, to, step.first(), step.last());
            }
        }
        if (group == null) {
            BreakMarks.name(chart, subject, profile);
        }
    }

    private void drawJumps(Profile profile, int paint, boolean dots) {
        for (Profile.Jump jump : profile.jumps()) {
            int at = up.position(jump.at());
            int before = up.position(jump.before());
            int after = up.position(jump.after());
            chart.layer(Style.JUMP)
                    .add(
                            paint,
                            jump.x(),
                            Math.min(at, Math.min(before, after)),
                            jump.x(),
                            Math.max(at, Math.max(before, after)));
            if (jump.isIsolated() || dots) {
                dot(jump.isIsolated() ? Style.ISOLATED : Style.CLOSED, paint, jump.x(), jump.at());
                Stream.of(jump.before(), jump.after())
                        .filter(limit -> up.position(limit) != at)
                        .forEach(limit -> dot(Style.OPEN, paint, jump.x(), limit));
            }
        }
    }

    private void dot(Style style, int paint, int place, BigDecimal value) {
        if (up.shows(value)) {
            chart.layer(style).add(paint, place, up.position(value));
        }
    }

    /** Of equal curves, only the last one drawn can be seen. */
    private void noteSharedCurves() {
        Map<List<Profile.Step>, List<String>> sharers = new LinkedHashMap<>();
        for (int k = 0; group != null && k < profiles.size(); k++) {
            sharers.computeIfAbsent(profiles.get(k).steps(), absent -> new ArrayList<>())
                    .add(group.levels().get(k));
        }
        sharers.values().stream()
                .filter(levels -> levels.size() > 1)
                .forEach(levels -> chart.note(Words.list(levels) + " share one curve."));
    }

    private void drawRows() {
        Scores scores = subject.scores();
        if (group == null) {
            chart.key(Style.FIT, PLAIN, up.isLog() ? "predicted mean" : "prediction");
        } else {
            for (int k = 0; k < group.levels().size(); k++) {
                chart.key(
                        scores == null ? Style.FIT : Style.ROW,
                        k,
                        group.levels().get(k));
            }
        }
        if (scores == null) {
            return;
        }
        if (!scores.hasTarget()) {
            chart.note("The table gives no target, so each row is drawn at its prediction.");
        }
        IntFunction<BigDecimal> levels = group == null ? row -> BigDecimal.valueOf(PLAIN) : scores.column(group);
        new Scatter(scores, window.across(), scores.column(x), up.axis(), scores::shown)
                .drawGroups(chart, row -> levels.apply(row).intValue());
        if (group == null) {
            chart.key(Style.ROW, PLAIN, "row");
        }
    }
}
