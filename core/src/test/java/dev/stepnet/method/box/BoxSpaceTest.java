package dev.stepnet.method.box;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.exact.Integers;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.neuron.BareNeuron;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxSpaceTest {
    private static final Meter METER = Meter.unlimited();

    private static BoxSpace space(LabelledPoints points) {
        return new BoxSpace(points, Roots.NONE, METER);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void provesWhatConesDo(boolean tame) {
        Seeds.repeat(250, "boxes" + tame, random -> {
            BareNeuron bare = BareNeuron.of(BareNeuron.table(random, tame));
            if (BoxSpace.canHold(bare.points())) {
                boolean gaveUp = bare.assertProves(space(bare.points()), random);
                assertFalse(tame && gaveUp, bare.problem()::toString);
            }
        });
    }

    /** Hands over the boxes along some random ways down a table's tree. */
    private static void forSomeBoxes(String salt, BiConsumer<BoxSpace, Task> check) {
        Seeds.repeat(150, salt, random -> {
            LabelledPoints points = BareNeuron.points(BareNeuron.table(random, random.nextBoolean()));
            if (!BoxSpace.canHold(points)) {
                return;
            }
            BoxSpace space = space(points);
            for (int way = 0; way < 3; way++) {
                List<Task> next = space.rootTasks();
                for (int depth = 0; depth < 120 && !next.isEmpty(); depth++) {
                    Task task = Case.pick(random, next);
                    check.accept(space, task);
                    next = visit(space, task, BigFraction.of(1000)).waiting().stream()
                            .map(left -> left.task())
                            .toList();
                }
            }
        });
    }

    private static TaskRunner visit(BoxSpace space, Task task, BigFraction cutoff) {
        TaskRunner runner = space.runner(new Cutoff(cutoff, Tolerance.NONE), new Workspace());
        runner.run(task, null, 0);
        return runner;
    }

    /** Twice the weights of a corner. */
    private static long[] corner(Box box, int mask) {
        return IntStream.range(0, box.low().length)
                .mapToLong(k -> 2L * ((mask >> k & 1) == 0 ? box.low()[k] : box.high()[k]))
                .toArray();
    }

    private static long errors(BoxSpace space, Box box, long[] weights, long threshold) {
        BigInteger[] neuron = space.axes.neuron(box.flat().axes(), weights, threshold);
        return box.flat().errors()
                + Arrays.stream(box.flat().points())
                        .filter(i -> Flat.side(neuron, i, space.axes, METER) > 0 != space.points.isPositive(i))
                        .mapToLong(space.points::weight)
                        .sum();
    }

    /** Pairs, thresholds and infeasible sets all count here, in boxes that need not hold an optimum. */
    @Test
    void noNeuronOfABoxBeatsItsBound() {
        Random random = new Random(1);
        forSomeBoxes("bounds", (space, task) -> {
            Box box = BoxNode.of(task, space, METER).box();
            long[] weights = random.nextBoolean() ? box.middle() : corner(box, random.nextInt(16));
            for (int point : box.flat().points()) {
                long value = IntStream.range(0, weights.length)
                        .mapToLong(k -> weights[k]
                                * space.axes
                                        .coordinates[
                                        point * space.axes.count + box.flat().axes()[k]])
                        .sum();
                long threshold = Math.max(box.lowThreshold(), Math.min(box.highThreshold(), value - random.nextInt(2)));
                long errors = errors(space, box, weights, threshold);
                assertTrue(task.lower() <= errors || !box.flat().walls().isEmpty());
                if (random.nextInt(8) == 0) {
                    // A cutoff just above this neuron may discard it only for one that is no worse.
                    TaskRunner runner =
                            visit(space, BoxNode.of(box, 0).task(), space.unit().multiply(errors + 1));
                    assertTrue(runner.best() != null
                            || runner.waiting().stream()
                                    .anyMatch(left -> left.task().lower() <= errors)
                            || runner.floor().compareTo(space.unit().multiply(errors)) <= 0);
                }
            }
        });
    }

    @Test
    void aConflictHoldsInEveryCornerAndNoneIsMissedWithoutRounding() {
        forSomeBoxes("conflicts", (space, task) -> {
            Box box = BoxNode.of(task, space, METER).box();
            OpenPoints open = new OpenPoints(space);
            open.load(box, box.flat().points(), METER);
            List<BigInteger[]> corners = IntStream.range(0, 1 << open.order)
                    .mapToObj(mask -> space.axes.neuron(box.flat().axes(), corner(box, mask), 0))
                    .toList();
            for (int p = open.negatives; p < Math.min(open.size, open.negatives + 6); p++) {
                for (int q = 0; q < open.negatives; q++) {
                    BigInteger[] low = space.axes.exact(open.points[p]);
                    BigInteger[] high = space.axes.exact(open.points[q]);
                    boolean holds =
                            corners.stream().allMatch(w -> Integers.dot(w, low).compareTo(Integers.dot(w, high)) <= 0);
                    boolean found = q >= open.firstAbove[p] && open.conflict(p, q);
                    assertTrue(holds == found || (holds && box.margin(space.axes) > 0));
                }
            }
        });
    }

    /** By the theorem of König and Egerváry, the greatest flow is the least weight that meets every conflict. */
    @Test
    void theFlowIsTheGreatestThereIs() {
        forSomeBoxes("flows", (space, task) -> {
            Box box = BoxNode.of(task, space, METER).box();
            OpenPoints open = new OpenPoints(space);
            open.load(box, box.flat().points(), METER);
            ConflictFlow flow = new ConflictFlow(open);
            flow.start(ConflictFlow.Pairs.NONE);
            flow.raise(2, METER);
            flow.start(flow.pairs());
            flow.raise(Long.MAX_VALUE, METER);
            long[] used = flow.spare.clone();
            for (int pair = 0; pair < flow.pairCount; pair++) {
                assertTrue(flow.amounts[pair] >= 0 && open.conflict(flow.positiveOf[pair], flow.negativeOf[pair]));
                used[flow.positiveOf[pair]] += flow.amounts[pair];
                used[flow.negativeOf[pair]] += flow.amounts[pair];
            }
            assertTrue(IntStream.range(0, open.size).allMatch(i -> flow.spare[i] >= 0 && used[i] == open.weight(i)));
            assertTrue(open.negatives > 8 || leastCover(open) == flow.total);
        });
    }

    /** Small boxes about a random neuron of small whole weights, which as a rule passes through several points. */
    @Test
    void aFlatHoldsANeuronAsGoodAsAnyOfTheBoxThatItReplaces() {
        Seeds.repeat(1500, "flats", random -> {
            LabelledPoints points = BareNeuron.points(Case.random(random, 30, 3, Loss.zeroOne(), true, 1));
            if (!BoxSpace.canHold(points) || points.columns().size() < 3) {
                return;
            }
            BoxSpace space = space(points);
            Box box = boxAboutAWall(space, random);
            OpenPoints open = new OpenPoints(space);
            open.load(box, box.flat().points(), METER);
            List<Task> faces = TiedPoints.untie(box, open, space, METER).stream()
                    .map(face -> BoxNode.of(face, 0).task())
                    .toList();
            if (!faces.isEmpty()) {
                long least = Long.MAX_VALUE;
                for (int sample = 0; sample < 100; sample++) {
                    long[] weights = IntStream.range(0, 3)
                            .mapToLong(k -> 2L * random.nextInt(box.low()[k], box.high()[k] + 1))
                            .toArray();
                    long threshold = random.nextLong(box.lowThreshold(), box.highThreshold() + 1);
                    least = Math.min(least, errors(space, box, weights, threshold));
                }
                BigFraction loss = space.unit().multiply(least);
                assertTrue(BareNeuron.search(space, faces, loss.add(1), 1000)
                                .floor()
                                .compareTo(loss)
                        <= 0);
            }
        });
    }

    private static Box boxAboutAWall(BoxSpace space, Random random) {
        int radius = Box.ONE >> (3 + random.nextInt(4));
        int point = random.nextInt(space.points.size());
        int[] low = new int[3];
        int[] high = new int[3];
        long value = 0;
        for (int k = 0; k < 3; k++) {
            BigInteger multiplier = space.axes.neuron(new int[] {k}, new long[] {1}, 0)[k + 1];
            int weight = (int) ((random.nextInt(3) - 1) * (1L << 44) / multiplier.longValue());
            low[k] = weight - radius * random.nextInt(2);
            high[k] = low[k] + radius * (1 + random.nextInt(2));
            value += 2L * weight * space.axes.coordinates[3 * point + k];
        }
        long reach = (long) radius << (20 + random.nextInt(4));
        return new Box(space.whole, low, high, value - reach * random.nextInt(3), value + reach);
    }

    private static long leastCover(OpenPoints open) {
        return IntStream.range(0, 1 << open.negatives)
                .mapToLong(mask -> IntStream.range(0, open.size)
                        .filter(slot -> slot < open.negatives
                                ? (mask >> slot & 1) != 0
                                : IntStream.range(0, open.negatives)
                                        .anyMatch(q -> (mask >> q & 1) == 0 && open.conflict(slot, q)))
                        .mapToLong(open::weight)
                        .sum())
                .min()
                .orElseThrow();
    }

    /** The first input alone is nearly right, and ties a third of the rows, which only the others can tell apart. */
    @Test
    void findsAnOptimumThatTiltsAWallThroughManyPoints() {
        Seeds.repeat(20, "ties", random -> {
            Case rest = Case.noisy(random, 60, 3, Loss.zeroOne(), 1);
            List<Case.Row> rows = new ArrayList<>();
            for (Case.Row row : rest.rows()) {
                int group = random.nextInt(3) - 1;
                // The other groups lie so far out that only the slightest tilt leaves them where they are.
                BigDecimal far = BigDecimal.valueOf(group * (random.nextInt(20_000) - 10_000L));
                rows.add(new Case.Row(
                        List.of(
                                BigDecimal.valueOf(group),
                                row.x().get(1).add(far),
                                row.x().get(2)),
                        group == 0 ? row.y() : BigDecimal.valueOf(group > 0 ? 1 : 0),
                        BigDecimal.ONE));
            }
            BareNeuron bare = BareNeuron.of(rest.withRows(rows));
            assertFalse(bare.assertProves(space(bare.points()), random));
        });
    }

    @Test
    void aSavedLayoutGivesTheSameAxesAndAForeignOneIsRefused() {
        Seeds.repeat(60, "layouts", random -> {
            LabelledPoints points = BareNeuron.points(BareNeuron.table(random, false));
            Axes chosen = new Axes(points, new int[0], METER);
            assertArrayEquals(chosen.coordinates, new Axes(points, chosen.layout(), METER).coordinates);
            int[] longer = Arrays.copyOf(chosen.layout(), chosen.layout().length + 1);
            assertThrows(BadCheckpointException.class, () -> new Axes(points, longer, METER));
        });
    }
}
