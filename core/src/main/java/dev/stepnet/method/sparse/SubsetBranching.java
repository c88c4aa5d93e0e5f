package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.Head;
import dev.stepnet.method.tree.SubsetTrees;
import dev.stepnet.objective.Problem;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The general way, for every loss and shape: choose a head and each neuron's columns, and search the cones. A neuron on
 * fewer columns is one on more with weights of 0, so only full subsets are listed.
 */
final class SubsetBranching implements Branching {
    private final List<Head> heads;
    private final int inputs;
    private final int size;
    private final int width;
    private final @Nullable GainScreen screen;

    SubsetBranching(Problem problem, SubsetTrees trees, Meter meter) {
        heads = trees.heads;
        inputs = problem.table().inputs().size();
        size = problem.modelClass().maxInputs();
        width = trees.shape.width(0);
        screen = width == 1 && CentredTarget.suits(problem) ? new GainScreen(problem, meter) : null;
    }

    @Override
    public void walk(SparseRunner runner) {
        Cursor cursor = runner.cursor();
        for (int head = cursor.first(0, 0); cursor.enters(0, head, heads.size(), 0); head++) {
            choose(runner, head, new int[width * size], 0);
        }
    }

    private void choose(SparseRunner runner, int head, int[] columns, int place) {
        if (place == columns.length) {
            if (screen == null || !screen.rejects(columns, runner)) {
                runner.searchCones(head, columns);
            }
            return;
        }
        Cursor cursor = runner.cursor();
        int end = inputs - (size - 1 - place % size);
        for (int column = cursor.first(place + 1, least(heads.get(head), columns, place));
                cursor.enters(place + 1, column, end, 0);
                column++) {
            columns[place] = column;
            choose(runner, head, columns, place + 1);
        }
    }

    /** A neuron's columns ascend. Neurons that can be exchanged can be put in the lexicographic order of their subsets. */
    private int least(Head head, int[] columns, int place) {
        int own = place - place % size;
        int ascending = place == own ? 0 : columns[place - 1] + 1;
        int twin = size * head.earlierTwin(place / size);
        return twin >= 0 && Arrays.equals(columns, twin, twin + place - own, columns, own, place)
                ? columns[twin + place - own]
                : ascending;
    }
}
