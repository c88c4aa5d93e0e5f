package dev.stepnet.method.stepwise;

import dev.stepnet.lp.Vectors;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Finds good duals for the {@link DualBound}. The best are the slopes of the convex problem in which a layer of width w
 * may hold any fraction of a copy of each step, up to w copies in all. This adds the steps that the bound charges most,
 * and gives each step copies in proportion to its term.
 */
final class FractionalSum {
    private static final int MAX_COLUMNS = 400;
    private static final int MAX_ENTRIES = 12_000_000;
    private static final int NEW_STEPS = 8;
    private static final int REWEIGHTINGS = 3;

    /** It ends once the bound is within this share of the convex problem's objective. */
    private static final double NEAR = 2e-3;

    /** Or after so many rounds in a row that each close less than this share of what is left. */
    private static final int PATIENCE = 30;

    private static final double SLIGHT = 1e-3;

    /** A step with less than this share of the mean number of copies is taken out. */
    private static final double FAINT = 0.01;

    private FractionalSum() {}

    /** Tells a listener each bound, in the problem's unit, for about so much work. */
    static void bound(
            Problem problem,
            SumFit start,
            List<SortedDirection> inputs,
            long work,
            Meter meter,
            DoubleConsumer listener) {
        long until = meter.used() + work;
        DualBound duals = new DualBound(problem, inputs, meter);
        SumDesign design = start.design;
        double unit = design.unit().divide(problem.unit()).doubleValue();
        int width = problem.shape().width(0);
        int most = (Math.min(MAX_COLUMNS, MAX_ENTRIES / design.rows()) - design.base.size()) / design.term.length;
        double best = 0;
        int idle = 0;
        for (SumFit fit = start; ; ) {
            DualBound.Result result = duals.of(fit);
            idle = result.lower() > best + SLIGHT * (unit * fit.objective() - best) ? 0 : idle + 1;
            best = Math.max(best, result.lower());
            listener.accept(best);
            if (problem.modelClass().maxInputs() > 1
                    || meter.used() >= until
                    || idle >= PATIENCE
                    || best >= (1 - NEAR) * unit * fit.objective()) {
                return;
            }
            double[] lengths = lengths(fit);
            double faint = FAINT * Vectors.norm(lengths) / lengths.length;
            for (int j = lengths.length - 1; j >= 0; j--) {
                fit = lengths[j] < faint ? fit.without(j, meter) : fit;
            }
            int kept = fit.width();
            for (FloatNeuron step : result.worst().subList(0, Math.min(NEW_STEPS, inputs.size()))) {
                fit = fit.width() < most && !fit.neurons.contains(step) ? fit.with(step, meter) : fit;
            }
            for (int round = 0; round < REWEIGHTINGS; round++) {
                fit = fit.withCopies(copies(fit, round == 0 ? kept : fit.width(), width))
                        .solved(1e-6, Double.POSITIVE_INFINITY, meter);
            }
            fit = fit.refreshed(0.2, meter);
        }
    }

    private static double[] lengths(SumFit fit) {
        return IntStream.range(0, fit.width()).mapToDouble(fit::termLength).toArray();
    }

    /** The copies that make the terms cheapest. Each step after the first so many has no term yet, and gets a small share. */
    private static double[] copies(SumFit fit, int known, int width) {
        double[] copies = lengths(fit);
        double mean = Vectors.norm(copies) / Math.max(1, known) + 1e-100;
        Arrays.setAll(copies, j -> j < known ? Math.max(copies[j], 1e-6 * mean) : mean / 8);
        Vectors.scale(copies, width / Vectors.norm(copies));
        return copies;
    }
}
