package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analysis;
import dev.stepnet.DepthReason;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Span;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A network's law on every face of its arrangement, from which each claim of an analysis follows by its definition. */
final class FaceTable {
    private record Face(List<Integer> signs, List<BigFraction> point, Affine law) {}

    private final int inputs;
    private final boolean classifier;
    private final List<Affine> planes;
    private final Map<List<Integer>, Face> faces = new HashMap<>();

    FaceTable(Network network) {
        inputs = network.inputs().size();
        classifier = !network.labels().isEmpty();
        List<Affine> forms = new ArrayList<>(Samples.walls(network));
        if (classifier) {
            Faces.of(forms, inputs).values().forEach(point -> forms.add(Faces.law(network, point)));
        }
        planes = Faces.hyperplanes(forms);
        Faces.of(planes, inputs).forEach((signs, point) -> {
            Affine law =
                    classifier ? affine(Faces.value(network, point).signum() > 0 ? 1 : 0) : Faces.law(network, point);
            faces.put(signs, new Face(signs, point, law));
        });
    }

    void check(Analysis analysis) {
        Map<Integer, Integer> walls = new HashMap<>();
        analysis.walls().forEach(wall -> walls.put(indexOf(wall.hyperplane()), wall.neurons()));
        assertEquals(walls(), walls);
        int regions = regions();
        assertEquals(regions, analysis.regions().orElseThrow().intValue());
        int width = analysis.widthForRegions().orElseThrow();
        assertTrue(mostRegions(width, inputs) >= regions && (width == 0 || mostRegions(width - 1, inputs) < regions));

        boolean stray = faces.values().stream().anyMatch(face -> isStray(face.signs, face.point, walls.keySet()));
        assertEquals(stray, analysis.breakOffWalls().isPresent());
        analysis.breakOffWalls().ifPresent(point -> assertTrue(isStray(signs(point), point, walls.keySet())));
        assertEquals(walls.values().stream().mapToInt(n -> n).sum() + (stray ? 2 : 0), analysis.leastWidth());
        checkDepth(analysis);
    }

    private void checkDepth(Analysis analysis) {
        DepthReason reason = analysis.depthReason();
        assertEquals(isOneLayer(), reason == DepthReason.AFFINE || reason == DepthReason.SUM_OF_STEPS);
        List<List<BigFraction>> points = analysis.depthWitnesses();
        assertEquals(
                reason == DepthReason.UNEVEN_WALL ? 2 : reason == DepthReason.EXCEPTIONAL_POINT ? 1 : 0, points.size());
        if (reason == DepthReason.UNEVEN_WALL) {
            int wall = indexOf(analysis.unevenWall().orElseThrow());
            assertFalse(changeAlike(near(points.get(0), wall), near(points.get(1), wall)));
        } else if (reason == DepthReason.EXCEPTIONAL_POINT) {
            for (int plane = 0; plane < planes.size(); plane++) {
                List<Face> facets = facets(plane).toList();
                assertTrue(facets.stream().allMatch(facet -> changeAlike(facet, facets.get(0))));
            }
        } else if (reason == DepthReason.SIGN_OF_STEPS) {
            // A sum of steps moves by one amount across a whole wall, so its sign cannot both rise and fall there.
            for (int plane = 0; plane < planes.size(); plane++) {
                List<Affine> jumps = facets(plane).map(facet -> jump(facet, -1)).toList();
                assertFalse(jumps.contains(affine(1)) && jumps.contains(affine(-1)));
            }
        }
    }

    private int indexOf(Affine plane) {
        return planes.indexOf(Faces.hyperplanes(List.of(plane)).get(0));
    }

    private List<Integer> signs(List<BigFraction> point) {
        return planes.stream().map(plane -> plane.apply(point::get).signum()).toList();
    }

    private Stream<Face> facets(int plane) {
        return faces.values().stream()
                .filter(face -> face.signs.get(plane) == 0 && Collections.frequency(face.signs, 0) == 1);
    }

    private static boolean touches(Face face, List<Integer> signs) {
        return IntStream.range(0, signs.size())
                .allMatch(i -> signs.get(i) == 0 || signs.get(i).equals(face.signs.get(i)));
    }

    private Face near(List<BigFraction> point, int wall) {
        assertEquals(0, signs(point).get(wall));
        return facets(wall)
                .filter(facet -> touches(facet, signs(point)))
                .findFirst()
                .orElseThrow();
    }

    private Face beside(Face facet, int side) {
        return faces.get(
                facet.signs.stream().map(sign -> sign == 0 ? side : sign).toList());
    }

