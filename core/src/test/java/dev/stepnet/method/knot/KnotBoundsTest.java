package dev.stepnet.method.knot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.method.RunContext;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Walks whole trees without pruning, and holds each node's bound to the exact losses of the leaves below it. */
class KnotBoundsTest {
    private static final class Tree {
        private final KnotCase table;
        private final RunContext run;
        private final ValueMoments values;
        private final KnotBounds bounds;
        private final KnotRange whole;
        private final Meter meter = Meter.unlimited();

        Tree(KnotCase table) {
            this.table = table;
            run = table.run();
            values = new ValueMoments(run.problem(), run.points(), meter);
            bounds = new KnotBounds(values, new HatMoments(values, meter), table.knots(), meter);
            whole = KnotRange.of(0, values.count() - 1, table.knots());
        }

        void check() {
            if (values.count() > 1) {
                BigFraction first = BigFraction.from(bounds.first(table.knots()))
                        .multiply(run.problem().unit());
                assertTrue(first.compareTo(least(KnotNode.root(whole))) <= 0, () -> "false first bound for " + table);
            }
        }

        BigFraction bound(KnotNode node) {
            return BigFraction.from(node.bound).multiply(run.problem().unit());
        }

        KnotNode child(KnotNode parent, List<KnotRange> ranges) {
            return bounds.child(parent, ranges, whole, Double.POSITIVE_INFINITY);
        }

        private BigFraction least(KnotNode node) {
            BigFraction least = node.isLeaf()
                    ? leaf(node.ranges)
                    : node.children().stream()
                            .map(ranges -> least(child(node, ranges)))
                            .reduce(Fractions::min)
                            .orElseThrow();
            assertTrue(bound(node).compareTo(least) <= 0, () -> "false bound at " + node.ranges + " for " + table);
            return least;
        }

        BigFraction leaf(List<KnotRange> ranges) {
            PlacedKnots leaf = new PlacedKnots(values, ranges, meter);
            assertEquals(leaf.loss(), leaf.line().evaluate(values, meter).loss(), () -> ranges + " for " + table);
            return leaf.loss();
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 9, 40", "3, 7, 10"})
    void tablesFullOfTies(int knots, int rows, int tables) {
        Seeds.repeat(tables, "tied bounds", random -> new Tree(KnotCase.tied(random, rows, knots)).check());
    }

    @ParameterizedTest
    @CsvSource({"1, 300, 3", "2, 20, 5"})
    void rangesThatLeaveRowsOut(int knots, int rows, int tables) {
        Seeds.repeat(tables, "wavy bounds", random -> new Tree(KnotCase.wavy(random, rows, knots)).check());
    }

    /** The bound of a leaf is its loss but for rounding, so any rounding upwards shows. */
    @Test
    void lossesAsSmallAsTheirRounding() {
        Seeds.repeat(12, "faint bounds", random -> {
            KnotCase table = KnotCase.wavy(random, 9, 2);
            double[] steep = IntStream.range(0, 9)
                    .mapToDouble(row -> table.y()[row] + 1e9 * Math.abs(table.x()[row] - 13.5))
                    .toArray();
            new Tree(table.with(table.x(), steep)).check();
        });
    }

    @Test
    void gapsOfVeryDifferentLengths() {
        Seeds.repeat(12, "uneven bounds", random -> {
            KnotCase table = KnotCase.wavy(random, 7, 2);
            double pace = 1 + random.nextInt(9);
            double[] x = Arrays.stream(table.x())
                    .map(at -> StrictMath.pow(2, Math.rint(pace * at / 2)))
                    .toArray();
            new Tree(table.with(x, table.y())).check();
        });
    }

    /** Without good prices the bounds would stay true, but the search would be far longer. */
    @Test
    void theBoundOfALeafIsItsLoss() {
        Random random = new Random(2);
        KnotCase any = KnotCase.wavy(random, 40, 2);
        double[] ones = new double[40];
        Arrays.fill(ones, 1);
        Tree tree = new Tree(new KnotCase(
                any.x(), any.y(), ones, new double[][] {random.doubles(40).toArray()}, 2, 1));
        for (int gap = 0; gap < 20; gap++) {
            List<KnotRange> ranges =
                    List.of(new KnotRange(gap, gap + 1, 1, random.nextBoolean() ? 1 : -1), new KnotRange(20, 21, 1, 1));
            double loss = tree.leaf(ranges).doubleValue();
            assertEquals(
                    loss,
                    tree.bound(tree.child(KnotNode.root(tree.whole), ranges)).doubleValue(),
                    1e-9 * loss);
        }
    }
}
