package dev.stepnet.method.tree;

import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Depth-first branch and bound on a tree of cones, for a given amount of work. */
public final class DepthFirstWorker implements TaskRunner {
    /** The work that a leaf's own search gets at first. Each further attempt gets four times as much. */
    private static final long LEAF_WORK = 20_000_000;

    private static final Comparator<Node> WORST_FIRST = Comparator.comparingDouble(Node::lower)
            .thenComparingDouble(node -> node.bound().estimate().upper())
            .reversed();

    private final Tree tree;
    private final Workspace workspace;
    private final List<Node> stack = new ArrayList<>();
    private final List<Node> postponed = new ArrayList<>();
    private Cutoff cutoff;
    private double cutoffInUnits;
    private double floorInUnits = Double.POSITIVE_INFINITY;
    private @Nullable BigFraction floor;
    private SubtreeResult.@Nullable Found best;
    private long replayWork;

    public DepthFirstWorker(Tree tree, Cutoff cutoff, Workspace workspace) {
        this.tree = tree;
        this.workspace = workspace;
        this.cutoff = cutoff;
        cutoffInUnits = inUnits(cutoff);
    }

    private double inUnits(Cutoff next) {
        return Fractions.roundUp(next.value().divide(tree.relaxation.unit()));
    }

    /** Searches a whole tree, as far as the work allows. */
    public static SubtreeResult search(Tree tree, Cutoff cutoff, long until, Workspace workspace) {
        DepthFirstWorker worker = new DepthFirstWorker(tree, cutoff, workspace);
        for (int head = tree.heads.size() - 1; head >= 0; head--) {
            worker.add(tree.root(head, workspace));
        }
        worker.run(until);
        List<Node> waiting = worker.waiting();
        waiting.forEach(node -> worker.discard(node.lower()));
        return new SubtreeResult(worker.floor(), worker.best, waiting.isEmpty());
    }

    @Override
    public void run(Task task, @Nullable Subproblem kept, long work) {
        workspace.meter.poll();
        if (task.lower() >= cutoffInUnits) {
            discard(task.lower());
            return;
        }
        add(kept instanceof Node node ? node : replay(task));
        run(workspace.meter.used() + work);
    }

    @Override
    public void runRebuilt(Task task, long work) {
        long start = workspace.meter.used();
        long before = replayWork;
        run(task, null, work);
        long until = start + replayWork - before;
        if (workspace.meter.used() < until) {
            run(until);
        }
    }

    /** A replay is not charged to the meter, so that nothing depends on whether a node was kept. */
    private Node replay(Task task) {
        Meter meter = workspace.meter;
        workspace.meter = meter.uncounted();
        try {
            return tree.replay(task, workspace);
        } finally {
            replayWork += workspace.meter.used();
            workspace.meter = meter;
        }
    }

    @Override
    public long replayWork() {
        return replayWork;
    }

    private void add(Node node) {
        if (node.lower() >= cutoffInUnits) {
            discard(node.lower());
        } else {
            stack.add(node);
        }
    }

    /** Works until nothing waits, the meter reads {@code until}, or it is told to stop. */
    private void run(long until) {
        while (!stack.isEmpty()) {
            Node node = stack.remove(stack.size() - 1);
            try {
                visit(node, until);
            } catch (TooLarge e) {
                workspace.overflowed = true;
                discard(node.lower());
            } catch (Stopped e) {
                stack.add(node);
                return;
            }
            if (workspace.meter.used() >= until) {
                return;
            }
        }
    }

    private void visit(Node from, long until) {
        Node node = from;
        if (node.lower() >= cutoffInUnits) {
            discard(node.lower());
            return;
        }
        boolean leaf = node.domain().open().length == 0;
        if (leaf && !node.domain().head().isOpen) {
            resolve(node, until);
            return;
        }
        // Where doubles cannot tell, as on a plateau of tied networks, exact arithmetic saves listing the plateau.
        if (node.bound().estimate().upper() >= cutoffInUnits) {
            BigFraction lower = tree.relaxation.exactLower(node.domain(), workspace.meter);
            if (lower.compareTo(cutoff.value()) >= 0) {
                discard(lower);
                return;
            }
            node = node.raised(Fractions.roundDown(lower.divide(tree.relaxation.unit())), node.attempts());
        }
        if (leaf) {
            resolve(node, until);
            return;
        }
        List<Node> children = tree.children(node, cutoffInUnits, workspace);
        children.sort(WORST_FIRST);
        children.forEach(this::add);
    }

    private void resolve(Node leaf, long until) {
        Meter meter = workspace.meter;
        NodeDomain domain = leaf.domain();
        long limit = Math.max(until, meter.used() + (LEAF_WORK << (2 * Math.min(leaf.attempts(), 16))));
        SubtreeResult answer = domain.head().isOpen
                ? searchAbove(domain, limit)
                : tree.relaxation.solve(domain, cutoff, limit, workspace);
        SubtreeResult.Found found = answer.best();
        if (found != null && found.loss().compareTo(cutoff.incumbent()) < 0) {
            List<Affine> first = IntStream.range(0, domain.cones().length)
                    .mapToObj(j -> tree.inputs.get(j).neuron(domain.cones()[j], meter))
                    .toList();
            List<List<Affine>> layers = Stream.concat(Stream.of(first), domain.head().upper.layers().stream())
                    .toList();
            best = new SubtreeResult.Found(found.network().above(layers), found.loss());
            cutoff = cutoff.at(found.loss());
            cutoffInUnits = inUnits(cutoff);
        }
        BigFraction lower = answer.lower();
        if (lower != null && answer.finished()) {
            discard(Fractions.max(lower, BigFraction.from(leaf.lower()).multiply(tree.relaxation.unit())));
        } else if (lower != null) {
            postponed.add(leaf.raised(Fractions.roundDown(lower.divide(tree.relaxation.unit())), leaf.attempts() + 1));
        }
    }

    /** The layers above a known first layer are the same problem again, with its cells as the points. */
    private SubtreeResult searchAbove(NodeDomain leaf, long until) {
        RowPartition cells = leaf.cells(tree.space.points(), workspace.meter);
        Tree above = tree.caches.tree(
                cells.features(), DistinctPoints.of(cells.rows()), tree.shape.above(), Roots.NONE, workspace.meter);
        return search(above, cutoff, until, workspace);
    }

    private void discard(double lower) {
        floorInUnits = Math.min(floorInUnits, lower);
    }

    private void discard(BigFraction lower) {
        floor = least(floor, lower);
    }

    /** The smaller of two bounds, null standing for that of no network at all. */
    public static @Nullable BigFraction least(@Nullable BigFraction a, @Nullable BigFraction b) {
        return a == null ? b : b == null ? a : Fractions.min(a, b);
    }

    @Override
    @Nullable
    public BigFraction floor() {
        return least(
                floor,
                Double.isInfinite(floorInUnits)
                        ? null
                        : BigFraction.from(floorInUnits).multiply(tree.relaxation.unit()));
    }

    @Override
    public SubtreeResult.@Nullable Found best() {
        return best;
    }

    @Override
    public List<Node> waiting() {
        return Stream.concat(stack.stream(), postponed.stream()).toList();
    }
}
