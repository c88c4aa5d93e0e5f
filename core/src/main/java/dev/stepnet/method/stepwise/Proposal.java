package dev.stepnet.method.stepwise;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A neuron to add.
 *
 * @param replaces the neuron that it takes the place of, or {@link #NONE}
 * @param gain what the quadratic model expects the objective to fall by, with all coefficients fitted again
 */
record Proposal(FloatNeuron neuron, int replaces, double gain) {
    static final int NONE = -1;
    static final Comparator<Proposal> BEST_FIRST =
            Comparator.comparingDouble(Proposal::gain).reversed();

    static @Nullable Proposal better(@Nullable Proposal a, @Nullable Proposal b) {
        return a == null || (b != null && b.gain > a.gain) ? b : a;
    }
}
