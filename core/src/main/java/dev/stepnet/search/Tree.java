package dev.stepnet.search;

import dev.stepnet.geometry.Cone;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The branching of one search: its roots, and the children of a node. Together these cover every network. */
final class Tree {
    /** With fewer points than this left to decide, a cut is chosen among just those. */
    private static final int FEW = 8;

    final Space space;
    final Shape shape;
    final List<Head> heads;
    final Scoring scoring;
    final Context context;

    /** Whether cones recur, as they do beside the cones of other neurons and in a space that is searched again. */
    private final boolean reusesCones;

    private @Nullable Long layout;

    Tree(Space space, Shape shape, List<Head> heads, Scoring scoring, Context context, boolean reusesCones) {
        this.space = space;
        this.shape = shape;
        this.heads = heads;
        this.scoring = scoring;
        this.context = context;
        this.reusesCones = reusesCones;
    }

    Node root(int index, Workspace workspace) {
        Head head = heads.get(index);
        Cone[] cones = new Cone[head.width];
        Arrays.fill(cones, space.whole());
        workspace.meter.spend(4L * space.points().count());
        long[] open = IntStream.range(0, space.points().count())
                .filter(point -> shape.minRows() > 1 || scoring.matters(point))
                .mapToLong(point -> Position.entry(point, 0))
                .toArray();
        Bound bound = scoring.initial(head);
        Occupancy occupancy = shape.minRows() > 1 && !head.isOpen ? Occupancy.EMPTY : null;
        return new Node(
                index,
                null,
                new Position(head, cones, open),
                bound,
                occupancy,
                bound.estimate().lower(),
                0);
    }

    synchronized long layout() {
        if (layout == null) {
            layout = Layout.of(this);
        }
        return layout;
    }

    /** Rebuilds a task's node from its cuts. Work on it then goes exactly as on the node that the task was made from. */
    Node replay(Task task, Workspace workspace) {
        Node node = root(task.head(), workspace);
        int[] steps = task.steps();
        for (int at = 0; at < steps.length; at += 3) {
            Cone.Halves halves = halvesAt(node.position(), steps[at], steps[at + 1], workspace);
            // A cutoff of 0 asks for no more bounding than the children will need.
            node = child(node, twins(node.position(), steps[at]), halves, steps[at + 2], 0, workspace);
        }
        Bound bound = task.memo().length == 0 ? node.bound() : node.bound().recall(task.memo());
        double lower = Math.max(node.lower(), task.lower());
        return new Node(task.head(), node.path(), node.position(), bound, node.occupancy(), lower, task.attempts());
    }

    /** Where cones recur, the usual cut is tried first: it leads to the cones that the cache knows. */
    private Cone.Halves halvesAt(Position position, int neuron, int point, Workspace workspace) {
        Cone.Halves usual = reusesCones ? halves(position, neuron, workspace) : null;
        return usual != null && usual.point() == point
                ? usual
                : position.cones()[neuron].halvesAt(point, workspace.meter);
    }

    /**
     * Cuts the neuron with the most open points. Its twins are cut with it: as they can be exchanged and have one cone,
     * only the number of them that fire on the point matters, and not which.
     */
    List<Node> children(Node node, double cutoff, Workspace workspace) {
        Position position = node.position();
        int neuron = busiest(position, workspace.meter);
        int[] twins = twins(position, neuron);
        Cone cone = position.cones()[neuron];
        Cone.Halves halves = halves(position, neuron, workspace);
        // A neuron that may be complemented can be taken to be silent on its first cut.
        boolean halved = cone.isWhole() && (position.head().symmetry.complementable() >> neuron & 1) != 0;
        List<Node> children = new ArrayList<>(twins.length + 1);
        for (int firing = 0; firing <= (halved ? 0 : twins.length); firing++) {
            children.add(child(node, twins, halves, firing, cutoff, workspace));
        }
        workspace.nodes += children.size();
        return children;
    }

