package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.io.model.ColumnEffect;
import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.EffectShape.Dot;
import dev.stepnet.report.EffectShape.Piece;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each column's points over its rows, all on one scale. Levels are listed down the side, where their names have room. */
final class EffectFigures {
    private static final int BINS = 40;
    private static final int TALLEST_BIN = SIDE / 6;
    /** In hundredths of the span of the points. */
    private static final int ROOM_FOR_BINS = 22;

    private static final int LARGEST_DOT = 100;
    /** How far a dot may widen the picture, as a share of the tallest curve. */
    private static final BigDecimal LEEWAY = new BigDecimal("0.25");

    private final Subject subject;
    private final EffectShape shape;
    private final boolean category;
    private final Axis values;
    private final Axis points;
    private final Chart chart;

    private EffectFigures(Subject subject, EffectShape shape, Axis points) {
        this.subject = subject;
        this.shape = shape;
        this.points = points;
        this.category = shape.effect().isCategory();
        this.values = category
                ? Axis.bands("", shape.names())
                : Axis.of(Variable.ofNumber(subject.model(), shape.effect().column()), shape.window());
        this.chart = category ? Chart.listing(points, values) : new Chart(values, points, 30);
    }

    static List<Figure> of(Subject subject, List<ColumnEffect> effects) {
        List<EffectShape> shapes =
                effects.stream().map(effect -> new EffectShape(subject, effect)).toList();
        List<List<Dot>> dots = shapes.stream().map(EffectShape::dots).toList();
        List<Extent> curves = shapes.stream().map(EffectShape::heights).toList();
        BigDecimal leeway = widest(curves).multiply(LEEWAY);
        List<Extent> needed = IntStream.range(0, shapes.size())
                .mapToObj(k -> withDots(curves.get(k), dots.get(k), leeway))
                .toList();
        BigDecimal span = widest(needed);
        return IntStream.range(0, shapes.size())
                .mapToObj(k -> new EffectFigures(subject, shapes.get(k), pointsAxis(subject, needed.get(k), span))
                        .draw(dots.get(k)))
                .toList();
    }

    private static BigDecimal widest(List<Extent> extents) {
        return Extent.of(extents.stream().map(Extent::span)).high();
    }

    private static Extent withDots(Extent curve, List<Dot> dots, BigDecimal leeway) {
        return curve.union(Extent.of(
                Stream.concat(Stream.of(curve.low()), dots.stream().map(Dot::points))
                        .map(points -> points.max(curve.low().subtract(leeway))
                                .min(curve.high().add(leeway)))));
    }

    /** Every axis has the same span, but a middle of its own: a slope puts a column's points far from 0. */
    private static Axis pointsAxis(Subject subject, Extent needed, BigDecimal span) {
        BigDecimal spare = span.subtract(needed.span()).divide(BigDecimal.valueOf(2));
        Extent shown = new Extent(needed.low().subtract(spare), needed.high().add(spare));
        int below = subject.scores() == null ? Axis.MARGIN : ROOM_FOR_BINS;
        return Axis.numbers(
                "points",
                new Extent(shown.padded(below).low(), shown.padded(Axis.MARGIN).high()));
    }

    /** What the marks of all these figures mean. */
    static String explanation(Subject subject) {
        return "Each line is a column's points. All figures are to the same scale."
                + (subject.scores() == null ? "" : " The grey bars show where the rows lie.")
                + (subject.hasResiduals()
                        ? " Each dot is a group of rows, at the points that would fit it with the other columns' points left"
                                + " as they are; a dot on the edge may lie beyond it."
                        : "");
    }

    private Figure draw(List<Dot> dots) {
        List<Piece> pieces = shape.pieces();
        for (int k = 0; k < pieces.size(); k++) {
            Piece piece = pieces.get(k);
            int from = values.position(piece.from());
            add(
                    Style.FIT,
                    from,
                    points.position(piece.first()),
                    values.position(piece.to()),
                    points.position(piece.last()));
            if (k > 0 && !category) {
                add(Style.JUMP, from, points.position(pieces.get(k - 1).last()), from, points.position(piece.first()));
            }
        }
        double heaviest = dots.stream().mapToDouble(Dot::share).max().orElse(1);
        for (Dot dot : dots) {
            int along = values.position(dot.value());
            int height = points.position(dot.points());
            chart.layer(Style.DOT).add(PLAIN, category ? height : along, category ? along : height, (int)
                    (LARGEST_DOT * dot.share() / heaviest));
        }
        Scores scores = subject.scores();
        if (scores != null) {
            drawRows(scores);
        }
        shape.missing().ifPresent(missing -> drawMissing(points.position(missing)));
        String column = shape.effect().column();
        return chart.figure("effect", column, "Chart of the points of " + column + " against its value.");
    }

    /** A mark between two places, each along the values and then along the points. */
    private void add(Style style, int value, int height, int otherValue, int otherHeight) {
        if (category) {
            chart.layer(style).add(PLAIN, height, value, otherHeight, otherValue);
        } else {
            chart.layer(style).add(PLAIN, value, height, otherValue, otherHeight);
        }
    }

    private void drawRows(Scores scores) {
        double[] bins = new double[category ? shape.names().size() : BINS];
        int outside = 0;
        for (int row = 0; row < scores.rows(); row++) {
            BigDecimal value = shape.value(row);
            if (value != null) {
                bins[Math.min(bins.length - 1, values.position(value) * bins.length / SIDE)] += scores.share(row);
                outside += values.shows(value) ? 0 : 1;
            }
        }
        double tallest = Arrays.stream(bins).max().orElseThrow();
        int inset = SIDE / bins.length / (category ? 6 : 20);
        for (int k = 0; k < bins.length; k++) {
            if (bins[k] > 0) {
                add(Style.BAR, k * SIDE / bins.length + inset, 0, (k + 1) * SIDE / bins.length - inset, (int)
                        (TALLEST_BIN * bins[k] / tallest));
            }
        }
        if (outside > 0) {
            chart.note("The outermost bars also count " + Html.count(outside, "row") + " beyond the picture.");
        }
    }

    private void drawMissing(int height) {
        add(Style.GUIDE, 0, height, SIDE, height);
        Scores scores = subject.scores();
        chart.note("A missing value gets the points of the dashed level line"
                + (scores == null
                        ? "."
                        : ". It is missing in "
                                + Html.count(subject.rowsMissing(shape.effect().column()), "row") + "."));
    }
}
