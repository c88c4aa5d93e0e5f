package dev.stepnet.io.export;

/**
 * Fires when {@code weights . values > threshold + tolerance * |weights| . |values|}. The tolerance is 0 where doubles
 * decide exactly, and otherwise exceeds every rounding error, so that a row on the wall does not fire.
 */
record Neuron(DoubleAffine sum, double tolerance) {
    static Neuron constant(boolean fires) {
        return new Neuron(DoubleAffine.constant(fires ? 1 : 0), 0);
    }

    double threshold() {
        return 0.0 - sum.bias();
    }
}
