package dev.stepnet.report.shape;

import java.util.BitSet;

/** A segment, or a point if its ends are one, on which the prediction is not that of any side. */
public record Sliver(Point from, Point to, BitSet pattern, Plane plane) {
    public boolean isPoint() {
        return from.equals(to);
    }

    public Point inside() {
        return from.towards(to);
    }
}
