package dev.stepnet.method.cover;

import dev.stepnet.exact.Rounding;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.neuron.Literal;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The bound of one node. A neuron of the node gets some free point of each infeasible set wrong. So for any amounts on the
 * sets, it loses at least their sum, less what they load on any point beyond its weight.
 */
final class Packing {
    private static final int FREE = -1;
    private static final double NEARLY_TIGHT = 1.05;

    final PackingLp lp;
    private final List<InfeasibleSet> sets = new ArrayList<>();
    private final List<int[]> freeParts = new ArrayList<>();
    private final LabelledPoints points;

    /** For each point, its literal if it is fixed. */
    private final int[] fixed;

    private final double[] loads;

    /** Every loss exceeds the unavoidable one by a multiple of this. */
    private final long step;

    /** The weight of the points that are fixed as wrong, with the unavoidable. */
    private long errors;

    private double packed;

    /** What rounding may have added to a load, or to a sum of all amounts or loads. */
    private double margin;

    private boolean empty;

    Packing(CoverSpace space) {
        points = space.points;
        step = space.step;
        fixed = new int[points.size()];
        loads = new double[points.size()];
        double[] weights = new double[points.size()];
        Arrays.setAll(weights, point -> (double) points.weight(point));
        lp = new PackingLp(weights);
    }

    void start(int[] literals) {
        Arrays.fill(fixed, FREE);
        errors = points.unavoidable();
        for (int literal : literals) {
            fixed[Literal.point(literal)] = literal;
            errors += Literal.isWrong(literal) ? points.weight(Literal.point(literal)) : 0;
        }
        lp.clear();
        sets.clear();
        freeParts.clear();
        empty = false;
    }

    boolean isFree(int point) {
        return fixed[point] == FREE;
    }

    boolean isWrong(int point) {
        return fixed[point] == Literal.wrong(point);
    }

    /** Whether the fixed literals themselves were proved infeasible. */
    boolean isEmpty() {
        return empty;
    }

    /** Takes in a set, and tells whether it did. Each of its literals must be fixed, or say that a free point is right. */
    boolean add(InfeasibleSet set, Meter meter) {
        int[] free = new int[set.literals.length];
        int count = 0;
        for (int literal : set.literals) {
            int point = Literal.point(literal);
            if (literal != (isFree(point) ? Literal.right(point) : fixed[point])) {
                return false;
            }
            free[count] = point;
            count += isFree(point) ? 1 : 0;
        }
        if (count == 0 || set.isRefuted()) {
            empty |= set.isProved(points, meter);
            return false;
        }
        sets.add(set);
        freeParts.add(Arrays.copyOf(free, count));
        lp.add(freeParts.get(freeParts.size() - 1));
        return true;
    }

    /** Confirms the sets that have an amount, and returns the bound that they give. */
    long prove(double[] amounts, Meter meter) {
        Arrays.fill(loads, 0);
        double sum = 0;
        double allLoads = 0;
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] > 0 && sets.get(i).isProved(points, meter)) {
                sum += amounts[i];
                for (int point : freeParts.get(i)) {
                    loads[point] += amounts[i];
                    allLoads += amounts[i];
                }
            }
        }
        for (int point = 0; point < loads.length; point++) {
            double excess = loads[point] - (double) points.weight(point);
            sum -= excess > 0 ? excess : 0;
        }
        meter.spend(3L * loads.length + 10L * amounts.length);
        margin = 2 * (amounts.length + loads.length + 4.0) * Rounding.EPSILON * allLoads;
        packed = sum - margin;
        return roundUp(packed);
    }

    /** After {@link #prove}, the bound if a free point is wrong: it then also loses the weight that it does not carry. */
    long ifWrong(int point) {
        double unused = (double) points.weight(point) - loads[point] - margin;
        return roundUp(packed + Rounding.down(Math.max(0, unused), 3));
    }

    private long roundUp(double more) {
        return errors + (more > 0 ? step * (long) Math.ceil(Rounding.down(more / (double) step, 1)) : 0);
    }

    /** The sets that the program uses or nearly does, for the node's children. */
    List<InfeasibleSet> nearlyTight() {
        return IntStream.range(0, sets.size())
                .filter(i -> lp.cost(i) < NEARLY_TIGHT && !sets.get(i).isRefuted())
                .mapToObj(sets::get)
                .toList();
    }

    /**
     * A free point that is likely to be wrong, and lies in many small sets; or -1 if none has a price. One that is
     * wholly wrong in the program comes last, as saying so would not raise the bound.
     */
    int branchingPoint() {
        double[] presence = new double[fixed.length];
        for (int i = 0; i < sets.size(); i++) {
            for (int point : lp.cost(i) < NEARLY_TIGHT ? freeParts.get(i) : new int[0]) {
                presence[point] += 1.0 / freeParts.get(i).length;
            }
        }
        int best = -1;
        double bestScore = 0;
        for (int point = 0; point < fixed.length; point++) {
            double price = lp.prices[point];
            double score =
                    (price < 1 - 1e-4 ? price : 1e-9) * Math.sqrt(presence[point] * (points.weight(point) + 1e-3));
            if (price > 1e-4 && score > bestScore) {
                bestScore = score;
                best = point;
            }
        }
        return best;
    }

    /** The sum of the amounts that would bring the bound to a limit. */
    double needed(long limit) {
        double steps = Math.ceil((double) (limit - errors) / (double) step);
        return (double) step * ((steps - 1) * (1 + 1e-9) + 1e-4);
    }
}
