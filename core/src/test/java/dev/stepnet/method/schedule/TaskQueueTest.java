package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.Node;
import dev.stepnet.method.tree.NodeDomain;
import dev.stepnet.method.tree.Task;
import dev.stepnet.testing.Case;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TaskQueueTest {
    private static Task task(double lower) {
        return new Task(0, new int[0], lower, 0, new double[0]);
    }

    @Test
    void theLeastBoundGoesFirstAndBeatenTasksCanBeDropped() {
        TaskQueue queue = new TaskQueue();
        List.of(3, 1, 5, 2, 4).forEach(lower -> queue.add(task(lower)));
        assertEquals(1, queue.lower());
        assertEquals(1, queue.take().task().lower());
        assertEquals(4, queue.dropFrom(4));
        assertEquals(2, queue.size());
    }

    /** A task's bound is its depth, so that by bound alone the frontier would grow with every step. */
    @Test
    void aHugeTreeIsWalkedInBoundedMemory() {
        TaskQueue queue = new TaskQueue();
        queue.add(task(0));
        Deque<Task> running = new ArrayDeque<>();
        int most = 0;
        for (int step = 0; step < 200_000; step++) {
            while (running.size() < 256 && !queue.isEmpty()) {
                running.add(queue.take().task());
            }
            double depth = running.remove().lower();
            for (int child = 0; depth < 40 && child < 2; child++) {
                queue.add(task(depth + 1));
            }
            most = Math.max(most, queue.size());
        }
        assertTrue(most > 20_000 && most < 20_000 + 256 * 40, most + " tasks");
    }

    @Test
    void largeNodesMakeItDepthFirstAndThenAreLeftOutAlsoAfterASave() {
        BareSearch search = BareSearch.of(Case.noisy(new Random(1), 10, 2, Loss.squared(), 1));
        Node root = search.tree().root(0, search.workspace());
        NodeDomain wide = new NodeDomain(root.domain().head(), root.domain().cones(), new long[1 << 20]);
        Node large = new Node(0, null, wide, root.bound(), null, 0, 0);
        TaskQueue queue = new TaskQueue();
        for (int lower = 0; lower < 32; lower++) {
            queue.add(new KeptNode(task(lower), new SoftReference<>(large), large.bytes()));
        }
        TaskQueue restored = new TaskQueue();
        queue.entries().forEach(entry -> restored.add(KeptNode.gone(entry.task(), entry.bytes())));

        assertNull(queue.take().node());
        assertEquals(31, restored.take().task().lower());
        while (!queue.isEmpty()) {
            KeptNode entry = queue.take();
            assertNotNull(entry.node());
            assertEquals(entry.task().lower(), restored.take().task().lower());
        }
    }
}
