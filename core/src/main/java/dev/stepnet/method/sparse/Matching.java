package dev.stepnet.method.sparse;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;

/**
 * Conflicts of which no two share a copy. Each costs an error of its own, so their number bounds the errors. A matching
 * stays one when conflicts are added, as they are from a node to its children.
 */
final class Matching {

    private final Directions directions;
    private final int words;

    /** For each copy that should not fire, its partner; valid only if it is not free. */
    private final int[] partners;

    private final long[] free;
    private final long[] unseen;

    /** The first {@code waiting} are the copies that should fire and have no partner. */
    private final int[] unmatched;

    private int waiting;
    private long[] first = {};
    private long[] second = {};
    private long visits;

    /** An empty one. */
    Matching(Directions directions) {
        this.directions = directions;
        words = directions.words;
        free = new long[directions.blocks * words];
        unseen = new long[free.length];
        partners = new int[64 * free.length];
        unmatched = Sorting.identity(directions.copies.firing());
        waiting = unmatched.length;
        Arrays.fill(free, -1);
    }

    int size() {
        return unmatched.length - waiting;
    }

    void copy(Matching other) {
        waiting = other.waiting;
        System.arraycopy(other.unmatched, 0, unmatched, 0, waiting);
        System.arraycopy(other.partners, 0, partners, 0, partners.length);
        System.arraycopy(other.free, 0, free, 0, free.length);
    }

    /**
     * Grows to a goal, or to the largest matching of the conflicts that two sets have in common.
     *
     * @param hasty whether to give up once the goal looks out of reach
     */
    boolean reaches(int goal, long[] a, long[] b, boolean hasty, Meter meter) {
        first = a;
        second = b;
        visits = 0;
        pass(goal, false);
        for (int gained = size() / 8 + 1; size() < goal && gained > 0 && !(hasty && 2 * gained < goal - size()); ) {
            Arrays.fill(unseen, -1);
            gained = pass(goal, true);
        }
        meter.spend(50 + partners.length / 8 + visits * (4 + words));
        return size() >= goal;
    }

    /** Seeks a partner for each copy without one, and returns how many it found. */
    private int pass(int goal, boolean byPaths) {
        int wanted = goal - size();
        int found = 0;
        int kept = 0;
        int at = 0;
        for (; at < waiting && found < wanted; at++) {
            int copy = unmatched[at];
            if (byPaths ? displace(copy) : takeFree(copy)) {
                found++;
            } else {
                unmatched[kept++] = copy;
            }
        }
        System.arraycopy(unmatched, at, unmatched, kept, waiting - at);
        waiting -= found;
        return found;
    }

    private boolean takeFree(int copy) {
        visits++;
        int block = directions.blockOf(copy);
        for (int word = 0, at = copy * words; word < words; word++, at++) {
            long options = first[at] & second[at] & free[block + word];
            if (options != 0) {
                free[block + word] ^= Long.lowestOneBit(options);
                partners[(block + word) << 6 | Long.numberOfTrailingZeros(options)] = copy;
                return true;
            }
        }
        return false;
    }

    /** Follows an augmenting path from a copy that has no conflict with a free one. */
    private boolean displace(int copy) {
        visits++;
        int block = directions.blockOf(copy);
        for (int word = 0, at = copy * words; word < words; word++, at++) {
            long own = first[at] & second[at];
            for (long options = own & unseen[block + word]; options != 0; options = own & unseen[block + word]) {
                unseen[block + word] ^= Long.lowestOneBit(options);
                int taken = (block + word) << 6 | Long.numberOfTrailingZeros(options);
                int rival = partners[taken];
                if (takeFree(rival) || displace(rival)) {
                    partners[taken] = copy;
                    return true;
                }
            }
        }
        return false;
    }
}
