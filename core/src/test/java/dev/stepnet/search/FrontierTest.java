package dev.stepnet.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FrontierTest {
    private static Task task(double lower) {
        return new Task(0, new int[0], lower, 0, new double[0]);
    }

    @Test
    void theLeastBoundGoesFirstAndBeatenTasksCanBeDropped() {
        Frontier frontier = new Frontier();
        List.of(3, 1, 5, 2, 4).forEach(lower -> frontier.add(task(lower), null));
        assertEquals(1, frontier.lower());
        assertEquals(1, frontier.take().task().lower());
        assertEquals(4, frontier.dropFrom(4));
        assertEquals(2, frontier.size());
    }

    /** A task's bound is its depth, so that by bound alone the frontier would grow with every step. */
    @Test
    void aHugeTreeIsWalkedInBoundedMemory() {
        Frontier frontier = new Frontier();
        frontier.add(task(0), null);
        Deque<Task> running = new ArrayDeque<>();
        int most = 0;
        for (int step = 0; step < 200_000; step++) {
            while (running.size() < 256 && !frontier.isEmpty()) {
                running.add(frontier.take().task());
            }
            double depth = running.remove().lower();
            for (int child = 0; depth < 40 && child < 2; child++) {
                frontier.add(task(depth + 1), null);
            }
            most = Math.max(most, frontier.size());
        }
        assertTrue(most > 20_000 && most < 20_000 + 256 * 40, most + " tasks");
    }

    @Test
    void largeNodesMakeItDepthFirstAndThenAreLeftOutAlsoAfterASave() {
        Planted search = Planted.of(Case.noisy(new Random(1), 10, 2, Loss.squared(), 1));
        Node root = search.tree().root(0, search.workspace());
        Position wide = new Position(root.position().head(), root.position().cones(), new long[1 << 20]);
        Node large = new Node(0, null, wide, root.bound(), null, 0, 0);
        Frontier frontier = new Frontier();
        for (int lower = 0; lower < 32; lower++) {
            frontier.add(task(lower), large);
        }
        Encoder out = new Encoder();
        frontier.save(out, List.of());
        Frontier restored = new Frontier();
        restored.restore(new Decoder(out.toBytes()), search::tree);

        assertNull(frontier.take().node());
        assertEquals(31, restored.take().task().lower());
        while (!frontier.isEmpty()) {
            Frontier.Entry entry = frontier.take();
            assertNotNull(entry.node());
            assertEquals(entry.task().lower(), restored.take().task().lower());
        }
    }
}
