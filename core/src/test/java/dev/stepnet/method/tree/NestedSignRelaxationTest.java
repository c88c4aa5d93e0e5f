package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** A cell's own search may be cut short, and its best law so far is then no bound. */
class NestedSignRelaxationTest {
    private static BareSearch shortcut(Random random) {
        return BareSearch.of(Case.noisy(random, 90, 3, Loss.zeroOne(), 1).withClass(List.of(0, 1, 2), true, 1));
    }

    /** The leaf of a neuron that never fires. */
    private static Node silent(BareSearch search) {
        Node node = search.tree().root(0, search.workspace());
        while (node.domain().open().length > 0) {
            node = search.tree().children(node, 0, search.workspace()).get(0);
        }
        return node;
    }

    @Test
    void aLeafThatRunsOutOfWorkKeepsATrueBound() {
        Seeds.repeat(2, "leaf", random -> {
            BareSearch search = shortcut(random);
            Node leaf = silent(search);
            SubtreeResult answer = search.tree()
                    .relaxation
                    .solve(leaf.domain(), BareSearch.never(), search.meter().used() + 50_000, search.workspace());
            assertFalse(answer.finished());
            assertTrue(answer.lower().compareTo(search.solve(leaf)) <= 0);
        });
    }

    @Test
    void aStopWithinACellLeavesATrueBound() {
        int[] cutShort = {0};
        Seeds.repeat(6, "cell", random -> {
            BareSearch search = shortcut(random);
            Node leaf = silent(search);
            BigFraction least =
                    search.solve(leaf).divide(search.tree().relaxation.unit());
            search.workspace().reset(new Meter(() -> true));
            try {
                double bound = leaf.bound()
                        .refine(leaf.domain(), new long[1], 1, 1e9, search.workspace())
                        .estimate()
                        .lower();
                assertTrue(bound <= least.doubleValue());
                cutShort[0] += bound < least.doubleValue() ? 1 : 0;
            } catch (Stopped e) {
                // The stop came outside the cell's search, and left no bound.
            }
        });
        assertTrue(cutShort[0] > 0);
    }
}
