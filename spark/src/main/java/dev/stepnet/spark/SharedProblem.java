package dev.stepnet.spark;

import dev.stepnet.method.schedule.RemoteWorker;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The broadcast value. Spark keeps one copy on each executor, so all its tasks share one prepared tree. */
final class SharedProblem implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private transient @Nullable RemoteWorker worker;

    SharedProblem(byte[] bytes) {
        this.bytes = bytes;
    }

    synchronized RemoteWorker worker() {
        if (worker == null) {
            worker = new RemoteWorker(bytes);
        }
        return worker;
    }
}
