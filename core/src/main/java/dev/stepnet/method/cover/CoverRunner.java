package dev.stepnet.method.cover;

import dev.stepnet.method.neuron.Literal;
import dev.stepnet.method.neuron.NeuronRunner;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Branch and cut on one thread: packs infeasible sets for a bound, and branches on whether a point is right. */
final class CoverRunner extends NeuronRunner<CoverNode> {
    /** The search for sets ends when this many have closed less than a share of the gap, or of three steps if that is less. */
    private static final int BATCH = 10;

    private static final double LEAST_SHARE = 0.1;

    /** After this much work on new sets, or thrice that of the old ones, a node reports its bound and waits again. */
    private static final long VISIT_WORK = 40_000_000;

    private final CoverSpace space;
    private final Packing packing;
    private final SetFinder finder;

    CoverRunner(CoverSpace space, Cutoff cutoff, Workspace workspace) {
        super(space.points, cutoff, workspace);
        this.space = space;
        packing = new Packing(space);
        finder = new SetFinder(space, packing);
    }

    @Override
    protected CoverNode read(Task task) {
        return CoverNode.of(task, points.size());
    }

    @Override
    protected List<CoverNode> visit(CoverNode node) {
        packing.start(node.fixed());
        finder.start();
        node.sets().forEach(set -> packing.add(set, meter()));
        boolean finished = pack(node.fixed().length == 0);
        long lower = Math.max(node.lower(), packing.prove(packing.lp.amounts(), meter()));
        if (packing.isEmpty() || discards(lower) || discardsExactly(node)) {
            return List.of();
        }
        if (!finished) {
            return List.of(new CoverNode(node.fixed(), lower, packing.nearlyTight()));
        }
        int point = packing.lp.isFull() ? -1 : packing.branchingPoint();
        if (point < 0) {
            giveUp(lower);
            return List.of();
        }
        return branch(node, point, lower);
    }

    /** Rounded weights can never quite reach the cutoff, where the exact ones of the wrong points do. */
    private boolean discardsExactly(CoverNode node) {
        return !points.hasExactWeights()
                && discards(points.loss(Arrays.stream(node.fixed())
                        .filter(Literal::isWrong)
                        .map(Literal::point)
                        .toArray()));
    }

    /** Adds sets while they help, and tells whether it had the time to. */
    private boolean pack(boolean isRoot) {
        long start = meter().used();
        long until = 0;
        double before = 0;
        for (int round = 0; !packing.isEmpty(); round++) {
            long limit = limit();
            double needed = packing.needed(limit);
            double value = packing.lp.solve(needed, meter());
            if (value >= needed || packing.lp.isFull()) {
                return true;
            }
            until = round > 0 ? until : meter().used() + Math.max(VISIT_WORK, 3 * (meter().used() - start));
            if (round % BATCH == 0) {
                double gap = Math.min(3 * space.meanWeight, needed - value);
                boolean stalls = round > 0 && value - before < (isRoot ? 0.1 : 1) * LEAST_SHARE * gap;
                if (stalls && (packing.branchingPoint() >= 0 || round > BATCH * points.size())) {
                    return true;
                }
                if (round > 0 && !stalls && meter().used() > until) {
                    return false;
                }
                before = value;
            }
            InfeasibleSet set = finder.next(this::tryNeuron, meter());
            if (!(set != null && packing.add(set, meter())) && limit() == limit) {
                return true;
            }
        }
        return true;
    }

    private void tryNeuron() {
        if (isPromising(space.errors(finder.lp))) {
            offer(space.vectors.neuron(finder.lp.neuron()));
        }
    }

    private List<CoverNode> branch(CoverNode node, int point, long lower) {
        IntStream.Builder fixed = IntStream.builder();
        Arrays.stream(node.fixed()).forEach(fixed::add);
        for (int other = 0; other < points.size(); other++) {
            // The neurons that get this point wrong are discarded, so all that are left get it right.
            if (other != point && packing.isFree(other) && discards(packing.ifWrong(other))) {
                fixed.add(Literal.right(other));
            }
        }
        int[] right = fixed.add(Literal.right(point)).build().toArray();
        int[] wrong = right.clone();
        wrong[wrong.length - 1] = Literal.wrong(point);
        List<InfeasibleSet> sets = packing.nearlyTight();
        return List.of(
                new CoverNode(right, lower, sets), new CoverNode(wrong, Math.max(lower, packing.ifWrong(point)), sets));
    }
}
