package dev.stepnet.method.knot;

import java.util.ArrayList;
import java.util.List;

/**
 * Some knots that lie between two of the input's values, ends included. The rows at {@code from} are in a region left of
 * them all, and those at {@code to} in one right of them all.
 *
 * @param sign of the change of slope at a single knot, which may also be no change; 0 if either sign is allowed
 */
record KnotRange(int from, int to, int knots, int sign) {
    /** The most gaps of a filled range. */
    private static final int WIDEST_FILLED = 64;

    static KnotRange of(int from, int to, int knots) {
        return new KnotRange(from, to, knots, 0);
    }

    int gaps() {
        return to - from;
    }

    /** Whether its relaxation is exact. Two knots in one gap can join any two lines. */
    boolean isSettled() {
        return gaps() == 1 && (knots > 1 || sign != 0);
    }

    /** Whether its relaxation bends at all its values, and so counts all its rows. That takes a sign, and time for each. */
    boolean isFilled() {
        return sign != 0 && gaps() <= WIDEST_FILLED;
    }

    /** The roundest index inside, so that searches of different runs of values meet the same ranges. */
    int middle() {
        return (to - 1) & -Integer.highestOneBit(from ^ (to - 1));
    }

    /**
     * The cases into which it divides, each as the ranges that take its place: the signs of a single knot, and otherwise
     * the numbers of knots on each side of a value inside.
     */
    List<List<KnotRange>> cases(int middle) {
        if (knots == 1 && sign == 0) {
            return List.of(List.of(new KnotRange(from, to, 1, 1)), List.of(new KnotRange(from, to, 1, -1)));
        }
        List<List<KnotRange>> cases = new ArrayList<>();
        for (int left = 0; left <= knots; left++) {
            KnotRange first = new KnotRange(from, middle, left, sign);
            KnotRange second = new KnotRange(middle, to, knots - left, sign);
            cases.add(left == 0 ? List.of(second) : left == knots ? List.of(first) : List.of(first, second));
        }
        return cases;
    }
}
