package dev.stepnet.method.cover;

import dev.stepnet.method.neuron.Infeasibility;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.work.Meter;
import org.jspecify.annotations.Nullable;

/** Literals that no neuron seems to satisfy together. They are confirmed when a bound first rests on them. */
final class InfeasibleSet {
    /** In ascending order. */
    final int[] literals;

    private @Nullable Boolean proved;

    InfeasibleSet(int[] literals) {
        this.literals = literals;
    }

    boolean isProved(LabelledPoints points, Meter meter) {
        if (proved == null) {
            proved = Infeasibility.isProved(literals, points, meter);
        }
        return proved;
    }

    boolean isRefuted() {
        return proved != null && !proved;
    }
}
