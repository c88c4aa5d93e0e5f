package dev.stepnet.method.sparse;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A binary tree over the literals, in which those with many conflicts in common are close. A conflict that all of a
 * cluster's literals have holds for any choice among them, so one matching can reject many subsets at once. The literals
 * are the first clusters, and the root is the last.
 */
final class LiteralClusters {
    /** Comparing all pairs of literals takes too long beyond this. */
    static final int MAX_COLUMNS = 2000;

    /** Clusters are compared on about so many words in all. */
    private static final long COMPARED = 100_000_000;

    /** The two parts of each cluster that is no literal. */
    final int[] parts;

    final long[][] conflicts;
    final long[] counts;
    final int[] sizes;
    private final int literals;

    /** Takes the parts of a saved search, or chooses them if there are none. */
    LiteralClusters(Directions directions, int[] saved, Meter meter) {
        literals = directions.axes.length;
        parts = saved.length > 0 ? saved : join(directions, meter);
        BadCheckpointException.unless(
                Arrays.equals(Arrays.stream(parts).sorted().toArray(), Sorting.identity(2 * literals - 2))
                        && IntStream.range(0, parts.length).allMatch(at -> parts[at] < literals + at / 2),
                "its clusters do not suit the data");
        conflicts = new long[2 * literals - 1][];
        counts = new long[conflicts.length];
        sizes = new int[conflicts.length];
        for (int cluster = 0; cluster < conflicts.length; cluster++) {
            meter.spend(directions.size());
            conflicts[cluster] = cluster < literals
                    ? directions.axes[cluster].conflicts()
                    : Bits.and(conflicts[part(cluster, 0)], conflicts[part(cluster, 1)], new long[directions.size()]);
            sizes[cluster] = cluster < literals ? 1 : sizes[part(cluster, 0)] + sizes[part(cluster, 1)];
            counts[cluster] = Bits.common(conflicts[cluster], conflicts[cluster]);
        }
    }

    int root() {
        return conflicts.length - 1;
    }

    int part(int cluster, int which) {
        return parts[2 * (cluster - literals) + which];
    }

    /** Joins the two clusters with most conflicts in common, again and again. */
    private static int[] join(Directions directions, Meter meter) {
        int count = directions.axes.length;
        int size = directions.size();
        int words = (int) Math.min(size, Math.max(64, COMPARED / count / count));
        long[][] samples = new long[count][words];
        for (int literal = 0; literal < count; literal++) {
            long[] all = directions.axes[literal].conflicts();
            Arrays.setAll(samples[literal], word -> all[(int) ((word * 7919L * size / words + word) % size)]);
        }
        int[][] shared = new int[count][count];
        int[] clusters = Sorting.identity(count);
        int[] nearest = new int[count];
        for (int a = 0; a < count; a++) {
            meter.spend((long) a * words);
            for (int b = 0; b < a; b++) {
                shared[a][b] = shared[b][a] = Bits.common(samples[a], samples[b]);
            }
        }
        Arrays.setAll(nearest, a -> nearest(shared[a], a, clusters));
        int[] parts = new int[2 * count - 2];
        for (int round = 0; round < count - 1; round++) {
            meter.spend((long) count * (words + 10));
            int a = -1;
            for (int other = 0; other < count; other++) {
                a = clusters[other] >= 0 && (a < 0 || shared[other][nearest[other]] > shared[a][nearest[a]])
                        ? other
                        : a;
            }
            int b = nearest[a];
            parts[2 * round] = clusters[a];
            parts[2 * round + 1] = clusters[b];
            clusters[a] = count + round;
            clusters[b] = -1;
            Bits.and(samples[a], samples[b], samples[a]);
            for (int other = 0; other < count; other++) {
                if (clusters[other] >= 0) {
                    shared[a][other] = shared[other][a] = Bits.common(samples[a], samples[other]);
                }
            }
            for (int other = 0; other < count; other++) {
                if (clusters[other] >= 0 && (nearest[other] == a || nearest[other] == b)) {
                    nearest[other] = nearest(shared[other], other, clusters);
                }
            }
        }
        return parts;
    }

    private static int nearest(int[] shared, int own, int[] clusters) {
        int best = -1;
        for (int other = 0; other < shared.length; other++) {
            best = other != own && clusters[other] >= 0 && (best < 0 || shared[other] > shared[best]) ? other : best;
        }
        return best;
    }
}
