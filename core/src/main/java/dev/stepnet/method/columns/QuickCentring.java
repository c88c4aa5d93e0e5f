package dev.stepnet.method.columns;

import dev.stepnet.network.Affine;
import dev.stepnet.postsolve.Centring;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * {@link Centring} for a layer of hundreds of neurons, where each gets only so much work.
 *
 * @param hurry once this holds, neurons keep their directions
 * @param stop once this holds, they keep their digits too
 */
record QuickCentring(List<IntegerColumn> features, int size, BooleanSupplier hurry, BooleanSupplier stop) {
    /** The most work that looking for one neuron's widest margin may take. */
    private static final long MARGIN_WORK = 50_000_000;

    /** An equivalent of a neuron that fires on just these of the features' rows. */
    Affine centre(Affine neuron, BitSet fires) {
        try {
            Meter meter = new Meter(stop);
            meter.poll();
            return Centring.centre(neuron, features, size, fires, meter, new Meter(hurry).limitedTo(MARGIN_WORK));
        } catch (Stopped e) {
            return neuron;
        }
    }
}
