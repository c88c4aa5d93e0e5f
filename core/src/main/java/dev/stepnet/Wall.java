package dev.stepnet;

import dev.stepnet.network.Affine;

/** A hyperplane on which a function breaks: it is not locally affine on some open part of that hyperplane. */
public final class Wall {
    private final Affine hyperplane;
    private final int neurons;

    Wall(Affine hyperplane, int neurons) {
        this.hyperplane = hyperplane;
        this.neurons = neurons;
    }

    /** The function of the inputs that is 0 on the wall. Its first weight is positive. */
    public Affine hyperplane() {
        return hyperplane;
    }

    /** The first-layer neurons that it needs: 2 unless its points all follow the law of one and the same side. */
    public int neurons() {
        return neurons;
    }

    @Override
    public String toString() {
        return hyperplane + " = 0";
    }
}