    private static int busiest(Position position, Meter meter) {
        Head head = position.head();
        if (head.width == 1) {
            return 0;
        }
        meter.spend(2L * position.open().length);
        int[] counts = new int[head.width];
        for (int first = 0; first < head.width; first += 2) {
            long both = 0;
            for (long entry : position.open()) {
                long needed = head.needed(Position.state(entry)) >> first;
                both += (needed & 1) | (needed & 2) << 31;
            }
            counts[Math.min(first + 1, head.width - 1)] = (int) (both >>> 32);
            counts[first] = (int) both;
        }
        int best = 0;
        for (int j = 1; j < counts.length; j++) {
            best = counts[j] > counts[best] ? j : best;
        }
        return best;
    }

    @SuppressWarnings("ReferenceEquality") // Twins are always cut together, so they hold the very same cone.
    private static int[] twins(Position position, int neuron) {
        int[] kinds = position.head().symmetry.kinds();
        int[] twins = new int[kinds.length];
        int count = 0;
        for (int j = 0; j < kinds.length; j++) {
            if (kinds[j] == kinds[neuron] && position.cones()[j] == position.cones()[neuron]) {
                twins[count++] = j;
            }
        }
        return Arrays.copyOf(twins, count);
    }

    private Cone.Halves halves(Position position, int neuron, Workspace workspace) {
        Cone cone = position.cones()[neuron];
        if (cone.hasRays()) {
            int[] points = workspace.wishes(position.open().length);
            int count = 0;
            int enough = Math.min(FEW, cone.openCount());
            for (int i = 0; i < position.open().length && count < enough; i++) {
                points[count] = Position.point(position.open()[i]);
                count += position.head().needed(Position.state(position.open()[i])) >> neuron & 1;
            }
            if (count < enough) {
                return cone.halvesAmong(points, count, workspace.meter);
            }
        }
        return reusesCones ? context.cones.halves(cone, workspace.meter) : cone.halves(workspace.meter);
    }

    private Node child(Node parent, int[] twins, Cone.Halves halves, int firing, double cutoff, Workspace workspace) {
        Head head = parent.position().head();
        Cone[] cones = parent.position().cones().clone();
        long[] from = parent.position().open();
        long[] open = workspace.open(from.length);
        long[] decided = workspace.decided(from.length);
        int left = from.length;
        for (int k = 0; k < twins.length; k++) {
            cones[twins[k]] = halves.side(k >= twins.length - firing);
            left = settle(
                    head,
                    twins[k],
                    cones[twins[k]].newlySettled(),
                    k == 0 ? from : open,
                    left,
                    open,
                    decided,
                    from.length - left);
        }
        int count = from.length - left;
        workspace.meter.spend(200 + 4L * from.length);
        Position position = new Position(head, cones, Arrays.copyOf(open, left));
        Node.Step path = new Node.Step(twins[0], halves.point(), firing, parent.depth() + 1, parent.path());
        Occupancy occupancy = parent.occupancy();
        if (occupancy != null) {
            occupancy = occupancy.plus(head, space.points(), decided, count);
            if (!occupancy.canFill(position, space.points(), shape.minRows())) {
                return new Node(parent.head(), path, position, parent.bound(), occupancy, Double.POSITIVE_INFINITY, 0);
            }
        }
        Bound bound = parent.bound().refine(position, decided, count, cutoff, workspace);
        return new Node(
                parent.head(),
                path,
                position,
                bound,
                occupancy,
                Math.max(parent.lower(), bound.estimate().lower()),
                0);
    }

    /**
     * Merges a neuron's newly settled points into some entries, both in ascending order, and deals the entries out to
     * the open and the decided. Returns the number of open ones. The loop has no branch that depends on the data.
     */
    private static int settle(
            Head head, int neuron, int[] cuts, long[] from, int size, long[] open, long[] decided, int decidedBefore) {
        int left = 0;
        int count = decidedBefore;
        int next = 0;
        int last = cuts.length - 1;
        for (int i = 0; i < size; i++) {
            int point = Position.point(from[i]);
            while (next < last && Cone.point(cuts[next]) < point) {
                next++;
            }
            int cut = cuts[next];
            int hit = ((Cone.point(cut) ^ point) - 1) >>> 31;
            long entry = from[i] | Position.entry(0, (hit << Head.KNOWN | (hit & cut)) << neuron);
            next += hit & ((next - last) >>> 31);
            int undecided = head.cell(Position.state(entry)) >>> 31;
            open[left] = entry;
            decided[count] = entry;
            left += undecided;
            count += 1 - undecided;
        }
        return left;
    }
}
