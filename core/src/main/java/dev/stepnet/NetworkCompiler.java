package dev.stepnet;

import dev.stepnet.compile.CellLimit;
import dev.stepnet.compile.FaceCounts;
import dev.stepnet.compile.TwoLayers;
import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Turns a piecewise affine function into a threshold network of at most two hidden layers that equals it at every point
 * of R^n. A function of one input gets one hidden layer at most, and one with constant values gets no shortcut.
 *
 * <p>The result can be exponentially larger than its source. Beyond its budget, each method throws an {@link
 * UnfinishedException}.
 */
public final class NetworkCompiler {
    private final boolean almostEverywhere;
    private final CellBudget budget;

    private NetworkCompiler(Builder builder) {
        almostEverywhere = builder.almostEverywhere;
        budget = builder.budget;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Compiles pieces. One polyhedron with m walls takes m + 1 neurons at most.
     *
     * @throws BadInputException if the pieces leave a gap, of which it names a point
     */
    public Compilation compile(Pieces pieces) {
        return run(cellLimit -> TwoLayers.of(pieces, almostEverywhere, cellLimit));
    }

    /** Compiles a ReLU network into a shortcut network, which is always exact. One ReLU layer takes one hidden layer. */
    public Compilation compile(ReluNetwork network) {
        return run(cellLimit -> TwoLayers.of(network, cellLimit));
    }

    /** Compiles trees, always exactly. If each split is at one threshold, there are fewer neurons than nodes. */
    public Compilation compile(Forest forest) {
        return run(cellLimit -> TwoLayers.of(forest, cellLimit));
    }

    /** Flattens a network of any depth. A classifier keeps its output as well as its labels. */
    public Compilation compile(Network network) {
        return run(cellLimit -> TwoLayers.of(network, almostEverywhere, cellLimit));
    }

    private Compilation run(Function<CellLimit, TwoLayers.Result> work) {
        CellBudget.Run run = budget.start();
        TwoLayers.Result result = run.finish(() -> work.apply(run.cellLimit));
        FaceCounts faceCounts = result.faceCounts();
        SizeBounds bounds =
                new SizeBounds(faceCounts.complex(), faceCounts.faces(), faceCounts.pieces(), faceCounts.complete());
        return new Compilation(result.network(), result.exact(), bounds, run.elapsed());
    }

    /** Collects a compiler's options. */
    public static final class Builder {
        private boolean almostEverywhere;
        private CellBudget budget = CellBudget.DEFAULT;

        private Builder() {}

        /**
         * Lets a point on a wall take the law of a region next to it, if that makes the network smaller. Off the walls
         * the network is still exact.
         */
        public Builder almostEverywhere() {
            almostEverywhere = true;
            return this;
        }

        /** Gives up after cutting space into this many cells. By default, a million. */
        public Builder maxCells(long cells) {
            budget = budget.withMaxCells(cells);
            return this;
        }

        /** By default there is none. */
        public Builder timeLimit(Duration limit) {
            budget = budget.withTimeLimit(limit);
            return this;
        }

        /** Hears the number of cells so far, a few times a second, on the calling thread. */
        public Builder onProgress(LongConsumer listener) {
            budget = budget.withListener(listener);
            return this;
        }

        /** Gives up once this holds, as when the thread is interrupted. It is asked often. */
        public Builder stopWhen(BooleanSupplier stop) {
            budget = budget.withStop(stop);
            return this;
        }

        public NetworkCompiler build() {
            return new NetworkCompiler(this);
        }
    }
}
