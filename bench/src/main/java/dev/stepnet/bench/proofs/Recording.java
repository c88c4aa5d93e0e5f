package dev.stepnet.bench.proofs;

import dev.stepnet.data.Dataset;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Node;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchCaches;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A whole search tree, with the work of each node.
 *
 * @param seconds what one thread needs for all of it
 */
record Recording(List<Visit> roots, long nodes, long work, double seconds) {
    /**
     * One node's part of a search.
     *
     * @param work what it counted, without its children
     * @param cutting the work of its cut without any bounding, which is what a replay repeats
     * @param left its children that were not discarded, the most promising last
     */
    record Visit(double lower, long work, long cutting, List<Visit> left) {}

    /** Walks the tree of a problem node by node, as a search would that knew the least loss from the start. */
    static Recording of(ModelClass modelClass, Dataset data, long optimum) {
        Meter meter = Meter.unlimited();
        Problem problem = Problem.of(data, modelClass.resolve(data, false), meter);
        Tree tree = new SearchCaches(problem)
                .tree(DistinctPoints.by(problem.table().inputs(), data.rows(), meter), Roots.NONE, meter);
        Cutoff cutoff = new Cutoff(BigFraction.of(optimum), problem.tolerance());
        Workspace workspace = new Workspace();
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        List<Visit> roots = IntStream.range(0, tree.heads.size())
                .mapToObj(head -> record(tree, tree.root(head, workspace), cutoff, workspace))
                .toList();
        long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        // The recording made each cut twice, and a search makes it once.
        double work = (double) sum(roots, Visit::work);
        return of(roots, nanos / 1e9 * work / (work + (double) sum(roots, Visit::cutting)));
    }

    static Recording of(List<Visit> roots, double seconds) {
        return new Recording(roots, sum(roots, visit -> 1), sum(roots, Visit::work), seconds);
    }

    /** The seconds of the costliest path from a root to a leaf. No number of workers can finish sooner. */
    double longestChain() {
        return seconds * (double) chain(roots) / (double) work;
    }

    private static long chain(List<Visit> visits) {
        return visits.stream()
                .mapToLong(visit -> visit.work() + chain(visit.left()))
                .max()
                .orElse(0);
    }

    private static long sum(List<Visit> visits, ToLongFunction<Visit> value) {
        return visits.stream()
                .mapToLong(visit -> value.applyAsLong(visit) + sum(visit.left(), value))
                .sum();
    }

    /**
     * A proof of about so many seconds. Longer proofs have more nodes rather than slower ones, so this hangs copies of
     * the tree below further levels of average nodes.
     */
    Recording scaledTo(double wanted) {
        long copies = Math.max(1, Math.round(wanted / seconds));
        return new Recording(copies(copies), nodes * copies, work * copies, seconds * (double) copies);
    }

    private List<Visit> copies(long count) {
        return count == 1
                ? roots
                : List.of(
                        new Visit(0, work / nodes, work / nodes, copies(count / 2)),
                        new Visit(0, work / nodes, work / nodes, copies(count - count / 2)));
    }

    private static Visit record(Tree tree, Node node, Cutoff cutoff, Workspace workspace) {
        workspace.reset(Meter.unlimited());
        DepthFirstWorker worker = new DepthFirstWorker(tree, cutoff, workspace);
        worker.run(node.task(), node, 0);
        long work = workspace.meter.used();
        List<Node> left = worker.waiting();
        if (!left.isEmpty() && node.domain().open().length > 0) {
            tree.children(node, 0, workspace);
        }
        long cutting = workspace.meter.used() - work;
        return new Visit(
                node.lower(),
                work,
                cutting,
                left.stream()
                        .map(child -> record(tree, child, cutoff, workspace))
                        .toList());
    }
}
