package dev.stepnet.report.shape;

import static dev.stepnet.report.shape.Networks.affine;
import static dev.stepnet.report.shape.Strip.SIDE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What is drawn at a place is what the network predicts there. Both inputs run from -5 to 5. */
class ShapesTest {
    private static final List<BigDecimal> HELD = List.of(BigDecimal.ZERO, BigDecimal.ONE);

    private static Strip strip(int input) {
        return Strip.growing(input, BigDecimal.valueOf(-5), new BigDecimal("0.001"));
    }

    private static SliceLines walls(Network network, Strip y) {
        return new SliceLines(new Evaluator(network).firstLayer(), new Slice(HELD, strip(0), y));
    }

    private static SliceCells arrangement(Network network) {
        return SliceCells.of(walls(network, strip(1)), new Evaluator(network), 1000)
                .orElseThrow();
    }

    private static List<BigDecimal> row(double x, double y) {
        return List.of(
                BigDecimal.valueOf(x - 5000).movePointLeft(3),
                BigDecimal.valueOf(y - 5000).movePointLeft(3));
    }

    private static double prediction(Network network, double x, double y) {
        double output = network.output(row(x, y)).doubleValue();
        return network.labels().isEmpty() ? output : output > 0 ? 1 : 0;
    }

    /** How often the outlines wind around a place that is on none of them. */
    private static int winding(Area area, double x, double y) {
        int turns = 0;
        for (List<Point> loop : area.loops()) {
            for (int k = 0; k < loop.size(); k++) {
                Point a = loop.get(k);
                Point b = loop.get((k + 1) % loop.size());
                double share =
                        (y - a.up().doubleValue()) / b.up().subtract(a.up()).doubleValue();
                if (share > 0
                        && share < 1
                        && a.across().doubleValue()
                                        + share
                                                * b.across()
                                                        .subtract(a.across())
                                                        .doubleValue()
                                > x) {
                    turns += b.up().compareTo(a.up());
                }
            }
        }
        return turns;
    }

    @Test
    void eachPlaceIsInOneAreaWhichHasItsRegionAndLabel() {
        Random random = new Random(2);
        for (int trial = 0; trial < 100; trial++) {
            boolean labelled = trial % 2 == 0;
            Network network = Networks.random(random, labelled);
            List<Area> areas = arrangement(network).areas(labelled);
            for (int probe = 0; probe < 10; probe++) {
                double x = 2000 + 6000 * random.nextDouble();
                double y = 2000 + 6000 * random.nextDouble();
                List<Area> around =
                        areas.stream().filter(area -> winding(area, x, y) != 0).toList();
                assertEquals(1, around.size(), network::toString);
                assertEquals(network.region(row(x, y)), around.get(0).pattern());
                assertEquals(
                        labelled && prediction(network, x, y) > 0, around.get(0).positive());
            }
        }
    }

    @Test
    void aSquareIsOneOutlineOfFourCornersAndAHoleInTheRest() {
        List<Affine> sides = List.of(affine(1, 0, 0), affine(-1, 0, 1), affine(0, 1, 0), affine(0, -1, 1));
        Network square = twoLayers(sides, affine(1, 1, 1, 1, -3));
        List<List<Integer>> corners = arrangement(square).areas(false).stream()
                .map(area -> area.loops().stream().map(List::size).toList())
                .toList();
        assertEquals(List.of(List.of(4, 4), List.of(4)), corners);
        assertEquals(List.of(), arrangement(square).slivers(false));
        assertTrue(
                SliceCells.of(walls(square, strip(1)), new Evaluator(square), 8).isEmpty());
        assertEquals(
                9,
                SliceCells.of(walls(square, strip(1)), new Evaluator(square), 9)
                        .orElseThrow()
                        .size());
    }

    private static Network twoLayers(List<Affine> first, Affine gate) {
        return Network.of(
                List.of("x", "y"),
                List.of(first, List.of(gate)),
                Affine.ZERO,
                List.of(affine(1, 0, 0).plus(affine(7))),
                List.of());
    }

    @Test
    void findsAPointAndALineWithValuesOfTheirOwn() {
        Network point = twoLayers(List.of(affine(1, 0, -1), affine(0, 1, 0), affine(-1, -1, 1)), affine(-1, -1, -1, 1));
        Sliver dot = arrangement(point).slivers(false).get(0);
        assertEquals(List.of(dot), arrangement(point).slivers(false));
        assertEquals(List.of(Point.of(6000, 5000), Point.of(6000, 5000)), List.of(dot.from(), dot.to()));
        assertEquals(8, dot.plane().value(dot.inside()).doubleValue());

        List<Sliver> line = arrangement(twoLayers(List.of(affine(0, 1, -2), affine(0, -1, 2)), affine(-1, -1, 1)))
                .slivers(false);
        assertEquals(1, line.size());
        assertEquals(
                SIDE, Math.abs(line.get(0).to().column() - line.get(0).from().column()));
        assertEquals(7000, line.get(0).from().row());
    }

    @Test
    void runsCoverEachPixelOnceWithTheOutputAtItsCentre() {
        Random random = new Random(3);
        for (int trial = 0; trial < 12; trial++) {
            Network network = Networks.random(random, false);
            int next = 0;
            for (Raster.Run run : Raster.of(walls(network, strip(1)), new Evaluator(network))) {
                assertEquals(next, run.start());
                next += run.length();
                int x = run.start() % Raster.PIXELS * 20 + 10;
                int y = run.start() / Raster.PIXELS * 20 + 10;
                // A centre may lie on a wall, which a pixel does not show.
                if (random.nextInt(20) == 0 && network.region(row(x, y)).equals(network.region(row(x + 0.01, y)))) {
                    assertEquals(prediction(network, x, y), run.first().doubleValue(), 1e-9);
                }
            }
            assertEquals(Raster.PIXELS * Raster.PIXELS, next);
        }
    }

    @Test
    void aProfileHasThePredictionOnEachStepAndAtEachWall() {
        Random random = new Random(4);
        for (int trial = 0; trial < 200; trial++) {
            Network network = Networks.random(random, trial % 2 == 0);
            Profile profile = new Profile(walls(network, Strip.EMPTY), new Evaluator(network), trial % 2 == 0);
            int next = 0;
            for (Profile.Step step : profile.steps()) {
                assertEquals(next, step.from());
                next = step.to();
                double drawn = step.first().doubleValue()
                        + 0.3713 * step.last().subtract(step.first()).doubleValue();
                assertEquals(prediction(network, step.from() + 0.3713 * (next - step.from()), 6000), drawn, 1e-9);
            }
            assertEquals(SIDE, next);
            profile.jumps().stream()
                    .filter(jump -> jump.x() % 500 == 0)
                    .forEach(jump -> assertEquals(
                            prediction(network, jump.x(), 6000), jump.at().doubleValue(), 1e-9));
        }
    }
}
