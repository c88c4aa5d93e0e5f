package dev.stepnet.report.shape;

import dev.stepnet.exact.IntegerAffine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The distinct lines on which the first layer switches within a slice. */
public final class SliceLines {
    /** A line, with the neurons that fire on its positive and on its negative side. On the line none of them does. */
    record Wall(Line line, List<Integer> positive, List<Integer> negative) {
        void set(BitSet firing, int side) {
            positive.forEach(neuron -> firing.set(neuron, side > 0));
            negative.forEach(neuron -> firing.set(neuron, side < 0));
        }
    }

    private final Slice slice;
    private final Map<Line, Wall> crossing = new LinkedHashMap<>();
    private final BitSet steady = new BitSet();
    private final BitSet outside = new BitSet();

    public SliceLines(List<IntegerAffine> layer, Slice slice) {
        this.slice = slice;
        Polygon frame = slice.frame();
        for (int j = 0; j < layer.size(); j++) {
            Plane plane = slice.plane(layer.get(j));
            if (plane.isFlat()) {
                steady.set(j, plane.c().signum() > 0);
                continue;
            }
            Line line = plane.zeros();
            int side = frame.side(line);
            if (side == 0) {
                Wall wall = crossing.computeIfAbsent(line, key -> new Wall(key, new ArrayList<>(), new ArrayList<>()));
                (plane.positiveSide() > 0 ? wall.positive() : wall.negative()).add(j);
            } else {
                steady.set(j, side == plane.positiveSide());
                outside.set(j);
            }
        }
    }

    public Slice slice() {
        return slice;
    }

    Map<Line, Wall> crossing() {
        return crossing;
    }

    /** The neurons that fire all over the slice. */
    BitSet steady() {
        return (BitSet) steady.clone();
    }

    /** How many neurons switch along the slices' axes, but in none of the slices. */
    public static int unseen(List<SliceLines> slices) {
        BitSet unseen = new BitSet();
        slices.forEach(walls -> unseen.or(walls.outside));
        slices.forEach(walls -> walls.crossing.values().forEach(wall -> wall.set(unseen, 0)));
        return unseen.cardinality();
    }
}
