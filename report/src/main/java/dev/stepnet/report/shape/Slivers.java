package dev.stepnet.report.shape;

import dev.stepnet.network.Evaluator;
import dev.stepnet.report.shape.Polygon.Edge;
import dev.stepnet.report.shape.SliceCells.Cell;
import dev.stepnet.report.shape.SliceLines.Wall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the pieces without area, which no filled polygon shows. */
final class Slivers {
    /** A cell, with the wall of its edge that leaves a corner; null for the frame. */
    private record Touch(Cell cell, @Nullable Wall wall) {}

    private final SliceLines walls;
    private final Evaluator evaluator;
    private final boolean labelled;
    private final List<Sliver> found = new ArrayList<>();
    private final Map<Point, List<Plane>> segmentEnds = new HashMap<>();

    Slivers(SliceLines walls, Evaluator evaluator, boolean labelled) {
        this.walls = walls;
        this.evaluator = evaluator;
        this.labelled = labelled;
    }

    List<Sliver> among(List<Cell> cells) {
        Map<Edge, Cell> owners = new HashMap<>();
        Map<Point, List<Touch>> corners = new LinkedHashMap<>();
        for (Cell cell : cells) {
            for (Edge edge : cell.polygon().edges()) {
                Wall wall = walls.crossing().get(edge.line());
                corners.computeIfAbsent(edge.from(), corner -> new ArrayList<>())
                        .add(new Touch(cell, wall));
                Cell neighbour = owners.remove(edge.reversed());
                if (neighbour == null) {
                    owners.put(edge, cell);
                } else if (wall != null) {
                    check(edge, wall, cell, neighbour);
                }
            }
        }
        corners.forEach(this::check);
        return found;
    }

    /** Two laws that agree at two points of an edge agree on all of it. */
    private void check(Edge edge, Wall wall, Cell left, Cell right) {
        if (wall.positive().isEmpty() || wall.negative().isEmpty()) {
            return; // The wall then belongs to the side on which its neurons are silent.
        }
        BitSet firing = (BitSet) left.firing().clone();
        wall.set(firing, 0);
        Sliver sliver = sliver(edge.from(), edge.to(), firing);
        List<Point> probes = List.of(edge.from().towards(edge.to()), edge.to().towards(edge.from()));
        if (!agrees(sliver, left.plane(), probes) && !agrees(sliver, right.plane(), probes)) {
            found.add(sliver);
            for (Point end : List.of(edge.from(), edge.to())) {
                segmentEnds.computeIfAbsent(end, corner -> new ArrayList<>()).add(sliver.plane());
            }
        }
    }

    private void check(Point corner, List<Touch> touches) {
        BitSet firing = (BitSet) touches.get(0).cell().firing().clone();
        List<Plane> around = new ArrayList<>(segmentEnds.getOrDefault(corner, List.of()));
        for (Touch touch : touches) {
            if (touch.wall() == null) {
                return;
            }
            touch.wall().set(firing, 0);
            around.add(touch.cell().plane());
        }
        if (touches.stream().noneMatch(touch -> touch.cell().firing().equals(firing))) {
            Sliver sliver = sliver(corner, corner, firing);
            if (around.stream().noneMatch(plane -> agrees(sliver, plane, List.of(corner)))) {
                found.add(sliver);
            }
        }
    }

    private Sliver sliver(Point from, Point to, BitSet firing) {
        BitSet region = evaluator.region(firing);
        return new Sliver(from, to, region, walls.slice().plane(evaluator.law(region)));
    }

    private boolean agrees(Sliver sliver, Plane plane, List<Point> probes) {
        return probes.stream().allMatch(probe -> sliver.plane().agrees(plane, probe, labelled));
    }
}
