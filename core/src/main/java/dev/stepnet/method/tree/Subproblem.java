package dev.stepnet.method.tree;

/** A waiting task, with whatever spares its runner from rebuilding it. */
public interface Subproblem {
    Task task();

    long bytes();
}
