package dev.stepnet.bench.proofs;

import dev.stepnet.bench.proofs.Recording.Visit;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.schedule.BatchPlanner;
import dev.stepnet.method.schedule.TaskQueue;
import dev.stepnet.method.tree.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;

/** Plays a recorded tree through the product's own {@link BatchPlanner}, on workers that exist only as clocks. */
final class SimulatedCluster {
    /**
     * What Spark is assumed to cost, in seconds.
     *
     * @param round to submit a job
     * @param launch of the driver's time for each batch, one batch after another
     * @param latency for which a worker stands idle around each batch
     */
    record Overheads(double round, double launch, double latency) {}

    /** A recorded node, with the work of rebuilding it: that of all the cuts above. */
    private record Place(Visit visit, long replay) {}

    private record Reply(double time, BatchPlanner.Batch batch, int begun, long work, List<Task> left) {}

    private final Overheads overheads;
    private final int workers;
    private final double secondsPerWork;
    private final List<Place> places = new ArrayList<>();
    private final PriorityQueue<Double> freeAt;
    private final PriorityQueue<Reply> underWay = new PriorityQueue<>(Comparator.comparingDouble(Reply::time));
    private double driverFreeAt;

    private SimulatedCluster(Recording proof, int workers, Overheads overheads) {
        this.overheads = overheads;
        this.workers = workers;
        secondsPerWork = proof.seconds() / (double) proof.work();
        freeAt = new PriorityQueue<>(Collections.nCopies(workers, 0.0));
    }

    /** The wall seconds of a proof. The driver's first stretch of work counts as time that gains nothing. */
    static double seconds(Recording proof, int workers, Overheads overheads) {
        return new SimulatedCluster(proof, workers, overheads).run(proof.roots());
    }

    private double run(List<Visit> roots) {
        TaskQueue queue = new TaskQueue();
        roots.forEach(root -> queue.add(task(new Place(root, 0))));
        BatchPlanner planner = new BatchPlanner(queue, Cluster.BATCH_WORK);
        double now = (double) BatchPlanner.warmUp(Cluster.BATCH_WORK) * secondsPerWork;
        while (true) {
            List<BatchPlanner.Batch> round = planner.deal(workers, underWay.size());
            if (round.isEmpty() && underWay.isEmpty()) {
                return now;
            }
            for (BatchPlanner.Batch batch : round) {
                launch(batch, now + overheads.round);
            }
            now += Cluster.TICK_MILLIS / 1000.0;
            while (!underWay.isEmpty() && underWay.element().time <= now) {
                Reply reply = underWay.remove();
                planner.collect(reply.batch, reply.begun, reply.work, reply.left);
            }
        }
    }

    /** Works a batch depth first for its budget, as an executor does, on the first worker to fall free. */
    private void launch(BatchPlanner.Batch batch, double submitted) {
        Deque<Place> stack = new ArrayDeque<>();
        int begun = 0;
        long work = 0;
        while (begun < batch.tasks().size() && work < batch.work()) {
            stack.add(places.get(batch.tasks().get(begun++).head()));
            long replay = stack.getLast().replay;
            long until = Math.max(batch.work(), work + replay);
            do {
                Place place = stack.removeLast();
                work += place.visit.work();
                place.visit.left().forEach(child -> stack.add(new Place(child, place.replay + place.visit.cutting())));
            } while (!stack.isEmpty() && work < until);
            work += replay;
        }
        driverFreeAt = Math.max(Math.max(driverFreeAt, submitted), freeAt.remove()) + overheads.launch;
        double end = driverFreeAt + overheads.latency + (double) work * secondsPerWork;
        freeAt.add(end);
        underWay.add(new Reply(
                end, batch, begun, work, stack.stream().map(this::task).toList()));
    }

    /** The planner reads only a task's bound, so its head can name the place. */
    private Task task(Place place) {
        places.add(place);
        return new Task(places.size() - 1, new int[0], place.visit.lower(), 0, new double[0]);
    }
}
