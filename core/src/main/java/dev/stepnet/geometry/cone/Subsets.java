package dev.stepnet.geometry.cone;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Lists and counts the subsets of some points that one neuron can pick out. */
public final class Subsets {
    private static final int SHARES = 512;

    private Subsets() {}

    /** Visits one cone for each separable subset. */
    public static void forEach(Cone cone, Meter meter, Consumer<Cone> visitor) {
        if (cone.openCount() == 0) {
            visitor.accept(cone);
        } else {
            Cone.Halves halves = cone.halves(meter);
            forEach(halves.silent(), meter, visitor);
            forEach(halves.firing(), meter, visitor);
        }
    }

    /** Cover's count: the subsets of so many vectors in general position, which no others of that rank exceed. */
    public static BigInteger generalPosition(int points, int rank) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger binomial = BigInteger.ONE;
        for (int i = 0; i < rank; i++) {
            sum = sum.add(binomial);
            binomial = binomial.multiply(BigInteger.valueOf(points - 1L - i)).divide(BigInteger.valueOf(i + 1L));
        }
        return sum.shiftLeft(1);
    }

    /**
     * Adds the number of subsets to {@code total} as they are found.
     *
     * @throws Stopped if the workers are stopped first
     */
    public static void count(Points points, Workers workers, LongAdder total) {
        Meter meter = workers.meter();
        // A subset's complement is separable too, so only one side of the first cut is visited, and counts twice.
        Deque<Cone> shares =
                new ArrayDeque<>(List.of(Cone.whole(points, meter).halves(meter).firing()));
        while (!shares.isEmpty() && shares.size() < SHARES) {
            expand(shares.removeFirst(), shares, total, meter);
        }
        List<Cone> roots = List.copyOf(shares);
        workers.forEach(
                roots.size(),
                own -> share -> {
                    Deque<Cone> stack = new ArrayDeque<>(List.of(roots.get(share)));
                    while (!stack.isEmpty()) {
                        expand(stack.removeLast(), stack, total, own);
                    }
                },
                () -> {});
    }

    private static void expand(Cone cone, Deque<Cone> waiting, LongAdder total, Meter meter) {
        if (cone.openCount() <= 1) {
            total.add(2L << cone.openCount()); // A last open point can fall on either side.
        } else {
            Cone.Halves halves = cone.halves(meter);
            waiting.addLast(halves.silent());
            waiting.addLast(halves.firing());
        }
    }
}
