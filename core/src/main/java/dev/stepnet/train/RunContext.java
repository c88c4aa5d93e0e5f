package dev.stepnet.train;

import dev.stepnet.method.Cluster;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a long fit may draw on, and where it says how it does so. */
public record RunContext(
        @Nullable CheckpointKeeper journal, @Nullable Cluster cluster, Consumer<String> notices) {
    static final RunContext NONE = new RunContext(null, null, notice -> {});
}
