package dev.stepnet.report;

import static dev.stepnet.report.Chart.PLAIN;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.report.Chart.Style;
import dev.stepnet.report.MapFigure.Colours;
import dev.stepnet.report.shape.Area;
import dev.stepnet.report.shape.Point;
import dev.stepnet.report.shape.SliceCells;
import dev.stepnet.report.shape.SliceLines;
import dev.stepnet.report.shape.Sliver;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A map's regions as exact polygons, with marks for the pieces that have no area. */
record Outlines(Subject subject, List<Area> areas, List<Sliver> slivers) implements MapFigure.Ground {
    private static final int MOST_CELLS = 25_000;
    private static final int MOST_CORNERS = 12_000;
    private static final int MOST_NAMED = 24;
    private static final long SMALLEST_NAMED = (long) SIDE * SIDE / 200;
    private static final int LONGEST_LAW = 28;

    /** The palette's first colours are the labels'. */
    private static final int LABEL_COLOURS = 2;

    /** Null if the polygons would take too long to find, or too much room. */
    static @Nullable Outlines of(Subject subject, List<SliceLines> slices, boolean labelled) {
        Outlines outlines = new Outlines(subject, new ArrayList<>(), new ArrayList<>());
        int cells = 0;
        for (SliceLines walls : slices) {
            Optional<SliceCells> arrangement = SliceCells.of(walls, subject.evaluator(), MOST_CELLS - cells);
            if (arrangement.isEmpty()) {
                return null;
            }
            cells += arrangement.get().size();
            outlines.areas.addAll(arrangement.get().areas(labelled));
            outlines.slivers.addAll(arrangement.get().slivers(labelled));
        }
        outlines.areas.sort(Comparator.comparingLong(area -> -area.spot().size()));
        int corners =
                outlines.areas.stream().mapToInt(area -> area.corners().size()).sum();
        return corners + outlines.slivers.size() > MOST_CORNERS ? null : outlines;
    }

    @Override
    public Stream<BigDecimal> extremes() {
        return Stream.concat(
                areas.stream().flatMap(area -> area.corners().stream().map(area.plane()::value)),
                slivers.stream().map(sliver -> sliver.plane().value(sliver.inside())));
    }

    @Override
    public void draw(Chart chart, Colours colours) {
        if (!subject.regions().areListed()) {
            areas.forEach(area -> subject.regions().index(area.pattern()));
            slivers.forEach(sliver -> subject.regions().index(sliver.pattern()));
        }
        Set<BitSet> named = new HashSet<>();
        for (Area area : areas) {
            List<List<Integer>> loops =
                    area.loops().stream().map(Outlines::coordinates).toList();
            chart.layer(Style.AREA).add(paint(area, colours), loops);
            Area.Spot spot = area.spot();
            if (areas.size() <= MOST_NAMED
                    && subject.regions().size() > 1
                    && spot.size() >= SMALLEST_NAMED
                    && named.add(area.pattern())) {
                subject.regions().index(area.pattern());
                chart.layer(Style.LABEL)
                        .add(
                                PLAIN,
                                spot.x(),
                                spot.y(),
                                2 * (int) Math.sqrt((double) spot.size()),
                                name(area.pattern()));
            }
        }
        if (!colours.byRegion()) {
            slivers.forEach(sliver -> draw(chart, sliver, colours.ramp()));
            chart.keyIfDrawn(Style.SLIVER, "a value on this line only");
            chart.keyIfDrawn(Style.ISOLATED, "a value at one point only");
        }
    }

    private void draw(Chart chart, Sliver sliver, @Nullable OutputAxis ramp) {
        Point from = sliver.from();
        int paint = ramp == null
                ? (sliver.plane().isPositive(sliver.inside()) ? 1 : 0)
                : ramp.position(sliver.plane().value(sliver.inside()));
        if (sliver.isPoint()) {
            chart.layer(Style.ISOLATED).add(paint, from.column(), from.row());
        } else {
            chart.layer(Style.SLIVER)
                    .add(
                            paint,
                            from.column(),
                            from.row(),
                            sliver.to().column(),
                            sliver.to().row());
        }
    }

    /** A built model's law says more than its region's number. */
    private String name(BitSet pattern) {
        String law = subject.regions().law(pattern);
        return subject.model().training() == null && !subject.isClassifier() && law.length() <= LONGEST_LAW
                ? law
                : subject.regions().nameOf(pattern);
    }

    private static List<Integer> coordinates(List<Point> loop) {
        return loop.stream()
                .flatMap(point -> Stream.of(point.column(), point.row()))
                .toList();
    }

    private Object paint(Area area, Colours colours) {
        OutputAxis ramp = colours.ramp();
        if (colours.byRegion()) {
            return LABEL_COLOURS
                    + Math.floorMod(subject.regions().index(area.pattern()), Chart.PALETTE - LABEL_COLOURS);
        }
        if (ramp == null) {
            return area.positive() ? 1 : 0;
        }
        return area.plane().isFlat()
                ? ramp.position(area.plane().value(area.corners().get(0)))
                : gradient(area, ramp);
    }

    /** Two points straight uphill from the lowest corner, and then evenly spaced shades from the one to the other. */
    private static List<Integer> gradient(Area area, OutputAxis ramp) {
        List<Point> corners = area.corners().stream()
                .sorted(Comparator.comparing(area.plane()::value))
                .toList();
        Point low = corners.get(0);
        Point high = corners.get(corners.size() - 1);
        double[] uphill = area.plane().uphill();
        double length = uphill[0] * (high.column() - low.column()) + uphill[1] * (high.row() - low.row());
        BigDecimal least = area.plane().value(low);
        BigDecimal greatest = area.plane().value(high);
        double from = length * ramp.entry(least, greatest);
        double to = length * (1 - ramp.entry(greatest, least));
        List<Integer> gradient = new ArrayList<>(List.of(
                low.column() + (int) Math.round(from * uphill[0]),
                low.row() + (int) Math.round(from * uphill[1]),
                low.column() + (int) Math.round(to * uphill[0]),
                low.row() + (int) Math.round(to * uphill[1])));
        gradient.addAll(ramp.course(least, greatest));
        return gradient;
    }
}
