package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.text.Words;
import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.shape.Profile;
import dev.stepnet.report.shape.Quotient;
import dev.stepnet.report.shape.SliceLines;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A threshold regression: where one variable switches the regime, and each regime's line in the other regressors. */
final class RegimeFigures {
    private static final int MOST_REGRESSORS = 4;

    private record Segment(int region, int from, int to, BigDecimal first, BigDecimal last) {}

    private final Subject subject;
    private final Scores scores;

    private RegimeFigures(Subject subject, Scores scores) {
        this.subject = subject;
        this.scores = scores;
    }

    /** For a model whose regions depend on at most one variable. */
    static List<Figure> of(Subject subject, Scores scores) {
        RegimeFigures regimes = new RegimeFigures(subject, scores);
        List<Figure> figures = new ArrayList<>();
        subject.deciding().forEach(variable -> figures.add(regimes.switches(variable)));
        if (!subject.isClassifier() && subject.regions().size() <= Chart.PALETTE) {
            List<Variable> regressors = subject.regressors().stream()
                    .filter(regressor -> !regressor.isCategory())
                    .toList();
            regressors.stream().limit(MOST_REGRESSORS).forEach(x -> figures.add(regimes.lines(x, regressors.size())));
        }
        return figures;
    }

    private Figure switches(Variable x) {
        Viewport window = new Viewport(subject, x, null);
        Axis up = subject.isClassifier()
                ? Axis.bands(subject.target(), subject.network().labels())
                : Axis.numbers(
                        subject.target(), Extent.of(scores.each(scores::shown)).padded(Axis.MARGIN));
        Chart chart = new Chart(window.across(), up, 50);
        List<SliceLines> walls = window.walls();
        for (SliceLines slice : walls) {
            Profile profile = new Profile(slice, subject.evaluator(), false);
            BreakMarks.name(chart, subject, profile);
            for (Profile.Step step : profile.steps()) {
                if (step.from() > 0 && !x.isCategory()) {
                    chart.layer(Style.GUIDE).add(PLAIN, step.from(), 0, step.from(), SIDE);
                }
            }
        }
        chart.note("The region depends on " + x.name() + " alone. The laws read "
                + Words.list(subject.regressors().stream().map(Variable::name).toList()) + ".");
        drawRows(chart, new Scatter(scores, window.across(), scores.column(x), up, scores::shown));
        chart.keyIfDrawn(Style.GUIDE, "wall");
        BreakMarks.draw(chart, subject, x, window.across());
        window.explain(chart, walls);
        return chart.figure(
                "regimes",
                "Regions along " + x.name(),
                "Chart of " + subject.target() + " against " + x.name() + ", with the rows coloured by region.");
    }

    /** A partial residual plot: each row keeps its residual, while its other regressors move to common values. */
    private Figure lines(Variable x, int regressors) {
        Viewport window = new Viewport(subject, x, null);
        Axis across = window.across();
        IntFunction<BigDecimal> xs = scores.column(x);
        BigDecimal[] heights = scores.each(row -> moved(row, law(scores.region(row), window, x, xs.apply(row))))
                .toArray(BigDecimal[]::new);
        List<Segment> segments = segments(window, x);
        Stream<BigDecimal> ends = segments.stream()
                .flatMap(line -> Stream.of(line.first(), line.last()))
                .map(subject::prediction);
        boolean adjusted = subject.regressors().size() > 1;
        Axis up = Axis.numbers(
                subject.target() + (adjusted ? ", adjusted" : ""),
                Extent.of(Stream.concat(Stream.of(heights), ends)).padded(Axis.MARGIN));
        Chart chart = new Chart(across, up, 50);
        segments.forEach(line ->
                subject.outputsOn(up).draw(chart, line.region(), line.from(), line.to(), line.first(), line.last()));
        chart.note("Each line is the law of one region, over the range of its rows.");
        if (adjusted) {
            chart.note("The rows keep their " + (subject.model().givesLogMeans() ? "ratios to the mean" : "residuals")
                    + ", but are moved to " + window.heldText(subject.regressors()) + ".");
        }
        if (regressors > MOST_REGRESSORS) {
            chart.note("Only the first " + MOST_REGRESSORS + " of " + regressors + " regressors have a picture.");
        }
        drawRows(chart, new Scatter(scores, across, xs, up, row -> heights[row]));
        String heading = subject.target() + " against " + x.name();
        return chart.figure("laws", heading, "Chart of " + heading + ", with a fitted line for each region.");
    }

    /** Where a row would lie at another output, with the same residual or, for a count, the same ratio to its mean. */
    private BigDecimal moved(int row, BigDecimal output) {
        BigDecimal change = output.subtract(scores.output(row));
        return subject.model().givesLogMeans()
                ? scores.shown(row).multiply(subject.prediction(change))
                : scores.shown(row).add(change);
    }

    private List<Segment> segments(Viewport window, Variable x) {
        Map<Integer, Extent> reaches = new TreeMap<>();
        for (int row = 0; row < scores.rows(); row++) {
            BigDecimal value = scores.column(x).apply(row);
            reaches.merge(scores.region(row), new Extent(value, value), Extent::union);
        }
        List<Segment> segments = new ArrayList<>();
        reaches.forEach((region, reach) -> segments.add(new Segment(
                region,
                window.across().position(reach.low()),
                window.across().position(reach.high()),
                law(region, window, x, reach.low()),
                law(region, window, x, reach.high()))));
        return segments;
    }

    private BigDecimal law(int region, Viewport window, Variable x, BigDecimal value) {
        return Quotient.of(
                scores.law(region),
                input -> input == x.input() ? value : window.held().get(input));
    }

    private void drawRows(Chart chart, Scatter scatter) {
        scatter.drawGroups(chart, row -> scores.region(row) % Chart.PALETTE);
        RegionIndex regions = subject.regions();
        for (int region = 0; region < regions.size() && regions.size() <= Chart.PALETTE; region++) {
            if (scores.rowsIn(region) > 0) {
                chart.key(Style.ROW, region, regions.name(region));
            }
        }
        if (!scores.hasTarget()) {
            chart.note("The table gives no target, so each row is drawn at its prediction.");
        }
    }
}
