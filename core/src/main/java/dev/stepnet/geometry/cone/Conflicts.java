package dev.stepnet.geometry.cone;

import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.Objects;

/**
 * Finds pairs of open points (p, q) such that every neuron of a cone that fires on p also fires on q. If p should fire
 * and q should not, one of the two is wrong. A point that should fire is its own negative that should not, so two points
 * of one label can conflict too. {@link RayValues#implies} proves each pair; missing one only weakens a bound, so
 * everything here is free to guess.
 *
 * <p>A point's <i>position</i> is its mean value on the rays over their spread: high where most of the cone fires on it.
 * The matching is greedy: the highest p goes first, and takes the lowest q that will do. That comes within a few percent
 * of a maximum matching, and prunes far better than pairs inherited from the parent, which are too loose for the child.
 *
 * <p>One instance serves one thread.
 */
public final class Conflicts {
    /** Points are paired within runs of about this many; neighbours in the sorted table pair best anyway. */
    private static final int RUN = 2048;

    private static final int MAX_FAILURES = 32;

    /** Positions are sorted into this many buckets, each a 25th of a spread wide. */
    private static final int BUCKETS = 128;

    private static final double BUCKETS_PER_SPREAD = 25;

    /** A q is tried only if it is this many buckets above p. */
    private static final int LEAD = 3;

    /** Of the commoner kind of point, only so many for each of the other are tried: those most often wrong. */
    private static final int SURPLUS = 3;

    /** Like points are paired if they lie this many buckets on the wrong side of the middle. */
    private static final int WRONG = 10;

    private static final int NONE = -1;

    private final RayValues rayValues = new RayValues();
    private final PairFilter filter = new PairFilter(rayValues);

    // For each point of a run. Its bucket counts on from BUCKETS if it should fire.
    private final int[] roles = new int[RUN];
    private final int[] buckets = new int[RUN];
    private final double[] inverseSpreads = new double[RUN];

    /** The run's points by bucket, and where each bucket ends. */
    private final int[] order = new int[RUN];

    private final int[] ends = new int[2 * BUCKETS + 1];
    private final int[][] leftOver = new int[2][RUN];
    private int negatedRole;
    private double coverage = 1;

    /**
     * Pairs points, taking each pair's amount from both capacities, until {@code needed} is reached or none is left.
     *
     * @param wishes open points in ascending order, each coded by {@link Cone#cut} with the side it should be on
     * @param capacity indexed by point
     * @param allOrNothing whether to give up once {@code needed} looks out of reach
     * @return the sum of the pairs' amounts
     */
    public long pack(
            Cone cone, int[] wishes, int count, long[] capacity, long needed, boolean allOrNothing, Meter meter) {
        coverage = 1;
        if (count < 2) {
            return 0;
        }
        ExtremeRays extremes = Objects.requireNonNull(cone.extremes);
        RayMoments moments = new RayMoments(cone.points(), extremes.rays());
        rayValues.start(cone.points(), extremes);
        meter.spend(2L * moments.cost() * extremes.rays().length);
        int runs = (count + RUN - 1) / RUN;
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(runs);
        long total = 0;
        // Runs are taken in bit-reversed order, so that the first few tell what all would give.
        for (int turn = 0, done = 0; done < runs && total < needed; turn++) {
            int run = Integer.reverse(turn) >>> (Integer.SIZE - bits);
            if (run < runs) {
                int from = (int) ((long) run * count / runs);
                int size = (int) ((long) (run + 1) * count / runs) - from;
                System.arraycopy(wishes, from, roles, 0, size);
                total += packRun(moments, size, capacity, needed - total, meter);
                coverage = (double) ++done / runs;
                if (allOrNothing && done >= 3 && total * (1 + 0.6 / Math.sqrt(done)) < needed * coverage) {
                    break;
                }
            }
        }
        return total;
    }

    /** The share of its points that the last {@link #pack} looked at. */
    public double coverage() {
        return coverage;
    }

