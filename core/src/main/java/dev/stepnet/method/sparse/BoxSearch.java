package dev.stepnet.method.sparse;

import dev.stepnet.network.Affine;
import dev.stepnet.table.IntegerTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Searches four steps on given literals, under all monotone gates at once. A node is a box: a range of thresholds
 * for each step. A row of the second label is best off if each step that may fire on it does, and any other row if none
 * does that need not. So each row has one luckiest pattern of firing, and the weights of the patterns bound every gate.
 */
final class BoxSearch implements LiteralSearch {
    /** For fewer steps, the lists of {@link GateBranching} are faster. */
    static final int WIDTH = 4;

    private static final int PATTERNS = 1 << WIDTH;

    /** What all threads share. */
    static final class Table {
        private final Ranked[] literals;
        private final long[] weights;
        private final long positiveWeight;
        private final long negativeWeight;
        private final byte[] widestPatterns;
        private final Map<Integer, Affine> gates;

        Table(IntegerTable table, List<Thresholds> steps, List<MonotoneGate> gates) {
            this.gates = MonotoneGate.inEveryOrder(gates, WIDTH);
            literals = steps.stream().map(own -> Ranked.of(own, table)).toArray(Ranked[]::new);
            weights = new RowWeights(table).each;
            widestPatterns = new byte[weights.length];
            long[] sums = new long[2];
            for (int row = 0; row < weights.length; row++) {
                widestPatterns[row] = (byte) (table.isPositive(row) ? PATTERNS - 1 : 0);
                sums[table.isPositive(row) ? 1 : 0] += weights[row];
            }
            negativeWeight = sums[0];
            positiveWeight = sums[1];
        }
    }

    /**
     * One literal's steps, of which the first fires nowhere and the last everywhere.
     *
     * @param rows for each label, its rows in the order in which they come to fire
     * @param sizes for each label, how many of those each step fires on
     */
    private record Ranked(Thresholds steps, int[][] rows, int[][] sizes) {
        static Ranked of(Thresholds steps, IntegerTable table) {
            int[] order = steps.order();
            int[] positives = new int[order.length + 1];
            for (int at = 0; at < order.length; at++) {
                positives[at + 1] = positives[at] + (table.isPositive(order[at]) ? 1 : 0);
            }
            return new Ranked(
                    steps,
                    new int[][] {
                        Arrays.stream(order)
                                .filter(row -> !table.isPositive(row))
                                .toArray(),
                        Arrays.stream(order).filter(table::isPositive).toArray()
                    },
                    new int[][] {
                        Arrays.stream(steps.sizes())
                                .map(size -> size - positives[size])
                                .toArray(),
                        Arrays.stream(steps.sizes())
                                .map(size -> positives[size])
                                .toArray()
                    });
        }
    }

    private final Table table;
    private final boolean turned;
    private final Ranked[] chosen;
    private int[] literals = {};
    private final int[] from;
    private final int[] to;
    private final byte[] patterns;
    private final long[] moved = new long[PATTERNS];
    private final long[] sums = new long[4 * PATTERNS];

    /** For each depth and pattern, what it adds to the errors if the gate gives it the second label. */
    private long[] costs = new long[32 * PATTERNS];

    /** The truth tables of the gates that can still win, one list after another along the path. */
    private int[] live;

    private final int gateCount;
    private long allowance;
    private long work;

