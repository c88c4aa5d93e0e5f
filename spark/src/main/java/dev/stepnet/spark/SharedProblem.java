package dev.stepnet.spark;

import dev.stepnet.search.Outpost;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The broadcast value. Spark keeps one copy on each executor, so all its tasks share one prepared tree. */
final class SharedProblem implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private transient @Nullable Outpost outpost;

    SharedProblem(byte[] bytes) {
        this.bytes = bytes;
    }

    synchronized Outpost outpost() {
        if (outpost == null) {
            outpost = new Outpost(bytes);
        }
        return outpost;
    }
}
