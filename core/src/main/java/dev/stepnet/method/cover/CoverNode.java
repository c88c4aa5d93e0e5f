package dev.stepnet.method.cover;

import dev.stepnet.method.neuron.NeuronRunner;
import dev.stepnet.method.tree.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The neurons that satisfy some literals, which are its task's steps. The memo holds the sets, each followed by -1. They
 * are confirmed again after every reading, so no memo can make a bound false.
 *
 * @param sets what the parent's bound rested on, or nearly did
 */
record CoverNode(int[] fixed, long lower, List<InfeasibleSet> sets) implements NeuronRunner.Waiting {
    @Override
    public Task task() {
        double[] memo = new double
                [sets.stream().mapToInt(set -> set.literals.length + 1).sum()];
        int at = 0;
        for (InfeasibleSet set : sets) {
            for (int literal : set.literals) {
                memo[at++] = literal;
            }
            memo[at++] = -1;
        }
        return new Task(0, fixed, (double) lower, 0, memo);
    }

    static CoverNode of(Task task, int points) {
        int[] memo = Arrays.stream(task.memo()).mapToInt(entry -> (int) entry).toArray();
        List<InfeasibleSet> sets = new ArrayList<>();
        for (int end = 0, start = 0; end < memo.length && memo[end] < 2L * points; end++) {
            if (memo[end] < 0) {
                sets.add(new InfeasibleSet(Arrays.copyOfRange(memo, start, end)));
                start = end + 1;
            }
        }
        return new CoverNode(task.steps(), (long) task.lower(), sets);
    }
}
