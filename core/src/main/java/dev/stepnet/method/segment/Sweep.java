package dev.stepnet.method.segment;

import dev.stepnet.work.ForkJoin;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The recurrence on cheap costs in doubles. Every total is a lower bound, and short by at most two slacks a piece. */
final class Sweep implements Recurrence {
    /**
     * One step's question: for each end, the least over the starts that it allows of their total plus the piece's cost.
     *
     * @param totals the totals so far, by position
     * @param starts the positions that have one, ascending
     * @param ends ascending too
     * @param next receives a bound on each answer, by position
     * @param chosen receives a start that attains it within two slacks
     */
    record Step(double[] totals, int[] starts, int[] ends, double slack, double[] next, int[] chosen) {}

    private final Series series;
    private final Costs costs;
    private final BitSet[] places;
    private final double slack;
    private final ForkJoin jobs;
    private double[] totals = {};
    private int pieces;
    private double lower = Double.POSITIVE_INFINITY;
    private long states;

    /** Covers the paths whose k-th break is among the k-th places. */
    Sweep(Series series, Costs costs, BitSet[] places, double slack, ForkJoin jobs) {
        this.series = series;
        this.costs = costs;
        this.places = places;
        this.slack = slack;
        this.jobs = jobs;
    }

    /** A bound on all those paths, once the recurrence has run. */
    double lower() {
        return lower;
    }

    long states() {
        return states;
    }

    @Override
    public void restart(int end) {
        pieces = 0;
        totals = unreached(end);
        totals[0] = 0;
    }

    private static double[] unreached(int end) {
        double[] totals = new double[end + 1];
        Arrays.fill(totals, Double.POSITIVE_INFINITY);
        return totals;
    }

    @Override
    public boolean advance(int[] chosen) {
        int end = totals.length - 1;
        jobs.meter().spend(10L * end);
        int[] starts = IntStream.range(0, end)
                .filter(at -> Double.isFinite(totals[at]))
                .toArray();
        int[] ends = IntStream.concat(places[++pieces].get(0, end).stream(), IntStream.of(end))
                .toArray();
        Step step = new Step(totals, starts, ends, slack, unreached(end), chosen);
        boolean answered = ends.length > 1
                && costs instanceof SquaredCosts squared
                && squared.isConstant()
                && FunctionalPruning.run(series, squared, step, jobs);
        if (!answered) {
            RunSkipping.run(series, costs, step, jobs);
        }
        states += ends.length;
        totals = step.next;
        boolean better = end == series.end() && totals[end] < lower;
        lower = better ? totals[end] : lower;
        return better;
    }
}
