package dev.stepnet.search;

import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.network.Affine;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Depth-first branch and bound on one thread, for a given amount of work. At every moment each network that it was
 * given lies in a waiting node or is covered by the floor: the least bound of anything discarded.
 */
final class Explorer {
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
    private Answer.@Nullable Found best;
    private long replayWork;

    Explorer(Tree tree, Cutoff cutoff, Workspace workspace) {
        this.tree = tree;
        this.workspace = workspace;
        this.cutoff = cutoff;
        cutoffInUnits = inUnits(cutoff);
    }

    private double inUnits(Cutoff next) {
        return Fractions.roundUp(next.value().divide(tree.scoring.unit()));
    }

    /** Searches a whole tree, as far as the work allows. */
    static Answer search(Tree tree, Cutoff cutoff, long until, Workspace workspace) {
        Explorer explorer = new Explorer(tree, cutoff, workspace);
        for (int head = tree.heads.size() - 1; head >= 0; head--) {
            explorer.add(tree.root(head, workspace));
        }
        explorer.run(until);
        List<Node> waiting = explorer.waiting();
        waiting.forEach(node -> explorer.discard(node.lower()));
        return new Answer(explorer.floor(), explorer.best, waiting.isEmpty());
    }

    /**
     * Works on a task, from its node if that was kept.
     *
     * @throws Stopped if the task was not begun, and is still the caller's
     */
    void run(Task task, @Nullable Node node, long work) {
        workspace.meter.poll();
        if (task.lower() >= cutoffInUnits) {
            discard(task.lower());
            return;
        }
        add(node == null ? replay(task) : node);
        run(workspace.meter.used() + work);
    }

    /** Works on a task for no less than its replay took, lest a deep one be rebuilt for every few nodes. */
    void runRebuilt(Task task, long work) {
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

    long replayWork() {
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
        boolean leaf = node.position().open().length == 0;
        if (leaf && !node.position().head().isOpen) {
            resolve(node, until);
            return;
        }
        // Where doubles cannot tell, as on a plateau of tied networks, exact arithmetic saves listing the plateau.
        if (node.bound().estimate().upper() >= cutoffInUnits) {
            BigFraction lower = tree.scoring.exactLower(node.position(), workspace.meter);
            if (lower.compareTo(cutoff.value()) >= 0) {
                discard(lower);
                return;
            }
            node = node.raised(Fractions.roundDown(lower.divide(tree.scoring.unit())), node.attempts());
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
        Position position = leaf.position();
        long limit = Math.max(until, meter.used() + (LEAF_WORK << (2 * Math.min(leaf.attempts(), 16))));
        Answer answer = position.head().isOpen
                ? searchAbove(position, limit)
                : tree.scoring.solve(position, cutoff, limit, workspace);
        Answer.Found found = answer.best();
        if (found != null && found.loss().compareTo(cutoff.incumbent()) < 0) {
            List<Affine> first = Arrays.stream(position.cones())
                    .map(cone -> tree.space.neuron(cone, meter))
                    .toList();
            List<List<Affine>> layers = Stream.concat(Stream.of(first), position.head().upper.layers().stream())
                    .toList();
            best = new Answer.Found(found.draft().above(layers), found.loss());
            cutoff = cutoff.at(found.loss());
            cutoffInUnits = inUnits(cutoff);
        }
        BigFraction lower = answer.lower();
        if (lower != null && answer.finished()) {
            discard(Fractions.max(lower, BigFraction.from(leaf.lower()).multiply(tree.scoring.unit())));
        } else if (lower != null) {
            postponed.add(leaf.raised(Fractions.roundDown(lower.divide(tree.scoring.unit())), leaf.attempts() + 1));
        }
    }

    /** The layers above a known first layer are the same problem again, with its cells as the points. */
    private Answer searchAbove(Position leaf, long until) {
        Cells cells = leaf.cells(tree.space.points(), workspace.meter);
        Tree above = tree.context.tree(cells.features(), Groups.of(cells.rows()), tree.shape.above(), workspace.meter);
        return search(above, cutoff, until, workspace);
    }

    private void discard(double lower) {
        floorInUnits = Math.min(floorInUnits, lower);
    }

    private void discard(BigFraction lower) {
        floor = least(floor, lower);
    }

    /** The smaller of two bounds, null standing for that of no network at all. */
    static @Nullable BigFraction least(@Nullable BigFraction a, @Nullable BigFraction b) {
        return a == null ? b : b == null ? a : Fractions.min(a, b);
    }

    @Nullable
    BigFraction floor() {
        return least(
                floor,
                Double.isInfinite(floorInUnits)
                        ? null
                        : BigFraction.from(floorInUnits).multiply(tree.scoring.unit()));
    }

    Answer.@Nullable Found best() {
        return best;
    }

    List<Node> waiting() {
        return Stream.concat(stack.stream(), postponed.stream()).toList();
    }
}
