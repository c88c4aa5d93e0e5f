package dev.stepnet.method.tree;

import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Zero-one loss under a head with a gate. A point loses its minority's weight whatever its label, and the difference
 * too if its label is the minority's; conflict pairs add what the open points must lose.
 */
final class GateRelaxation implements Relaxation {
    /** Pairs are sought at least once in so many levels, and whenever their last yield times this hope would prune. */
    private static final int MAX_AGE = 4;

    private static final double HOPE = 1.15;

    private final LabelWeights weights;
    private final DistinctPoints points;

    /** For each point, the weight of the second label less that of the first. */
    private final long[] surplus;

    private final long unavoidable;

    GateRelaxation(Problem problem, DistinctPoints points, Meter meter) {
        this.weights = new LabelWeights(problem.table());
        this.points = points;
        surplus = new long[points.count()];
        long minorities = 0;
        for (int point = 0; point < surplus.length; point++) {
            meter.spend(5L * (1 + points.size(point)));
            long[] sums = weights.rounded(points.rows(), points.start()[point], points.start()[point + 1]);
            surplus[point] = sums[1] - sums[0];
            minorities += Math.min(sums[0], sums[1]);
        }
        unavoidable = minorities;
    }

    @Override
    public BigFraction unit() {
        return weights.unit();
    }

    @Override
    public boolean matters(int point) {
        return surplus[point] != 0 || (weights.slack() > 0 && points.size(point) > 0);
    }

    @Override
    public NodeBound initial(Head head) {
        return new Errors(unavoidable, Arrays.stream(surplus).map(Math::abs).sum(), unavoidable, 0, 0);
    }

    /** What a point loses beyond its minority, under a label that may be undecided. */
    private long regret(int point, int label) {
        return label == Head.UNDECIDED ? 0 : (Math.abs(surplus[point]) + (1 - 2L * label) * surplus[point]) >> 1;
    }

    @Override
    public BigFraction exactLower(NodeDomain domain, Meter meter) {
        int[] states = domain.states(meter);
        BigInteger sum = BigInteger.ZERO;
        long whole = unavoidable;
        for (int point = 0; point < states.length; point++) {
            int label = domain.head().label(states[point]);
            if (weights.slack() == 0) {
                whole += regret(point, label);
            } else {
                meter.spend(8L * Meter.BIG);
                sum = sum.add(weights.wrong(points.rows(), points.start()[point], points.start()[point + 1], label));
            }
        }
        return weights.inDataUnits(weights.slack() == 0 ? BigInteger.valueOf(whole) : sum);
    }

    @Override
    public SubtreeResult solve(NodeDomain leaf, Cutoff cutoff, long until, Workspace workspace) {
        BigFraction loss = exactLower(leaf, workspace.meter);
        Affine gate = Objects.requireNonNull(leaf.head().upper.gate());
        return new SubtreeResult(
                loss, new SubtreeResult.Found(NetworkWeights.ofGate(gate, leaf.head().lastWidth), loss), true);
    }

    /** Labels are a coin toss to the processor, so tests of them avoid branches. */
    private static int isZero(int value) {
        return ((value | -value) >>> 31) ^ 1;
    }

    /** The errors of the decided points, and the pairs among the open ones. */
    private final class Errors implements NodeBound {
        private final long decidedErrors;

        /** The most that the open points can add. */
        private final long stakes;

        private final long lower;

        /** The share of the stakes that was proved lost when pairs were last sought, and how many levels ago. */
        private final double yield;

        private final int age;

        Errors(long decidedErrors, long stakes, long lower, double yield, int age) {
            this.decidedErrors = decidedErrors;
            this.stakes = stakes;
            this.lower = lower;
            this.yield = yield;
            this.age = age;
        }

        @Override
        public Estimate estimate() {
            return new Estimate((double) lower, (double) (decidedErrors + weights.slack()));
        }

        @Override
        public double[] memo() {
            return new double[] {yield, age};
        }

        @Override
        public NodeBound recall(double[] memo) {
            return new Errors(decidedErrors, stakes, lower, memo[0], (int) memo[1]);
        }

        @Override
        public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
            Head head = child.head();
            long errors = decidedErrors;
            long left = stakes;
            for (int i = 0; i < count; i++) {
                int point = NodeDomain.point(decided[i]);
                errors += regret(point, head.label(NodeDomain.state(decided[i])));
                left -= Math.abs(surplus[point]);
            }
            workspace.meter.spend(3L * count);
            long needed = (long) Math.ceil(cutoff) - errors;
            // Pairs are the costly part, so they are not sought while they are unlikely to close the gap.
            if (needed <= 0 || (age < MAX_AGE && HOPE * yield * left + 2 < needed)) {
                return new Errors(errors, left, errors, yield, age + 1);
            }
            long[] capacity = workspace.capacities(surplus.length);
            long lost = 0;
            for (long entry : child.open()) {
                int point = NodeDomain.point(entry);
                int label = head.label(NodeDomain.state(entry));
                lost += regret(point, label);
                capacity[point] = label == Head.UNDECIDED ? Math.abs(surplus[point]) : 0;
            }
            double expected = (double) lost;
            for (int j = 0; j < head.width && lost < needed; j++) {
                if (child.cones()[j].hasRays()) {
                    workspace.meter.spend(6L * child.open().length);
                    int[] wishes = workspace.wishes(child.open().length);
                    int size = wishes(child, j, capacity, wishes);
                    long paired = workspace.conflicts.pack(
                            child.cones()[j], wishes, size, capacity, needed - lost, head.width == 1, workspace.meter);
                    lost += paired;
                    expected += paired / workspace.conflicts.coverage();
                }
            }
            return new Errors(errors, left, errors + lost, expected / (left + 1.0), 0);
        }

        /** Lists the points that get the wrong label unless one neuron takes one side of them, with that side. */
        private int wishes(NodeDomain domain, int neuron, long[] capacity, int[] into) {
            Head head = domain.head();
            int size = 0;
            for (long entry : domain.open()) {
                int point = NodeDomain.point(entry);
                int state = NodeDomain.state(entry);
                if (capacity[point] > 0 && (head.needed(state) >> neuron & 1) != 0) {
                    int wrong = (int) ((surplus[point] - 1) >>> 63);
                    int mustFire = isZero(head.label(Head.settle(state, neuron, false)) ^ wrong);
                    int mustRest = isZero(head.label(Head.settle(state, neuron, true)) ^ wrong);
                    into[size] = Cone.cut(point, false) | mustFire;
                    size += mustFire | mustRest;
                }
            }
            return size;
        }
    }
}
