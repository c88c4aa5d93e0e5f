package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One tree with open upper layers must do what the trees of all heads do. */
class UpperLayerBoundTest {
    private int beyondFreeCells;

    /** Four quadrants whose levels no two neurons can add up to, so that free cells fit far better than any network. */
    private static Case quadrants(Random random, int rows, Loss loss, int... widths) {
        Case table = Case.noisy(random, rows, 2, loss, widths);
        int[] levels = {0, 500, 200, 100};
        return table.withRows(table.rows().stream()
                .map(row -> new Case.Row(
                        row.x(),
                        BigDecimal.valueOf(
                                levels[
                                                (row.x().get(0).signum() > 0 ? 1 : 0)
                                                        + (row.x().get(1).signum() > 0 ? 2 : 0)]
                                        + random.nextInt(40),
                                2),
                        row.weight()))
                .toList());
    }

    private static BigFraction optimumOfListedHeads(BareSearch search) {
        Tree listed = search.tree().withListedHeads(search.meter());
        return DepthFirstWorker.search(listed, BareSearch.never(), Long.MAX_VALUE, search.workspace())
                .best()
                .loss();
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "huber:0.3", "max"})
    void aCutoffJustAboveTheOptimumKeepsIt(String loss) {
        Seeds.repeat(8, loss, random -> {
            BareSearch search = BareSearch.of(quadrants(random, 20, Loss.parse(loss), 2, 1 + random.nextInt(2))
                            .withClass(List.of(), random.nextInt(4) > 0, random.nextBoolean() ? 1 : 7))
                    .leftOpen();
            BigFraction optimum = optimumOfListedHeads(search);
            Cutoff cutoff = new Cutoff(optimum.multiply(BigFraction.from(1 + 1e-9)), Tolerance.NONE);
            SubtreeResult result = DepthFirstWorker.search(search.tree(), cutoff, Long.MAX_VALUE, search.workspace());
            assertNotNull(result.best(), () -> "the optimum was discarded for " + search.problem());
            assertEquals(optimum.doubleValue(), result.best().loss().doubleValue(), 1e-9);
            assertTrue(result.lower().doubleValue() <= optimum.doubleValue() * (1 + 1e-14));
        });
    }

    @Test
    void itPrunesBeyondFreeCellsAndAReplayedNodeDoesTheSame() {
        BareSearch search = BareSearch.of(quadrants(new Random(1), 60, Loss.squared(), 2, 2));
        Tree tree = search.tree();
        assertEquals(1, tree.heads.size());
        Node root = tree.root(0, search.workspace());
        Node free = new Node(0, null, root.domain(), tree.relaxation.initial(tree.heads.get(0)), null, 0, 0);
        walk(
                search,
                root,
                free,
                optimumOfListedHeads(search).divide(tree.unit()).doubleValue());
        assertTrue(beyondFreeCells > 0);
    }

    private void walk(BareSearch search, Node node, Node free, double cutoff) {
        if (node.lower() >= cutoff || node.domain().open().length == 0) {
            beyondFreeCells += node.lower() >= cutoff && free.lower() < cutoff ? 1 : 0;
            return;
        }
        Tree tree = search.tree();
        List<Node> children = tree.children(node, cutoff, search.workspace());
        List<Node> again = tree.children(tree.replay(node.task(), search.workspace()), cutoff, search.workspace());
        List<Node> frees = tree.children(free, cutoff, search.workspace());
        // A checkpoint of an earlier release has only the free cells' memo.
        assertEquals(
                node.bound().estimate().upper(),
                tree.replay(free.task(), search.workspace()).bound().estimate().upper());
        for (int i = 0; i < children.size(); i++) {
            assertEquals(children.get(i).lower(), again.get(i).lower());
            assertArrayEquals(children.get(i).task().memo(), again.get(i).task().memo());
            walk(search, children.get(i), frees.get(i), cutoff);
        }
    }
}
