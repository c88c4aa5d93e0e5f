package dev.stepnet.method.tree;

import dev.stepnet.geometry.cone.Subsets;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the heads that a shape needs. Layers above the first are Boolean functions of its pattern (Proposition 3.4), and
 * a head that becomes another when first-layer neurons are reordered or complemented need not be searched: on finite
 * data the complement of a neuron is a neuron.
 */
final class HeadEnumerator {
    private static final int MAX_FIXED_WIDTH = 4;

    /** Beyond so many layers tried, or heads found, the upper layers are chosen at the leaves instead. */
    private static final int MAX_CANDIDATES = 40_000;

    private static final int MAX_HEADS = 1_000;

    /**
     * Upper layers so far.
     *
     * @param tables each neuron of the last of them, as a function of the first layer
     * @param label the same for the gate, if there is one
     */
    private record Stack(
            List<List<Affine>> layers,
            int[] tables,
            @Nullable Affine gate,
            int label) {}

    /**
     * What makes two stacks equally good.
     *
     * @param regions whether the last layer matters beyond the gate's function
     * @param complements whether complementing one of its neurons changes nothing
     */
    private record Likeness(boolean regions, boolean complements) {}

    private final Shape shape;
    private final PatternSymmetries cube;
    private final Meter meter;
    private long candidates;

    private HeadEnumerator(Shape shape, Meter meter) {
        this.shape = shape;
        this.cube = new PatternSymmetries(shape.width(0));
        this.meter = meter;
    }

    static List<Head> of(Shape shape, Meter meter) {
        boolean deep = shape.depth() > 1;
        int width = shape.width(0);
        if ((deep || shape.isGated()) && width <= MAX_FIXED_WIDTH) {
            List<Head> fixed = new HeadEnumerator(shape, meter).list();
            if (!fixed.isEmpty()) {
                return fixed;
            }
        }
        // Complementing a neuron needs a free term in whatever reads it: a later layer's bias, or the base.
        return List.of(Head.plain(width, deep, deep || shape.canComplementLast()));
    }

    /** The heads, simplest first, or none if they are too many. */
    private List<Head> list() {
        List<Stack> stacks = List.of(new Stack(
                List.of(), IntStream.range(0, cube.width).map(cube::neuron).toArray(), null, 0));
        Likeness likeness = new Likeness(true, true);
        for (int depth = 1; depth < shape.depth() + (shape.isGated() ? 1 : 0); depth++) {
            boolean last = depth == shape.depth() - 1;
            boolean gate = depth == shape.depth();
            likeness = new Likeness(!gate || shape.minRows() > 1, !last || shape.canComplementLast());
            Likeness current = likeness;
            Set<List<Integer>> seen = new HashSet<>();
            List<Stack> next = new ArrayList<>();
            Consumer<Stack> keep = stack -> {
                meter.spend(500);
                if (!seen.contains(key(stack, cube.symmetries.get(0), current))) {
                    cube.symmetries.forEach(symmetry -> seen.add(key(stack, symmetry, current)));
                    next.add(stack);
                }
            };
            for (Stack stack : stacks) {
                if (gate) {
                    addGates(stack, keep);
                } else {
                    // Further neurons never hurt, except that in the last layer they make regions that may be too
                    // small.
                    boolean copies = last && shape.gainsByCopies();
                    addLayers(stack, shape.width(depth), last && shape.minRows() > 1 && !copies, copies, current, keep);
                }
                if (candidates > MAX_CANDIDATES || next.size() > MAX_HEADS) {
                    return List.of();
                }
            }
            stacks = next;
        }
        Likeness last = likeness;
        return stacks.stream()
                .map(stack -> head(stack, last))
                .sorted(Comparator.comparingInt(head -> Integer.bitCount(head.needed(0))))
                .toList();
    }

