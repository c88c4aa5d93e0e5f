package dev.stepnet.method.schedule;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.schedule.Messages.Order;
import dev.stepnet.method.schedule.Messages.Reply;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The tasks under way on a cluster. Replies are merged as they come, so a slow batch holds up nothing but itself. Until
 * its reply is merged, a batch's tasks count as waiting, for the bound and for a checkpoint.
 */
final class ClusterScheduler {
    /** A batch with the least bound of its tasks. */
    private record Sent(BatchPlanner.Batch batch, double lower) {}

    private final SearchState state;
    private final Division division;
    private final SearchSpace tree;
    private final Cluster cluster;
    private final BatchPlanner planner;
    private final long warmUp;
    private final Map<Long, Sent> underWay = new LinkedHashMap<>();
    private long sent;

    ClusterScheduler(SearchState state, Division division, SearchSpace tree, Cluster cluster) {
        this.division = division;
        this.state = state;
        this.tree = tree;
        this.cluster = cluster;
        // Rebuilding a task's node passes over all the rows, so a large table needs longer batches to pay for it.
        long rows = state.problem.table().rows();
        planner = new BatchPlanner(state.queue, Math.max(cluster.batchWork(), cluster.batchWork() / 100_000 * rows));
        warmUp = BatchPlanner.warmUp(cluster.batchWork());
    }

    /** Whether the search has come far enough for the cluster to take over. */
    boolean areDue() {
        return state.policy.total() >= warmUp;
    }

    boolean hasBegun() {
        return sent > 0;
    }

    boolean isIdle() {
        return underWay.isEmpty();
    }

    double lower() {
        return underWay.values().stream().mapToDouble(Sent::lower).min().orElse(Double.POSITIVE_INFINITY);
    }

    List<Task> tasks() {
        return underWay.values().stream()
                .flatMap(each -> each.batch.tasks().stream())
                .toList();
    }

    /** Starts a round if there is room for one, and merges the replies of the next moment. */
    void exchange(Meter meter) {
        dropBeaten();
        try {
            start(planner.deal(Math.max(1, cluster.slots()), underWay.size()));
            cluster.replies().forEach(reply -> merge(Reply.of(reply)));
        } catch (BadInputException e) {
            // Ctrl-C also shuts the cluster down, and is a stop rather than a failure.
            meter.poll();
            throw e;
        }
    }

    /** Tasks that a better network has overtaken are not worth sending. */
    private void dropBeaten() {
        BigFraction unit = tree.unit();
        double least =
                state.queue.dropFrom(Fractions.roundUp(state.cutoff().value().divide(unit)));
        if (Double.isFinite(least)) {
            state.add(BigFraction.from(least).multiply(unit), 0, false);
        }
    }

    private void start(List<BatchPlanner.Batch> round) {
        boolean first = sent == 0;
        List<byte[]> orders = new ArrayList<>();
        for (BatchPlanner.Batch batch : round) {
            double lower = batch.tasks().stream().mapToDouble(Task::lower).min().orElseThrow();
            underWay.put(sent, new Sent(batch, lower));
            orders.add(new Order(sent++, state.cutoff(), batch).toBytes());
        }
        if (!orders.isEmpty()) {
            if (first) {
                cluster.share(new Messages.Setup(state.problem, division, tree.roots()).toBytes());
            }
            cluster.start(orders);
        }
    }

    private void merge(Reply reply) {
        Sent answered = underWay.remove(reply.number());
        if (answered == null) {
            return; // A retried batch may be answered twice.
        }
        planner.collect(answered.batch, reply.begun(), reply.work(), reply.left());
        state.add(reply.floor(), reply.nodes(), reply.overflowed());
        state.policy.proved(reply.work());
        SubtreeResult.Found best = reply.best();
        if (best != null && best.loss().compareTo(state.incumbent().loss()) < 0) {
            // Its leaf is now in the floor, so no stop may lose the network.
            state.offer(state.evaluate(best.network(), Meter.unlimited()));
        }
    }
}
