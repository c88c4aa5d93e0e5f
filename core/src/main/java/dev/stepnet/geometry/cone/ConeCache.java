package dev.stepnet.geometry.cone;

import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets cones remember their halves, within a budget of memory. A search with several neurons meets each cone of one
 * neuron beside many cones of the others. What is remembered changes neither a result nor the work counted.
 */
public final class ConeCache {
    private static final long BUDGET = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

    /** Most requests are answered from memory, so each is charged this fraction of the work of making it. */
    private static final int REUSE = 8;

    private final List<Cone> holders = new ArrayList<>();
    private long bytes;

    public Cone.Halves halves(Cone cone, Meter meter) {
        Cone.Halves halves = cone.remembered;
        if (halves == null) {
            halves = cone.halves(meter.uncounted());
            meter.poll();
            remember(cone, halves);
        }
        meter.spend(halves.work() / REUSE);
        return halves;
    }

    private synchronized void remember(Cone cone, Cone.Halves halves) {
        if (bytes > BUDGET) {
            holders.forEach(holder -> holder.remembered = null);
            holders.clear();
            bytes = 0;
        }
        cone.remembered = halves;
        holders.add(cone);
        bytes += halves.silent().bytes() + halves.firing().bytes();
    }
}
