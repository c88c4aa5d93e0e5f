package dev.stepnet.train;

import dev.stepnet.search.Cluster;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a long fit may draw on, and where it says how it does so. */
public record Services(@Nullable Journal journal, @Nullable Cluster cluster, Consumer<String> notices) {
    static final Services NONE = new Services(null, null, notice -> {});
}
