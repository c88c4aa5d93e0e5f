package dev.stepnet.method.tree;

import dev.stepnet.loss.Loss;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.List;

/**
 * The search for the one neuron with the fewest weighted errors, prepared on some points. The geometry is worked out
 * once, and serves any labels, weights and subset of the rows. Any number of threads may share it.
 */
public final class NeuronSearch {
    private static final Shape ONE_NEURON = new Shape(List.of(1), true, true, 1);

    private final LayerInput input;
    private final boolean cachesCones;

    NeuronSearch(LayerInput input, boolean cachesCones) {
        this.input = input;
        this.cachesCones = cachesCones;
    }

    /**
     * Prepares the search on features that have one row for each point.
     *
     * @param cachesCones worth it where many short searches pass through the same cones
     * @throws TooLarge if the points span too many dimensions
     */
    public static NeuronSearch on(
            List<IntegerColumn> features, DistinctPoints points, boolean cachesCones, Meter meter) {
        return new NeuronSearch(LayerInput.affine(features, points, meter), cachesCones);
    }

    /** The class that is searched, on some columns. */
    public static ModelClass classifiers(List<String> inputs) {
        return ModelClass.USUAL.with(ModelClass.INPUTS, inputs).with(ModelClass.LOSS, Loss.zeroOne());
    }

    /** What stands for the head in the roots of a search that has no use for one. */
    public static Head plainHead() {
        return Head.plain(1, false, false);
    }

    public DistinctPoints points() {
        return input.points();
    }

    /**
     * The tree, for a scheduler to run.
     *
     * @param caches of the problem that gives the labels and weights
     * @param rows the {@link #points}, perhaps with only some of their rows
     */
    public Tree tree(SearchCaches caches, DistinctPoints rows, Meter meter) {
        Head firesOnSecondLabel = caches.heads(ONE_NEURON, meter).get(0);
        return new Tree(
                input,
                ONE_NEURON,
                List.of(firesOnSecondLabel),
                new GateRelaxation(caches.problem, rows, meter),
                caches,
                cachesCones);
    }

    /** Searches on this thread until the meter reads {@code until}. The neuron comes back as a network's base. */
    SubtreeResult run(SearchCaches caches, DistinctPoints rows, Cutoff cutoff, long until, Workspace workspace) {
        SubtreeResult result = DepthFirstWorker.search(tree(caches, rows, workspace.meter), cutoff, until, workspace);
        SubtreeResult.Found found = result.best();
        return found == null
                ? result
                : new SubtreeResult(
                        result.lower(),
                        new SubtreeResult.Found(found.network().neuronAsBase(), found.loss()),
                        result.finished());
    }
}
