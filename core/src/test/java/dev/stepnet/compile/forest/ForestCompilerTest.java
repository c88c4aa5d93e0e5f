package dev.stepnet.compile.forest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.UnfinishedException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Forest.Tree;
import dev.stepnet.piecewise.ValueSet;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ForestCompilerTest {
    private static final List<String> NAMES = List.of("x", "y", "z");

    /** Thresholds are -1, 0 and 1, so the halves from -1.5 to 1.5 meet every face. Points are counted in halves. */
    private static final int HALVES = 7;

    private record Question(ValueSet values, IntPredicate holds) {}

    private record Sample(Tree tree, ToIntFunction<int[]> value) {}

    @Test
    void agreesWithTheTreesOnEveryFace() {
        Seeds.repeat(60, "forest", random -> {
            int inputs = 1 + random.nextInt(3);
            boolean thresholdsOnly = random.nextBoolean();
            List<Sample> samples = Stream.generate(() -> tree(random, inputs, 4, thresholdsOnly))
                    .limit(1 + random.nextInt(random.nextBoolean() ? 4 : 30))
                    .toList();
            Forest forest = Forest.of(
                    NAMES.subList(0, inputs), samples.stream().map(Sample::tree).toList(), number(7), List.of());
            Network network = compile(forest);
            assertTrue(network.layers().size() <= Math.min(inputs, 2));
            assertTrue(
                    !thresholdsOnly || widths(network).stream().mapToInt(w -> w).sum() < forest.nodes());
            for (int index = 0; index < Math.pow(HALVES, inputs); index++) {
                int[] point = new int[inputs];
                List<BigDecimal> row = new ArrayList<>();
                for (int i = 0, rest = index; i < inputs; i++, rest /= HALVES) {
                    point[i] = rest % HALVES - HALVES / 2;
                    row.add(BigDecimal.valueOf(5L * point[i], 1));
                }
                int sum = samples.stream()
                        .mapToInt(sample -> sample.value().applyAsInt(point))
                        .sum();
                assertEquals(number(7 + sum), network.output(row), row::toString);
            }
        });
    }

    @Test
    void manyTreesOnFewThresholdsStayWithinTheirGrid() {
        Random random = new Random(1);
        List<Tree> trees = Stream.generate(() -> {
                    Tree tree = leaf(1 + random.nextInt(99));
                    for (int side = 0; side < 4; side++) {
                        int at = random.nextInt(12);
                        tree = side < 2 ? above(side, at, tree, leaf(0)) : above(side - 2, at, leaf(0), tree);
                    }
                    return tree;
                })
                .limit(20_000)
                .toList();
        Compilation compiled = NetworkCompiler.builder().build().compile(Forest.of(NAMES, trees, number(0), List.of()));
        assertEquals(3 * 25 * 25, compiled.bounds().neurons().intValue());
        assertEquals(List.of(24, 12 * 12), widths(compiled.network()));
    }

    @Test
    void aWallThatCancelsBetweenBoxesGetsNoNeuron() {
        Network network = compile(
                above(1, 0, above(0, 0, leaf(1), leaf(0)), leaf(0)),
                above(0, 0, leaf(0), above(1, 0, leaf(1), leaf(0))),
                above(0, 1, above(1, 0, leaf(3), leaf(1)), above(1, 0, leaf(1), leaf(0))),
                above(1, 0, leaf(1), leaf(0)));
        assertEquals(List.of(2, 3), widths(network));
    }

    @Test
    void bothNeuronsOfAWallCountAsOneHyperplane() {
        Tree point =
                Tree.split(0, ValueSet.atLeast(number(2)).intersection(ValueSet.atMost(number(2))), leaf(1), leaf(0));
        Compilation compiled = NetworkCompiler.builder()
                .build()
                .compile(Forest.of(NAMES, List.of(point), number(0), List.of("a", "b")));
        assertEquals(
                List.of(3, 2),
                List.of(
                        compiled.bounds().faces().intValue(),
                        compiled.bounds().pieces().intValue()));
        assertEquals(List.of("a", "b"), compiled.network().labels());
    }

    @Test
    void boxesCountAgainstTheLimitOnCells() {
        List<Tree> stumps = IntStream.range(0, 3)
                .mapToObj(i -> above(i, 0, leaf(1), leaf(0)))
                .toList();
        NetworkCompiler small = NetworkCompiler.builder().maxCells(2).build();
        assertThrows(UnfinishedException.class, () -> small.compile(Forest.of(NAMES, stumps, number(0), List.of())));
    }

    @Test
    void cutsCloserThanDoublesCanTellKeepTheirOrder() {
        BigFraction tiny = BigFraction.of(1, 10).pow(40);
        ValueSet sliver = ValueSet.above(number(1))
                .intersection(ValueSet.below(tiny.multiply(2).add(1)));
        assertEquals(
                List.of(false, true, false),
                Stream.of(0, 1, 2)
                        .map(k -> sliver.contains(tiny.multiply(k).add(1)))
                        .toList());
    }

    @Test
    void setsHoldTheirValues() {
        Seeds.repeat(200, "sets", random -> {
            Question question = question(random, 3);
            for (int half = -3; half <= 3; half++) {
                BigFraction value = Fractions.of(BigDecimal.valueOf(5L * half, 1));
                assertEquals(question.holds().test(half), question.values().contains(value));
            }
            assertEquals(ValueSet.ALL, question.values().union(question.values().complement()));
        });
    }

    @Test
    void stumpsNeedOneLayer() {
        assertEquals(List.of(2), widths(compile(above(0, 0, leaf(1), leaf(2)), above(1, 0, leaf(5), leaf(0)))));
    }

    @Test
    void equalTreesShareTheirNeurons() {
        Tree tree = above(0, 0, above(1, 0, leaf(1), leaf(2)), leaf(3));
        assertEquals(List.of(2, 2), widths(compile(tree, tree, tree)));
    }

    @Test
    void unreachableLeavesAndOppositeTreesLeaveNothing() {
        Tree unreachable = above(0, 1, above(0, 0, leaf(4), above(1, 0, leaf(8), leaf(9))), leaf(4));
        assertEquals(List.of(), widths(compile(unreachable)));
        assertEquals(List.of(), widths(compile(above(0, 0, leaf(1), leaf(0)), above(0, 0, leaf(0), leaf(1)))));
        Tree up = above(0, 0, above(1, 0, leaf(1), leaf(0)), leaf(0));
        Tree down = above(1, 0, above(0, 0, leaf(-1), leaf(0)), leaf(0));
        assertEquals(List.of(), widths(compile(up, down)));
    }

    @Test
    void aPathKeepsOnlyItsTightestConditions() {
        Tree tree = above(0, 0, above(0, 1, above(1, 0, leaf(1), leaf(0)), leaf(0)), leaf(0));
        assertEquals(List.of(2, 1), widths(compile(tree)));
    }

    @Test
    void refusesMissingInputsAndEndlessTrees() {
        assertThrows(BadInputException.class, () -> compile(above(3, 0, leaf(0), leaf(1))));
        assertThrows(
                BadInputException.class,
                () -> IntStream.range(0, 40).boxed().reduce(leaf(0), (t, i) -> above(0, i, t, t), (a, b) -> a));
    }

    private static Sample tree(Random random, int inputs, int depth, boolean thresholdsOnly) {
        if (depth == 0 || random.nextInt(6) == 0) {
            int value = random.nextInt(4);
            return new Sample(leaf(value), point -> value);
        }
        int input = random.nextInt(inputs);
        Question question = question(random, thresholdsOnly ? 0 : random.nextInt(3));
        Sample inside = tree(random, inputs, depth - 1, thresholdsOnly);
        Sample outside = tree(random, inputs, depth - 1, thresholdsOnly);
        return new Sample(
                Tree.split(input, question.values(), inside.tree(), outside.tree()),
                point -> (question.holds().test(point[input]) ? inside : outside)
                        .value()
                        .applyAsInt(point));
    }

    private static Question question(Random random, int depth) {
        if (depth > 0) {
            Question a = question(random, depth - 1);
            Question b = question(random, depth - 1);
            return random.nextBoolean()
                    ? new Question(a.values().union(b.values()), a.holds().or(b.holds()))
                    : new Question(
                            a.values().intersection(b.values()), a.holds().and(b.holds()));
        }
        int t = random.nextInt(3) - 1;
        return switch (random.nextInt(4)) {
            case 0 -> new Question(ValueSet.above(number(t)), half -> half > 2 * t);
            case 1 -> new Question(ValueSet.atLeast(number(t)), half -> half >= 2 * t);
            case 2 -> new Question(ValueSet.below(number(t)), half -> half < 2 * t);
            default -> new Question(ValueSet.atMost(number(t)), half -> half <= 2 * t);
        };
    }

    private static Network compile(Tree... trees) {
        return compile(Forest.of(NAMES, List.of(trees), BigFraction.ZERO, List.of()));
    }

    private static Network compile(Forest forest) {
        return ForestCompiler.compile(forest, Meter.unlimited(), boxes -> {});
    }

    private static List<Integer> widths(Network network) {
        return network.layers().stream().map(List::size).toList();
    }

    private static Tree above(int input, int threshold, Tree inside, Tree outside) {
        return Tree.split(input, ValueSet.above(number(threshold)), inside, outside);
    }

    private static Tree leaf(int value) {
        return Tree.leaf(number(value));
    }

    private static BigFraction number(int value) {
        return BigFraction.of(value);
    }
}
