package dev.stepnet.table;

import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The regions of a staircase: a layer in which a neuron fires only where all before it do. With thousands of neurons,
 * neither time nor memory may grow as their number times that of the rows or the regions.
 */
public final class NestedRegions {
    private NestedRegions() {}

    /** Patterns in which the first few neurons fire. Each is made when it is asked for. */
    private static final class Patterns extends AbstractList<BitSet> {
        private final int[] firing;

        Patterns(int[] firing) {
            this.firing = firing;
        }

        @Override
        public BitSet get(int region) {
            BitSet pattern = new BitSet(firing[region]);
            pattern.set(0, firing[region]);
            return pattern;
        }

        @Override
        public int size() {
            return firing.length;
        }
    }

    /** The partition of a staircase with one neuron between each set of rows and the next. No set may be empty. */
    public static RowPartition of(int[][] rows) {
        return new RowPartition(
                rows.length - 1, new Patterns(IntStream.range(0, rows.length).toArray()), rows);
    }

    /** What {@link RowPartition#through} gives for a staircase on a table's inputs. */
    public static RowPartition of(List<Affine> staircase, IntegerTable table, Meter meter) {
        meter.spend(20L * Meter.BIG * staircase.size());
        LinearForm[] neurons = staircase.stream()
                .map(neuron -> new LinearForm(neuron, table.inputs()))
                .toArray(LinearForm[]::new);
        int[] firing = new int[table.rows()];
        int[] sizes = new int[neurons.length + 1];
        for (int row = 0; row < firing.length; row++) {
            meter.spend(20);
            firing[row] = firing(neurons, row, row == 0 ? 0 : firing[row - 1]);
            sizes[firing[row]]++;
        }
        int[][] rows = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row = firing.length - 1; row >= 0; row--) {
            rows[firing[row]][--sizes[firing[row]]] = row;
        }
        int[] occupied =
                IntStream.range(0, rows.length).filter(i -> rows[i].length > 0).toArray();
        return new RowPartition(
                neurons.length,
                new Patterns(occupied),
                Arrays.stream(occupied).mapToObj(i -> rows[i]).toArray(int[][]::new));
    }

    /** How many neurons fire on a row, by bisection unless it is the number guessed. */
    private static int firing(LinearForm[] neurons, int row, int guess) {
        int low = guess > 0 && neurons[guess - 1].signum(row) > 0 ? guess : 0;
        int high = guess < neurons.length && neurons[guess].signum(row) <= 0 ? guess : neurons.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (neurons[middle].signum(row) > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
