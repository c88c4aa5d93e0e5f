package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Chooses the number of breaks of a series, however many, by choosing their cost. A selector is immutable; each method
 * gives a changed copy.
 *
 * <pre>{@code
 * Fit fit = BreakSelector.costs().select(Trainer.builder().build(), series).chosen().fit();
 * }</pre>
 */
public final class BreakSelector {
    private final List<Double> costs;
    private final boolean triesLines;
    private final Consumer<Candidate> listener;

    private BreakSelector(List<Double> costs, boolean triesLines, Consumer<Candidate> listener) {
        this.costs = costs;
        this.triesLines = triesLines;
        this.listener = listener;
    }

    /** Tries these costs. Given none, it searches for the one that suits the noise. */
    public static BreakSelector costs(double... values) {
        Arrays.stream(values).forEach(Trainer.builder()::breakCost);
        return new BreakSelector(Arrays.stream(values).boxed().distinct().toList(), false, candidate -> {});
    }

    /** Tries pieces that are linear in the input beside constant ones, unless the target is labels or Poisson counts. */
    public BreakSelector alsoLinear() {
        return new BreakSelector(costs, true, listener);
    }

    /** Hears of each fit as it is made. It has no score yet, and some serve only to measure the noise. */
    public BreakSelector onCandidate(Consumer<Candidate> listener) {
        return new BreakSelector(costs, triesLines, listener);
    }

    /**
     * Fits and scores the candidates. The trainer gives the one input, the laws, the gap, the threads and the stop
     * condition, and its time limit covers all fits together. Unless it names a loss, that is logistic for labels,
     * absolute for a series with outliers, and otherwise squared. Unless it names a least number of rows, that is chosen
     * too. Its widths, break cost and listener go unused, and the fits run on this machine.
     *
     * @throws BadInputException if the options do not suit the data
     */
    public Selection select(Trainer trainer, Dataset data) {
        require(!trainer.hasCheckpoint(), "a checkpoint holds one search, and a selection is many");
        return new BreakTrial(trainer, data, listener).run(costs, triesLines);
    }
}
