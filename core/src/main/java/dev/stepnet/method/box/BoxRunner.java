package dev.stepnet.method.box;

import dev.stepnet.method.neuron.Infeasibility;
import dev.stepnet.method.neuron.InfeasibleSetLp;
import dev.stepnet.method.neuron.Literal;
import dev.stepnet.method.neuron.NeuronRunner;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Bounds and halves boxes, on one thread. */
final class BoxRunner extends NeuronRunner<BoxNode> {
    /** The flow hardly depends on the thresholds' range, so that is only halved when it dwarfs the points' own ranges. */
    private static final double THRESHOLD_SHARE = 8;

    /** An infeasible set is sought among so many open points for each dimension. */
    private static final int FEW = 3;

    private final BoxSpace space;
    private final OpenPoints open;
    private final ConflictFlow flow;
    private final ThresholdSweep sweep;

    BoxRunner(BoxSpace space, ConflictFlow flow, Cutoff cutoff, Workspace workspace) {
        super(space.points, cutoff, workspace);
        this.space = space;
        this.flow = flow;
        open = flow.open;
        sweep = new ThresholdSweep(open, flow);
    }

    @Override
    protected BoxNode read(Task task) {
        return BoxNode.of(task, space, meter());
    }

    @Override
    protected List<BoxNode> visit(BoxNode node) {
        open.load(node.box(), node.candidates(), meter());
        long errors = node.errors() + open.errors;
        flow.start(node.pairs());
        flow.raise(limit() - errors, meter());
        if (discards(errors + flow.total) || discards(errors + flow.total + infeasibleRest(errors))) {
            return List.of();
        }
        meter().spend(500 + (12L + 2L * open.order) * open.size);
        sweep.begin(node.box());
        tryMiddle(node.box(), errors);
        long[] bounds = sweep.bounds();
        int first = 0;
        int last = sweep.steps - 1;
        while (first <= last && discards(errors + bounds[first])) {
            first++;
        }
        while (first <= last && discards(errors + bounds[last])) {
            last--;
        }
        if (first > last) {
            return List.of();
        }
        long least = bounds[first];
        for (int step = first; step <= last; step++) {
            least = Math.min(least, bounds[step]);
        }
        Box box = node.box().withThreshold(sweep.start(first), sweep.start(last + 1));
        return divide(box, Math.max(node.lower(), errors + least), errors);
    }

    /**
     * What a few open points must lose beyond the flow: the least spare weight in an infeasible set of them. No pair tells
     * that a point lies between two others, and boxes would have to follow the walls through all three to their ends.
     */
    private long infeasibleRest(long errors) {
        if (open.size > FEW * (open.order + 1)) {
            return 0;
        }
        long missing = limit() - errors - flow.total;
        int[] slots = IntStream.range(0, open.size)
                .filter(slot -> flow.spare[slot] >= missing)
                .toArray();
        if (slots.length < 3) {
            return 0;
        }
        int[] some = Arrays.stream(slots).map(slot -> open.points[slot]).toArray();
        InfeasibleSetLp lp = new InfeasibleSetLp(points.vectors(meter()).select(some));
        lp.solve(meter());
        int[] literals = Arrays.stream(lp.literals())
                .map(literal -> Literal.right(some[Literal.point(literal)]))
                .toArray();
        return lp.isAtSet() && Infeasibility.isProved(literals, points, meter()) ? missing : 0;
    }

    private void tryMiddle(Box box, long errors) {
        long[] more = sweep.errors();
        int best = 0;
        for (int step = 1; step <= sweep.steps; step++) {
            best = more[step] < more[best] ? step : best;
        }
        if (isPromising(errors + more[best])) {
            BigInteger[] neuron = space.axes.neuron(box.flat().axes(), box.middle(), sweep.start(best));
            offer(space.axes.unsheared(box.flat().tilt(neuron, space, meter())));
        }
    }

    private List<BoxNode> divide(Box box, long lower, long errors) {
        List<BoxNode> parts = new ArrayList<>();
        if (open.overlap) {
            TiedPoints.untie(box, open, space, meter()).forEach(face -> parts.add(BoxNode.of(face, lower)));
        }
        if (parts.isEmpty()) {
            int[] candidates = open.list();
            ConflictFlow.Pairs pairs = flow.pairs();
            for (Box half : halves(box)) {
                parts.add(new BoxNode(half, lower, candidates, errors, pairs));
            }
        }
        if (parts.isEmpty()) {
            giveUp(lower);
        }
        return parts;
    }

    /** Halves the weight whose range most blurs the points' values, and the order of the paired ones. */
    private List<Box> halves(Box box) {
        int best = -1;
        double bestScore = 0;
        double blur = 0;
        for (int k = 0; k < open.order; k++) {
            if (box.high()[k] - box.low()[k] > 1) {
                double spread = spread(k);
                double score = spread + pairDistance(k);
                blur += spread;
                if (score > bestScore) {
                    bestScore = score;
                    best = k;
                }
            }
        }
        long thresholds = box.highThreshold() - box.lowThreshold();
        long resolution = 1 + box.margin(space.axes);
        if (thresholds > THRESHOLD_SHARE * (blur + meanReach() / 8) && thresholds > resolution) {
            return box.halvesByThreshold();
        }
        if (best < 0 || blur < resolution - 1) {
            return List.of();
        }
        List<Box> halves = box.halvesByWeight(best);
        return pull(best) > 0 ? halves : List.of(halves.get(1), halves.get(0));
    }

    /** Positive if raising a weight tends to undo the conflicts, so that the upper half is the better one to begin with. */
    private double pull(int k) {
        double sum = 0;
        for (int pair = 0; pair < flow.pairCount; pair++) {
            sum += (double) flow.amounts[pair]
                    * (double) (open.spans[flow.positiveOf[pair] * open.order + k]
                            - open.spans[flow.negativeOf[pair] * open.order + k]);
        }
        return sum;
    }

    private double meanReach() {
        double sum = 0;
        for (int slot = 0; slot < open.size; slot++) {
            sum += (double) open.reaches[slot];
        }
        return sum / Math.max(1, open.size);
    }

    /** The mean size of the open points' spans along an axis. */
    private double spread(int k) {
        double sum = 0;
        for (int slot = 0; slot < open.size; slot++) {
            sum += (double) Math.abs(open.spans[slot * open.order + k]);
        }
        return sum / Math.max(1, open.size);
    }

    private double pairDistance(int k) {
        double sum = 0;
        for (int pair = 0; pair < flow.pairCount; pair++) {
            sum += (double) Math.abs(open.spans[flow.positiveOf[pair] * open.order + k]
                    - open.spans[flow.negativeOf[pair] * open.order + k]);
        }
        return sum / (flow.pairCount + 1);
    }
}
