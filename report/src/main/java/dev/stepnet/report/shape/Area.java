package dev.stepnet.report.shape;

import dev.stepnet.report.shape.Polygon.Edge;
import dev.stepnet.report.shape.SliceCells.Cell;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * All of a slice that has one region and, for a classifier, one label.
 *
 * @param positive whether that is the second label
 * @param loops the outlines, with the inside on their left
 * @param spot a roomy place inside
 */
public record Area(BitSet pattern, Plane plane, boolean positive, List<List<Point>> loops, Spot spot) {
    /** The centre and the area of a convex part. */
    public record Spot(int x, int y, long size) {}

    private record Key(BitSet pattern, Plane plane, boolean positive) {}

    static List<Area> of(List<Cell> cells, boolean labelled) {
        Map<Key, List<Polygon>> parts = new LinkedHashMap<>();
        for (Cell cell : cells) {
            for (Polygon part : labelled ? byLabel(cell) : List.of(cell.polygon())) {
                Key key = new Key(
                        cell.pattern(), cell.plane(), labelled && cell.plane().isPositive(part.inside()));
                parts.computeIfAbsent(key, absent -> new ArrayList<>()).add(part);
            }
        }
        List<Area> areas = new ArrayList<>();
        parts.forEach((key, polygons) -> areas.add(
                new Area(key.pattern(), key.plane(), key.positive(), outlines(polygons), roomiest(polygons))));
        return areas;
    }

    private static List<Polygon> byLabel(Cell cell) {
        Polygon polygon = cell.polygon();
        if (cell.plane().isFlat() || polygon.side(cell.plane().zeros()) != 0) {
            return List.of(polygon);
        }
        Line boundary = cell.plane().zeros();
        return List.of(polygon.part(boundary, -1), polygon.part(boundary, 1));
    }

    private static Spot roomiest(List<Polygon> polygons) {
        return polygons.stream()
                .map(Polygon::spot)
                .max(Comparator.comparingLong(Spot::size))
                .orElseThrow();
    }

    /** Without the edges that two of the polygons share, as many edges leave each corner as reach it. */
    private static List<List<Point>> outlines(List<Polygon> polygons) {
        List<Edge> edges =
                polygons.stream().flatMap(polygon -> polygon.edges().stream()).toList();
        Set<Edge> all = new HashSet<>(edges);
        Map<Point, Deque<Edge>> leaving = new LinkedHashMap<>();
        edges.stream()
                .filter(edge -> !all.contains(edge.reversed()))
                .forEach(edge -> leaving.computeIfAbsent(edge.from(), corner -> new ArrayDeque<>())
                        .add(edge));
        List<List<Point>> loops = new ArrayList<>();
        for (Deque<Edge> start : leaving.values()) {
            while (!start.isEmpty()) {
                loops.add(follow(start.pop(), leaving));
            }
        }
        return loops;
    }

    private static List<Point> follow(Edge first, Map<Point, Deque<Edge>> leaving) {
        List<Point> corners = new ArrayList<>();
        Edge edge = first;
        Edge next;
        do {
            next = edge.to().equals(first.from())
                    ? first
                    : Objects.requireNonNull(leaving.get(edge.to())).pop();
            if (!next.line().equals(edge.line())) {
                corners.add(edge.to());
            }
            edge = next;
        } while (!next.equals(first));
        return corners;
    }

    public List<Point> corners() {
        return loops.stream().flatMap(List::stream).toList();
    }
}
