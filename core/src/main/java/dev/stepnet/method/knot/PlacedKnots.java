package dev.stepnet.method.knot;

import static dev.stepnet.method.knot.ValueMoments.entry;

import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The exact best broken line of a leaf, where each range is one gap and no row is left out. That is least squares on the
 * hinges at the corners, some with a fixed sign, and Lawson and Hanson's active sets solve it in rationals.
 */
final class PlacedKnots {
    private final ValueMoments values;
    private final List<KnotRange> ranges;
    private final Corners corners;
    private final Meter meter;

    /** The unknowns are the law's coefficients and then a change of slope for each inner corner. */
    private final int lawSize;

    private final int size;

    /** Of the unknowns' columns, and last the target. */
    private final BigInteger[][] gram;

    private BigFraction[] solution;

    PlacedKnots(ValueMoments values, List<KnotRange> ranges, Meter meter) {
        this.values = values;
        this.ranges = ranges;
        this.meter = meter;
        corners = new Corners(0, values.count() - 1, ranges);
        lawSize = values.order() - 1;
        size = lawSize + Math.max(0, corners.count - 2);
        gram = new BigInteger[size + 1][size + 1];
        fillGram();
        solution = feasibleStart();
        for (int entering = gaining(); entering >= 0; entering = gaining()) {
            admit(entering);
        }
    }

    private void fillGram() {
        BigInteger[] all = values.between(0, values.count());
        int[] places = IntStream.rangeClosed(0, lawSize)
                .map(j -> j < lawSize ? j : size)
                .toArray();
        for (int i = 0; i <= lawSize; i++) {
            for (int j = 0; j <= i; j++) {
                set(places[i], places[j], entry(all, i, j));
            }
        }
        for (int hinge = lawSize; hinge < size; hinge++) {
            BigInteger[] right = values.between(valueOf(hinge), values.count());
            BigInteger knot = values.value(valueOf(hinge));
            for (int j = 0; j <= lawSize; j++) {
                set(hinge, places[j], entry(right, 1, j).subtract(knot.multiply(entry(right, 0, j))));
            }
            for (int earlier = lawSize; earlier <= hinge; earlier++) {
                set(
                        hinge,
                        earlier,
                        gram[hinge][1].subtract(values.value(valueOf(earlier)).multiply(gram[hinge][0])));
            }
        }
    }

    private void set(int i, int j, BigInteger value) {
        gram[i][j] = value;
        gram[j][i] = value;
    }

    private int valueOf(int hinge) {
        return corners.values[hinge - lawSize + 1];
    }

    private int sign(int unknown) {
        return unknown < lawSize ? 0 : corners.signs[unknown - lawSize + 1];
    }

    private boolean isAllowed(BigFraction[] point, int unknown) {
        return sign(unknown) == 0 || point[unknown].signum() == sign(unknown);
    }

    /** The unknowns that are not held at 0. */
    private BitSet loose(BigFraction[] point) {
        BitSet loose = new BitSet();
        IntStream.range(0, size).filter(j -> isAllowed(point, j)).forEach(loose::set);
        return loose;
    }

    private BigFraction[] feasibleStart() {
        BitSet loose = new BitSet();
        loose.set(0, size);
        while (true) {
            BigFraction[] point = leastSquares(loose);
            if (loose(point).equals(loose)) {
                return point;
            }
            loose = loose(point);
        }
    }

    /** A column that depends on others gets 0. The free ones go first, so that no signed one stands in for them. */
    private BigFraction[] leastSquares(BitSet loose) {
        List<Integer> used = new ArrayList<>(loose.stream().boxed().toList());
        used.sort(Comparator.comparing(j -> sign(j) != 0));
        int unknowns = used.size();
        used.add(size);
        Span span = new Span(used.size(), meter);
        for (int i : used.subList(0, unknowns)) {
            span.add(used.stream().map(j -> gram[i][j]).toArray(BigInteger[]::new));
        }
        BigFraction[] found = span.solve(unknowns, unknowns);
        BigFraction[] point = new BigFraction[size];
        Arrays.fill(point, BigFraction.ZERO);
        IntStream.range(0, unknowns).forEach(j -> point[used.get(j)] = found[j]);
        return point;
    }

    /** The product of a column with the residuals. */
    private BigFraction unexplained(int column) {
        BigFraction sum = BigFraction.of(gram[column][size]);
        for (int j = 0; j < size; j++) {
            meter.spend((long) Meter.BIG * solution[j].getDenominator().bitLength());
            sum = sum.subtract(solution[j].multiply(gram[column][j]));
        }
        return sum;
    }

    /** An unknown at 0 that would lower the loss by taking its sign. The problem is convex, so with none it is solved. */
    private int gaining() {
        return IntStream.range(0, size)
                .filter(j -> !isAllowed(solution, j) && unexplained(j).signum() == sign(j))
                .findFirst()
                .orElse(-1);
    }

    /** Moves towards the best point with one more unknown, and holds at 0 each that would lose its sign on the way. */
    private void admit(int entering) {
        BitSet loose = loose(solution);
        loose.set(entering);
        while (true) {
            BigFraction[] from = solution;
            BigFraction[] aim = leastSquares(loose);
            BigFraction step = loose.stream()
                    .filter(j -> !isAllowed(aim, j))
                    .mapToObj(j -> from[j].divide(from[j].subtract(aim[j])))
                    .min((a, b) -> a.subtract(b).signum())
                    .orElse(null);
            if (step == null) {
                solution = aim;
                return;
            }
            Arrays.setAll(from, j -> from[j].add(aim[j].subtract(from[j]).multiply(step)));
            loose = loose(from);
        }
    }

    /** The least loss, in the data's own units. */
    BigFraction loss() {
        return unexplained(size)
                .multiply(values.problem().table().weights().unit())
                .multiply(values.problem().target().unit().pow(2));
    }

    /** Each range takes the changes of slope at its ends that its knots can make, and that no earlier one took. */
    BrokenLine line() {
        BigFraction[] left = new BigFraction[corners.count];
        Arrays.setAll(left, i -> i == 0 || i == corners.count - 1 ? BigFraction.ZERO : solution[lawSize + i - 1]);
        List<BrokenLine.Hinge> hinges = new ArrayList<>();
        for (KnotRange range : ranges) {
            int start = Arrays.binarySearch(corners.values, 0, corners.count, range.from());
            List<BrokenLine.Hinge> taken = new ArrayList<>();
            for (int i = start; i <= start + 1; i++) {
                if (left[i].signum() != 0 && left[i].signum() != -range.sign()) {
                    taken.add(
                            new BrokenLine.Hinge(BigFraction.of(values.value(corners.values[i])), left[i], i > start));
                    left[i] = BigFraction.ZERO;
                }
            }
            hinges.addAll(taken.size() > range.knots() ? List.of(merged(taken.get(0), taken.get(1))) : taken);
        }
        return new BrokenLine(Arrays.copyOf(solution, lawSize), hinges);
    }

    /** Outside a gap, two hinges of one sign at its ends are one hinge at their weighted mean. */
    private static BrokenLine.Hinge merged(BrokenLine.Hinge a, BrokenLine.Hinge b) {
        BigFraction change = a.change().add(b.change());
        BigFraction moment = a.knot().multiply(a.change()).add(b.knot().multiply(b.change()));
        return new BrokenLine.Hinge(moment.divide(change), change, false);
    }
}
