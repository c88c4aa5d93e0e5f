package dev.stepnet;

import dev.stepnet.network.Network;

/** A point of a {@link SizeSelection}'s curves: how well the networks of one family predict, up to one size. */
public final class SizeScore {
    private final String family;
    private final int size;
    private final double heldOutLoss;

    SizeScore(String family, int size, double heldOutLoss) {
        this.family = family;
        this.size = size;
        this.heldOutLoss = heldOutLoss;
    }

    /** {@code steps}, {@code linear + steps}, {@code switch}, {@code pairs} or {@code linear + pairs}. */
    public String family() {
        return family;
    }

    /** Each fold used its widest network of at most this {@link Network#size}. */
    public int size() {
        return size;
    }

    /** The loss over all held-out rows, as a mean over the splits. It is computed in doubles. */
    public double heldOutLoss() {
        return heldOutLoss;
    }
}
