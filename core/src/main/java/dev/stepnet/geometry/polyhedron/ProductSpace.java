package dev.stepnet.geometry.polyhedron;

import dev.stepnet.work.Meter;
import java.util.Collection;
import java.util.stream.IntStream;

/**
 * R^n as a product of blocks of inputs, such that no wall reads two blocks. A cell is then a product too, and a box in
 * n inputs takes 2n corners instead of 2^n.
 */
public final class ProductSpace {
    private final int[] block;
    private final int[] position;
    private final int[] sizes;
    private final Polyhedron[] wholes;

    /** A space for walls that each read inputs from only one of these groups, or just one input. */
    public ProductSpace(int dimension, Collection<? extends Collection<Integer>> groups) {
        DisjointSets joined = new DisjointSets();
        IntStream.range(0, dimension).forEach(input -> joined.add());
        for (Collection<Integer> group : groups) {
            group.forEach(input -> joined.join(input, group.iterator().next()));
        }
        block = new int[dimension];
        position = new int[dimension];
        sizes = new int[joined.count()];
        for (int input = 0, blocks = 0; input < dimension; input++) {
            int first = joined.least(input);
            block[input] = first == input ? blocks++ : block[first];
            position[input] = ++sizes[block[input]];
        }
        wholes = new Polyhedron[sizes.length];
    }

    public int dimension() {
        return block.length;
    }

    public ProductPolyhedron whole() {
        return new ProductPolyhedron(this, new Polyhedron[sizes.length]);
    }

    public int blockOf(int input) {
        return block[input];
    }

    Polyhedron wholeBlock(int index, Meter meter) {
        if (wholes[index] == null) {
            wholes[index] = Polyhedron.whole(sizes[index], position, meter);
        }
        return wholes[index];
    }
}
