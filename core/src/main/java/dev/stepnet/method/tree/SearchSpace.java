package dev.stepnet.method.tree;

import dev.stepnet.problem.Cutoff;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** The networks of one class, divided into tasks that threads, a cluster and checkpoints can pass around. */
public interface SearchSpace {
    /** What a task's bound of 1 is in the data's units. */
    BigFraction unit();

    Roots roots();

    /** Tasks that cover every network, the one to begin with last. */
    List<Task> rootTasks();

    /** Whether a task that was read from somewhere names only things that there are. */
    boolean hasRoomFor(Task task);

    TaskRunner runner(Cutoff cutoff, Workspace workspace);

    /** Whether the least bound of the tasks rises as the search goes on, so that the gap tells how far it has come. */
    boolean showsProgress();

    /** Gives back memory. */
    void shed();
}
