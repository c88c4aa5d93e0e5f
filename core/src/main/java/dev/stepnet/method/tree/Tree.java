package dev.stepnet.method.tree;

import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Shape;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The branching of one search: its roots, and the children of a node. Together these cover every network. */
public final class Tree implements SearchSpace {
    /** With fewer points than this left to decide, a cut is chosen among just those. */
    private static final int FEW = 8;

    public final LayerInput space;

    /** What each first-layer neuron reads: the whole space, or the same points in fewer columns. */
    final List<LayerInput> inputs;

    public final Shape shape;
    public final List<Head> heads;
    public final Relaxation relaxation;
    public final SearchCaches caches;

    /** Whether cones recur, as they do beside the cones of other neurons and in a space that is searched again. */
    private final boolean reusesCones;

    /** Under a least number of rows: for each point, the rows of all the points before it. */
    private final int[] rowsBefore;

    Tree(
            LayerInput space,
            Shape shape,
            List<Head> heads,
            Relaxation relaxation,
            SearchCaches caches,
            boolean reusesCones) {
        this(Collections.nCopies(shape.width(0), space), shape, heads, relaxation, caches, reusesCones);
    }

    Tree(
            List<LayerInput> inputs,
            Shape shape,
            List<Head> heads,
            Relaxation relaxation,
            SearchCaches caches,
            boolean reusesCones) {
        this.inputs = inputs;
        space = inputs.get(0);
        this.shape = shape;
        this.heads = heads;
        this.relaxation = relaxation;
        this.caches = caches;
        this.reusesCones = reusesCones;
        rowsBefore = shape.minRows() > 1 ? caches.problem.table().counts().before(space.points()) : new int[0];
    }

    /** The same search with a tree for each head, if they can be listed. Version 1 of the checkpoint knew no other. */
    public Tree withListedHeads(Meter meter) {
        return new Tree(inputs, shape, caches.heads(shape, meter), relaxation, caches, reusesCones);
    }

    public Node root(int index, Workspace workspace) {
        Head head = heads.get(index);
        Cone[] cones = new Cone[head.width];
        Arrays.setAll(cones, j -> inputs.get(j).whole());
        workspace.meter.spend(4L * space.points().count());
        long[] open = IntStream.range(0, space.points().count())
                .filter(point -> shape.minRows() > 1 || relaxation.matters(point))
                .mapToLong(point -> NodeDomain.entry(point, 0))
                .toArray();
        NodeBound bound = relaxation.initial(head);
        if (head.isOpen
                && !caches.problem.loss().countsErrors()
                && shape.above().isSearchable()) {
            bound = new UpperLayerBound(this, bound);
        }
        Occupancy occupancy = shape.minRows() > 1 && !head.isOpen ? Occupancy.EMPTY : null;
        return new Node(
                index,
                null,
                new NodeDomain(head, cones, open),
                bound,
                occupancy,
                bound.estimate().lower(),
                0);
    }

    @Override
    public BigFraction unit() {
        return relaxation.unit();
    }

    @Override
    public List<Task> rootTasks() {
        return IntStream.range(0, heads.size())
                .mapToObj(i -> Task.root(heads.size() - 1 - i))
                .toList();
    }

    @Override
    public TaskRunner runner(Cutoff cutoff, Workspace workspace) {
        return new DepthFirstWorker(this, cutoff, workspace);
    }

    @Override
    public boolean showsProgress() {
        return true;
    }

    @Override
    public void shed() {
        caches.shed();
    }

    @Override
    public Roots roots() {
        return new Roots(space.whole().points().basis(), heads, relaxation.unit());
    }

    @Override
    public boolean hasRoomFor(Task task) {
        int[] limits = {shape.width(0), space.points().count(), shape.width(0) + 1};
        return task.head() < heads.size()
                && task.steps().length % 3 == 0
                && IntStream.range(0, task.steps().length).allMatch(at -> task.steps()[at] < limits[at % 3]);
    }

    /** Rebuilds a task's node from its cuts. Work on it then goes exactly as on the node that the task was made from. */
    Node replay(Task task, Workspace workspace) {
        Node node = root(task.head(), workspace);
        int[] steps = task.steps();
        for (int at = 0; at < steps.length; at += 3) {
            Cone.Halves halves = halvesAt(node.domain(), steps[at], steps[at + 1], workspace);
            // A cutoff of 0 asks for no more bounding than the children will need.
            node = child(node, twins(node.domain(), steps[at]), halves, steps[at + 2], 0, workspace);
        }
        NodeBound bound = task.memo().length == 0 ? node.bound() : node.bound().recall(task.memo());
        double lower = Math.max(node.lower(), task.lower());
        return new Node(task.head(), node.path(), node.domain(), bound, node.occupancy(), lower, task.attempts());
    }

