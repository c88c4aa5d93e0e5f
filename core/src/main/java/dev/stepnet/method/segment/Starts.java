package dev.stepnet.method.segment;

/** The positions at which the last piece may start, as a sweep from left to right comes upon them. */
interface Starts {
    /**
     * A bound on the least of total(s) + cost(s, end) over all starts s that were admitted, and a start that attains it
     * within two slacks.
     */
    record Choice(int start, double lower) {}

    /** Adds a start to the right of all others. It must be allowed for every end that is asked for afterwards. */
    void admit(int start, double total);

    /** Answers for an end that is not to the left of the one before. Some start must have been admitted. */
    Choice best(int end);
}
