package dev.stepnet.search;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.search.Messages.Order;
import dev.stepnet.search.Messages.Reply;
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
final class Rounds {
    /** A batch with the least bound of its tasks. */
    private record Sent(Dealer.Batch batch, double lower) {}

    private final Proof proof;
    private final Tree tree;
    private final Cluster cluster;
    private final Dealer dealer;
    private final long warmUp;
    private final Map<Long, Sent> underWay = new LinkedHashMap<>();
    private long sent;

    Rounds(Proof proof, Tree tree, Cluster cluster) {
        this.proof = proof;
        this.tree = tree;
        this.cluster = cluster;
        // Rebuilding a task's node passes over all the rows, so a large table needs longer batches to pay for it.
        long rows = proof.objective.table().rows();
        dealer = new Dealer(proof.frontier, Math.max(cluster.batchWork(), cluster.batchWork() / 100_000 * rows));
        warmUp = Dealer.warmUp(cluster.batchWork());
    }

    /** Whether the search has come far enough for the cluster to take over. */
    boolean areDue() {
        return proof.effort.total() >= warmUp;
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
            start(dealer.deal(Math.max(1, cluster.slots()), underWay.size()));
            cluster.replies().forEach(reply -> merge(Reply.of(reply, tree)));
        } catch (BadInputException e) {
            // Ctrl-C also shuts the cluster down, and is a stop rather than a failure.
            meter.poll();
            throw e;
        }
    }

    /** Tasks that a better network has overtaken are not worth sending. */
    private void dropBeaten() {
        BigFraction unit = tree.scoring.unit();
        double least =
                proof.frontier.dropFrom(Fractions.roundUp(proof.cutoff().value().divide(unit)));
        if (Double.isFinite(least)) {
            proof.add(BigFraction.from(least).multiply(unit), 0, false);
        }
    }

    private void start(List<Dealer.Batch> round) {
        boolean first = sent == 0;
        List<byte[]> orders = new ArrayList<>();
        for (Dealer.Batch batch : round) {
            double lower = batch.tasks().stream().mapToDouble(Task::lower).min().orElseThrow();
            underWay.put(sent, new Sent(batch, lower));
            orders.add(new Order(sent++, proof.cutoff(), batch).toBytes());
        }
        if (!orders.isEmpty()) {
            if (first) {
                cluster.share(new Messages.Problem(proof.objective, proof.shape, tree.layout()).toBytes());
            }
            cluster.start(orders);
        }
    }

    private void merge(Reply reply) {
        Sent answered = underWay.remove(reply.number());
        if (answered == null) {
            return; // A retried batch may be answered twice.
        }
        dealer.collect(answered.batch, reply.begun(), reply.work(), reply.left());
        proof.add(reply.floor(), reply.nodes(), reply.overflowed());
        proof.effort.proved(reply.work());
        Answer.Found best = reply.best();
        if (best != null && best.loss().compareTo(proof.incumbent().loss()) < 0) {
            // Its leaf is now in the floor, so no stop may lose the network.
            proof.offer(proof.evaluate(best.draft(), Meter.unlimited()));
        }
    }
}