    /** Where cones recur, the usual cut is tried first: it leads to the cones that the cache knows. */
    private Cone.Halves halvesAt(NodeDomain domain, int neuron, int point, Workspace workspace) {
        Cone.Halves usual = reusesCones ? halves(domain, neuron, workspace) : null;
        return usual != null && usual.point() == point
                ? usual
                : domain.cones()[neuron].halvesAt(point, workspace.meter);
    }

    /**
     * Cuts the neuron with the most open points. Its twins are cut with it: as they can be exchanged and have one cone,
     * only the number of them that fire on the point matters, and not which.
     */
    public List<Node> children(Node node, double cutoff, Workspace workspace) {
        NodeDomain domain = node.domain();
        int neuron = busiest(domain, workspace.meter);
        int[] twins = twins(domain, neuron);
        Cone cone = domain.cones()[neuron];
        Cone.Halves halves = halves(domain, neuron, workspace);
        // A neuron that may be complemented can be taken to be silent on its first cut.
        boolean halved = cone.isWhole() && (domain.head().symmetry.complementable() >> neuron & 1) != 0;
        List<Node> children = new ArrayList<>(twins.length + 1);
        for (int firing = 0; firing <= (halved ? 0 : twins.length); firing++) {
            children.add(child(node, twins, halves, firing, cutoff, workspace));
        }
        workspace.nodes += children.size();
        return children;
    }

    private static int busiest(NodeDomain domain, Meter meter) {
        Head head = domain.head();
        if (head.width == 1) {
            return 0;
        }
        meter.spend(2L * domain.open().length);
        int[] counts = new int[head.width];
        for (int first = 0; first < head.width; first += 2) {
            long both = 0;
            for (long entry : domain.open()) {
                long needed = head.needed(NodeDomain.state(entry)) >> first;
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
    private static int[] twins(NodeDomain domain, int neuron) {
        int[] kinds = domain.head().symmetry.kinds();
        int[] twins = new int[kinds.length];
        int count = 0;
        for (int j = 0; j < kinds.length; j++) {
            if (kinds[j] == kinds[neuron] && domain.cones()[j] == domain.cones()[neuron]) {
                twins[count++] = j;
            }
        }
        return Arrays.copyOf(twins, count);
    }

    private Cone.Halves halves(NodeDomain domain, int neuron, Workspace workspace) {
        Cone cone = domain.cones()[neuron];
        if (cone.hasRays()) {
            int[] points = workspace.wishes(domain.open().length);
            int count = 0;
            int enough = Math.min(FEW, cone.openCount());
            for (int i = 0; i < domain.open().length && count < enough; i++) {
                points[count] = NodeDomain.point(domain.open()[i]);
                count += domain.head().needed(NodeDomain.state(domain.open()[i])) >> neuron & 1;
            }
            if (count < enough) {
                return cone.halvesAmong(points, count, workspace.meter);
            }
        }
        return reusesCones ? caches.cones.halves(cone, workspace.meter) : cone.halves(workspace.meter);
    }

    private Node child(Node parent, int[] twins, Cone.Halves halves, int firing, double cutoff, Workspace workspace) {
        Head head = parent.domain().head();
        Cone[] cones = parent.domain().cones().clone();
        long[] from = parent.domain().open();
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
        NodeDomain domain = new NodeDomain(head, cones, Arrays.copyOf(open, left));
        Node.Step path = new Node.Step(twins[0], halves.point(), firing, parent.depth() + 1, parent.path());
        Occupancy occupancy = parent.occupancy();
        if (occupancy != null) {
            occupancy = occupancy.plus(head, rowsBefore, decided, count);
            if (!occupancy.canFill(domain, rowsBefore, shape.minRows())) {
                return new Node(parent.head(), path, domain, parent.bound(), occupancy, Double.POSITIVE_INFINITY, 0);
            }
        }
        NodeBound bound = parent.bound().refine(domain, decided, count, cutoff, workspace);
        return new Node(
                parent.head(),
                path,
                domain,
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
            int point = NodeDomain.point(from[i]);
            while (next < last && Cone.point(cuts[next]) < point) {
                next++;
            }
            int cut = cuts[next];
            int hit = ((Cone.point(cut) ^ point) - 1) >>> 31;
            long entry = from[i] | NodeDomain.entry(0, (hit << Head.KNOWN | (hit & cut)) << neuron);
            next += hit & ((next - last) >>> 31);
            int undecided = head.cell(NodeDomain.state(entry)) >>> 31;
            open[left] = entry;
            decided[count] = entry;
            left += undecided;
            count += 1 - undecided;
        }
        return left;
    }
}