    /**
     * Pairs unlike points, and then what is left of the mostly wrong ones with their own kind: half of them take the
     * other role, negated. Those pairs matter where nearly all of a cone gives the open points one label.
     */
    private long packRun(RayMoments moments, int size, long[] capacity, long needed, Meter meter) {
        negatedRole = NONE;
        sort(moments, size, meter);
        long total = match(capacity, needed, meter);
        int[] counts = new int[2];
        for (int i = 0; i < size; i++) {
            int wish = roles[order[i]];
            int bucket = buckets[order[i]] % BUCKETS;
            int kind = wish & 1;
            if (capacity[Cone.point(wish)] > 0 && (kind == 1 ? bucket : BUCKETS - 1 - bucket) < BUCKETS / 2 - WRONG) {
                leftOver[kind][counts[kind]] = Cone.cut(Cone.point(wish), counts[kind] % 2 == 0);
                counts[kind]++;
            }
        }
        for (int kind = 0; kind < 2; kind++) {
            if (total < needed && counts[kind] >= 2) {
                negatedRole = 1 - kind;
                System.arraycopy(leftOver[kind], 0, roles, 0, counts[kind]);
                sort(moments, counts[kind], meter);
                total += match(capacity, needed - total, meter);
            }
        }
        return total;
    }

    private double sign(int role) {
        return (role & 1) == negatedRole ? -1 : 1;
    }

    private void load(int slot, int place) {
        rayValues.load(slot, roles[order[place]], sign(roles[order[place]]), inverseSpreads[order[place]]);
    }

    private void sort(RayMoments moments, int size, Meter meter) {
        meter.spend(300 + size * (10L + moments.cost()));
        Arrays.fill(ends, 0);
        for (int i = 0; i < size; i++) {
            int point = Cone.point(roles[i]);
            inverseSpreads[i] = 1 / moments.spread(point);
            buckets[i] = (roles[i] & 1) * BUCKETS
                    + PairFilter.level(
                            sign(roles[i]) * moments.mean(point) * inverseSpreads[i] * BUCKETS_PER_SPREAD, BUCKETS);
            ends[buckets[i] + 1]++;
        }
        for (int bucket = 1; bucket < ends.length; bucket++) {
            ends[bucket] += ends[bucket - 1];
        }
        for (int i = 0; i < size; i++) {
            order[ends[buckets[i]]++] = i;
        }
    }

    private long match(long[] capacity, long needed, Meter meter) {
        int silent = ends[BUCKETS - 1];
        int size = ends[2 * BUCKETS - 1];
        int lowest = Math.max(0, silent - SURPLUS * (size - silent) - 8);
        int highest = Math.min(size, silent + SURPLUS * silent + 8);
        int count = silent - lowest;
        if (count == 0 || highest == silent) {
            return 0;
        }
        rayValues.reserve(count + 1);
        for (int slot = 0; slot < count; slot++) {
            load(slot, lowest + slot);
        }
        filter.index(count);
        meter.spend((highest - lowest) * (40L + 3L * rayValues.rayCount));
        long total = 0;
        for (int i = highest - 1; i >= silent && total < needed; i--) {
            int least = Math.min(BUCKETS - 1, buckets[order[i]] - BUCKETS + LEAD);
            int first = filter.nextFree(Math.max(0, ends[least - 1] - lowest));
            if (first < count) {
                load(count, i);
                total += pair(count, first, capacity, meter);
            }
        }
        return total;
    }

    /** Pairs the point in slot p with silent ones from a slot on. */
    private long pair(int p, int first, long[] capacity, Meter meter) {
        int point = rayValues.point(p);
        long before = capacity[point];
        int failures = 0;
        filter.seek(p, first);
        for (int q = filter.next(); q >= 0; q = capacity[point] > 0 && failures < MAX_FAILURES ? filter.next() : -1) {
            if (rayValues.implies(p, q)) {
                long amount = Math.min(capacity[point], capacity[rayValues.point(q)]);
                capacity[point] -= amount;
                capacity[rayValues.point(q)] -= amount;
                if (capacity[rayValues.point(q)] == 0) {
                    filter.remove(q);
                }
            } else {
                failures++;
            }
        }
        meter.spend((failures + 1L) * (20 + rayValues.rayCount));
        return before - capacity[point];
    }
}
