package dev.stepnet.geometry.polyhedron;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.stepnet.network.Affine;
import dev.stepnet.testing.Algebra;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProductPolyhedronTest {
    private final Meter meter = Meter.unlimited();

    private static ProductPolyhedron whole(int inputs) {
        return new ProductSpace(
                        inputs, List.of(IntStream.range(0, inputs).boxed().toList()))
                .whole();
    }

    private static Hyperplane form(int bias, int... weights) {
        Map<Integer, BigFraction> sparse = new HashMap<>();
        IntStream.range(0, weights.length).forEach(i -> sparse.put(i, BigFraction.of(weights[i])));
        return Hyperplane.of(Affine.of(sparse, BigFraction.of(bias)));
    }

    /** Each point is a wall in the space of neurons, so the cells that the walls leave are the separable subsets. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void theCellsOfDegenerateWallsAreTheSeparableSubsets(int inputs) {
        Seeds.repeat(5, inputs, random -> {
            List<int[]> points = Stream.generate(() -> IntStream.concat(IntStream.of(1), random.ints(inputs, -1, 2))
                            .toArray())
                    .limit(8)
                    .toList();
            Map<Integer, ProductPolyhedron> cells = Map.of(0, whole(inputs + 1));
            for (int i = 0; i < points.size(); i++) {
                Map<Integer, ProductPolyhedron> parts = new HashMap<>();
                for (Map.Entry<Integer, ProductPolyhedron> cell : cells.entrySet()) {
                    for (int side = 0; side < 2; side++) {
                        ProductPolyhedron part =
                                cell.getValue().within(new Halfspace(form(0, points.get(i)), side == 1), meter);
                        if (part != null) {
                            parts.put(cell.getKey() | side << i, part);
                        }
                    }
                }
                cells = parts;
            }
            assertEquals(
                    Algebra.separableSubsets(points.stream()
                            .map(point -> IntStream.of(point)
                                    .mapToObj(BigFraction::of)
                                    .toArray(BigFraction[]::new))
                            .toList()),
                    cells.keySet().stream().sorted().toList());
        });
    }

    /** The planes touch z = x^2 + y^2 over a grid, so each is a facet and four meet at a corner. */
    @Test
    void moreWallsThanAWordHasBitsAreAllKept() {
        Seeds.repeat(2, "paraboloid", random -> {
            List<Halfspace> planes = new ArrayList<>();
            for (int a = -6; a < 6; a++) {
                for (int b = -6; b < 6; b++) {
                    planes.add(new Halfspace(form(-a * a - b * b, 2 * a, 2 * b, -1), false));
                }
            }
            Collections.shuffle(planes, random);
            ProductPolyhedron bowl = whole(3).within(planes, meter);
            assertEquals(Set.copyOf(planes), Set.copyOf(bowl.walls(meter)));
            ProductPolyhedron floor = bowl.within(new Halfspace(form(0, 0, 0, 1), false), meter);
            assertEquals(new Range(BigFraction.of(-1), BigFraction.ONE), floor.range(form(0, 1, 1), meter));
            assertEquals(6, floor.walls(meter).size());
        });
    }

    @Test
    void aLineIsHalvedAfterMoreWallsThanAWordHasBits() {
        List<Halfspace> walls = new ArrayList<>();
        for (int a = -35; a < 35; a++) {
            walls.add(new Halfspace(form(-a * a, 2 * a, -1, 0), false));
        }
        walls.add(new Halfspace(form(0, 0, 0, -1), false));
        walls.add(new Halfspace(form(-2000, 0, 1, 1), false));
        ProductPolyhedron wedge = whole(3).within(walls, meter);
        assertEquals(Set.copyOf(walls), Set.copyOf(wedge.walls(meter)));
        assertEquals(new Range(BigFraction.ZERO, BigFraction.of(2000)), wedge.range(form(0, 0, 0, 1), meter));
    }

    /** Three closed walls take two dimensions at once, and leave a plane that must be cut like any other. */
    @Test
    void aPinchedSpaceIsCutLikeOneOfItsOwnDimension() {
        ProductPolyhedron pinched = whole(4).within(
                        Stream.of(form(0, 0, 0, -1, 0), form(0, 0, 0, 0, -1), form(0, 0, 0, 1, 1))
                                .map(form -> new Halfspace(form, false))
                                .toList(),
                        meter);
        Seeds.repeat(20, "pinched", random -> {
            ProductPolyhedron plane = whole(2);
            ProductPolyhedron cell = pinched;
            for (int cuts = 0; cuts < 6; cuts++) {
                int[] w = random.ints(5, -4, 5).toArray();
                Hyperplane wall = form(w[0], 2 * w[1] + 1, w[2]);
                Hyperplane tilted = form(w[0], 2 * w[1] + 1, w[2], w[3], w[4]);
                assertEquals(plane.range(wall, meter), cell.range(tilted, meter));
                boolean fires = plane.side(wall, meter) != Side.SILENT;
                plane = plane.within(new Halfspace(wall, fires), meter);
                cell = cell.within(new Halfspace(tilted, fires), meter);
            }
        });
    }

    @Test
    void aCellsWallsImplyItsCutsAndNotEachOther() {
        Seeds.repeat(100, "walls", random -> {
            List<Halfspace> cuts = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                int[] w = random.ints(3, -1, 2).toArray();
                Hyperplane form = form(w[0], 1, w[1], w[2] * (i % 2));
                cuts.add(new Halfspace(random.nextBoolean() ? form : form.negated(), random.nextBoolean()));
                if (whole(3).within(cuts, meter) == null) {
                    cuts.remove(cuts.size() - 1);
                }
            }
            List<Halfspace> walls = whole(3).within(cuts, meter).walls(meter);
            cuts.forEach(cut -> assertNull(whole(3).within(walls, meter).within(cut.complement(), meter)));
            for (int i = 0; i < walls.size(); i++) {
                List<Halfspace> beyond = new ArrayList<>(walls);
                beyond.set(i, walls.get(i).complement());
                assertNotNull(whole(3).within(beyond, meter));
            }
        });
    }
}
