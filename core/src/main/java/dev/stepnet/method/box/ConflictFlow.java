package dev.stepnet.method.box;

import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * A flow from positive to negative points along their conflicts, with the points' weights as capacities. One end of each
 * conflict is wrong and no weight is used twice, so every neuron of the box loses at least the flow. A conflict holds in
 * every part of the box, so a child starts from its parent's flow.
 *
 * <p>The flow is raised in phases of depth-first searches that look ahead for a free point (Pothen and Fan). A pair is
 * only tested when a search needs it. One instance serves one thread.
 */
final class ConflictFlow {
    /** Pairs of points, the positive one first, and what flows between each. */
    record Pairs(int[] points, long[] amounts) {
        static final Pairs NONE = new Pairs(new int[0], new long[0]);
    }

    /** Unequal weights can take very many phases to little gain. */
    private static final int MAX_PHASES = 30;

    private static final int NONE = -1;

    final OpenPoints open;
    private final int[] slotOfPoint;

    /** For each slot, the weight that the flow has not used. */
    long[] spare = {};

    long total;

    /** The pairs, by slot. Each negative slot has a list of its own; a pair's amount may have fallen to 0. */
    int pairCount;

    int[] positiveOf = {};
    int[] negativeOf = {};
    long[] amounts = {};
    private int[] nextPair = {};
    private int[] firstPair = {};

    /** Bits of negative slots. The last two have a row for each positive slot, which is cleared when it is first used. */
    private long[] free = {};

    private long[] unseen = {};
    private long[] untested = {};
    private long[] possible = {};
    private int words;

    /** For each positive slot, the last phase that reached it, or 0. */
    private int[] reached = {};

    /** A path: its positive slots, the negative slot after each, and the pair that leads on from that. */
    private int[] pathPositive = {};

    private int[] pathNegative = {};
    private int[] pathPair = {};
    private long work;

    ConflictFlow(OpenPoints open) {
        this.open = open;
        slotOfPoint = new int[open.labels.size()];
    }

    /** Starts on the points that are open now, with those of some pairs that are still among them. */
    void start(Pairs inherited) {
        words = (open.negatives + Long.SIZE - 1) / Long.SIZE;
        reserve();
        for (int slot = 0; slot < open.size; slot++) {
            slotOfPoint[open.points[slot]] = slot;
            spare[slot] = open.weight(slot);
            firstPair[slot] = NONE;
            reached[slot] = 0;
        }
        Arrays.fill(free, 0, words, -1L);
        total = 0;
        pairCount = 0;
        for (int i = 0; i < inherited.amounts.length; i++) {
            int positive = slotOf(inherited.points[2 * i]);
            int negative = slotOf(inherited.points[2 * i + 1]);
            if (positive != NONE && negative != NONE) {
                add(positive, negative, inherited.amounts[i]);
                use(positive, negative, inherited.amounts[i]);
            }
        }
        work = 4L * open.size + 8L * inherited.amounts.length;
    }

    private void reserve() {
        if (spare.length < open.points.length) {
            int room = open.points.length;
            spare = new long[room];
            firstPair = new int[room];
            reached = new int[room];
            pathPositive = new int[room];
            pathNegative = new int[room];
            pathPair = new int[room];
            free = new long[room / Long.SIZE + 1];
            unseen = new long[free.length];
        }
        int cells = words * (open.size - open.negatives);
        if (untested.length < cells) {
            untested = new long[cells + cells / 4];
            possible = new long[untested.length];
        }
    }

    private int slotOf(int point) {
        int slot = slotOfPoint[point];
        return slot < open.size && open.points[slot] == point ? slot : NONE;
    }

    private void add(int positive, int negative, long amount) {
        int pair = firstPair[negative];
        while (pair != NONE && amounts[pair] > 0 && positiveOf[pair] != positive) {
            pair = nextPair[pair];
        }
        if (pair == NONE) {
            pair = newPair(negative);
        }
        positiveOf[pair] = positive;
        amounts[pair] += amount;
    }

    private int newPair(int negative) {
        if (pairCount == amounts.length) {
            int room = 2 * pairCount + 64;
            positiveOf = Arrays.copyOf(positiveOf, room);
            negativeOf = Arrays.copyOf(negativeOf, room);
            nextPair = Arrays.copyOf(nextPair, room);
            amounts = Arrays.copyOf(amounts, room);
        }
        negativeOf[pairCount] = negative;
        amounts[pairCount] = 0;
        nextPair[pairCount] = firstPair[negative];
        firstPair[negative] = pairCount;
        return pairCount++;
    }

