package dev.stepnet.network;

import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.exact.Rounding;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;

/** The first-layer neurons that read one input alone, in the order in which a rising value switches them. */
final class SortedWalls {
    private final FirstLayer layer;
    private final int input;
    private final int[] neurons;

    /** Whether a neuron fires above its wall, and not below. */
    private final boolean[] rises;

    private final double[] thresholds;

    SortedWalls(FirstLayer layer, int input, List<Integer> members) {
        this.layer = layer;
        this.input = input;
        this.neurons = members.stream()
                .sorted(Comparator.comparing(layer.neurons()::get, SortedWalls::compare))
                .mapToInt(Integer::intValue)
                .toArray();
        this.rises = new boolean[neurons.length];
        this.thresholds = new double[neurons.length];
        for (int place = 0; place < neurons.length; place++) {
            BigDecimal[] numerators = layer.neurons().get(neurons[place]).numerators();
            rises[place] = numerators[0].signum() > 0;
            thresholds[place] = -Rounding.ratio(numerators[1].toBigInteger(), numerators[0].toBigInteger());
        }
    }

    /** At one threshold, a neuron that fires below it switches on reaching it, and so before one that fires above it. */
    private static int compare(IntegerAffine first, IntegerAffine second) {
        BigDecimal[] a = first.numerators();
        BigDecimal[] b = second.numerators();
        int order = b[1].multiply(a[0]).compareTo(a[1].multiply(b[0])) * a[0].signum() * b[0].signum();
        return order != 0 ? order : Integer.compare(a[0].signum(), b[0].signum());
    }

    int size() {
        return neurons.length;
    }

    int neuron(int place) {
        return neurons[place];
    }

    boolean rises(int place) {
        return rises[place];
    }

    /** How many of the walls a row has passed. Bisection in doubles suggests it, and the neurons on both sides decide. */
    int passed(InputRow row) {
        double value = row.near()[input];
        int passed = 0;
        for (int left = thresholds.length; left > 1; left -= left / 2) {
            passed += thresholds[passed + left / 2] < value ? left / 2 : 0;
        }
        passed += thresholds[passed] < value ? 1 : 0;
        while (passed > 0 && !hasPassed(passed - 1, row)) {
            passed--;
        }
        while (passed < neurons.length && hasPassed(passed, row)) {
            passed++;
        }
        return passed;
    }

    private boolean hasPassed(int place, InputRow row) {
        return layer.fires(neurons[place], row) == rises[place];
    }
}
