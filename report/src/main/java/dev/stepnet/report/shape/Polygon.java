package dev.stepnet.report.shape;

import java.util.ArrayList;
import java.util.List;

/** A convex polygon, counterclockwise. */
record Polygon(List<Edge> edges) {
    record Edge(Point from, Point to, Line line) {
        Edge reversed() {
            return new Edge(to, from, line);
        }
    }

    /** The side of a line on which the inside lies, or 0 if the line cuts it. */
    int side(Line line) {
        int side = 0;
        for (Edge edge : edges) {
            int next = line.side(edge.from());
            if (next * side < 0) {
                return 0;
            }
            side = next == 0 ? side : next;
        }
        return side;
    }

    /** The part on one side of a line that cuts the polygon. */
    Polygon part(Line line, int side) {
        List<Edge> kept = new ArrayList<>();
        for (Edge edge : edges) {
            int from = side * line.side(edge.from());
            int to = side * line.side(edge.to());
            if (from * to < 0) {
                Point cut = line.meet(edge.line());
                kept.add(from > 0 ? new Edge(edge.from(), cut, edge.line()) : new Edge(cut, edge.to(), edge.line()));
            } else if (from + to > 0) {
                kept.add(edge);
            }
        }
        int gap = 0;
        while (kept.get(gap).to().equals(kept.get((gap + 1) % kept.size()).from())) {
            gap++;
        }
        kept.add(
                gap + 1,
                new Edge(kept.get(gap).to(), kept.get((gap + 1) % kept.size()).from(), line));
        return new Polygon(kept);
    }

    /** A point inside. */
    Point inside() {
        return edges.get(0)
                .from()
                .towards(edges.get(1).from().towards(edges.get(2).from()));
    }

    /** The area and the centre of mass, from whole coordinates. */
    Area.Spot spot() {
        long twice = 0;
        long x = 0;
        long y = 0;
        for (Edge edge : edges) {
            long x0 = edge.from().column();
            long y0 = edge.from().row();
            long x1 = edge.to().column();
            long y1 = edge.to().row();
            long cross = x0 * y1 - x1 * y0;
            twice += cross;
            x += (x0 + x1) * cross;
            y += (y0 + y1) * cross;
        }
        return twice <= 0
                ? new Area.Spot(0, 0, 0)
                : new Area.Spot((int) (x / (3 * twice)), (int) (y / (3 * twice)), twice / 2);
    }
}
