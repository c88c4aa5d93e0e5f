package dev.stepnet.network;

import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A layer each of whose neurons fires on a box, as those of a compiled forest do: on the rows where every input lies in a
 * set of its own. A row then takes a bisection for each input and a few operations for each 64 neurons, and the layer
 * below is never worked out.
 */
final class BoxLayer {
    /** A narrower first layer is quicker to go through. */
    private static final int LEAST_WALLS = 32;

    private final int depth;
    private final long[] possible;
    private final BoxSides[] sides;
    private final long[] firing;

    private BoxLayer(int depth, long[] possible, BoxSides[] sides) {
        this.depth = depth;
        this.possible = possible;
        this.sides = sides;
        this.firing = new long[possible.length];
    }

    /** The second layer if that consists of boxes, or else the first. Null unless each first neuron reads one input. */
    static @Nullable BoxLayer of(FirstLayer first, @Nullable LaterLayer second) {
        List<IntegerAffine> walls = first.neurons();
        if (walls.size() < LEAST_WALLS || walls.stream().anyMatch(wall -> wall.indices().length != 1)) {
            return null;
        }
        Map<Integer, List<Integer>> byInput = new TreeMap<>();
        for (int j = 0; j < walls.size(); j++) {
            byInput.computeIfAbsent(walls.get(j).indices()[0], input -> new ArrayList<>())
                    .add(j);
        }
        List<SortedWalls> inputs = byInput.entrySet().stream()
                .map(input -> new SortedWalls(first, input.getKey(), input.getValue()))
                .toList();
        if (second != null && second.fitsLongs()) {
            Builder boxes = new Builder(inputs, walls.size());
            if (second.neurons().stream().allMatch(boxes::add)) {
                return boxes.build(2);
            }
        }
        Builder halves = new Builder(inputs, walls.size());
        BigDecimal[] copy = {BigDecimal.ONE, BigDecimal.ZERO};
        for (int j = 0; j < walls.size(); j++) {
            halves.add(new IntegerAffine(new int[] {j}, copy, BigDecimal.ONE));
        }
        return halves.build(1);
    }

    /** Which hidden layer this is, counted from 1. */
    int depth() {
        return depth;
    }

    BitSet firing(InputRow row) {
        System.arraycopy(possible, 0, firing, 0, firing.length);
        for (BoxSides input : sides) {
            input.restrict(firing, row);
        }
        return BitSet.valueOf(firing);
    }

    /** Reads neurons of the first layer's outputs as boxes. */
    private static final class Builder {
        private final List<SortedWalls> inputs;
        private final List<BoxSides.Builder> sides;
        private final BitSet possible = new BitSet();
        private int count;

        /** For each wall: which of the inputs it is on, its place there, and its place among all. */
        private final int[] inputOf;

        private final int[] placeOf;
        private final int[] orderOf;

        Builder(List<SortedWalls> inputs, int walls) {
            this.inputs = inputs;
            sides = inputs.stream().map(BoxSides.Builder::new).toList();
            inputOf = new int[walls];
            placeOf = new int[walls];
            orderOf = new int[walls];
            for (int input = 0, order = 0; input < inputs.size(); input++) {
                for (int place = 0; place < inputs.get(input).size(); place++) {
                    int wall = inputs.get(input).neuron(place);
                    inputOf[wall] = input;
                    placeOf[wall] = place;
                    orderOf[wall] = order++;
                }
            }
        }

        /**
         * Adds a neuron, and tells whether it is a box. Its sum is a constant plus a step function of each input. If
         * the least drop of any from its top is enough to silence it, then it fires just where all are at their tops.
         */
        boolean add(IntegerAffine neuron) {
            int size = neuron.indices().length;
            long[] sorted = new long[size];
            Arrays.setAll(sorted, k -> ((long) orderOf[neuron.indices()[k]] << Integer.SIZE) | k);
            Arrays.sort(sorted);
            int[] walls = new int[size];
            long[] steps = new long[size];
            long greatest = neuron.numerators()[size].longValue();
            for (int k = 0; k < size; k++) {
                int wall = neuron.indices()[(int) sorted[k]];
                long weight = neuron.numerators()[(int) sorted[k]].longValue();
                boolean rises = inputs.get(inputOf[wall]).rises(placeOf[wall]);
                walls[k] = wall;
                steps[k] = rises ? weight : -weight;
                greatest += rises ? 0 : weight;
            }
            long leastDrop = Long.MAX_VALUE;
            for (int from = 0, to = 0; from < size; from = to) {
                long top = 0;
                for (long level = 0; to < size && inputOf[walls[to]] == inputOf[walls[from]]; to++) {
                    level += steps[to];
                    top = Math.max(top, level);
                }
                greatest += top;
                leastDrop = Math.min(leastDrop, addSide(walls, steps, from, to, top));
            }
            possible.set(count++, greatest > 0);
            return greatest <= leastDrop;
        }

        /** Records where one input's step function is at its top, and returns its least drop from there. */
        private long addSide(int[] walls, long[] steps, int from, int to, long top) {
            BoxSides.Builder side = sides.get(inputOf[walls[from]]);
            long drop = top;
            long least = drop > 0 ? drop : Long.MAX_VALUE;
            if (drop > 0) {
                side.startOutside(count);
            }
            for (int k = from; k < to; k++) {
                if (drop == 0 || drop == steps[k]) {
                    side.switchAt(placeOf[walls[k]], count);
                }
                drop -= steps[k];
                least = drop > 0 ? Math.min(least, drop) : least;
            }
            return least;
        }

        BoxLayer build(int depth) {
            int words = (count + Long.SIZE - 1) / Long.SIZE;
            return new BoxLayer(
                    depth,
                    Arrays.copyOf(possible.toLongArray(), words),
                    sides.stream().map(side -> side.build(words)).toArray(BoxSides[]::new));
        }
    }
}
