package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertNull;

import dev.stepnet.data.BadInputException;
import dev.stepnet.method.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A cluster on the caller's thread that answers batches in any order, and some of them twice or only in part. */
final class FakeCluster implements Cluster {
    private final Random random;
    private final int slots;
    private final List<byte[]> queued = new ArrayList<>();
    private RemoteWorker worker;
    int answered;
    int mostQueued;
    int failAfter = Integer.MAX_VALUE;
    boolean closed;

    FakeCluster(Random random, int slots) {
        this.random = random;
        this.slots = slots;
    }

    @Override
    public void share(byte[] problem) {
        assertNull(worker, "a cluster serves one search");
        worker = new RemoteWorker(problem);
    }

    @Override
    public int slots() {
        return slots;
    }

    @Override
    public long batchWork() {
        return 400_000;
    }

    @Override
    public void start(List<byte[]> batches) {
        queued.addAll(batches);
        mostQueued = Math.max(mostQueued, queued.size());
    }

    @Override
    public List<byte[]> replies() {
        if (answered >= failAfter) {
            throw new BadInputException("the cluster is gone");
        }
        if (queued.isEmpty()) {
            return List.of();
        }
        answered++;
        int stopOneIn = random.nextInt(8) == 0 ? 2 : Integer.MAX_VALUE;
        byte[] reply = worker.run(queued.remove(random.nextInt(queued.size())), () -> random.nextInt(stopOneIn) == 0);
        return random.nextInt(8) == 0 ? List.of(reply, reply) : List.of(reply);
    }

    @Override
    public void close() {
        closed = true;
    }
}