    private void use(int positive, int negative, long amount) {
        total += amount;
        spare[positive] -= amount;
        spare[negative] -= amount;
        if (spare[negative] == 0) {
            free[negative >>> 6] &= ~(1L << negative);
        }
    }

    /** Raises the flow until it is enough, or as far as it goes. */
    void raise(long enough, Meter meter) {
        long before = -1;
        // The first phase sees no negative point but the free ones, and so pairs greedily.
        for (int phase = 1; phase <= MAX_PHASES && total < enough && (total > before || phase == 2); phase++) {
            before = total;
            Arrays.fill(unseen, 0, words, phase == 1 ? 0 : -1L);
            for (int slot = open.size - 1; slot >= open.negatives && total < enough; slot--) {
                boolean found = spare[slot] > 0 && reached[slot] < phase;
                while (found) {
                    found = augment(slot, phase) && spare[slot] > 0;
                    meter.spend(work);
                    work = 0;
                }
            }
            work += open.size;
        }
        meter.spend(work);
    }

    private boolean augment(int source, int phase) {
        int depth = 0;
        int positive = source;
        while (true) {
            enter(positive, phase);
            pathPositive[depth] = positive;
            pathNegative[depth] = next(positive, free, 0);
            if (pathNegative[depth] != NONE) {
                push(depth);
                return true;
            }
            pathPair[depth] = NONE;
            while (!advance(depth, phase)) {
                if (--depth < 0) {
                    return false;
                }
            }
            positive = positiveOf[pathPair[depth++]];
        }
    }

    private void enter(int positive, int phase) {
        if (reached[positive] == 0) {
            int row = (positive - open.negatives) * words;
            int first = open.firstAbove[positive];
            for (int word = first >>> 6; word < words; word++) {
                long bits = word == first >>> 6 ? -1L << first : -1L;
                possible[row + word] = word == words - 1 ? bits & (-1L >>> -open.negatives) : bits;
                untested[row + word] = -1L;
            }
        }
        reached[positive] = phase;
    }

    /** Moves one step of the path on to the next positive point that could give way, and tells whether there is one. */
    private boolean advance(int depth, int phase) {
        int pair = pathPair[depth] == NONE ? NONE : nextPair[pathPair[depth]];
        while (pair == NONE || amounts[pair] == 0 || reached[positiveOf[pair]] == phase) {
            if (pair != NONE) {
                pair = nextPair[pair];
                continue;
            }
            int negative = next(pathPositive[depth], unseen, pathNegative[depth] + 1);
            if (negative == NONE) {
                return false;
            }
            unseen[negative >>> 6] &= ~(1L << negative);
            pathNegative[depth] = negative;
            pair = firstPair[negative];
        }
        pathPair[depth] = pair;
        return true;
    }

    /** The first of some negative slots that conflicts with a positive one. Words before a slot's are known to have none. */
    private int next(int positive, long[] among, int from) {
        int row = (positive - open.negatives) * words;
        int start = Math.max(from, open.firstAbove[positive]) >>> 6;
        work += 12 + (words - start);
        for (int word = start; word < words; word++) {
            for (long bits = among[word] & possible[row + word]; bits != 0; bits &= bits - 1) {
                long bit = bits & -bits;
                int negative = word << 6 | Long.numberOfTrailingZeros(bits);
                if ((untested[row + word] & bit) == 0) {
                    return negative;
                }
                work += 2 + open.order;
                if (open.conflict(positive, negative)) {
                    untested[row + word] &= ~bit;
                    return negative;
                }
                possible[row + word] &= ~bit;
            }
        }
        return NONE;
    }

    /** Sends as much as it can along the path, which ends at a free point. */
    private void push(int last) {
        long amount = Math.min(spare[pathPositive[0]], spare[pathNegative[last]]);
        for (int depth = 0; depth < last; depth++) {
            amount = Math.min(amount, amounts[pathPair[depth]]);
        }
        for (int depth = 0; depth <= last; depth++) {
            if (depth < last) {
                amounts[pathPair[depth]] -= amount;
            }
            add(pathPositive[depth], pathNegative[depth], amount);
        }
        use(pathPositive[0], pathNegative[last], amount);
        work += 8L * last;
    }

    /** The flow, for the parts of the box to start from. */
    Pairs pairs() {
        int[] points = new int[2 * pairCount];
        long[] flows = new long[pairCount];
        int count = 0;
        for (int pair = 0; pair < pairCount; pair++) {
            points[2 * count] = open.points[positiveOf[pair]];
            points[2 * count + 1] = open.points[negativeOf[pair]];
            flows[count] = amounts[pair];
            count += amounts[pair] > 0 ? 1 : 0;
        }
        return new Pairs(Arrays.copyOf(points, 2 * count), Arrays.copyOf(flows, count));
    }
}
