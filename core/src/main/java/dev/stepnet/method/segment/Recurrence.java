package dev.stepnet.method.segment;

/** Bellman's recurrence: the best total of exactly k pieces up to each position, from that of k - 1. */
interface Recurrence {
    /** Goes back to no pieces, on the series up to a position. */
    void restart(int end);

    /**
     * Adds a piece.
     *
     * @param starts receives, for each position that can be reached, where the last piece of its best path starts
     * @return whether the total at the end is below those of all fewer pieces
     */
    boolean advance(int[] starts);

    /**
     * Runs the recurrence and returns its best path, or the single piece if it has none. Starts are kept for only so
     * many layers; the earlier part of a longer path is found by running again up to where the known part begins.
     */
    default int[] bestPath(int end, int pieces, int keptLayers) {
        int[][] starts = new int[Math.min(pieces, keptLayers)][end + 1];
        int best = 0;
        restart(end);
        for (int k = 1; k <= pieces; k++) {
            best = advance(starts[k % starts.length]) ? k : best;
        }
        if (best == 0) {
            return new int[] {0, end};
        }
        int[] path = new int[best + 1];
        path[best] = end;
        for (int k = best, newest = pieces; k > 1; k--) {
            if (k <= newest - starts.length) {
                newest = k;
                restart(path[k]);
                for (int again = 1; again <= k; again++) {
                    advance(starts[again % starts.length]);
                }
            }
            path[k - 1] = starts[k % starts.length][path[k]];
        }
        return path;
    }
}
