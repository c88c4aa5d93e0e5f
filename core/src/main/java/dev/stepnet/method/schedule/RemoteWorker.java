package dev.stepnet.method.schedule;

import dev.stepnet.method.Cluster;
import dev.stepnet.method.schedule.Messages.Order;
import dev.stepnet.method.schedule.Messages.Reply;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Subproblem;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A search's tree in another process, prepared once. Any number of threads may run batches on it. */
public final class RemoteWorker {
    private final SearchSpace tree;

    /** Takes what the driver gave to {@link Cluster#share}. */
    public RemoteWorker(byte[] shared) {
        Messages.Setup setup = Messages.Setup.of(shared);
        IntegerTable table = setup.problem().table();
        Meter meter = Meter.unlimited();
        tree = setup.division()
                .space(setup.problem(), DistinctPoints.by(table.inputs(), table.rows(), meter), setup.roots(), meter);
        if (!tree.unit().equals(setup.roots().unit())) {
            throw new IllegalStateException("this process and the driver run different releases of stepnet");
        }
    }

    /** Runs a batch depth first for its budget. The reply is true even if the stop cut the work short. */
    public byte[] run(byte[] batch, BooleanSupplier stop) {
        Order order = Order.of(batch);
        List<Task> tasks = order.batch().tasks();
        Workspace workspace = new Workspace();
        workspace.reset(new Meter(stop));
        TaskRunner worker = tree.runner(order.cutoff(), workspace);
        int begun = 0;
        long used = 0;
        try {
            do {
                worker.runRebuilt(tasks.get(begun), order.batch().work() - used);
                used = workspace.meter.used() + worker.replayWork();
            } while (++begun < tasks.size() && used < order.batch().work());
        } catch (Stopped e) {
            // The task in hand was not begun.
        }
        List<Task> left = worker.waiting().stream().map(Subproblem::task).toList();
        return new Reply(
                        order.number(),
                        begun,
                        left,
                        worker.floor(),
                        worker.best(),
                        workspace.nodes,
                        used,
                        workspace.overflowed)
                .toBytes();
    }
}
