package dev.stepnet.method.tree;

import dev.stepnet.exact.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Task} that is ready to be worked on.
 *
 * @param occupancy null where regions may have any size
 */
public record Node(
        int head,
        @Nullable Step path,
        NodeDomain domain,
        NodeBound bound,
        @Nullable Occupancy occupancy,
        double lower,
        int attempts)
        implements Subproblem {
    public Node {
        Rounding.requireNumber(lower);
    }

    /** The last cut on the way to a node. */
    record Step(
            int neuron,
            int point,
            int firing,
            int depth,
            @Nullable Step earlier) {}

    int depth() {
        return path == null ? 0 : path.depth;
    }

    Node raised(double bound, int attempts) {
        return new Node(head, path, domain, this.bound, occupancy, Math.max(lower, bound), attempts);
    }

    @Override
    public Task task() {
        int[] steps = new int[3 * depth()];
        for (Step step = path; step != null; step = step.earlier) {
            int at = 3 * (step.depth - 1);
            steps[at] = step.neuron;
            steps[at + 1] = step.point;
            steps[at + 2] = step.firing;
        }
        return new Task(head, steps, lower, attempts, bound.memo());
    }

    @Override
    public long bytes() {
        long bytes = 200 + 8L * domain.open().length + bound.bytes();
        for (var cone : domain.cones()) {
            bytes += cone.bytes();
        }
        return bytes;
    }
}
