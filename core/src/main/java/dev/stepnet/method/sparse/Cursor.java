package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.Task;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A place in a depth-first walk of a tree of choices. A task is a range of that walk: it fixes the first few choices,
 * ends before some value of the next, and begins at a path. The walk is led back along that path, and is left by a
 * {@link Stopped} once its work is done. A level of the tree is walked as
 *
 * <pre>{@code
 * for (int choice = cursor.first(depth, 0); cursor.enters(depth, choice, count, bound); choice++) { ... }
 * }</pre>
 */
final class Cursor {
    /** A range's steps are this tag, the number of fixed choices, the end, and the path. */
    static final int RANGE = 0;

    private static final int HEADER = 3;

    private final Task task;
    private final int fixed;
    private final int end;
    private final int[] start;
    private final long work;
    private final Meter meter;
    private boolean returning = true;
    private long until;

    // The node that was entered last: at each level its choice, where the choices end, and their common bound.
    private int[] path = new int[16];
    private int[] ends = new int[16];
    private double[] bounds = new double[16];
    private int length;

    Cursor(Task task, long work, Meter meter) {
        this.task = task;
        this.work = work;
        this.meter = meter;
        fixed = task.steps()[1];
        end = task.steps()[2];
        start = Arrays.copyOfRange(task.steps(), HEADER, task.steps().length);
    }

    static Task wholeTree() {
        return range(0, Integer.MAX_VALUE, new int[1], 0);
    }

    static boolean isWellFormed(int[] steps) {
        return steps.length > HEADER && steps[1] < steps.length - HEADER;
    }

    private static Task range(int fixed, int end, int[] path, double lower) {
        return new Task(
                0,
                IntStream.concat(IntStream.of(RANGE, fixed, end), Arrays.stream(path))
                        .toArray(),
                lower,
                0,
                new double[0]);
    }

    /** The choice to begin a level with, of those from the least on. */
    int first(int depth, int least) {
        return isReturning(depth) ? Math.max(least, start[depth]) : least;
    }

    /** Whether this level's first choice is on the way back to the start, so that what lies above was bounded before. */
    boolean isReturning(int depth) {
        return returning && depth < start.length;
    }

    /**
     * Whether a choice is the task's to search.
     *
     * @param count where this level's choices end
     * @param lower a bound on all of them
     */
    boolean enters(int depth, int choice, int count, double lower) {
        int last = depth < fixed ? start[depth] + 1 : depth == fixed ? Math.min(end, count) : count;
        if (choice >= last) {
            return false;
        }
        if (depth == path.length) {
            path = Arrays.copyOf(path, 2 * depth);
            ends = Arrays.copyOf(ends, 2 * depth);
            bounds = Arrays.copyOf(bounds, 2 * depth);
        }
        path[depth] = choice;
        ends[depth] = last;
        bounds[depth] = lower;
        length = depth + 1;
        if (returning && (depth == start.length || choice != start[depth])) {
            returning = false;
            until = meter.used() + Math.min(work, Long.MAX_VALUE / 2);
        } else if (!returning && meter.used() >= until) {
            throw new Stopped();
        }
        return true;
    }

    /**
     * What is left from the node that was entered last. It is halved at the highest level that has further choices, so that
     * threads find work, and the nearer half comes last.
     */
    List<Task> rest() {
        if (returning) {
            return List.of(task);
        }
        int level = fixed;
        double lower = task.lower();
        while (level < length - 1 && path[level] + 1 == ends[level]) {
            level++;
        }
        for (int above = 0; above <= level; above++) {
            lower = Math.max(lower, bounds[above]);
        }
        int middle = (path[level] + 1 + ends[level]) >>> 1;
        Task near = range(level, middle, Arrays.copyOf(path, length), lower);
        if (middle == ends[level]) {
            return List.of(near);
        }
        int[] later = Arrays.copyOf(path, level + 1);
        later[level] = middle;
        return List.of(range(level, ends[level], later, lower), near);
    }
}
