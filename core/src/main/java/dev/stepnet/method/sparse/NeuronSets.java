package dev.stepnet.method.sparse;

import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The trees of {@link NeuronSet}s that one search uses. What they remember changes neither a result nor the work counted. */
final class NeuronSets {
    /** The most bytes for the trees' roots. */
    private static final long MAX_ROOT_BYTES = 300L << 20;

    final NeuronSet[] roots;
    private final AtomicLong bytes = new AtomicLong();
    private volatile long budget = Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 4);

    NeuronSets(List<? extends NeuronSet> roots) {
        this.roots = roots.toArray(NeuronSet[]::new);
    }

    static boolean fitInMemory(Problem problem) {
        int size = problem.modelClass().maxInputs();
        double subsets = 1;
        for (int i = 0; i < size; i++) {
            subsets = subsets * (problem.table().inputs().size() - i) / (i + 1);
        }
        return subsets * (2000 + problem.table().rows() * (size == 1 ? 40.0 : 24.0 * (size + 1))) <= MAX_ROOT_BYTES;
    }

    NeuronSet.Halves halves(NeuronSet set, Meter meter) {
        NeuronSet.Halves halves = set.remembered;
        return halves != null ? halves : grow(set, meter);
    }

    private NeuronSet.Halves grow(NeuronSet set, Meter meter) {
        NeuronSet.Halves halves = set.split(meter.uncounted());
        if (bytes.addAndGet(halves.first().bytes() + halves.second().bytes()) > budget) {
            forget();
        }
        set.remembered = halves;
        return halves;
    }

    private void forget() {
        bytes.set(0);
        for (NeuronSet root : roots) {
            root.remembered = null;
        }
    }

    /** Forgets all, and keeps less from now on. */
    synchronized void shed() {
        forget();
        budget /= 4;
    }
}
