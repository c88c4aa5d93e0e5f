package dev.stepnet.represent;

import dev.stepnet.geometry.Cell;
import dev.stepnet.geometry.Form;
import dev.stepnet.geometry.Halfspace;
import dev.stepnet.geometry.Side;
import dev.stepnet.geometry.Space;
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
    private record Part(Cell cell, boolean full, List<Form> candidates) {}

    private final Cell whole;
    private final Collection<List<Form>> blocks;

    // For each block, lower bounds that rise to the counts.
    private final long[] faces;
    private final long[] regions;

    private Arrangement(List<Form> hyperplanes, int inputs) {
        Space space = new Space(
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
    static Census census(List<Form> hyperplanes, int inputs, Allowance allowance) {
        Arrangement arrangement = new Arrangement(hyperplanes, inputs);
        boolean complete = allowance
                .attempt(Allowance.BRIEF, brief -> arrangement.count(true, brief))
                .isPresent();
        return new Census(name(hyperplanes.size()), product(arrangement.faces), product(arrangement.regions), complete);
    }

    /** The census of a network whose first-layer neurons each read one input. */
    static Census grid(Network network) {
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
        return new Census(
                name(Arrays.stream(counts).sum()),
                product(Arrays.stream(counts).map(count -> 2 * count + 1).toArray()),
                product(Arrays.stream(counts).map(count -> count + 1).toArray()),
                true);
    }

    private static String name(long hyperplanes) {
        return "the arrangement of " + hyperplanes + (hyperplanes == 1 ? " hyperplane" : " hyperplanes");
    }

    static BigInteger regions(List<Form> hyperplanes, int inputs, Allowance allowance) {
        return new Arrangement(hyperplanes, inputs).count(false, allowance);
    }

    private static BigInteger product(long[] counts) {
        BigInteger product = BigInteger.ONE;
        for (long count : counts) {
            product = product.multiply(BigInteger.valueOf(count));
        }
        return product;
    }

    /** Gives the number of regions. */
    private BigInteger count(boolean allFaces, Allowance allowance) {
        int index = 0;
        for (List<Form> block : blocks) {
            if (!block.stream().allMatch(block.get(0)::isParallelTo)) {
                count(block, index, allFaces, allowance);
            }
            index++;
        }
        return product(regions);
    }

    private void count(List<Form> block, int index, boolean allFaces, Allowance allowance) {
        Meter meter = allowance.meter();
        Deque<Part> waiting = new ArrayDeque<>(List.of(new Part(whole, true, block)));
        long facesSoFar = 1;
        long regionsSoFar = 1;
        while (!waiting.isEmpty()) {
            Part part = waiting.pop();
            // A hyperplane that misses a cell, or holds all of it, cuts none of its parts either.
            List<Form> crossing = new ArrayList<>(part.candidates);
            crossing.removeIf(form -> part.cell.side(form, meter) != Side.BOTH);
            if (crossing.isEmpty()) {
                continue;
            }
            allowance.cut();
            facesSoFar += 2;
            regionsSoFar += part.full ? 1 : 0;
            faces[index] = Math.max(faces[index], facesSoFar);
            regions[index] = Math.max(regions[index], regionsSoFar);
            Form form = crossing.remove(crossing.size() / 2);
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
