package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.ProductSpace;
import dev.stepnet.geometry.polyhedron.Side;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Counts the faces into which distinct hyperplanes cut R^n. Blocks of inputs that share none multiply. */
final class Arrangement {
    private record Part(ProductPolyhedron cell, boolean full, List<Hyperplane> candidates) {}

    private final ProductPolyhedron whole;
    private final Collection<List<Hyperplane>> blocks;

    // For each block, lower bounds that rise to the counts.
    private final long[] faces;
    private final long[] regions;

    private Arrangement(List<Hyperplane> hyperplanes, int inputs) {
        ProductSpace space = new ProductSpace(
                inputs,
                hyperplanes.stream()
                        .map(form -> form.affine().weights().keySet())
                        .toList());
        whole = space.whole();
        blocks = hyperplanes.stream()
                .collect(Collectors.groupingBy(
                        form -> space.blockOf(form.leadingVariable()), TreeMap::new, Collectors.toList()))
                .values();
        // Each hyperplane adds a region and a facet at least, and parallel ones add no more.
        faces = blocks.stream().mapToLong(block -> 2L * block.size() + 1).toArray();
        regions = blocks.stream().mapToLong(block -> block.size() + 1L).toArray();
    }

    /** Counts for a short while. */
    static FaceCounts faceCounts(List<Hyperplane> hyperplanes, int inputs, CellLimit cellLimit) {
        Arrangement arrangement = new Arrangement(hyperplanes, inputs);
        boolean complete = cellLimit
                .attempt(CellLimit.BRIEF, brief -> arrangement.count(true, brief))
                .isPresent();
        return new FaceCounts(
                name(hyperplanes.size()), product(arrangement.faces), product(arrangement.regions), complete);
    }

    /** The face counts of a network whose first-layer neurons each read one input. */
    static FaceCounts grid(Network network) {
        Map<Integer, Set<BigFraction>> cuts = new TreeMap<>();
        for (Affine neuron : network.layers().isEmpty()
                ? List.<Affine>of()
                : network.layers().get(0)) {
            neuron.weights()
                    .forEach((input, weight) -> cuts.computeIfAbsent(input, key -> new HashSet<>())
                            .add(
                                    weight.equals(BigFraction.ONE)
                                            ? neuron.bias()
                                            : neuron.bias().divide(weight)));
        }
        long[] counts = cuts.values().stream().mapToLong(Set::size).toArray();
        return new FaceCounts(
                name(Arrays.stream(counts).sum()),
                product(Arrays.stream(counts).map(count -> 2 * count + 1).toArray()),
                product(Arrays.stream(counts).map(count -> count + 1).toArray()),
                true);
    }

    private static String name(long hyperplanes) {
        return "the arrangement of " + hyperplanes + (hyperplanes == 1 ? " hyperplane" : " hyperplanes");
    }

    static BigInteger regions(List<Hyperplane> hyperplanes, int inputs, CellLimit cellLimit) {
        return new Arrangement(hyperplanes, inputs).count(false, cellLimit);
    }

    private static BigInteger product(long[] counts) {
        BigInteger product = BigInteger.ONE;
        for (long count : counts) {
            product = product.multiply(BigInteger.valueOf(count));
        }
        return product;
    }

    /** Gives the number of regions. */
    private BigInteger count(boolean allFaces, CellLimit cellLimit) {
        int index = 0;
        for (List<Hyperplane> block : blocks) {
            if (!block.stream().allMatch(block.get(0)::isParallelTo)) {
                count(block, index, allFaces, cellLimit);
            }
            index++;
        }
        return product(regions);
    }

    private void count(List<Hyperplane> block, int index, boolean allFaces, CellLimit cellLimit) {
        Meter meter = cellLimit.meter();
        Deque<Part> waiting = new ArrayDeque<>(List.of(new Part(whole, true, block)));
        long facesSoFar = 1;
        long regionsSoFar = 1;
        while (!waiting.isEmpty()) {
            Part part = waiting.pop();
            // A hyperplane that misses a cell, or holds all of it, cuts none of its parts either.
            List<Hyperplane> crossing = new ArrayList<>(part.candidates);
            crossing.removeIf(form -> part.cell.side(form, meter) != Side.BOTH);
            if (crossing.isEmpty()) {
                continue;
            }
            cellLimit.cut();
            facesSoFar += 2;
            regionsSoFar += part.full ? 1 : 0;
            faces[index] = Math.max(faces[index], facesSoFar);
            regions[index] = Math.max(regions[index], regionsSoFar);
            Hyperplane form = crossing.remove(crossing.size() / 2);
            if (crossing.isEmpty()) {
                continue;
            }
            if (allFaces) {
                waiting.push(new Part(Objects.requireNonNull(part.cell.on(form, meter)), false, crossing));
            }
            for (Halfspace side : List.of(Halfspace.above(form), Halfspace.below(form))) {
                waiting.push(new Part(Objects.requireNonNull(part.cell.within(side, meter)), part.full, crossing));
            }
        }
    }
}
