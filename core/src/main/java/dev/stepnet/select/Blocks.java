package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The occurrences of a table's rows, divided into numbered blocks. A row that occurred often lies in several. */
final class Blocks {
    private final int rows;
    private final IntStream.Builder added = IntStream.builder();

    /** Triples of a row, a block, and the row's occurrences in that block. */
    private int[] shares = new int[0];

    private Blocks(int rows) {
        this.rows = rows;
    }

    /**
     * Deals the shuffled occurrences out in turn.
     *
     * @param byLabel whether one label is dealt before the other, so that each block has its share of both
     */
    static Blocks shuffled(Dataset data, int count, boolean byLabel, long seed) {
        Random random = new Random(seed);
        List<Integer> order = Arrays.stream(Rows.canonical(data)).boxed().collect(Collectors.toList());
        Collections.shuffle(order, random);
        if (byLabel) {
            order.sort(Comparator.comparing(data.target()::get));
        }
        Blocks blocks = new Blocks(data.rows());
        if (data.totalCount() == data.rows()) {
            for (int i = 0; i < order.size(); i++) {
                blocks.add(order.get(i), i % count, 1);
            }
            return blocks.finish();
        }
        int dealt = 0;
        for (boolean second : new boolean[] {false, true}) {
            int[] stratum = order.stream()
                    .mapToInt(Integer::intValue)
                    .filter(row -> second == (byLabel && data.target().get(row).signum() > 0))
                    .toArray();
            int size = Arrays.stream(stratum).map(data::count).sum();
            Places places = new Places(0, count, dealt, dealt + size, count);
            Arrays.stream(stratum).forEach(row -> places.fill(row, data.count(row), blocks, random));
            dealt += size;
        }
        return blocks.finish();
    }

    /** Cuts the occurrences, as they stand, into runs of equal length, numbered from {@code first}. */
    static Blocks runs(Dataset data, int count, int first) {
        Blocks blocks = new Blocks(data.rows());
        long total = data.totalCount();
        long at = 0;
        for (int row = 0; row < data.rows(); row++) {
            for (long end = at + data.count(row); at < end; ) {
                long run = at * count / total;
                long next = Math.min(end, ((run + 1) * total + count - 1) / count);
                blocks.add(row, first + (int) run, (int) (next - at));
                at = next;
            }
        }
        return blocks.finish();
    }

    private void add(int row, int block, int occurrences) {
        added.add(row).add(block).add(occurrences);
    }

    private Blocks finish() {
        shares = added.build().toArray();
        return this;
    }

    /** For each row, its occurrences in some of the blocks. */
    int[] counts(IntPredicate wanted) {
        int[] counts = new int[rows];
        for (int at = 0; at < shares.length; at += 3) {
            counts[shares[at]] += wanted.test(shares[at + 1]) ? shares[at + 2] : 0;
        }
        return counts;
    }

    /**
     * The free places in a range of blocks. A row takes a random subset of them, as its occurrences would in a shuffle.
     * Halving its count evenly instead would show every fold the same noise, and so reward fitting it.
     */
    private static final class Places {
        private final int block;
        private final List<Places> halves;
        private int free;

        /** The places that dealing in turn gives to the positions from {@code start} up to {@code end}. */
        Places(int from, int to, int start, int end, int count) {
            block = from;
            if (to - from == 1) {
                halves = List.of();
                free = Math.floorDiv(end - 1 - from, count) - Math.floorDiv(start - 1 - from, count);
            } else {
                int middle = (from + to) >>> 1;
                halves =
                        List.of(new Places(from, middle, start, end, count), new Places(middle, to, start, end, count));
                free = halves.get(0).free + halves.get(1).free;
            }
        }

        void fill(int row, int occurrences, Blocks into, Random random) {
            if (occurrences == 0) {
                return;
            }
            free -= occurrences;
            if (halves.isEmpty()) {
                into.add(row, block, occurrences);
                return;
            }
            int first = Hypergeometric.draw(halves.get(0).free, halves.get(1).free, occurrences, random);
            halves.get(0).fill(row, first, into, random);
            halves.get(1).fill(row, occurrences - first, into, random);
        }
    }
}
