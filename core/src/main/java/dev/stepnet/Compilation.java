package dev.stepnet;

import dev.stepnet.network.Network;
import java.time.Duration;

/** A function as a threshold network of at most two hidden layers. */
public final class Compilation {
    private final Network network;
    private final boolean exact;
    private final SizeBounds bounds;
    private final Duration elapsed;

    Compilation(Network network, boolean exact, SizeBounds bounds, Duration elapsed) {
        this.network = network;
        this.exact = exact;
        this.bounds = bounds;
        this.elapsed = elapsed;
    }

    /** It has the source's inputs, in their order, and its labels. */
    public Network network() {
        return network;
    }

    /** True if the network equals its source at every point; otherwise it may differ on finitely many hyperplanes. */
    public boolean isExact() {
        return exact;
    }

    public SizeBounds bounds() {
        return bounds;
    }

    public Duration elapsed() {
        return elapsed;
    }
}
