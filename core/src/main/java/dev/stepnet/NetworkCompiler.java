package dev.stepnet;

import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Turns a piecewise affine function into a threshold network of at most two hidden layers. */
public final class NetworkCompiler {
    private NetworkCompiler() {}

    public static Builder builder() {
        return new Builder();
    }

    public Compilation compile(Pieces pieces) {
        return unwritten();
    }

    public Compilation compile(ReluNetwork network) {
        return unwritten();
    }

    public Compilation compile(Network network) {
        return unwritten();
    }

    private static Compilation unwritten() {
        throw new UnsupportedOperationException();
    }

    /** Collects a compiler's options. */
    public static final class Builder {
        private Builder() {}

        public Builder almostEverywhere() {
            return this;
        }

        public Builder maxCells(long cells) {
            return this;
        }

        public Builder timeLimit(Duration limit) {
            return this;
        }

        public Builder onProgress(LongConsumer listener) {
            return this;
        }

        public Builder stopWhen(BooleanSupplier stop) {
            return this;
        }

        public NetworkCompiler build() {
            return new NetworkCompiler();
        }
    }
}
