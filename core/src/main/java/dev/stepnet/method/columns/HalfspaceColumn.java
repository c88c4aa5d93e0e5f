package dev.stepnet.method.columns;

import dev.stepnet.network.Affine;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The points on which one neuron fires. Two are equal if they hold the same points, whatever their neurons. */
final class HalfspaceColumn implements BitColumn {
    private final long[] bits;
    private final int hash;
    private final double[] guide;
    private final Supplier<Affine> neuron;

    HalfspaceColumn(long[] bits, double[] guide, Supplier<Affine> neuron) {
        this.bits = bits;
        this.guide = guide;
        this.neuron = neuron;
        hash = Arrays.hashCode(bits);
    }

    @Override
    public long[] bits() {
        return bits;
    }

    BitSet points() {
        return BitSet.valueOf(bits);
    }

    /** Roughly the neuron, on the domain's standardised coordinates: where a local search can start. */
    double[] guide() {
        return guide.clone();
    }

    /** Above 0 on just these points, and below 0 on the others. */
    Affine neuron() {
        return neuron.get();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HalfspaceColumn that && hash == that.hash && Arrays.equals(bits, that.bits);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