    /** The law above a facet, less the one on it or below it. */
    private Affine jump(Face facet, int side) {
        return beside(facet, 1).law.plus(beside(facet, side).law.times(BigFraction.of(-1)));
    }

    private boolean changeAlike(Face one, Face other) {
        return jump(one, -1).equals(jump(other, -1)) && Faces.agree(jump(one, 0), jump(other, 0), planes, one.point);
    }

    private List<Integer> sidesUnlike(Face facet) {
        return Stream.of(-1, 1)
                .filter(side -> !Faces.agree(facet.law, beside(facet, side).law, planes, facet.point))
                .toList();
    }

    private boolean breaks(Face facet) {
        return !sidesUnlike(facet).isEmpty() || !jump(facet, -1).equals(Affine.ZERO);
    }

    private Map<Integer, Integer> walls() {
        Map<Integer, Integer> walls = new HashMap<>();
        for (int plane = 0; plane < planes.size(); plane++) {
            if (facets(plane).anyMatch(this::breaks)) {
                long sides = facets(plane)
                        .flatMap(facet -> sidesUnlike(facet).stream())
                        .distinct()
                        .count();
                walls.put(plane, (int) Math.max(1, sides));
            }
        }
        return walls;
    }

    private int regions() {
        Map<List<Integer>, Integer> region = new HashMap<>();
        faces.keySet().stream().filter(signs -> !signs.contains(0)).forEach(signs -> region.put(signs, region.size()));
        IntStream.range(0, planes.size())
                .boxed()
                .flatMap(this::facets)
                .filter(facet -> !breaks(facet))
                .forEach(facet -> {
                    int kept = region.get(beside(facet, 1).signs);
                    int lost = region.get(beside(facet, -1).signs);
                    region.replaceAll((key, number) -> number == lost ? kept : number);
                });
        return new HashSet<>(region.values()).size();
    }

    private static int mostRegions(int planes, int dimension) {
        return planes == 0 || dimension == 0
                ? 1
                : mostRegions(planes - 1, dimension) + mostRegions(planes - 1, dimension - 1);
    }

    /** Whether a point is on no wall, but its face does not follow the law of a region around it. */
    private boolean isStray(List<Integer> signs, List<BigFraction> point, Set<Integer> walls) {
        return walls.stream().allMatch(wall -> signs.get(wall) != 0)
                && faces.values().stream()
                        .filter(face -> !face.signs.contains(0) && touches(face, signs))
                        .anyMatch(face -> !Faces.agree(face.law, faces.get(signs).law, planes, point));
    }

    /** Whether the linear equations for a base, and a term on each side of each plane, have a solution. */
    private boolean isOneLayer() {
        int columns = (2 * planes.size() + 1) * (classifier ? 1 : inputs + 1) + 1;
        Span equations = new Span(columns, Meter.unlimited());
        for (Face face : faces.values()) {
            for (List<BigFraction> at : classifier ? List.of(List.of(BigFraction.ONE)) : spanning(face)) {
                List<BigFraction> row = new ArrayList<>(at);
                for (int sign : face.signs) {
                    at.forEach(entry -> row.addAll(List.of(entry.multiply(sign), entry.multiply(sign * sign))));
                }
                Affine slope = Affine.of(face.law.weights(), BigFraction.ZERO);
                row.add(slope.apply(at::get).add(face.law.bias().multiply(at.get(at.size() - 1))));
                equations.add(whole(row));
            }
        }
        return !equations.isPivot(columns - 1);
    }

    /** Vectors that span all (x, 1) with x on a face. */
    private List<List<BigFraction>> spanning(Face face) {
        Span zeros = new Span(inputs + 1, Meter.unlimited());
        IntStream.range(0, planes.size())
                .filter(i -> face.signs.get(i) == 0)
                .mapToObj(planes::get)
                .forEach(plane -> zeros.add(whole(IntStream.rangeClosed(0, inputs)
                        .mapToObj(i ->
                                i == inputs ? plane.bias() : plane.weights().getOrDefault(i, BigFraction.ZERO))
                        .toList())));
        return IntStream.rangeClosed(0, inputs)
                .filter(column -> !zeros.isPivot(column))
                .mapToObj(column ->
                        Arrays.stream(zeros.normal(column)).map(BigFraction::of).toList())
                .toList();
    }

    private static BigInteger[] whole(List<BigFraction> row) {
        BigFraction[] values = row.toArray(BigFraction[]::new);
        return Fractions.numerators(Fractions.commonDenominator(values), values);
    }
}