    /** If turned, the matchings' literals rise with the first label. */
    BoxSearch(Table table, boolean turned) {
        this.table = table;
        this.turned = turned;
        chosen = new Ranked[WIDTH];
        from = new int[WIDTH];
        to = new int[WIDTH];
        patterns = table.widestPatterns.clone();
        gateCount = table.gates.size();
        live = table.gates.keySet().stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    @Override
    public void search(SparseRunner runner, int[] literals, Matching matching) {
        this.literals = literals;
        for (int j = 0; j < WIDTH; j++) {
            chosen[j] = table.literals[literals[j] ^ (turned ? 1 : 0)];
            from[j] = 0;
            to[j] = chosen[j].steps.sizes().length - 1;
        }
        // A stop may have left them anywhere.
        System.arraycopy(table.widestPatterns, 0, patterns, 0, patterns.length);
        Arrays.fill(costs, 0, PATTERNS, 0);
        costs[0] = table.negativeWeight;
        costs[PATTERNS - 1] = -table.positiveWeight;
        allowance = (long) runner.cutoff() - table.positiveWeight;
        work = 0;
        split(runner, 0, 0, gateCount);
        runner.meter().spend(work);
    }

    /** Halves the widest range. */
    private void split(SparseRunner runner, int depth, int firstGate, int endGate) {
        int step = -1;
        double most = 0;
        for (int j = 0; j < WIDTH; j++) {
            double[] positions = chosen[j].steps.positions();
            if (positions[to[j]] - positions[from[j]] > most) {
                most = positions[to[j]] - positions[from[j]];
                step = j;
            }
        }
        if (step < 0) {
            score(runner, firstGate, endGate);
            return;
        }
        if (work > 1 << 16) {
            runner.meter().spend(work);
            work = 0;
        }
        if ((depth + 2) * PATTERNS > costs.length) {
            costs = Arrays.copyOf(costs, 2 * costs.length);
        }
        if (2 * endGate - firstGate > live.length) {
            live = Arrays.copyOf(live, 4 * endGate);
        }
        Ranked own = chosen[step];
        int first = from[step];
        int last = to[step];
        int middle = own.steps.middle(first, last);
        to[step] = middle;
        // Steps on one literal can be put in order, since every order of a gate is listed.
        if (step == 0 || literals[step - 1] != literals[step] || from[step - 1] <= middle) {
            enter(runner, depth, firstGate, endGate, step, 1, own.sizes[1][middle], own.sizes[1][last]);
        }
        to[step] = last;
        from[step] = middle + 1;
        if (step == WIDTH - 1 || literals[step + 1] != literals[step] || middle < to[step + 1]) {
            enter(runner, depth, firstGate, endGate, step, 0, own.sizes[0][first], own.sizes[0][middle + 1]);
        }
        from[step] = first;
    }

    /** Bounds a half, in which some rows of one label have lost their luck with one step, and searches it. */
    private void enter(
            SparseRunner runner, int depth, int firstGate, int endGate, int step, int label, int start, int end) {
        runner.workspace.nodes++;
        int[] rows = chosen[step].rows[label];
        int bit = 1 << step;
        int at = (depth + 1) * PATTERNS;
        Arrays.fill(moved, 0);
        for (int i = start; i < end; i++) {
            moved[patterns[rows[i]] & 15] += table.weights[rows[i]];
        }
        for (int pattern = 0; pattern < PATTERNS; pattern++) {
            long change = moved[pattern ^ bit] - moved[pattern];
            costs[at + pattern] = costs[at - PATTERNS + pattern] + (label == 0 ? change : -change);
        }
        int top = sift(at, firstGate, endGate);
        work += 40 + endGate - firstGate + 2L * (end - start);
        if (top > endGate) {
            flip(rows, start, end, bit);
            split(runner, depth + 1, endGate, top);
            flip(rows, start, end, bit);
        }
    }

    private void flip(int[] rows, int start, int end, int bit) {
        for (int i = start; i < end; i++) {
            patterns[rows[i]] ^= (byte) bit;
        }
    }

    /**
     * Lists the gates that stay below the cutoff, and returns where that list ends. Each quarter of a truth table is a
     * monotone function of two steps, of which there are only six.
     */
    private int sift(int at, int firstGate, int endGate) {
        for (int quarter = 0; quarter < 4; quarter++, at += 4) {
            int base = quarter * PATTERNS;
            sums[base] = 0;
            sums[base + 0b1000] = costs[at + 3];
            sums[base + 0b1010] = costs[at + 3] + costs[at + 1];
            sums[base + 0b1100] = costs[at + 3] + costs[at + 2];
            sums[base + 0b1110] = costs[at + 3] + costs[at + 2] + costs[at + 1];
            sums[base + 0b1111] = sums[base + 0b1110] + costs[at];
        }
        int top = endGate;
        for (int i = firstGate; i < endGate; i++) {
            int gate = live[i];
            live[top] = gate;
            long cost = sums[gate & 15]
                    + sums[16 + (gate >> 4 & 15)]
                    + sums[32 + (gate >> 8 & 15)]
                    + sums[48 + (gate >> 12 & 15)];
            top += (int) ((cost - allowance) >>> 63);
        }
        return top;
    }

    private void score(SparseRunner runner, int firstGate, int endGate) {
        List<Affine> neurons = IntStream.range(0, WIDTH)
                .mapToObj(j -> chosen[j].steps.neuron(from[j]))
                .toList();
        for (int i = firstGate; i < endGate; i++) {
            runner.leaf(neurons, Objects.requireNonNull(table.gates.get(live[i])));
        }
        allowance = (long) runner.cutoff() - table.positiveWeight;
    }
}
