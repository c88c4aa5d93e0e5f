package dev.stepnet.method.neuron;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** One classifying neuron with no heuristic beside it, and its optimum as the cones find it. */
public record BareNeuron(Case problem, LabelledPoints points, BigFraction optimum) {
    /** The least bound of what a search discarded, and the loss that it ended with as the one to beat. */
    public record End(BigFraction floor, BigFraction loss, boolean gaveUp) {}

    public static BareNeuron of(Case any) {
        Case problem = any.withClass(List.of(), true, 1);
        BareSearch cones = BareSearch.of(problem);
        return new BareNeuron(
                problem, points(cones.tree()), cones.search().best().loss());
    }

    public static LabelledPoints points(Case problem) {
        return points(BareSearch.of(problem.withClass(List.of(), true, 1)).tree());
    }

    private static LabelledPoints points(Tree tree) {
        return new LabelledPoints(tree.caches.problem, tree.space.points(), Meter.unlimited());
    }

    /** A table with ties, or with columns that nearly repeat one another, or with scattered points. */
    public static Case table(Random random, boolean tame) {
        int columns = 1 + random.nextInt(4);
        int size = 4 + random.nextInt(columns < 4 ? 50 : 30);
        if (random.nextInt(3) > 0) {
            return Case.random(random, size, columns, Loss.zeroOne(), tame, 1);
        }
        Case scattered = Case.noisy(random, size, columns, Loss.zeroOne(), 1);
        BigDecimal share = new BigDecimal(Case.pick(random, List.of("0", "3", "-7.00000000001")));
        return scattered.withRows(scattered.rows().stream()
                .map(row -> new Case.Row(
                        IntStream.range(0, columns)
                                .mapToObj(j -> j == 1
                                        ? row.x()
                                                .get(1)
                                                .add(share.multiply(row.x().get(0)))
                                        : row.x().get(j))
                                .toList(),
                        row.y(),
                        BigDecimal.valueOf(1 + random.nextInt(3))))
                .toList());
    }

    /** Searches in jobs of some size, so that nodes pass through tasks. */
    public static End search(SearchSpace space, List<Task> tasks, BigFraction loss, long work) {
        List<Task> waiting = new ArrayList<>(tasks);
        Cutoff cutoff = new Cutoff(loss, Tolerance.NONE);
        Workspace workspace = new Workspace();
        BigFraction floor = null;
        while (!waiting.isEmpty() && !workspace.overflowed) {
            Task task = waiting.remove(waiting.size() - 1);
            assertTrue(space.hasRoomFor(task));
            TaskRunner runner = space.runner(cutoff, workspace);
            runner.run(task, null, work);
            runner.waiting().forEach(left -> waiting.add(left.task()));
            floor = DepthFirstWorker.least(floor, runner.floor());
            cutoff = runner.best() == null ? cutoff : cutoff.at(runner.best().loss());
        }
        for (Task task : waiting) {
            floor = DepthFirstWorker.least(floor, BigFraction.from(task.lower()).multiply(space.unit()));
        }
        return new End(floor, cutoff.incumbent(), workspace.overflowed);
    }

    /**
     * Searches under cutoffs just above the optimum, far above it and below it. A rule that discards too much loses the
     * optimum under the first, or leaves a floor above it. Tells whether any of them gave up.
     */
    public boolean assertProves(SearchSpace space, Random random) {
        boolean gaveUp = false;
        for (BigFraction cutoff : List.of(
                optimum.add(BigFraction.of(1, 1000)),
                optimum.add(1000),
                optimum.multiply(2).divide(3))) {
            End end = search(space, space.rootTasks(), cutoff, 1L << random.nextInt(20));
            assertTrue(end.floor.compareTo(optimum) <= 0, problem::toString);
            if (!end.gaveUp) {
                assertEquals(0, end.loss.compareTo(Fractions.min(cutoff, optimum)), problem::toString);
                assertTrue(end.floor.compareTo(end.loss) >= 0, problem::toString);
            }
            gaveUp |= end.gaveUp;
        }
        return gaveUp;
    }
}
