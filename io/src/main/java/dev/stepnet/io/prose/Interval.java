package dev.stepnet.io.prose;

import dev.stepnet.network.Affine;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The values of one column that some axis-parallel neurons leave to a region. */
final class Interval {
    private record End(BigFraction at, boolean open) {}

    private @Nullable End lower;
    private @Nullable End upper;

    void restrict(Affine neuron, boolean fires) {
        End end = new End(Formulas.threshold(neuron), fires);
        if ((Formulas.leadingWeight(neuron).signum() > 0) == fires) {
            lower = tighter(lower, end, 1);
        } else {
            upper = tighter(upper, end, -1);
        }
    }

    private static End tighter(@Nullable End old, End next, int inward) {
        if (old == null) {
            return next;
        }
        int order = inward * next.at().subtract(old.at()).signum();
        return order > 0 || (order == 0 && next.open()) ? next : old;
    }

    String text(String name) {
        String below = upper == null ? name : name + (upper.open() ? " < " : " <= ") + Formulas.number(upper.at());
        if (lower == null) {
            return below;
        }
        return upper == null
                ? name + (lower.open() ? " > " : " >= ") + Formulas.number(lower.at())
                : Formulas.number(lower.at()) + (lower.open() ? " < " : " <= ") + below;
    }
}
