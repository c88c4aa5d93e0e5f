package dev.stepnet.compile.forest;

import dev.stepnet.compile.forest.Boxes.Side;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.ValueSet.Cut;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Compiles a forest exactly: a first-layer neuron for each distinct wall, and a second-layer neuron for each distinct
 * box. A split at one threshold brings at most one of each, so a forest of those gets fewer neurons than it has nodes.
 * There are also fewer boxes than the walls' grid has cells, which keeps the network within 3|P|.
 */
public final class ForestCompiler {
    private static final BigFraction MINUS_ONE = BigFraction.of(-1);

    private final Forest forest;
    private final Boxes boxes;
    private final Meter meter;

    /** For each input, the first-layer neuron at each of its cuts. */
    private final List<Map<Cut, Integer>> walls = new ArrayList<>();

    private final List<Affine> first = new ArrayList<>();

    private ForestCompiler(Forest forest, Boxes boxes, Meter meter) {
        this.forest = forest;
        this.boxes = boxes;
        this.meter = meter;
        forest.inputs().forEach(input -> walls.add(new HashMap<>()));
    }

    /** Tells {@code size} the number of boxes as they grow; it may throw to give up. */
    public static Network compile(Forest forest, Meter meter, LongConsumer size) {
        return new ForestCompiler(forest, new Boxes(forest, meter, size), meter).network();
    }

    private Network network() {
        findWalls();
        if (boxes.weights().size() >= cells()) {
            // A box that is open to the right in every input is fixed by its lowest cell.
            IntStream.range(0, walls.size())
                    .filter(input -> !walls.get(input).isEmpty())
                    .forEach(boxes::openToTheRight);
            findWalls();
        }
        numberWalls();
        return boxes.weights().keySet().stream().allMatch(box -> box.size() == 1) ? oneLayer() : twoLayers();
    }

    private void findWalls() {
        walls.forEach(Map::clear);
        for (List<Side> box : boxes.weights().keySet()) {
            meter.spend((long) Meter.BIG * box.size());
            for (Side side : box) {
                for (Cut cut : side.values().cuts()) {
                    walls.get(side.input()).put(cut, 0);
                }
            }
        }
    }

    /** The cells of the walls' grid, or more than any number of boxes. */
    private long cells() {
        long cells = 1;
        for (Map<Cut, Integer> cuts : walls) {
            cells = Math.min(cells * (cuts.size() + 1), Integer.MAX_VALUE);
        }
        return cells;
    }

    private void numberWalls() {
        for (int input = 0; input < walls.size(); input++) {
            List<Cut> cuts = new ArrayList<>(walls.get(input).keySet());
            Collections.sort(cuts);
            for (Cut cut : cuts) {
                walls.get(input).put(cut, first.size());
                first.add(neuron(input, cut));
            }
        }
    }

    /** Fires strictly to the left of an inclusive cut, or strictly to the right of another. */
    private static Affine neuron(int input, Cut cut) {
        return cut.isInclusive()
                ? Affine.of(Map.of(input, MINUS_ONE), cut.value())
                : Affine.of(Map.of(input, BigFraction.ONE), cut.value().negate());
    }

    /** A box on one input is linear in the first layer, and so needs no neuron of its own. */
    private Network oneLayer() {
        BigFraction[] terms = new BigFraction[first.size()];
        Arrays.fill(terms, BigFraction.ZERO);
        BigFraction base = boxes.constant();
        for (Map.Entry<List<Side>, BigFraction> box : boxes.weights().entrySet()) {
            Map<Integer, BigFraction> signs = new HashMap<>();
            base = base.add(box.getValue().multiply(countSides(box.getKey(), signs)));
            signs.forEach(
                    (wall, sign) -> terms[wall] = terms[wall].add(box.getValue().multiply(sign)));
        }
        List<Affine> neurons = new ArrayList<>();
        List<BigFraction> jumps = new ArrayList<>();
        for (int wall = 0; wall < terms.length; wall++) {
            if (terms[wall].signum() != 0) {
                neurons.add(first.get(wall));
                jumps.add(terms[wall]);
            }
        }
        return network(neurons.isEmpty() ? List.of() : List.of(neurons), base, jumps);
    }

    private Network twoLayers() {
        List<Affine> second = new ArrayList<>();
        Map<Integer, BigFraction> biases = new HashMap<>();
        for (List<Side> box : boxes.weights().keySet()) {
            Map<Integer, BigFraction> signs = new HashMap<>();
            int missing = box.size() - countSides(box, signs);
            second.add(Affine.of(signs, biases.computeIfAbsent(missing, m -> BigFraction.of(1 - 2 * m, 2))));
        }
        return network(
                List.of(first, second),
                boxes.constant(),
                List.copyOf(boxes.weights().values()));
    }

    /**
     * Writes the number of a box's sides that hold as a function of the first layer: puts its weights into {@code
     * signs}, and returns its constant. Each cut passed from the left enters or leaves the side's set, in turn.
     */
    private int countSides(List<Side> box, Map<Integer, BigFraction> signs) {
        int constant = 0;
        for (Side side : box) {
            boolean inside = side.values().startsInside();
            constant += inside ? 1 : 0;
            for (Cut cut : side.values().cuts()) {
                meter.spend(4L * Meter.BIG);
                inside = !inside;
                if (cut.isInclusive()) {
                    constant += inside ? 1 : -1;
                }
                signs.put(walls.get(side.input()).get(cut), inside == cut.isInclusive() ? MINUS_ONE : BigFraction.ONE);
            }
        }
        return constant;
    }

    private Network network(List<List<Affine>> layers, BigFraction base, List<BigFraction> terms) {
        return Network.of(
                forest.inputs(),
                layers,
                Affine.constant(base),
                terms.stream().map(Affine::constant).toList(),
                forest.labels());
    }
}
