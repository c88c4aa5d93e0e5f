package dev.stepnet.method.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The symmetries of a small layer's patterns, and how they act on Boolean functions, held as truth tables. */
final class PatternSymmetries {
    final int width;
    final int size;

    /** Every way to reorder and complement the neurons, as a map of the patterns. */
    final List<int[]> symmetries = new ArrayList<>();

    PatternSymmetries(int width) {
        this.width = width;
        size = 1 << width;
        addSymmetries(new int[0]);
    }

    private void addSymmetries(int[] order) {
        if (order.length < width) {
            for (int j = 0; j < width; j++) {
                int next = j;
                if (Arrays.stream(order).noneMatch(taken -> taken == next)) {
                    int[] longer = Arrays.copyOf(order, order.length + 1);
                    longer[order.length] = j;
                    addSymmetries(longer);
                }
            }
            return;
        }
        for (int flips = 0; flips < size; flips++) {
            int[] map = new int[size];
            for (int pattern = 0; pattern < size; pattern++) {
                for (int j = 0; j < width; j++) {
                    map[pattern] |= ((pattern ^ flips) >> j & 1) << order[j];
                }
            }
            symmetries.add(map);
        }
    }

    private int[] map(IntUnaryOperator image) {
        int[] map = new int[size];
        Arrays.setAll(map, image);
        return map;
    }

    int[] complement(int neuron) {
        return map(pattern -> pattern ^ (1 << neuron));
    }

    int[] exchange(int a, int b) {
        return map(pattern -> ((pattern >> a ^ pattern >> b) & 1) == 0 ? pattern : pattern ^ (1 << a | 1 << b));
    }

    /** The function that is 1 on every pattern. */
    int always() {
        return (1 << size) - 1;
    }

    /** The function that is 1 where a neuron fires. */
    int neuron(int neuron) {
        int table = 0;
        for (int pattern = 0; pattern < size; pattern++) {
            table |= (pattern >> neuron & 1) << pattern;
        }
        return table;
    }

    /** A function or its complement, whichever is 0 where no neuron fires. */
    int upToComplement(int table) {
        return (table & 1) == 0 ? table : table ^ always();
    }

    int apply(int[] symmetry, int table) {
        int moved = 0;
        for (int pattern = 0; pattern < size; pattern++) {
            moved |= (table >> symmetry[pattern] & 1) << pattern;
        }
        return moved;
    }

    /** For each pattern of this cube, the pattern of a layer of functions of it. */
    int[] patterns(int[] tables) {
        return map(pattern -> {
            int image = 0;
            for (int j = 0; j < tables.length; j++) {
                image |= (tables[j] >> pattern & 1) << j;
            }
            return image;
        });
    }
}
