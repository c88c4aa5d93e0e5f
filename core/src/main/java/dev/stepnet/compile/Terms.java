package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.Collection;

/** Collects laws that each count on one polyhedron, as a circuit of two layers whose walls are shared. */
final class Terms {
    /** A network with more weights than this would take gigabytes, and fit in no model file. */
    private static final long MAX_WEIGHTS = 5_000_000;

    private final CircuitBuilder builder;
    private final Sum.Builder sum = new Sum.Builder();
    private long weights;

    Terms(Meter meter) {
        builder = new CircuitBuilder(meter);
    }

    void add(Collection<Halfspace> polyhedron, Affine law) {
        if (law.equals(Affine.ZERO)) {
            return;
        }
        weights += polyhedron.size() + law.weights().size();
        if (weights > MAX_WEIGHTS) {
            throw new OverBudget("the network would have more than " + MAX_WEIGHTS + " weights");
        }
        sum.add(builder.inside(polyhedron), law);
    }

    Circuit circuit() {
        return builder.finish(sum.build());
    }
}
