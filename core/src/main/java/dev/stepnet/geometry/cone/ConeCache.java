package dev.stepnet.geometry.cone;

import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets cones remember their halves, within a budget of memory. A search with several neurons meets each cone of one
 * neuron beside many cones of the others. What is remembered changes neither a result nor the work counted.
 */
public final class ConeCache {

    /** Most requests are answered from memory, so each is charged this fraction of the work of making it. */
    private static final int REUSE = 8;

    private final List<Cone> holders = new ArrayList<>();
    private long budget = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);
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

    /** Forgets all, and keeps less from now on. */
    public synchronized void shed() {
        forget();
        budget /= 4;
    }

    private void forget() {
        holders.forEach(holder -> holder.remembered = null);
        holders.clear();
        bytes = 0;
    }

    private synchronized void remember(Cone cone, Cone.Halves halves) {
        if (bytes > budget) {
            forget();
        }
        cone.remembered = halves;
        holders.add(cone);
        bytes += halves.silent().bytes() + halves.firing().bytes();
    }
}