    /** Every neuron that can read a stack, by its function of the first layer. */
    private Map<Integer, Affine> neurons(Stack stack) {
        int[] patterns = cube.patterns(stack.tables);
        int[] distinct = Arrays.stream(patterns).distinct().sorted().toArray();
        int[] keys = Arrays.stream(patterns)
                .map(pattern -> Arrays.binarySearch(distinct, pattern))
                .toArray();
        RowPartition cells = RowPartition.of(
                stack.tables.length,
                DistinctPoints.singles(cube.size),
                keys,
                key -> BitSet.valueOf(new long[] {distinct[key]}));
        LayerInput space = LayerInput.affine(cells.features(), DistinctPoints.of(cells.rows()), meter);
        Map<Integer, Affine> neurons = new TreeMap<>();
        Subsets.forEach(space.whole(), meter, cone -> {
            int[] fires = new int[distinct.length];
            cone.markSettled(fires, 1, 0);
            int table = 0;
            for (int pattern = 0; pattern < cube.size; pattern++) {
                table |= fires[keys[pattern]] << pattern;
            }
            neurons.put(table, space.neuron(cone, meter));
        });
        candidates += neurons.size();
        return neurons;
    }

    /** Constant gates are left out: a gate that copies one neuron is constant when that neuron is. */
    private void addGates(Stack stack, Consumer<Stack> keep) {
        neurons(stack).forEach((table, gate) -> {
            if (table != 0 && table != cube.always()) {
                keep.accept(new Stack(stack.layers, stack.tables, gate, table));
            }
        });
    }

    /** With {@code copies}, a layer may repeat a neuron. That makes no new region, so narrower layers are not needed. */
    private void addLayers(
            Stack stack, int width, boolean narrowerToo, boolean copies, Likeness likeness, Consumer<Stack> keep) {
        Map<Integer, Affine> neurons = neurons(stack);
        int[] useful = neurons.keySet().stream()
                .mapToInt(Integer::intValue)
                .filter(table -> table != 0 && (!likeness.complements || table == cube.upToComplement(table)))
                .toArray();
        int most = copies ? width : Math.min(width, useful.length);
        for (int size = narrowerToo ? 1 : most; size <= most; size++) {
            double combinations = 1;
            for (int k = 0; k < size; k++) {
                combinations = combinations * (useful.length + (copies ? k : -k)) / (k + 1);
            }
            candidates += (long) Math.min(combinations, MAX_CANDIDATES);
            if (size > Shape.MAX_WIDTH || candidates > MAX_CANDIDATES) {
                candidates = MAX_CANDIDATES + 1;
                return;
            }
            choose(useful, copies ? 0 : 1, 0, new int[size], 0, tables -> {
                List<Affine> layer =
                        Arrays.stream(tables).mapToObj(neurons::get).toList();
                keep.accept(new Stack(
                        Stream.concat(stack.layers.stream(), Stream.of(layer)).toList(), tables, null, 0));
            });
        }
    }

    private static void choose(int[] from, int stride, int start, int[] chosen, int count, Consumer<int[]> visitor) {
        if (count == chosen.length) {
            visitor.accept(chosen.clone());
            return;
        }
        for (int i = start; i + stride * (chosen.length - count - 1) < from.length; i++) {
            chosen[count] = from[i];
            choose(from, stride, i + stride, chosen, count + 1, visitor);
        }
    }

    /** Equal for stacks that are equally good, the first layer of this one being changed by a symmetry. */
    private List<Integer> key(Stack stack, int[] symmetry, Likeness likeness) {
        List<Integer> key = new ArrayList<>();
        for (int j = 0; likeness.regions && j < stack.tables.length; j++) {
            int moved = cube.apply(symmetry, stack.tables[j]);
            key.add(likeness.complements ? cube.upToComplement(moved) : moved);
        }
        key.sort(null);
        key.add(cube.apply(symmetry, stack.label));
        return key;
    }

    private Head head(Stack stack, Likeness likeness) {
        List<Integer> own = key(stack, cube.symmetries.get(0), likeness);
        int complementable = 0;
        int[] kinds = new int[cube.width];
        for (int j = 0; j < cube.width; j++) {
            complementable |= own.equals(key(stack, cube.complement(j), likeness)) ? 1 << j : 0;
            // Being exchangeable is an equivalence, so the first neuron that j can be exchanged with names its kind.
            while (!own.equals(key(stack, cube.exchange(kinds[j], j), likeness))) {
                kinds[j]++;
            }
        }
        int[] patterns = cube.patterns(stack.tables);
        return new Head(
                cube.width,
                new Head.Upper(stack.layers, patterns, stack.gate),
                new Head.Symmetry(complementable, kinds),
                false,
                likeness.regions ? patterns : cube.patterns(new int[] {stack.label}),
                stack.gate == null ? null : BitSet.valueOf(new long[] {stack.label}));
    }
}
