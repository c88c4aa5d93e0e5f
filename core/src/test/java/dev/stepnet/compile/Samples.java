package dev.stepnet.compile;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Random functions with small whole weights, whose walls are often parallel, repeated or concurrent. */
final class Samples {
    private Samples() {}

    static List<String> names(int inputs) {
        return IntStream.range(0, inputs).mapToObj(i -> "x" + i).toList();
    }

    /** The weights, then the bias. */
    static Affine affine(long... entries) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int i = 0; i < entries.length - 1; i++) {
            weights.put(i, BigFraction.of(entries[i]));
        }
        return Affine.of(weights, BigFraction.of(entries[entries.length - 1]));
    }

    static Affine affine(Random random, int reads, int reach) {
        return affine(random.longs(reads + 1L, -reach, reach + 1L).toArray());
    }

    static Affine input(int index) {
        return Affine.of(Map.of(index, BigFraction.ONE), BigFraction.ZERO);
    }

    static Pieces indicator(int inputs, List<Condition> conditions) {
        return Pieces.builder(names(inputs))
                .piece(affine(1), conditions)
                .otherwise(Affine.ZERO)
                .build();
    }

    /** Repeats an earlier wall now and then, at another scale or from the other side. */
    private static Affine wall(Random random, int inputs, List<Affine> earlier) {
        Affine wall = !earlier.isEmpty() && random.nextInt(4) == 0
                ? earlier.get(random.nextInt(earlier.size())).times(BigFraction.of(random.nextBoolean() ? -1 : 2))
                : affine(random, inputs, 1 + random.nextInt(2));
        earlier.add(wall);
        return wall;
    }

    static Pieces pieces(Random random, int inputs, boolean sloped, boolean otherwise) {
        Pieces.Builder pieces = Pieces.builder(names(inputs));
        List<Affine> walls = new ArrayList<>();
        do {
            List<Condition> conditions = new ArrayList<>();
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                Affine wall = wall(random, inputs, walls);
                conditions.add(
                        switch (random.nextInt(5)) {
                            case 0 -> Condition.equal(wall, Affine.ZERO);
                            case 1, 2 -> Condition.less(wall, Affine.ZERO);
                            default -> Condition.atLeast(wall, Affine.ZERO);
                        });
            }
            pieces.piece(affine(random, sloped ? inputs : 0, 2), conditions);
        } while (walls.size() < 8 - inputs && random.nextInt(6) > 0);
        return (otherwise ? pieces.otherwise(affine(random, sloped ? inputs : 0, 1)) : pieces).build();
    }

    static Network network(Random random, int inputs, int depth, boolean sloped, List<String> labels) {
        List<Affine> first = new ArrayList<>();
        for (int count = 2 + random.nextInt(4); count > 0; count--) {
            wall(random, inputs, first);
        }
        List<List<Affine>> layers = new ArrayList<>(List.of(first));
        while (layers.size() < depth) {
            layers.add(layer(random, layers.get(layers.size() - 1).size(), 2 + random.nextInt(3), 2));
        }
        int reads = sloped ? inputs : 0;
        List<Affine> terms = layer(random, reads, layers.get(depth - 1).size(), 2);
        return Network.of(names(inputs), layers, affine(random, reads, 1), terms, labels);
    }

    /** Two layers on both sides of a few walls, whose terms are multiples of those walls or constants. */
    static Network hinges(Random random, int inputs) {
        List<Affine> first = layer(random, inputs, 2 + random.nextInt(2), 1).stream()
                .flatMap(wall -> Stream.of(wall, wall.times(BigFraction.of(-1))))
                .toList();
        List<Affine> second = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            int[] read = random.ints(1 + random.nextInt(3), 0, first.size()).toArray();
            Map<Integer, BigFraction> weights = new HashMap<>();
            Arrays.stream(read).forEach(j -> weights.put(j, BigFraction.of(random.nextBoolean() ? 2 : -2)));
            long firing = weights.values().stream().filter(w -> w.signum() > 0).count();
            second.add(Affine.of(weights, BigFraction.of(1 - 2 * firing)));
            terms.add(random.nextInt(4) == 0 ? affine(1) : first.get(read[0] ^ random.nextInt(2)));
        }
        return Network.of(names(inputs), List.of(first, second), affine(random, inputs, 1), terms, List.of());
    }

    static ReluNetwork relu(Random random, int inputs, int depth) {
        List<List<Affine>> layers = new ArrayList<>();
        int below = inputs;
        while (layers.size() < depth) {
            int width = 2 + random.nextInt(2);
            BigFraction scale = BigFraction.of(1, 1 + random.nextInt(3));
            layers.add(layer(random, below, width, 2).stream()
                    .map(unit -> unit.times(scale))
                    .toList());
            below = width;
        }
        return ReluNetwork.of(names(inputs), layers, affine(random, below, 3), List.of());
    }

    private static List<Affine> layer(Random random, int reads, int width, int reach) {
        return Stream.generate(() -> affine(random, reads, reach)).limit(width).toList();
    }

    static List<Affine> walls(Pieces pieces) {
        return pieces.pieces().stream()
                .flatMap(piece -> piece.conditions().stream())
                .map(Condition::form)
                .toList();
    }

    static List<Affine> walls(Network network) {
        return network.layers().isEmpty() ? List.of() : network.layers().get(0);
    }

    static int size(Network network) {
        return network.layers().stream().mapToInt(List::size).sum();
    }

    static List<Integer> widths(Network network) {
        return network.layers().stream().map(List::size).toList();
    }

    static CellLimit unlimited() {
        return new CellLimit(Long.MAX_VALUE, cells -> false);
    }
}
