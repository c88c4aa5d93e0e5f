package dev.stepnet.inference;

/**
 * The sum over all pairs of times s and t of score(s) x score(t) x max(0, 1 - |s - t| / (lags + 1)).
 *
 * <p>Two times share lags + 1 - |s - t| windows of lags + 1 consecutive times. So this is the sum of the windows' squared
 * totals, over lags + 1: it is never negative, and its cost does not grow with the lags.
 */
final class NeweyWest {
    private NeweyWest() {}

    /** Run i has the score {@code scores[i]} at {@code lengths[i]} times from {@code starts[i]}. Elsewhere it is 0. */
    static double sum(double[] scores, int[] starts, int[] lengths, int lags) {
        long width = lags + 1L;
        int edges = 2 * scores.length;
        double total = 0;
        double window = 0;
        long now = 0;
        // The edges of runs that the window's front and its back have passed. An odd number lies within a run.
        for (int front = 0, back = 0; back < edges; ) {
            long frontEdge = front < edges ? edge(starts, lengths, front) : Long.MAX_VALUE;
            long backEdge = edge(starts, lengths, back) + width;
            double step = (front % 2 == 1 ? scores[front / 2] : 0) - (back % 2 == 1 ? scores[back / 2] : 0);
            long next = Math.min(frontEdge, backEdge);
            // Until then the totals are evenly spaced, and their squares follow from their mean and variance.
            double times = (double) (next - now);
            double mean = window + step * (times + 1) / 2;
            total += times * (mean * mean + step * step * (times * times - 1) / 12);
            window += step * times;
            now = next;
            if (frontEdge <= backEdge) {
                front++;
            } else {
                back++;
            }
        }
        return total / (double) width;
    }

    private static long edge(int[] starts, int[] lengths, int edge) {
        return (long) starts[edge / 2] + (edge % 2 == 1 ? lengths[edge / 2] : 0);
    }
}
